#include "common/basics/phrase.hpp"
#include "findings.hpp"

#include <algorithm>

namespace sounding::reputation {
namespace {

const Column theme_column{"theme", {"Theme", "话题"}};
const BySide<Split> side_splits{{{{"Praises", "有好评"}}, {{"Criticises", "有批评"}}}};

Column rate_column(std::string id, Phrase label, const BrandCounts& brand, Side side) {
  return {.id = std::move(id),
          .label = std::move(label),
          .unit = Unit::rate,
          .evidence = brand.evidence(side),
          .split = side_splits[side]};
}

void add_rate(Call call, const BrandCounts& brand, ThemeId theme, Side side, Json& row) {
  const Answers& known = brand.known[side];
  const Estimate rate =
      known.total() == 0
          ? Estimate()
          : estimate_rate(call, brand.of(theme).said[side].by_question(), known.by_question());
  rate.add_to(row);
}

Json& add_theme_row(Table& table, const Themes& themes, ThemeId theme) {
  table.keys.push_back({themes.name(theme)});
  return table.rows.emplace_back(Json::array({themes.title(theme)}));
}

/// The themes that have a count, the highest first.
std::vector<ThemeId> by_count(const std::map<ThemeId, std::int64_t>& counts) {
  std::vector<ThemeId> themes;
  for (const auto& [theme, count] : counts) {
    if (count > 0) themes.push_back(theme);
  }
  std::ranges::stable_sort(themes, std::greater(), [&](ThemeId theme) { return counts.at(theme); });
  return themes;
}

Phrase scope_note(const Counts& counts) {
  if (counts.compares_on_branded()) {
    return phrase(" Every question names {0}, which favours it.",
                  "所有问题都点名了{0}，这对它更有利。", counts.target.name);
  }
  if (!counts.has_both_types()) return {};
  return phrase(" Questions that name {0} favour it, and are left out.",
                "点名{0}的问题对它更有利，因此未计入。", counts.target.name);
}

Phrase caption_for(const std::string& quote, Side side) {
  if (quote.empty()) return {};
  return side == praise ? phrase("Praise: “{}”", "好评：“{}”", plain_quote(quote))
                        : phrase("Criticism: “{}”", "批评：“{}”", plain_quote(quote));
}

Table said_table(Call call, const Counts& counts) {
  const BrandCounts& target = counts.target;
  Table table{
      .id = "themes",
      .title = phrase("What answers say of {}", "回答怎样评价{}", target.name),
      .columns = {theme_column},
      .heading = {"What they say", "好评与批评"},
      .note = phrase("Of the answers that name {0}, the share that praise and that "
                     "criticise it on each theme. One answer may do both.",
                     "在提到{0}的回答中，各话题得到好评和批评的比例。同一条回答可能兼有两者。",
                     target.name),
      .placement = Placement::first};
  table.add_estimated(rate_column("praise_rate", {"Praised", "好评"}, target, praise));
  table.add_estimated(rate_column("criticism_rate", {"Criticised", "批评"}, target, criticism));
  const bool has_unclear = std::ranges::any_of(
      target.themes, [](const auto& entry) { return entry.second.unclear > 0; });
  table.columns.push_back({.id = "unclear",
                           .label = {"Unclear", "褒贬不明"},
                           .unit = Unit::count,
                           .evidence = target.unclear_evidence(),
                           .role = has_unclear ? Role::cell : Role::detail});
  table.columns.push_back(
      {.id = "praise_quote", .label = {"Praise", "好评原话"}, .role = Role::caption});
  table.columns.push_back(
      {.id = "criticism_quote", .label = {"Criticism", "批评原话"}, .role = Role::caption});
  std::map<ThemeId, std::int64_t> raised;
  for (const auto& [theme, of] : target.themes)
    raised[theme] = of.said[praise].total() + of.said[criticism].total() + of.unclear;
  for (const ThemeId theme : by_count(raised)) {
    Json& row = add_theme_row(table, counts.themes, theme);
    for (const Side side : sides) add_rate(call, target, theme, side, row);
    row.push_back(target.of(theme).unclear);
    for (const Side side : sides) row.push_back(caption_for(target.of(theme).quotes[side], side));
  }
  return table;
}

Phrase verdict_on(const Gap& gap, const Gaps& gaps) {
  const std::optional<Interval>& interval = gap.difference.interval;
  if (!gap.is_clear && interval && (interval->low > 0 || interval->high < 0))
    return {"Needs more questions to be sure", "有差距，但需要更多问题才能确定"};
  if (!gap.is_clear) return {"No clear difference", "尚无明确差别"};
  return phrase("{} is clearly ahead", "{}明显领先",
                (gap.is_behind() ? gaps.leader : gaps.target)->name);
}

Table gaps_table(const Counts& counts, const Gaps& gaps) {
  const std::string& leader = gaps.leader->name;
  const std::string& target = gaps.target->name;
  Table table{.id = "gaps",
              .title = phrase("Where {} is praised more than {}", "{}在哪些方面比{}更受好评",
                              leader, target),
              .columns = {theme_column, {"verdict", {"Result", "结论"}}},
              .heading = {"Against the leader", "与领先者的差距"},
              .note = phrase(
                  "{0} is the rival that is named most. Each rate is the share of the answers "
                  "naming a brand that praise it, so being named more often is no advantage. A "
                  "difference is clear only if a test over all these themes says so.",
                  "{0}是被提到最多的竞品。好评率以提到该品牌的回答为基数，因此不受提及多少的影响。"
                  "把所有话题一并检验后仍然成立的差距，才算明显。",
                  leader),
              .placement = Placement::first};
  append(table.note, scope_note(counts));
  table.add_estimated(
      {.id = "difference", .label = phrase("{} leads by", "{}高出", leader), .unit = Unit::rate});
  table.add_estimated(rate_column("leader_rate", {leader}, *gaps.leader, praise));
  table.add_estimated(rate_column("target_rate", {target}, *gaps.target, praise));
  table.columns.push_back({.id = "is_clear",
                           .label = {"Clear", "是否明显"},
                           .unit = Unit::number,
                           .role = Role::detail,
                           .choices = {{"No", "否"}, {"Yes", "是"}},
                           .is_internal = true});
  for (const Gap& gap : gaps.themes) {
    Json& row = add_theme_row(table, counts.themes, gap.theme);
    row.push_back(verdict_on(gap, gaps));
    for (const Estimate& estimate : {gap.difference, gap.leader, gap.target}) estimate.add_to(row);
    row.push_back(gap.is_clear ? 1 : 0);
  }
  return table;
}

Table brands_table(Call call, const Counts& counts, Side side) {
  constexpr std::size_t most_rivals = 5;
  std::vector<const BrandCounts*> brands = counts.rivals();
  brands.resize(std::min(brands.size(), most_rivals));
  if (const BrandCounts* target = counts.compared_target()) brands.insert(brands.begin(), target);
  const Phrase does = side == praise ? Phrase{"praise", "好评"} : Phrase{"criticise", "批评"};
  Table table{
      .id = side == praise ? "praise_by_brand" : "criticism_by_brand",
      .title = side == praise ? Phrase{"Praise by brand", "各品牌得到的好评"}
                              : Phrase{"Criticism by brand", "各品牌受到的批评"},
      .columns = {theme_column},
      .form = "heat",
      .note = phrase("Of the answers that name a brand, the share that {0} it on each "
                     "theme. Only the rivals that are named most are shown.",
                     "在提到某品牌的回答中，就各话题给予它{1}的比例。只列出被提到最多的几个竞品。",
                     does.en, does.zh)};
  append(table.note, scope_note(counts));
  std::map<ThemeId, std::int64_t> said;
  for (const BrandCounts* brand : brands) {
    table.add_estimated(rate_column("brand:" + brand->name, {brand->name}, *brand, side));
    for (const auto& [theme, of] : brand->themes) said[theme] += of.said[side].total();
  }
  for (const ThemeId theme : by_count(said)) {
    Json& row = add_theme_row(table, counts.themes, theme);
    for (const BrandCounts* brand : brands) add_rate(call, *brand, theme, side, row);
  }
  return table;
}

}  // namespace

std::vector<Table> tables_of(Call call, const Counts& counts, const Gaps& gaps) {
  std::vector<Table> tables{said_table(call, counts)};
  if (counts.rivals().empty()) return tables;
  if (gaps.leader != nullptr) tables.push_back(gaps_table(counts, gaps));
  for (const Side side : sides) tables.push_back(brands_table(call, counts, side));
  return tables;
}

}  // namespace sounding::reputation
