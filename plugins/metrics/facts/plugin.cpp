#include "common/basics/phrase.hpp"
#include "findings.hpp"

#include <sounding/plugin.hpp>

#include <ranges>

namespace sounding::facts {
namespace {

Figure share_of(const char* id, Phrase label, const char* en, const char* zh, bool is_good) {
  return {.id = id,
          .label = std::move(label),
          .definition =
              {fmt::format(
                   "Statements that {} ÷ statements checked. A value counts once an answer.", en),
               fmt::format("{}的说法数 ÷ 核对过的说法数。同一个值在一条回答中只计一次。", zh)},
          .unit = Unit::share,
          .higher_is_better = is_good,
          .needs_records = true};
}

class FactsMetric {
 public:
  struct Params {
    std::string sheet;
    int max_rows = 100;

    void declare(Fields& field) {
      field("sheet", sheet, "Picks one of several facts judges.").path();
      field("max_rows", max_rows, "The most wrong and outdated statements to list.")
          .at_least(1)
          .at_most(10'000);
    }
  };

  static About about() {
    return {.name = "facts",
            .version = SOUNDING_VERSION,
            .summary = "Which facts answers get right, and which wrong statements they repeat.",
            .reads = "facts",
            .match = {"sheet"}};
  }

  FactsMetric(const Params& params, const Setup& setup)
      : counts_(setup.call), max_rows_(static_cast<std::size_t>(params.max_rows)) {
    counts_.unchecked =
        setup.context.value(Json::json_pointer("/judge/traits/unchecked"), std::set<std::string>());
  }

  static std::vector<Figure> figures() {
    return {
        share_of("right_share", {"Statements Right", "说法正确率"}, "agree with the fact sheet",
                 "与事实表相符", true),
        share_of("outdated_share", {"Statements Outdated", "说法过时率"}, "give a former value",
                 "给出旧值", false),
        share_of("wrong_share", {"Statements Wrong", "说法错误率"},
                 "give neither the value nor a former one", "既非现值也非旧值", false),
        {.id = "error_rate",
         .label = {"Answers with an Error", "回答出错率"},
         .definition = {"Answers with a wrong or outdated statement ÷ answers that state a fact.",
                        "含错误或过时说法的回答数 ÷ 说到事实的回答数。"},
         .higher_is_better = false,
         .needs_records = true,
         .split = {{"With an error", "有错"}, {"With none", "无错"}}},
        {.id = "stating_rate",
         .label = {"Answers Stating a Fact", "事实提及率"},
         .definition = {"Answers that state a fact of the sheet ÷ answers.",
                        "说到事实表中任一事实的回答数 ÷ 回答总数。"},
         .split = {{"Stating one", "说到了"}, {"Stating none", "未说到"}}},
        {.id = "claims",
         .label = {"Statements Checked", "核对的说法数"},
         .definition = {"Statements that were found and checked.", "找到并核对过的说法数。"},
         .unit = Unit::count}};
  }

  static Traits traits() {
    return {
        .method = 1, .title = {"Facts", "事实核对"}, .related = {"outdated_share", "wrong_share"}};
  }

  void measure(const Record& record, Tally& tally) { counts_.add(record, tally); }

  Findings conclude(Call call) const {
    std::vector<Listed> mistakes;
    for (const auto& [key, mistake] : counts_.mistakes.entries())
      mistakes.emplace_back(key, &mistake);
    std::ranges::sort(mistakes, {}, [](const Listed& one) {
      const Mistake& mistake = *one.second;
      return std::tuple(-mistake.answers, mistake.is_outdated, std::string_view(one.first));
    });
    const auto shown = std::span(mistakes).first(std::min(mistakes.size(), max_rows_));
    Findings findings{
        .tables = {mistakes_table(shown), pages_table(shown), facts_table(call, counts_)},
        .notices = notices(mistakes.size())};
    add_summary(counts_, mistakes, findings);
    add_news(call, mistakes, findings);
    return findings;
  }

 private:
  Phrase unchecked_notice() const {
    constexpr std::size_t most_named = 20;
    Phrase list;
    for (const std::string& name : counts_.unchecked | std::views::take(most_named))
      add_to_list(list, {name, name});
    if (counts_.unchecked.size() > most_named)
      append(list, phrase(" and others, {} in all", "等 {} 项", counts_.unchecked.size()));
    return {"These facts are not quantities, and were not checked, since that takes a model: " +
                list.en + '.',
            "以下事实不是数值，需要模型才能核对，本次未核对：" + list.zh + "。"};
  }

  std::vector<Phrase> notices(std::size_t mistakes) const {
    std::vector<Phrase> all;
    if (!counts_.unchecked.empty()) all.push_back(unchecked_notice());
    if (counts_.dropped > 0) {
      all.push_back(phrase(
          "Statements that the model quoted but the answers do not bear out are not counted: {}.",
          "模型摘录的说法中有 {} 条未能在原文中得到印证，未计入。", counts_.dropped));
    }
    if (mistakes > max_rows_) {
      all.push_back(phrase("Of {} wrong and outdated statements, the {} commonest are listed.",
                           "错误和过时的说法共 {} 种，只列出最常见的 {} 种。", mistakes,
                           max_rows_));
    }
    if (counts_.mistakes.shortfall() > 0) {
      all.push_back(
          phrase("There are too many different statements to keep, so a statement's count may be "
                 "up to {} too low.",
                 "不同的说法过多，无法全部保留，每种说法的回答数最多可能少计 {}。",
                 counts_.mistakes.shortfall()));
    }
    if (counts_.has_left_pages_out) {
      all.push_back(phrase("At most {} cited pages are counted for a statement.",
                           "每种说法最多统计 {} 个被引用的页面。", Mistake::most_pages));
    }
    return all;
  }

  FactCounts counts_;
  std::size_t max_rows_;
};

}  // namespace
}  // namespace sounding::facts

SOUNDING_PLUGIN(sounding::facts::FactsMetric)
