#pragma once

#include "app/command.hpp"

namespace sounding {

/// Carries out `init-profile` for a platform, for a profile that a source knows, or for "all".
/// `request` is `{check, force, calibrate}`. Each result is `{name, ready, message}`.
void log_in(Commander& commander, const std::string& name, Json request,
            const std::function<void(const Json& result)>& report);

}  // namespace sounding
