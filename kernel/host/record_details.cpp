#include "host/record_details.hpp"

#include <simdjson.h>

#include <algorithm>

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

ReportedUsage read_usage(std::string_view details, bool has_answer) {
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
  if (has_answer && usage.input == 0) usage.input.reset();
  // Some services count thinking only in the total, or only by itself.
  if (usage.output && !count("billed_output_tokens")) {
    const std::int64_t reasoning = count("reasoning_tokens").value_or(0);
    const std::int64_t rest = usage.input ? count("total_tokens").value_or(0) - *usage.input : 0;
    const std::int64_t counted = *usage.output;
    const bool is_apart = reasoning > counted && reasoning <= INT64_MAX - counted;
    usage.output = std::max(rest, is_apart ? counted + reasoning : counted);
  }
  if (has_answer && usage.output == 0) usage.output.reset();
  if (std::string_view model; answer["model"].get(model) == simdjson::SUCCESS) usage.model = model;
  return usage;
}

}  // namespace sounding
