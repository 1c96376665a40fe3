#include "run/details.hpp"

#include <simdjson.h>

namespace sounding {

namespace {

/// Valid until this thread parses again.
simdjson::simdjson_result<simdjson::dom::element> parse(std::string_view details) {
  thread_local simdjson::dom::parser parser;
  return parser.parse(details.data(), details.size());
}

}  // namespace

std::string read_text(std::string_view details, std::string_view name) {
  std::string_view text;
  return std::string(parse(details)[name].get(text) == simdjson::SUCCESS ? text : "");
}

void each_tag(std::string_view details,
              const std::function<void(std::string_view name, std::string_view value)>& visit) {
  simdjson::dom::object tags;
  if (parse(details)["tags"].get(tags) != simdjson::SUCCESS) return;
  for (const auto [name, value] : tags) {
    if (value.is_string()) visit(name, value.get_string().value_unsafe());
    if (value.is_number() || value.is_bool()) visit(name, simdjson::minify(value));
  }
}

ReportedUsage read_usage(std::string_view details) {
  const auto answer = parse(details);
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
