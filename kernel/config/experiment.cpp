#include "config/experiment.hpp"

namespace sounding {
namespace {

Json json_of(const Price& price) {
  Json json = {{"input", price.input}, {"output", price.output}};
  if (price.cached_input) json["cached_input"] = *price.cached_input;
  if (price.search) json["search"] = *price.search;
  return json;
}

Json json_of(const Limits& limits) {
  Json json = {{"concurrency", limits.concurrency}};
  if (limits.timeout_s) json["timeout_s"] = *limits.timeout_s;
  json["attempts"] = limits.attempts;
  if (limits.per_minute) json["per_minute"] = *limits.per_minute;
  return json;
}

Json json_of(const std::vector<Step>& steps, std::string_view kind) {
  Json list = Json::array();
  for (const Step& step : steps) {
    Json json = {{"name", step.id}, {"type", step.type}, {"params", step.params}};
    if (kind == "platform" || kind == "model" || kind == "source")
      json["limits"] = json_of(step.limits);
    if (step.price) json["price"] = json_of(*step.price);
    if (kind == "platform") json["repeat_count"] = step.repeat_count;
    if (!step.judge.empty()) json["judge"] = step.judge;
    if (!step.from.is_null()) json["from"] = step.from;
    if (!step.sources.empty()) json["sources"] = step.sources;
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
    read_terms(json, step);
    step.repeat_count = json.value("repeat_count", 1);
    step.judge = json.value("judge", "");
  }
  return steps;
}

}  // namespace

std::optional<double> number_at(const Json& object, const char* key) {
  return object.value(key, Json()).is_number() ? std::optional<double>(object[key]) : std::nullopt;
}

std::vector<std::string> ids_of(const std::vector<Step>& steps) {
  std::vector<std::string> ids(steps.size());
  std::ranges::transform(steps, ids.begin(), &Step::id);
  return ids;
}

Json tags_of(const Json& question) {
  Json tags = Json::object();
  for (const auto& [key, value] : question.items()) {
    if (key == "tags" && value.is_object()) {
      tags.update(value);
    } else if (key != "id" && key != "query" && key != "expected" &&
               (key != "weight" || !value.is_number())) {
      tags[key] = value;
    }
  }
  return tags;
}

void read_terms(const Json& entry, Step& step) {
  const Json given = entry.value("limits", Json::object());
  Limits& limits = step.limits;
  limits.concurrency = given.value("concurrency", limits.concurrency);
  if (given.contains("timeout_s")) limits.timeout_s = number_at(given, "timeout_s");
  limits.attempts = given.value("attempts", limits.attempts);
  if (given.contains("per_minute")) limits.per_minute = number_at(given, "per_minute");
  if (const auto per_hour = number_at(given, "per_hour")) limits.per_minute = *per_hour / 60;
  step.from = entry.value("from", Json());
  step.sources = entry.value("sources", step.sources);
  if (!entry.contains("price")) return;
  const Json& price = entry["price"];
  step.price = Price{price.at("input"), price.at("output"), number_at(price, "cached_input"),
                     number_at(price, "search")};
}

Json Experiment::to_json() const {
  Json json = {{"id", id},
               {"dataset", dataset},
               {"repeat_count", repeat_count},
               {"thinking_mode", mode},
               {"budget", budget ? Json(*budget) : Json()},
               {"language", language},
               {"group_by", group_by ? Json(*group_by) : Json()},
               {"controller", controller},
               {"browser", browser},
               {"platforms", json_of(platforms, "platform")},
               {"sources", json_of(sources, "source")},
               {"models", json_of(models, "model")},
               {"judges", json_of(judges, "judge")},
               {"metrics", json_of(metrics, "metric")},
               {"reporters", json_of(reporters, "reporter")}};
  if (!client.empty()) json["client"] = client;
  return json;
}

Experiment Experiment::from_json(const Json& config, Json questions) {
  Experiment experiment;
  experiment.id = config.at("id");
  experiment.client = config.value("client", "");
  experiment.dataset = config.at("dataset");
  experiment.questions = std::move(questions);
  experiment.repeat_count = config.at("repeat_count");
  experiment.mode = config.at("thinking_mode");
  experiment.budget = number_at(config, "budget");
  experiment.language = config.at("language");
  if (config.at("group_by").is_array())
    experiment.group_by = config["group_by"].get<std::vector<std::string>>();
  experiment.controller = config.at("controller");
  experiment.browser = config.at("browser");
  experiment.platforms = steps_from(config.at("platforms"));
  experiment.sources = steps_from(config.at("sources"));
  experiment.models = steps_from(config.at("models"));
  experiment.judges = steps_from(config.at("judges"));
  experiment.metrics = steps_from(config.at("metrics"));
  experiment.reporters = steps_from(config.at("reporters"));
  return experiment;
}

std::vector<const Step*> Experiment::collectors() const {
  std::vector<const Step*> all;
  for (const auto* steps : {&platforms, &sources}) {
    for (const Step& step : *steps) all.push_back(&step);
  }
  return all;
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
