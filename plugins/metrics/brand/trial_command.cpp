#include "trial_command.hpp"

#include "common/prose/lexicon.hpp"
#include "common/prose/prose.hpp"
#include "study.hpp"

#include <sounding/params.hpp>

#include <fmt/format.h>

namespace sounding::brand {
namespace {

/// The fewest that show how much the answers to one question vary.
constexpr int trial_repeats = 2;

struct TrialArguments {
  Json experiment;
  std::string platform;
  int limit = 60;
  bool send = false;

  void declare(Fields& field) {
    field("experiment", experiment, "The experiment's file.")
        .document(Json::parse(R"({"type": "object", "properties": {
          "id": {"type": "string"}, "repeat_count": {"type": "integer"},
          "platforms": {"type": "array"}, "judges": {"type": "array"},
          "inputs": {"type": "array"}}})"))
        .required()
        .positional();
    field("platform", platform, "The one of its platforms to ask. Default: the first.");
    field("limit", limit, "The most questions to try.").at_least(1);
    field("send", send, "Ask the questions. Without this, only the cost is shown.");
  }
};

/// YAML gives a name such as 360 as a number.
std::string written_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : dump(value);
}

Json trial_platform(const Json& platforms, const std::string& wanted) {
  Names names;
  for (Json entry : platforms) {
    if (!entry.is_object()) entry = Json::object({{"type", entry}});
    names.push_back(written_text(entry.value("name", entry.value("type", Json()))));
    entry.erase("repeat_count");
    if (wanted.empty() || wanted == names.back()) return entry;
  }
  if (names.empty()) {
    throw bad_param("/experiment", Message("metric_brand.no_platforms",
                                           "the experiment has no 'platforms' to try"));
  }
  throw bad_param("/platform", Message("metric_brand.no_such_platform",
                                       "the experiment has no platform '{}'. It has: {}", wanted,
                                       listed(names)));
}

Json trial_judge(const Json& judges) {
  for (Json judge : judges) {
    if (!judge.contains(Json::json_pointer("/params/target_brand")) ||
        judge.value("type", Json()) != "brand") {
      continue;
    }
    judge.erase("sources");
    return judge;
  }
  throw bad_param("/experiment", Message("metric_brand.no_judge_to_try",
                                         "the experiment has no brand judge with a target_brand"));
}

/// Those that do not name the target, taken evenly from all parts of the list.
Json trial_questions(const Json& inputs, const Json& params, std::size_t limit) {
  const std::string target = written_text(params["target_brand"]);
  prose::Lexicon names;
  const auto add = [&](const std::string& name) {
    if (!prose::key_of(name).empty()) names.add(name);
  };
  add(target);
  for (const char* lists : {"/aliases", "/products"}) {
    const Json::json_pointer list = Json::json_pointer(lists) / target;
    for (const Json& name : params.contains(list) ? params[list] : Json()) add(written_text(name));
  }
  Json unbranded = Json::array();
  for (const Json& input : inputs) {
    const auto spelt = prose::spell(written_text(input.contains("query") ? input["query"] : input));
    std::vector<prose::Hit> hits;
    names.find(prose::Letters(spelt), hits);
    if (hits.empty()) unbranded.push_back(input);
  }
  if (unbranded.empty()) {
    throw bad_param("/experiment",
                    Message("metric_brand.all_branded",
                            "a trial needs questions that do not name \"{}\"", target));
  }
  Json chosen = Json::array();
  const std::size_t count = std::min(limit, unbranded.size());
  for (std::size_t at = 0; at < count; ++at)
    chosen.push_back(unbranded[at * unbranded.size() / count]);
  return chosen;
}

/// It has an id of its own and no metric, so it is a point of no trend.
Json trial_of(const TrialArguments& given) {
  const Json& real = given.experiment;
  const Json judge = trial_judge(real.value("judges", Json::array()));
  const std::string id = real.value("id", written_text(judge["params"]["target_brand"]));
  Json trial = {{"id", id + "-trial"}, {"repeat_count", trial_repeats}};
  trial["platforms"].push_back(
      trial_platform(real.value("platforms", Json::array()), given.platform));
  trial["judges"].push_back(judge);
  for (const char* key : {"client", "dataset", "encoding", "thinking_mode", "mode", "models",
                          "budget", "browser", "controller"}) {
    if (real.contains(key)) trial[key] = real[key];
  }
  if (real.contains("inputs")) {
    trial["inputs"] =
        trial_questions(real["inputs"], judge["params"], static_cast<std::size_t>(given.limit));
  }
  return trial;
}

std::int64_t answers_to_each_question(const Json& experiment) {
  std::int64_t answers = 0;
  for (const Json& entry : experiment["platforms"]) {
    const Json usual = experiment.value("repeat_count", experiment.value("repeat", Json(1)));
    const Json& repeats = entry.contains("repeat_count") ? entry["repeat_count"] : usual;
    answers += repeats.is_number_integer() ? std::max(1, repeats.get<int>()) : 1;
  }
  return answers;
}

/// The trial keeps its experiment's budget.
Message with_trial_budget(const Message& cost, const Json& estimate, const Json& budget) {
  const auto exceeds_it = [&](const char* name) {
    return budget.is_number() && estimate[name].is_number() && estimate[name] > budget;
  };
  if (exceeds_it("estimated_cost_rmb")) {
    return sentences(cost, Message("metric_brand.trial_over_budget",
                                   "The experiment's budget of {} CNY will probably stop it early. "
                                   "Raise the budget, or try fewer questions.",
                                   fmt::format("{}", budget.get<double>())));
  }
  if (!exceeds_it("worst_cost_rmb")) return cost;
  return sentences(cost, Message("metric_brand.trial_near_budget",
                                 "The experiment's budget of {} CNY may stop it early.",
                                 fmt::format("{}", budget.get<double>())));
}

Json quote_trial(const Call& call, Json estimate) {
  const Json budget = estimate.value("config", Json::object()).value("budget", Json());
  estimate.erase("config");
  const auto yuan = [&](const char* name) {
    return fmt::format("{:.2f}", estimate[name].get<double>());
  };
  const Message size(
      "metric_brand.trial_size",
      "The trial asks {} {} question(s), {} times each, in about {} minute(s).",
      estimate["platforms"][0].value("name", ""), estimate["questions"].dump(), trial_repeats,
      estimate["estimated_seconds"].is_null()
          ? "?"
          : fmt::format("{:.0f}", estimate["estimated_seconds"].get<double>() / 60 + 0.5));
  const Message cost =
      estimate["estimated_cost_rmb"].is_null()
          ? Message("metric_brand.trial_cost_unknown",
                    "Its cost is unknown, since the experiment gives no price.")
          : Message("metric_brand.trial_cost", "It costs about {} CNY, and {} at worst.",
                    yuan("estimated_cost_rmb"), yuan("worst_cost_rmb"));
  const Message next("metric_brand.trial_not_sent", "Nothing was sent. To go ahead, add --send.");
  return {{"estimate", estimate},
          {"budget", budget},
          {"text", call.translate(sentences(size, with_trial_budget(cost, estimate, budget))) +
                       '\n' + call.translate(next)}};
}

}  // namespace

Command trial_command() {
  return {"brand trial", "Price or make a small trial run of an experiment, and advise on it",
          schema_of<TrialArguments>()};
}

Json answer_trial(const Call& call, const Json& request) {
  if (request.contains("estimate")) return quote_trial(call, request["estimate"]);
  TrialArguments given;
  read_into(request, given);
  Json result = {{"experiment", trial_of(given)}, {"dry_run", !given.send}};
  result["then"]["command"] = given.send ? "brand advice" : "brand trial";
  result["then"]["per_question"] = answers_to_each_question(given.experiment);
  return result;
}

}  // namespace sounding::brand
