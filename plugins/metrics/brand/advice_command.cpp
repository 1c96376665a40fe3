#include "advice_command.hpp"

#include "question_yield.hpp"

#include <sounding/params.hpp>

#include <fmt/format.h>

namespace sounding::brand {
namespace {

constexpr std::size_t most_rivals_listed = 20;
constexpr std::size_t most_rivals_proposed = 8;

/// With fewer, no change can be clear.
constexpr std::int64_t fewest_questions_needed = 6;

struct AdviceArguments {
  Json run;
  int per_question = 3;

  void declare(Fields& field) {
    field("run", run, "The run whose answers to read, such as a trial.")
        .with("type", "string")
        .with("format", "run")
        .required()
        .positional();
    field("per_question", per_question, "The answers that each question will get, in all.")
        .at_least(1);
  }
};

/// A name that only one answer has may be no brand at all, so it is listed but not proposed.
Json rivals_to_offer(const Rivals& rivals) {
  Json offered = Json::array();
  for (const Rival& rival : rivals.brands) {
    if (rival.is_tracked || rival.answers == 0 || offered.size() == most_rivals_listed) continue;
    const bool is_proposed = rival.answers > 1 && offered.size() < most_rivals_proposed;
    offered.push_back({{"name", rival.name},
                       {"other_names", rival.other_names},
                       {"answers", rival.answers},
                       {"example", rival.example},
                       {"proposed", is_proposed}});
  }
  return offered;
}

Json questions_that(const std::vector<QuestionYield>& questions,
                    bool (QuestionYield::*are)() const) {
  Json chosen = Json::array();
  for (const QuestionYield& question : questions) {
    if ((question.*are)()) chosen.push_back({{"id", question.id}, {"query", question.query}});
  }
  return chosen;
}

/// At what the run paid for an answer. One that asked nobody, as an import, knows no price.
Json size_to_advise(const AdviceArguments& given, const std::vector<QuestionYield>& questions,
                    std::uint64_t paid_answers) {
  const std::optional<std::int64_t> answers = answers_for_five_points(questions);
  if (!answers) return nullptr;
  const std::int64_t needed =
      std::max(fewest_questions_needed, (*answers + given.per_question - 1) / given.per_question);
  const Json costs = given.run.value("costs", Json::object());
  Json cost;
  if (costs.contains(Json::json_pointer("/by_source/query")) &&
      costs.value("total_cost_rmb", Json()).is_number()) {
    cost = costs["total_cost_rmb"].get<double>() / static_cast<double>(paid_answers) *
           static_cast<double>(needed * given.per_question);
  }
  return {{"answers", *answers},
          {"per_question", given.per_question},
          {"questions", needed},
          {"cost_rmb", cost}};
}

class AdviceText {
 public:
  explicit AdviceText(Call call) : call_(call) {}

  void add_rivals(const Json& rivals, std::uint64_t answers) {
    if (rivals.empty())
      return say(Message("metric_brand.none_untracked", "No untracked brand was found."));
    say(Message("metric_brand.advised_rivals", "Untracked brands, in {} answer(s):", answers));
    Json rows = Json::array();
    Json proposed = Json::array();
    for (const Json& rival : rivals) {
      rows.push_back(Json::array({rival["name"], rival["answers"].dump(), rival["example"]}));
      if (rival["proposed"] == true) proposed.push_back(rival["name"]);
    }
    lines.push_back({{"rows", rows}, {"right", Json::array({1})}});
    if (proposed.empty()) return;
    say(Message("metric_brand.advised_competitors",
                "If you agree, add these to the judge's competitor_brands: {}", dump(proposed)));
  }

  void add_questions(const Json& questions, const Message& heading) {
    if (questions.empty()) return;
    lines.push_back("");
    say(heading);
    Json rows = Json::array();
    for (const Json& question : questions)
      rows.push_back(Json::array({question["id"], question["query"]}));
    lines.push_back({{"rows", rows}});
  }

  void add_size(const Json& size) {
    lines.push_back("");
    if (size.is_null()) {
      return say(Message("metric_brand.size_unknown",
                         "How many questions a change needs is unknown. That takes five questions "
                         "that drew brands and were each answered twice by one platform."));
    }
    say(Message("metric_brand.size_needed",
                "To find a change of 5 points four times in five, a run needs about {} unbranded "
                "questions, with {} answer(s) to each. With unequal weights, it needs more.",
                size["questions"].dump(), size["per_question"].dump()));
    say(size["cost_rmb"].is_null()
            ? Message("metric_brand.size_cost_unknown",
                      "Its cost is unknown, since the cost of these answers is.")
            : Message("metric_brand.size_cost",
                      "At what these answers cost, such a run costs about {} CNY.",
                      fmt::format("{:.2f}", size["cost_rmb"].get<double>())));
  }

  void say(const Message& line) { lines.push_back(call_.translate(line)); }

  Json lines = Json::array();

 private:
  Call call_;
};

}  // namespace

Command advice_command() {
  return {.name = "brand advice",
          .summary = "Propose rivals, questions to drop and a size, from a run's answers",
          .arguments = schema_of<AdviceArguments>(),
          .only_reads = true};
}

Json answer_advice(const Call& call, const Json& request, const StudyMaker& make_study) {
  AdviceArguments given;
  read_into(request, given);
  Rivals rivals = rivals_by_judge(call, given.run, "", make_study).front();
  add_examples(call, rivals);
  const std::vector<QuestionYield> questions = yield_of_questions(
      call, rivals.judge.value("id", ""), rivals.target, given.run.value("partial", false));
  Json result = {{"run_id", given.run.at("run_id")},
                 {"answers", rivals.answers},
                 {"rivals", rivals_to_offer(rivals)},
                 {"brandless", questions_that(questions, &QuestionYield::is_brandless)},
                 {"unknown", questions_that(questions, &QuestionYield::is_unknown)},
                 {"size", size_to_advise(given, questions, rivals.all_answers)}};
  AdviceText text(call);
  if (rivals.all_answers == 0) {
    result["failed"] = true;
    text.say(Message("metric_brand.no_verdicts", "No answer has a verdict, so no brand is known."));
  } else {
    text.add_rivals(result["rivals"], rivals.answers);
    text.add_questions(result["brandless"],
                       Message("metric_brand.advised_drops",
                               "No answer to these named a brand. If you agree, delete them:"));
    text.add_questions(result["unknown"],
                       Message("metric_brand.advised_unknown",
                               "These lack answers, so whether they draw brands is unknown:"));
    text.add_size(result["size"]);
  }
  result["text"] = text.lines;
  return result;
}

}  // namespace sounding::brand
