#pragma once

#include <optional>
#include <string>

namespace sounding::weibo {

/// The host that a request would go to, in one spelling. Nothing unless `url` is http or https.
std::optional<std::string> host_of(const std::string& url);

}  // namespace sounding::weibo
