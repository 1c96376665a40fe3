#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sounding {

/// What an answer says that it used. Tokens are those that are billed.
struct ReportedUsage {
  std::optional<std::int64_t> input;
  std::optional<std::int64_t> output;
  std::int64_t cached = 0;
  std::int64_t searches = 0;  ///< 1 where a search ran but was not counted.
  bool search_requested = false;
  std::string model;
};

ReportedUsage read_usage(std::string_view details);

}  // namespace sounding
