#include "run/usage.hpp"

#include <simdjson.h>

namespace sounding {

ReportedUsage read_usage(std::string_view details) {
  thread_local simdjson::dom::parser parser;
  const auto answer = parser.parse(details.data(), details.size());
  const auto is_true = [&](const char* name) {
    bool value = false;
    return answer[name].get(value) == simdjson::SUCCESS && value;
  };
  const auto count = [usage = answer["token_usage"]](const char* name) {
    std::int64_t value = 0;
    const bool known = usage[name].get(value) == simdjson::SUCCESS && value >= 0;
    return known ? std::optional(value) : std::nullopt;
  };
  const auto billed = [&](const char* name, const char* fallback) {
    return count(name) ? count(name) : count(fallback);
  };

  ReportedUsage usage{.input = billed("billed_input_tokens", "prompt_tokens"),
                      .output = billed("billed_output_tokens", "completion_tokens"),
                      .cached = count("cached_tokens").value_or(0),
                      .searches = count("searches").value_or(is_true("searched") ? 1 : 0),
                      .search_requested = is_true("search_requested")};
  if (std::string_view model; answer["model"].get(model) == simdjson::SUCCESS) usage.model = model;
  return usage;
}

}  // namespace sounding
