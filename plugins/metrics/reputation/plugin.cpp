#include "common/basics/phrase.hpp"
#include "common/basics/question_types.hpp"
#include "findings.hpp"

#include <sounding/plugin.hpp>

#include <algorithm>

namespace sounding::reputation {
namespace {

constexpr BySide<const char*> figure_ids{"praise_rate", "criticism_rate"};

Json judge_traits(const Setup& setup) {
  return setup.context.value(Json::json_pointer("/judge/traits"), Json::object());
}

Counts counts_for(const Setup& setup, const Merges& merges) {
  using Names = std::vector<std::string>;
  const Json judge = judge_traits(setup);
  const std::string target = judge.value("target_brand", "");
  if (target.empty()) {
    throw bad_param("", Message("metric_reputation.no_target",
                                "the judge has no target_brand: use the brand judge"));
  }
  // A model's judge lists no brands, since its verdicts have more.
  const Names competitors =
      setup.context.value(Json::json_pointer("/judge/params/competitor_brands"), Names());
  return {target, judge.value("brands", competitors), Themes(judge, merges)};
}

class ReputationMetric {
 public:
  struct Params {
    Merges themes;

    void declare(Fields& field) {
      field("themes", themes, "For each theme, the other themes to count as it.");
    }
  };

  static About about() {
    return {.name = "reputation",
            .version = SOUNDING_VERSION,
            .summary = "What answers praise and criticise in a brand, and where a rival wins.",
            .reads = "brand"};
  }

  ReputationMetric(const Params& params, const Setup& setup)
      : counts_(counts_for(setup, params.themes)),
        has_model_(judge_traits(setup).value("mode", "") == "model") {}

  static std::vector<Figure> figures() {
    return {{.id = figure_ids[criticism],
             .label = {"Criticism Rate", "批评率"},
             .definition = {"Answers that criticise the target on any theme ÷ answers naming it.",
                            "对目标品牌有任何批评的回答数 ÷ 提及它的回答数。"},
             .higher_is_better = false,
             .needs_records = true,
             .split = {{"Criticises it", "有批评"}, {"No criticism found", "未发现批评"}}},
            {.id = figure_ids[praise],
             .label = {"Praise Rate", "好评率"},
             .definition = {"Answers that praise the target on any theme ÷ answers naming it.",
                            "对目标品牌有任何好评的回答数 ÷ 提及它的回答数。"},
             .needs_records = true,
             .split = {{"Praises it", "有好评"}, {"No praise found", "未发现好评"}}}};
  }

  /// No type leads, since the questions that name the brand are those that ask of its reputation.
  Traits traits() const {
    return {.subject = counts_.target.name,
            .method = 1,
            .title = phrase("Reputation of {}", "{}的口碑", counts_.target.name),
            .related = {figure_ids[praise]},
            .question_types = with_question_types({}).question_types,
            .others = {{"also_shown", {{"branded", {figure_ids[criticism], figure_ids[praise]}}}}}};
  }

  void measure(const Record& record, Tally& tally) {
    const Verdict& verdict = read_verdict(record.verdict);
    if (!record.query.empty()) tally.set_question_type(verdict.branded ? "branded" : "unbranded");
    const std::vector<Said>& said = counts_.add(record, verdict, tally);
    queue_.add(record, said, counts_.themes);
    const Verdict::Named* target = verdict.find(counts_.target.name);
    for (const Side side : sides) {
      const bool has =
          std::ranges::any_of(said, [side](const Said& one) { return one.opinion->side == side; });
      const bool is_known = verdict.has_opinions && target != nullptr && target->is_known[side];
      tally.add(figure_ids[side], has ? 1 : 0, has || is_known ? 1 : 0);
    }
  }

  Findings conclude(Call call) const {
    const Gaps gaps = find_gaps(call, counts_);
    std::vector<Table> tables = tables_of(call, counts_, gaps);
    // An empty queue would say that there is no criticism.
    if (counts_.target.known[criticism].total() > 0)
      tables.push_back(queue_.table(counts_.target.name));
    return {.tables = std::move(tables),
            .notices = notices_of(counts_, queue_, has_model_),
            .gist = gist_of(counts_),
            .key_findings = key_findings_of(counts_, gaps),
            .alerts = alerts_of(call, counts_),
            .memo = memo_of(counts_)};
  }

 private:
  Counts counts_;
  Queue queue_;
  bool has_model_;
};

}  // namespace
}  // namespace sounding::reputation

SOUNDING_PLUGIN(sounding::reputation::ReputationMetric)
