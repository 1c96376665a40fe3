// The notices on what the figures are over, and what they leave out.
#include "common/basics/phrase.hpp"
#include "findings.hpp"
#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace sounding::brand {
namespace {

/// Where the tracked brands alone flatter the target: the plainest figure that shows it.
std::optional<Phrase> flattery_notice(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  if (counts.in_field != counts.ranked || !study.has_rivals(false)) return std::nullopt;
  const Places& field = counts.brands.front().field_places;
  const Places& tracked = counts.brands.front().places;
  if (study.has_top_three(false) && field.top_threes < tracked.top_threes) {
    return phrase(
        "Among all the brands named, {0} is in the first three in {1} of {3} answers. Among the "
        "tracked brands alone, that holds in {2}.",
        "在回答提到的全部品牌中，“{0}”位列前三的回答有 {1} 条（共 {3} 条）；只看追踪品牌则有 {2} "
        "条。",
        study.target, field.top_threes, tracked.top_threes, counts.ranked);
  }
  if (field.firsts < tracked.firsts) {
    return phrase(
        "Among all the brands named, {0} is first in {1} of {3} answers. Among the tracked brands "
        "alone, it is first in {2}.",
        "在回答提到的全部品牌中，“{0}”位列第一的回答有 {1} 条（共 {3} 条）；只看追踪品牌则有 {2} "
        "条。",
        study.target, field.firsts, tracked.firsts, counts.ranked);
  }
  if (field.ranks == tracked.ranks) return std::nullopt;
  return phrase(
      "Among all the brands named, the mean rank of {0} is {1:.2f}. Among the tracked brands "
      "alone, it is {2:.2f}.",
      "在回答提到的全部品牌中，“{0}”的平均排名为 {1:.2f}；只看追踪品牌则为 {2:.2f}。", study.target,
      ratio(field.ranks, field.answers).get<double>(),
      ratio(tracked.ranks, tracked.answers).get<double>());
}

Phrase field_notice(const Standings& standings) {
  const Study& study = standings.study;
  if (study.finds_brands()) {
    const auto found = std::ranges::count_if(
        standings.ranking(standings.compared()),
        [&](const BrandSums& brand) { return brand.answers > 0 && study.is_rival(brand.name); });
    return phrase("Shares and ranks are among {} brand{} found in the answers.",
                  "份额和排名均在回答中发现的 {} 个品牌之间计算。", found, found == 1 ? "" : "s");
  }
  const bool is_outdated = standings.all().outdated > 0;
  if (!study.has_rivals(is_outdated)) {
    return {
        "No rival is tracked under \"Competitors\" (competitor_brands), so there are no shares, "
        "and "
        "no ranks among tracked brands.",
        "未设置竞品（competitor_brands），因此不计算份额，也不计算追踪品牌之间的排名。"};
  }
  Phrase notice = phrase("Shares, and the ranks marked Tracked Only, are among {} tracked brands.",
                         "份额和标有“仅追踪品牌”的排名，在所追踪的 {} 个品牌之间计算。",
                         study.ranked_brands(is_outdated));
  if (!study.has_top_three(is_outdated)) {
    append(notice, {" Their top-3 rate needs at least four.", "其中前三提及率至少需要 4 个品牌。"});
  }
  return notice;
}

Phrase others_notice(const Standings& standings) {
  const std::size_t count = standings.others.ranking(standings.scope()).size();
  const std::uint64_t shortfall = standings.others.shortfall();
  Phrase notice = phrase(
      "Ranks marked All Brands also count the untracked brands, of which the answers name {1}{0}.",
      "标有“全部品牌”的排名还计入了未追踪的品牌，共发现{2} {0} 个。", count,
      shortfall > 0 ? "at least " : "", shortfall > 0 ? "至少" : "");
  if (count > most_other_brands) append(notice, cut_short(most_other_brands, "个"));
  if (shortfall > 0) {
    append(notice, phrase(" A count in that table may be too low by up to {}.",
                          "表中的回答数最多可能少计 {} 条。", shortfall));
  }
  return notice;
}

Phrase outdated_notice(const Standings& standings) {
  const Phrase unknown = standings.study.finds_brands()
                             ? Phrase{"products and denials", "产品和“查无此品牌”"}
                             : Phrase{"ranks among all brands, products and denials",
                                      "全部品牌中的排名、产品和“查无此品牌”"};
  return phrase(
      "{0} of {1} answers were judged in an earlier way, and are left out of {2}. `sounding "
      "rejudge` brings the run up to date, as does Rejudge in the workbench.",
      "{1} 条回答中有 {0} 条按旧的方式评判，未计入{3}的统计。"
      "在工作台点击“重新评判”，或运行 sounding rejudge，即可更新。",
      standings.all().outdated, standings.all().answers, unknown.en, unknown.zh);
}

Phrase not_rivals_notice(const Study& study) {
  return phrase("{0} is a product of {1}, which therefore takes no part in shares or ranks.",
                "“{0}”是“{2}”的产品，因此后者不参与份额和排名。", study.target,
                fmt::format("{}", fmt::join(study.not_rivals, ", ")),
                fmt::format("{}", fmt::join(study.not_rivals, "”“")));
}

Phrase scope_notice() {
  return {
      "Brands are ranked and dimensions counted on the unbranded questions, because a question "
      "that names the target lifts it.",
      "品牌排行和关键维度只统计不含品牌名的问题，因为提问中带品牌名会抬高该品牌的数字。"};
}

Phrase naming_notice(const Standings& standings) {
  const Counts& counts = standings.compared();
  const Phrase kind = standings.study.finds_brands() ? Phrase{} : Phrase{"tracked ", "追踪"};
  const Phrase scope = standings.scope() == Scope::unbranded
                           ? Phrase{" to unbranded questions", "提问不含品牌名的 "}
                           : Phrase{};
  return phrase("Answers{0} naming any {2}brand: {4} of {5}.",
                "{1}{5} 条回答中，有 {4} 条提及了至少一个{3}品牌。", scope.en, scope.zh, kind.en,
                kind.zh, counts.naming_any, counts.answers);
}

Phrase stance_notice(const BrandSums& target) {
  return phrase(
      "The stance is unknown in {0} of the {1} answers naming {2}. The recommended and "
      "warned-against rates leave those out.",
      "提及“{2}”的 {1} 条回答中，有 {0} 条态度未知，未计入推荐率和不推荐率。",
      target.answers - target.with_stance, target.answers, target.name);
}

Phrase unranked_notice(std::uint64_t answers) {
  return phrase(
      "Answers for which the model gave no whole list of brands: {}. Shares and ranks leave those "
      "out.",
      "有 {} 条回答，模型未能给出完整的品牌列表，未计入份额和排名。", answers);
}

Phrase unknown_dimensions_notice(std::uint64_t answers) {
  return phrase(
      "Answers in which the model's reply did not settle a dimension: {}. That dimension is "
      "unknown there, and is left out of the figures.",
      "有 {} 条回答中，模型的回复不足以判定某个维度。该维度在这些回答中记为未知，未计入统计。",
      answers);
}

}  // namespace

std::vector<Phrase> notices_of(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& all = standings.all();
  std::vector<Phrase> notices;
  if (const auto notice = flattery_notice(standings)) notices.push_back(*notice);
  notices.push_back(field_notice(standings));
  if (all.answers == 0) return notices;

  if (!study.finds_brands() && standings.compared().in_field > 0)
    notices.push_back(others_notice(standings));
  // Another judge that finds all brands itself may never give `other_brands`.
  if (all.outdated > 0 && (study.has_stances || !study.finds_brands()))
    notices.push_back(outdated_notice(standings));
  if (!study.not_rivals.empty() && all.outdated < all.answers)
    notices.push_back(not_rivals_notice(study));
  if (standings.scope() == Scope::unbranded) notices.push_back(scope_notice());
  notices.push_back(naming_notice(standings));
  const BrandSums& target = all.brands.front();
  if (study.has_stances && target.with_stance < target.answers)
    notices.push_back(stance_notice(target));
  if (all.ranked < all.answers) notices.push_back(unranked_notice(all.answers - all.ranked));
  if (standings.with_unknown_dimensions > 0)
    notices.push_back(unknown_dimensions_notice(standings.with_unknown_dimensions));
  add_name_notices(standings, notices);
  return notices;
}

}  // namespace sounding::brand
