#pragma once

#include "app/command.hpp"

#include <sounding/message_json.hpp>

namespace sounding {

/// Carries out `init-profile` for a platform, for a profile that a source knows, or for "all".
/// `request` is `{check, force, calibrate}`. Each result is `{name, ready, message}`, worded for
/// the commander's reader. For any other, `coded_message` has that as write_message() gives it.
/// The ledger keeps what each has shown as evidence.
void log_in(Commander& commander, const std::string& name, Json request,
            const std::function<void(const Json& result)>& report);

}  // namespace sounding
