// The few members of a record's details that the kernel reads.
#pragma once

#include <cstdint>
#include <functional>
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

/// `has_answer` is whether the call gave any text, which no call does for no tokens.
ReportedUsage read_usage(std::string_view details, bool has_answer);

/// Empty where the member is absent or not text.
std::string read_text(std::string_view details, std::string_view name);

/// Visits the tags that have one value, as text.
void each_tag(std::string_view details,
              const std::function<void(std::string_view name, std::string_view value)>& visit);

}  // namespace sounding
