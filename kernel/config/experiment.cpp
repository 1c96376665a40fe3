#include "config/experiment.hpp"

namespace sounding {
namespace {

Json json_of(const Limits& limits) {
  Json json = {{"concurrency", limits.concurrency},
               {"timeout_s", limits.timeout_s},
               {"attempts", limits.attempts}};
  if (limits.per_minute) json["per_minute"] = *limits.per_minute;
  return json;
}

Json json_of(const std::vector<Step>& steps, std::string_view kind) {
  Json list = Json::array();
  for (const Step& step : steps) {
    Json json = {{"name", step.id}, {"type", step.type}, {"params", step.params}};
    if (kind == "platform" || kind == "source") json["limits"] = json_of(step.limits);
    if (kind == "platform") json["repeat_count"] = step.repeat_count;
    if (!step.judge.empty()) json["judge"] = step.judge;
    list.push_back(std::move(json));
  }
  return list;
}

std::vector<Step> steps_from(const Json& list) {
  std::vector<Step> steps;
  for (const Json& json : list) {
    Step& step = steps.emplace_back();
    step.id = json.at("name");
    step.type = json.at("type");
    step.params = json.at("params");
    step.limits = limits_from(json.value("limits", Json::object()));
    step.repeat_count = json.value("repeat_count", 1);
    step.judge = json.value("judge", "");
  }
  return steps;
}

}  // namespace

Limits limits_from(const Json& json) {
  Limits limits;
  limits.concurrency = json.value("concurrency", limits.concurrency);
  limits.timeout_s = json.value("timeout_s", limits.timeout_s);
  limits.attempts = json.value("attempts", limits.attempts);
  if (json.contains("per_minute")) limits.per_minute = json["per_minute"].get<double>();
  return limits;
}

Json Experiment::to_json() const {
  return {{"id", id},
          {"dataset", dataset},
          {"repeat_count", repeat_count},
          {"thinking_mode", mode},
          {"controller", controller},
          {"browser", browser},
          {"platforms", json_of(platforms, "platform")},
          {"sources", json_of(sources, "source")},
          {"judges", json_of(judges, "judge")},
          {"metrics", json_of(metrics, "metric")},
          {"reporters", json_of(reporters, "reporter")}};
}

Experiment Experiment::from_json(const Json& config, Json questions) {
  Experiment experiment;
  experiment.id = config.at("id");
  experiment.dataset = config.at("dataset");
  experiment.questions = std::move(questions);
  experiment.repeat_count = config.at("repeat_count");
  experiment.mode = config.at("thinking_mode");
  experiment.controller = config.at("controller");
  experiment.browser = config.at("browser");
  experiment.platforms = steps_from(config.at("platforms"));
  experiment.sources = steps_from(config.at("sources"));
  experiment.judges = steps_from(config.at("judges"));
  experiment.metrics = steps_from(config.at("metrics"));
  experiment.reporters = steps_from(config.at("reporters"));
  return experiment;
}

void Experiment::adopt_collection(const Experiment& other) {
  if (id.empty()) id = other.id;
  dataset = other.dataset;
  questions = other.questions;
  repeat_count = other.repeat_count;
  mode = other.mode;
  platforms = other.platforms;
  sources = other.sources;
}

}  // namespace sounding
