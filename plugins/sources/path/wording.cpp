#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sounding::path {
namespace {

using Lines = std::vector<std::string>;

std::string joined(const Lines& lines) { return fmt::format("{}", fmt::join(lines, "\n")); }

std::string object_of(const Step& step) {
  if (step.action == Action::each) return fmt::format("of the first {} items", step.amount);
  if (step.action == Action::read) return step.reading.kind + " in " + dump(step.reading.items);
  if (step.action == Action::read_list)
    return fmt::format("up to {} of {} in {}", step.amount, step.reading.kind,
                       dump(step.reading.items));
  if (step.action == Action::fill) return dump(step.target) + " with " + dump(step.text);
  return step.target.is_null() ? step.text : dump(step.target);
}

void add_steps(const std::vector<Step>& steps, Lines& lines) {
  for (const Step& step : steps) {
    lines.push_back(fmt::format("  {:<5}{:<10}{}{}", step.number, step.name(), object_of(step),
                                step.is_optional ? " (optional)" : ""));
    add_steps(step.steps, lines);
  }
}

std::string event_text(const Json& event) {
  const bool is_feedback = event["event"] == "feedback";
  std::string words = is_feedback               ? event["note"]
                      : event["passed"] == true ? "passed"
                                                : event["problem"];
  if (event.contains("status")) words += " -> " + event.value("status", "");
  return fmt::format("  {}  {}: {}", event.value("at", ""), event.value("event", ""), words);
}

void add_features(const Json& features, std::size_t depth, Lines& lines) {
  for (const Json& feature : features) {
    const std::string id = std::string(2 * depth, ' ') + feature.value("id", "");
    lines.push_back(fmt::format("{:<32} {:<9} {}", id, feature.value("state", ""),
                                feature["title"].value("zh", "")));
    add_features(feature["children"], depth + 1, lines);
  }
}

}  // namespace

std::string list_text(const Json& versions) {
  Lines lines;
  for (const Json& version : versions) {
    lines.push_back(fmt::format("{:<46} {:<12} {}", version.value("version", ""),
                                version.value("status", ""), version.value("description", "")));
  }
  return lines.empty() ? "There is no such path." : joined(lines);
}

std::string show_text(const Version& version) {
  const Path& path = version.path;
  Lines lines{version.id + "  " + version.status()};
  if (!path.description.empty()) lines.push_back(path.description);
  lines.push_back(fmt::format("Profile: {}\nOrigins: {}\nParameters: {}", path.profile,
                              fmt::join(path.origins, ", "), fmt::join(path.params, ", ")));
  if (!version.provenance.parent.empty()) lines.push_back("Parent: " + version.provenance.parent);
  lines.emplace_back("Steps:");
  add_steps(path.steps, lines);
  if (!version.history.empty()) lines.emplace_back("History:");
  for (const Json& event : version.history) lines.push_back(event_text(event));
  return joined(lines);
}

std::string trail_text(const Json& trail) {
  Lines lines;
  for (const Json& step : trail["steps"]) {
    if (!step.contains("batches")) continue;
    lines.push_back(fmt::format("Step {}: {} {}(s), stopped by: {}", step.value("step", ""),
                                step.value("count", 0), step.value("kind", ""),
                                step.value("stopped", "")));
  }
  lines.push_back(fmt::format("{}, with {} record(s). The steps are in {}",
                              trail.value("outcome", ""), trail.value("records", 0),
                              trail.value("file", "")));
  return joined(lines);
}

std::string coverage_text(const Json& sites) {
  Lines lines;
  for (const Json& site : sites) {
    lines.push_back(site["site"]);
    add_features(site["features"], 1, lines);
  }
  return joined(lines);
}

}  // namespace sounding::path
