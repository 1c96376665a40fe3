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

void add_platform_columns(Table& table, const Counts& counts) {
  for (const auto& platform : counts.platforms) {
    table.columns.push_back({"platform:" + platform.name, {platform.name}, Unit::rate});
  }
}

void add_field_columns(Table& table) {
  table.columns.push_back({"field_top1_rate", among_all(top1_label), Unit::rate});
  table.columns.push_back({"field_top3_rate", among_all(top3_label), Unit::rate});
  table.columns.push_back({"field_mean_rank", among_all(rank_label), Unit::number});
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
  Table table{"brands",
              {"Brands, ranked on the same answers", "品牌排行（基于同一批回答）"},
              {{"brand", brand_label},
               {"inclusion_rate", inclusion_label, Unit::rate},
               {"share_of_voice", voice_label, Unit::share},
               {"top1_rate", has_field ? among_tracked(top1_label) : top1_label, Unit::rate},
               {"mean_rank", has_field ? among_tracked(rank_label) : rank_label, Unit::number}}};
  if (has_field) add_field_columns(table);
  if (study.has_stances) {
    table.columns.push_back({"recommended_rate", recommended_label, Unit::rate});
    table.columns.push_back({"warned_rate", warned_label, Unit::rate});
  }
  for (const BrandSums& brand : ranking) {
    const bool competes = study.is_rival(brand.name) || brand.places.answers > 0;
    const auto among_rivals = [&](std::uint64_t numerator, std::uint64_t denominator) {
      return ratio(numerator, competes && study.has_rivals(counts.outdated > 0) ? denominator : 0);
    };
    Json& row = table.rows.emplace_back(
        Json::array({brand.name, ratio(brand.answers, counts.answers),
                     among_rivals(brand.mentions, counts.mentions),
                     among_rivals(brand.places.firsts, counts.ranked),
                     among_rivals(brand.places.ranks, brand.places.answers)}));
    if (has_field) add_field_cells(row, brand.field_places, competes ? counts.in_field : 0);
    if (!study.has_stances) continue;
    row.push_back(ratio(brand.recommended, brand.with_stance));
    row.push_back(ratio(brand.warned, brand.with_stance));
  }
  return table;
}

Table other_brands_table(const Standings& standings) {
  const std::vector<OtherBrands::Brand> ranking = standings.others.ranking(standings.scope());
  const std::uint64_t answers = standings.compared().in_field;
  Table table{"other_brands",
              {"Other brands, which are not tracked", "其他品牌（未追踪）"},
              {{"brand", brand_label},
               {"inclusion_rate", inclusion_label, Unit::rate},
               {"answers", answers_label, Unit::count}}};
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
    add_field_cells(row, places, answers);
    row.push_back(fmt::format("{}", fmt::join(std::span(names).subspan(1), " | ")));
  }
  return table;
}

Table products_table(const Standings& standings) {
  const Counts& counts = standings.compared();
  Table table{"products",
              {"Products, each also counted for its brand", "产品（同时计入所属品牌）"},
              {{"product", {"Product", "产品"}},
               {"brand", brand_label},
               {"inclusion_rate", inclusion_label, Unit::rate},
               {"answers", answers_label, Unit::count},
               {"mentions", {"Mentions", "提及次数"}, Unit::count}}};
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
               {"answers", answers_label, Unit::count}}};
  for (const BrandSums& brand : ranking) {
    for (const auto& [text, answers] : brand.spellings) {
      table.rows.push_back(Json::array({brand.name, text, answers}));
    }
  }
  return table;
}

Table platforms_table(const Standings& standings, const Ranking& ranking) {
  const Counts& counts = standings.compared();
  Table table{"brands_by_platform",
              {"Inclusion rate by platform", "各平台被引用率"},
              {{"brand", brand_label}}};
  add_platform_columns(table, counts);
  for (const BrandSums& brand : ranking) {
    std::vector<std::uint64_t> naming = brand.answers_by_platform;
    naming.resize(counts.platforms.size());
    Json& row = table.rows.emplace_back(Json::array({brand.name}));
    for (std::size_t index = 0; index < naming.size(); ++index) {
      row.push_back(ratio(naming[index], counts.platforms[index].answers));
    }
  }
  return table;
}

Table dimensions_table(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  Table table{
      "dimensions",
      {fmt::format("Dimensions said of {}, in the answers naming it", study.target),
       fmt::format("{}的维度覆盖（在提及它的回答中）", study.target)},
      {{"dimension", {"Dimension", "维度"}}, {"total", {"All platforms", "全部平台"}, Unit::rate}}};
  add_platform_columns(table, counts);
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
               {"counted", {"Counted (1 = yes)", "是否计入（1 为计入）"}, Unit::count},
               {"platform", {"Platform", "平台"}},
               {"output_id", {"Answer", "回答编号"}}}};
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
  std::vector<Table> tables{
      brands_table(standings, ranking), platforms_table(standings, ranking),
      other_brands_table(standings),    products_table(standings),
      dimensions_table(standings),      spellings_table(standings.ranking(standings.all())),
      derived_names_table(standings),   doubts_table(standings)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace sounding::brand
