#include "facets.hpp"
#include "findings.hpp"
#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace sounding::brand {
namespace {

const Phrase brand_label{"Brand", "品牌"};
const Phrase answers_label{"Answers", "回答数"};

/// One like `column` for each platform. With one platform, they would only repeat the total.
void add_platform_columns(Table& table, const Counts& counts, Column column) {
  if (counts.platforms.size() < 2) column.role = Role::detail;
  for (const auto& platform : counts.platforms) {
    column.id = "platform:" + platform.name;
    column.label = {platform.name};
    if (column.evidence) column.evidence->platform = platform.name;
    table.columns.push_back(column);
  }
}

void add_field_columns(Table& table) {
  table.columns.push_back(brand_column("field_top1_rate", among_all(top1_label), Unit::rate));
  table.columns.push_back(brand_column("field_top3_rate", among_all(top3_label), Unit::rate));
  table.columns.push_back(brand_column("field_mean_rank", among_all(rank_label), Unit::number));
}

void add_stance_columns(Table& table, Role role) {
  table.columns.push_back(brand_column("recommended_rate", recommended_label, Unit::rate));
  table.columns.back().role = role;
  table.columns.push_back(brand_column("warned_rate", warned_label, Unit::rate));
  table.columns.back().role = role;
}

void add_stance_cells(Json& row, const BrandSums& brand) {
  row.push_back(ratio(brand.recommended, brand.with_stance));
  row.push_back(ratio(brand.warned, brand.with_stance));
}

/// A table over the answers that brands are compared on. `note` is followed by which those are.
Table compared_table(const Standings& standings, Table table) {
  const std::uint64_t answers = standings.compared().answers;
  if (standings.scope() == Scope::unbranded) table.question_type = "unbranded";
  append(table.note, table.question_type.empty()
                         ? phrase(" Answers counted: all {}.", "基于全部 {} 条回答。", answers)
                         : phrase(" Answers counted: the {} to unbranded questions.",
                                  "基于不含品牌名的问题，共 {} 条回答。", answers));
  return table;
}

Json& add_brand_row(Table& table, const Study& study, const BrandSums& brand) {
  if (brand.name == study.target) table.own_rows.push_back(table.rows.size());
  if (study.finds_brands()) table.keys.push_back(brand.merged);
  return table.rows.emplace_back(Json::array({brand.name}));
}

/// Equal rates share a place. The brand whose product the target is takes none.
std::vector<Json> places_of(const Study& study, const Ranking& ranking) {
  std::vector<Json> places;
  std::size_t ranked = 0;
  std::pair<std::uint64_t, std::size_t> last{0, 0};  // The answers, and their place.
  for (const BrandSums& brand : ranking) {
    const bool has_place = brand.answers > 0 && study.is_rival(brand.name);
    ranked += has_place ? 1 : 0;
    if (has_place && brand.answers != last.first) last = {brand.answers, ranked};
    places.push_back(has_place ? Json(last.second) : Json());
  }
  return places;
}

void add_field_cells(Json& row, const Places& places, std::uint64_t answers) {
  row.push_back(ratio(places.firsts, answers));
  row.push_back(ratio(places.top_threes, answers));
  row.push_back(ratio(places.ranks, places.answers));
}

Table brands_table(const Standings& standings, const Ranking& ranking) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  const bool has_field = !study.finds_brands() && counts.in_field > 0;
  const Phrase whom = among_whom(study);
  Table table = compared_table(
      standings,
      {.id = "brands",
       .title = {"Brands, ranked on the same answers", "品牌排行（基于同一批回答）"},
       .columns = {{"brand", brand_label},
                   brand_column("inclusion_rate", inclusion_label, Unit::rate),
                   brand_column("share_of_voice", voice_label, Unit::share),
                   brand_column("top1_rate", has_field ? among_tracked(top1_label) : top1_label,
                                Unit::rate),
                   brand_column("mean_rank", has_field ? among_tracked(rank_label) : rank_label,
                                Unit::number)},
       .form = "bars",
       .heading = {"Brand ranking", "品牌排行"},
       .note = phrase("Ranked by inclusion rate among {0}.", "在{1}中按被引用率排序。", whom.en,
                      whom.zh),
       .places = places_of(study, ranking)});
  if (has_field) add_field_columns(table);
  if (study.has_stances) add_stance_columns(table, Role::detail);
  for (const BrandSums& brand : ranking) {
    const bool competes = study.is_rival(brand.name) || brand.places.answers > 0;
    const auto among_rivals = [&](std::uint64_t numerator, std::uint64_t denominator) {
      return ratio(numerator, competes && study.has_rivals(counts.outdated > 0) ? denominator : 0);
    };
    Json& row = add_brand_row(table, study, brand);
    row.insert(row.end(),
               {ratio(brand.answers, counts.answers), among_rivals(brand.mentions, counts.mentions),
                among_rivals(brand.places.firsts, counts.ranked),
                among_rivals(brand.places.ranks, brand.places.answers)});
    if (has_field) add_field_cells(row, brand.field_places, competes ? counts.in_field : 0);
    if (study.has_stances) add_stance_cells(row, brand);
  }
  return table;
}

Table stance_table(const Standings& standings, const Ranking& ranking) {
  Table table = compared_table(
      standings, {.id = "stance",
                  .title = {"Stance", "推荐态度"},
                  .columns = {{"brand", brand_label}},
                  .form = "stacked",
                  .note = {"As a model judged it, over the answers naming a brand with a known "
                           "stance. Grey is only named.",
                           "由模型判断，只计提及该品牌且态度已知的回答。灰色部分为仅提及。"}});
  add_stance_columns(table, Role::cell);
  for (const BrandSums& brand : ranking) {
    if (standings.study.has_stances && brand.with_stance > 0)
      add_stance_cells(add_brand_row(table, standings.study, brand), brand);
  }
  return table;
}

Table other_brands_table(const Standings& standings) {
  const std::vector<OtherBrands::Brand> ranking = standings.others.ranking(standings.scope());
  const std::uint64_t answers = standings.compared().in_field;
  Table table = compared_table(
      standings,
      {.id = "other_brands",
       .title = {"Other brands, which are not tracked", "其他品牌（未追踪）"},
       .columns = {{"brand", brand_label},
                   other_brand_column("inclusion_rate", inclusion_label, Unit::rate),
                   other_brand_column("answers", answers_label, Unit::count)},
       .form = "bars",
       .heading = {"Other brands", "其他品牌"},
       .note = {"Found by how the answers are laid out and worded, so some may be missed or wrong.",
                "根据回答的结构和措辞自动识别，可能有遗漏或误判。"}});
  add_field_columns(table);
  table.columns.push_back({"other_names", {"Also Written", "其他写法"}});
  if (ranking.size() > most_other_brands) {
    table.title.en += fmt::format(": the {} named most often", most_other_brands);
    table.title.zh += fmt::format("：提及最多的 {} 个", most_other_brands);
  }
  for (const auto& [names, places] :
       std::span(ranking).first(std::min(ranking.size(), most_other_brands))) {
    Json& row = table.rows.emplace_back(
        Json::array({names.front(), ratio(places.answers, answers), places.answers}));
    table.keys.push_back(names);
    add_field_cells(row, places, answers);
    row.push_back(fmt::format("{}", fmt::join(std::span(names).subspan(1), " | ")));
  }
  return table;
}

Table products_table(const Standings& standings) {
  const Counts& counts = standings.compared();
  Table table = compared_table(
      standings,
      {.id = "products",
       .title = {"Products, each also counted for its brand", "产品（同时计入所属品牌）"},
       .columns = {{"product", {"Product", "产品"}},
                   {"brand", brand_label},
                   product_column("inclusion_rate", inclusion_label, Unit::rate),
                   product_column("answers", answers_label, Unit::count),
                   product_column("mentions", {"Mentions", "提及次数"}, Unit::count)},
       .form = "bars",
       .heading = {"Products", "产品"},
       .note = {"A product's mention also counts for its brand.",
                "提及产品也计为提及其所属品牌。"}});
  const std::uint64_t answers = counts.answers - counts.outdated;
  if (answers == 0) return table;
  for (const auto& [name, product] : standings.products) {
    const Standings::ProductSums& sums = product.sums[standings.scope()];
    table.rows.push_back(Json::array(
        {name, product.brand, ratio(sums.answers, answers), sums.answers, sums.mentions}));
  }
  std::ranges::stable_sort(table.rows, std::greater(), [](const Json& row) {
    return std::pair(row[3].get<std::uint64_t>(), row[4].get<std::uint64_t>());
  });
  return table;
}

Table derived_names_table(const Standings& standings) {
  Table table{"derived_names",
              {"Names that count without being listed", "自动识别的品牌名称"},
              {{"brand", brand_label}, {"derived_name", {"Also Counted", "同时计入的名称"}}}};
  table.placement = Placement::last;
  table.is_internal = true;
  if (!standings.uses_derived_names()) return table;
  for (const auto& [brand, names] : standings.study.derived_names) {
    for (const std::string& name : names) table.rows.push_back(Json::array({brand, name}));
  }
  return table;
}

Table spellings_table(const Ranking& ranking) {
  Table table{"spellings",
              {"Spellings counted as one brand", "计为同一品牌的各种写法"},
              {{"brand", brand_label},
               {"spelling", {"Spelling", "写法"}},
               spelling_column("answers", answers_label)}};
  table.heading = {"Spellings", "品牌写法"};
  table.is_internal = true;
  table.placement = Placement::appendix;
  for (const BrandSums& brand : ranking) {
    for (const auto& [text, answers] : brand.spellings) {
      table.rows.push_back(Json::array({brand.name, text, answers}));
      table.keys.push_back(spelling_keys(brand, text));
    }
  }
  return table;
}

Table platforms_table(const Standings& standings, const Ranking& ranking) {
  const Counts& counts = standings.compared();
  Table table =
      compared_table(standings, {.id = "brands_by_platform",
                                 .title = {"Inclusion rate by platform", "各平台被引用率"},
                                 .columns = {{"brand", brand_label}},
                                 .form = "heat",
                                 .heading = {"Brands by platform", "品牌 × 平台"},
                                 .note = {"The share of each platform's answers that name a brand.",
                                          "各平台的回答中，提及该品牌的比例。"},
                                 .placement = Placement::first});
  add_platform_columns(table, counts, brand_column("inclusion_rate", {}, Unit::rate));
  for (const BrandSums& brand : ranking) {
    std::vector<std::uint64_t> naming = brand.answers_by_platform;
    naming.resize(counts.platforms.size());
    Json& row = add_brand_row(table, standings.study, brand);
    for (std::size_t index = 0; index < naming.size(); ++index) {
      row.push_back(ratio(naming[index], counts.platforms[index].answers));
    }
  }
  return table;
}

Table dimensions_table(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  Table table = compared_table(
      standings, {.id = "dimensions",
                  .title = phrase("Dimensions said of {}, in the answers naming it",
                                  "{}的维度覆盖（在提及它的回答中）", study.target),
                  .columns = {{"dimension", {"Dimension", "维度"}},
                              dimension_column("total", {"All platforms", "全部平台"})},
                  .form = counts.platforms.size() > 1 ? "heat" : "bars",
                  .heading = {"Dimensions", "关键维度"},
                  .note = phrase("Of the answers naming {}, the share that say each thing of it.",
                                 "在提及{}的回答中，谈到它这一方面的比例。", study.target)});
  add_platform_columns(table, counts, table.columns.back());
  for (std::size_t index = 0; index < study.dimensions.size(); ++index) {
    Json& row = table.rows.emplace_back(Json::array({study.dimensions[index], nullptr}));
    Standings::DimensionSums total;
    for (const auto& platform : counts.platforms) {
      const auto [said, known] = platform.by_dimension[index];
      total.said += said;
      total.known += known;
      row.push_back(ratio(said, known));
    }
    row[1] = ratio(total.said, total.known);
  }
  return table;
}

Table doubts_table(const Standings& standings) {
  Table table{"doubtful",
              {"Doubtful hits", "存疑的匹配"},
              {{"brand", brand_label},
               {"context", {"Context", "上下文"}},
               {.id = "counted",
                .label = {"Counted (1 = yes)", "是否计入（1 为计入）"},
                .unit = Unit::count,
                .role = Role::badge,
                .choices = {{"Not counted", "未计入"}, {"Counted", "已计入"}}},
               {"platform", {"Platform", "平台"}},
               {"output_id", {"Answer", "回答编号"}}}};
  table.note = {
      "These words may or may not mean the brand. They are listed so that you can check them.",
      "以下词语可能指品牌，也可能另有所指，列出以便核对。"};
  table.is_internal = true;
  table.placement = Placement::appendix;
  for (const bool of_target : {true, false}) {
    for (const Standings::Doubt& doubt : standings.doubts) {
      if ((doubt.brand == standings.study.target) != of_target) continue;
      table.rows.push_back(Json::array(
          {doubt.brand, doubt.context, doubt.counted ? 1 : 0, doubt.platform, doubt.output_id}));
    }
  }
  return table;
}

}  // namespace

std::vector<Table> tables_of(const Standings& standings) {
  if (standings.all().answers == 0) return {};
  const Ranking ranking = standings.ranking(standings.compared());
  std::vector<Table> tables{brands_table(standings, ranking),
                            platforms_table(standings, ranking),
                            other_brands_table(standings),
                            products_table(standings),
                            stance_table(standings, ranking),
                            dimensions_table(standings),
                            spellings_table(standings.ranking(standings.all())),
                            derived_names_table(standings),
                            doubts_table(standings)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace sounding::brand
