#include "run/settings.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace sounding {
namespace {

/// Empty lists and switches that are off say no more than their absence.
std::string canonical(const Json& json) {
  if (!json.is_structured()) return dump(json);
  std::vector<std::string> parts;
  for (const auto& [key, value] : json.items()) {
    if (value.empty() || value == false) continue;
    parts.push_back((json.is_object() ? key : "") + ':' + canonical(value));
  }
  std::ranges::sort(parts);
  return dump(parts);
}

/// With each model that it asks described by what it is, not by its name in the experiment.
Json judge_settings(const Json& judge, const Json& models) {
  Json params = judge["params"];
  const Json asked = judge["traits"].value("models", Json::array());
  for (const Json& model : models) {
    const bool is_asked = std::count(asked.begin(), asked.end(), model["name"]) > 0;
    const Json identity = is_asked ? model["params"].value("model", model["name"]) : Json();
    std::replace(params.begin(), params.end(), model["name"], identity);
  }
  return {{"type", judge["type"]},
          {"prompt", judge["traits"].value("cache", Json())},
          {"method", judge["traits"].value("method", Json())},
          {"params", params}};
}

}  // namespace

std::string fingerprint(const Json& json) { return sha256(canonical(json)).substr(0, 16); }

std::string settings_of(const Json& metric, const Json& judges, const Json& models) {
  Json settings = {{"type", metric["type"]}, {"params", metric["params"]}};
  for (const Json& judge : judges) {
    if (judge["id"] != metric["judge"]) continue;
    settings["judge"] = judge_settings(judge, models);
    for (const auto& [key, value] : judge["params"].items()) {
      if (metric["params"].value(key, Json()) == value) settings["params"].erase(key);
    }
  }
  return fingerprint(settings);
}

}  // namespace sounding
