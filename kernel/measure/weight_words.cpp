#include "measure/weight_words.hpp"

#include "base/phrase.hpp"
#include "base/text.hpp"
#include "stats/weighted.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace sounding {
namespace {

void add_sentence(Phrase& words, const Phrase& more) {
  if (words.zh.empty()) words.zh = words.en;
  words.en += (words.en.empty() ? "" : " ") + more.en;
  words.zh += more.zh;
}

/// Of the questions that the result leads with.
std::vector<double> leading_weights(const MetricResult& result, const Sums& sums) {
  std::map<std::size_t, double> by_question;
  for (const auto& [place, cell] : sums.cells) {
    if (result.lead.empty() || sums.labels.in_order()[place.label] == result.lead)
      by_question[place.question] = sums.weight_of(place.question);
  }
  std::vector<double> weights;
  weights.reserve(by_question.size());
  for (const auto& [question, weight] : by_question) weights.push_back(weight);
  return weights;
}

Phrase notice_of_weights(const std::vector<double>& weights) {
  const double effective = effective_count(weights);
  Phrase words = phrase(
      "These figures are weighted: each answer counts by its question's weight, such as search "
      "volume. So a figure can differ from the plain share of the answers behind it. Counts are "
      "not weighted. With their weights, the {} leading question(s) tell as much as about {:.0f} "
      "of equal weight, which the intervals allow for.",
      "以上数字已按问题的权重（如搜索量）加权：权重越大的问题，其回答占的分量越大，"
      "因此数字可能与按回答条数直接算出的比例不同。各种条数不加权。"
      "加权后，主要数字所依据的 {} 个问题约相当于 {:.0f} 个等权问题，区间已考虑这一点。",
      weights.size(), effective);
  if (weights.size() >= enough_questions && std::round(effective) < enough_questions) {
    add_sentence(words, {"The figures therefore speak mostly of the few heaviest questions.",
                         "因此这些数字主要反映权重最大的少数几个问题。"});
  }
  return words;
}

void mark_tables(std::vector<Table>& tables) {
  const auto is_ratio = [](const Column& column) {
    return column.unit == Unit::rate || column.unit == Unit::share || column.unit == Unit::number;
  };
  for (Table& table : tables) {
    if (table.rows.empty() || std::ranges::none_of(table.columns, is_ratio)) continue;
    add_sentence(table.note, {"This table is not weighted: it counts each answer once.",
                              "本表未加权，每条回答计一次。"});
  }
}

/// Marks the figures that a sentence names. Any percentage of its own is the metric's plain count.
void mark_sentence(Phrase& sentence, const std::vector<Figure>& figures, bool marks_figures) {
  bool has_a_figure = false;
  for (const Figure& figure : figures) {
    const std::string slot = "{" + figure.id + "}";
    if (figure.unit == Unit::count || sentence.en.find(slot) == std::string::npos) continue;
    has_a_figure = true;
    if (!marks_figures) continue;
    replace_all(sentence.en, slot, slot + " (weighted)");
    replace_all(sentence.zh, slot + " ", slot);
    replace_all(sentence.zh, slot, slot + "（加权）");
  }
  if (sentence.en.find('%') == std::string::npos) return;
  add_sentence(sentence, has_a_figure
                             ? Phrase{"A percentage that is not marked as weighted counts each "
                                      "answer once, so do not set it against one that is.",
                                      "未标“加权”的比例按回答条数计算，不宜与加权数字直接比较。"}
                             : Phrase{"This is not weighted.", "此项未加权。"});
}

Phrase lack_of_weights(const std::vector<std::string>& questions) {
  if (questions.front().empty() && questions.size() == 1) {
    return {"These figures are not weighted, since some records answer no question.",
            "部分记录不属于任何问题，因此以上数字未加权。"};
  }
  return phrase(
      "These figures are not weighted, since {} question(s) have answers but no weight, such as "
      "“{:.60}”. Give every question a weight in the file of questions, and judge the run again.",
      "有 {} 个问题有回答却没有权重（如“{:.60}”），因此以上数字未加权。"
      "请在问题文件中为每个问题填写权重，再重新评判。",
      questions.size() - static_cast<std::size_t>(std::ranges::count(questions, "")),
      questions[questions.front().empty() ? 1 : 0]);
}

}  // namespace

void mark_as_weighted(MetricResult& result, const Sums& sums) {
  result.is_weighted = true;
  for (Figure& figure : result.figures) {
    if (figure.unit != Unit::count)
      add_sentence(figure.definition, {"Weighted by question.", "已按问题的权重加权。"});
  }
  mark_sentence(result.gist, result.figures, true);
  // Their figures are marked when they are filled in, together with their intervals.
  for (Phrase& finding : result.key_findings) mark_sentence(finding, result.figures, false);

  mark_tables(result.tables);
  result.notices.insert(result.notices.begin(), notice_of_weights(leading_weights(result, sums)));
}

void note_what_is_unweighted(MetricResult& result,
                             const std::vector<std::string>& lacking_weights) {
  if (!lacking_weights.empty())
    result.notices.insert(result.notices.begin(), lack_of_weights(lacking_weights));
  if (result.values.is_null()) return;
  result.notices.push_back({"The values that this metric works out by itself are not weighted.",
                            "该指标自行计算的数值未加权。"});
}

std::vector<Phrase> weight_words(const Sums& before, const Sums& after,
                                 const std::vector<std::string>& lacking_weights) {
  if (!lacking_weights.empty()) return {lack_of_weights(lacking_weights)};
  if (!after.weights.empty()) {
    return {
        {"These figures are weighted: each question counts by its weight, such as search volume. "
         "Both sides have the second side's weights, so a change of weights cannot pass for a "
         "change in the answers. Counts of questions are not weighted, and a number of questions "
         "needed is of questions whose weights are as unequal as these.",
         "以上数字已按问题的权重（如搜索量）加权。两边都采用后一方的权重，"
         "因此权重的改动不会被当成回答的变化。问题个数不加权；所需问题数按权重同样悬殊的问题估算"
         "。"}};
  }
  if (before.weights.empty()) return {};
  return {{"Only the first side's own figures are weighted, so both sides are compared unweighted.",
           "只有前一方的数字是加权的，因此这里两边都按不加权比较。"}};
}

}  // namespace sounding
