#include "findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace sounding::brand {
namespace {

using BrandSums = Standings::BrandSums;
using Ranking = std::vector<const BrandSums*>;

const Phrase brand_label{"Brand", "品牌"};
const Phrase inclusion_label{"Inclusion Rate", "被引用率"};
const Phrase voice_label{"Share of Voice", "话语份额"};
const Phrase top1_label{"Top-1 Rate", "首位提及率"};
const Phrase rank_label{"Mean Rank", "平均排名"};

Json ratio(std::uint64_t numerator, std::uint64_t denominator) {
  if (denominator == 0) return nullptr;
  return static_cast<double>(numerator) / static_cast<double>(denominator);
}

Ranking rank(const Standings& standings) {
  Ranking ranking;
  for (const BrandSums& brand : standings.brands) ranking.push_back(&brand);
  std::ranges::stable_sort(ranking, std::greater(), [](const BrandSums* brand) {
    return std::pair(brand->answers, brand->mentions);
  });
  return ranking;
}

void add_platform_columns(Table& table, const Standings& standings) {
  for (const auto& platform : standings.platforms) {
    table.columns.push_back({"platform:" + platform.name, {platform.name}, Unit::rate});
  }
}

Table brands_table(const Standings& standings, const Ranking& ranking) {
  Table table{"brands",
              {"Brands, ranked on the same answers", "品牌排行（基于同一批回答）"},
              {{"brand", brand_label},
               {"inclusion_rate", inclusion_label, Unit::rate},
               {"share_of_voice", voice_label, Unit::share},
               {"top1_rate", top1_label, Unit::rate},
               {"mean_rank", rank_label, Unit::number}}};
  const auto among_rivals = [&](std::uint64_t numerator, std::uint64_t denominator) {
    return ratio(numerator, standings.study.has_rivals() ? denominator : 0);
  };
  for (const BrandSums* brand : ranking) {
    table.rows.push_back(Json::array({brand->name, ratio(brand->answers, standings.answers),
                                      among_rivals(brand->mentions, standings.mentions),
                                      among_rivals(brand->firsts, standings.answers),
                                      among_rivals(brand->ranks, brand->answers)}));
  }
  return table;
}

Table platforms_table(const Standings& standings, const Ranking& ranking) {
  Table table{"brands_by_platform",
              {"Inclusion rate by platform", "各平台被引用率"},
              {{"brand", brand_label}}};
  add_platform_columns(table, standings);
  for (const BrandSums* brand : ranking) {
    std::vector<std::uint64_t> naming = brand->answers_by_platform;
    naming.resize(standings.platforms.size());
    Json& row = table.rows.emplace_back(Json::array({brand->name}));
    for (std::size_t index = 0; index < naming.size(); ++index) {
      row.push_back(ratio(naming[index], standings.platforms[index].answers));
    }
  }
  return table;
}

Table dimensions_table(const Standings& standings) {
  const Study& study = standings.study;
  Table table{
      "dimensions",
      {fmt::format("Dimensions said of {}, in the answers naming it", study.target),
       fmt::format("{}的维度覆盖（在提及它的回答中）", study.target)},
      {{"dimension", {"Dimension", "维度"}}, {"total", {"All platforms", "全部平台"}, Unit::rate}}};
  add_platform_columns(table, standings);
  for (std::size_t index = 0; index < study.dimensions.size(); ++index) {
    Json& row = table.rows.emplace_back(Json::array({study.dimensions[index], nullptr}));
    std::uint64_t total = 0;
    for (const auto& platform : standings.platforms) {
      total += platform.by_dimension[index];
      row.push_back(ratio(platform.by_dimension[index], platform.naming_target));
    }
    row[1] = ratio(total, standings.brands.front().answers);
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

Phrase field_notice(const Standings& standings) {
  if (!standings.study.has_rivals()) {
    return {"No competitor_brands are tracked, so there are no shares or ranks.",
            "未设置竞品（competitor_brands），因此不计算份额和排名。"};
  }
  const std::size_t count = standings.brands.size();
  Phrase notice{fmt::format("Shares and ranks are among {} tracked brands.", count),
                fmt::format("份额和排名均在所追踪的 {} 个品牌之间计算。", count)};
  if (!standings.study.has_top_three()) {
    notice.en += " The top-3 rate needs at least four.";
    notice.zh += "前三提及率至少需要 4 个品牌。";
  }
  return notice;
}

Phrase absence_notice(const Standings& standings) {
  constexpr std::size_t most_shown = 5;
  const std::string& target = standings.study.target;
  Phrase notice{fmt::format("No answer names {}.", target),
                fmt::format("没有回答提及“{}”。", target)};
  if (standings.near_matches.empty()) return notice;

  std::vector<std::pair<std::string, std::uint64_t>> near(standings.near_matches.begin(),
                                                          standings.near_matches.end());
  std::ranges::stable_sort(near, std::greater(), [](const auto& match) { return match.second; });
  near.resize(std::min(near.size(), most_shown));
  Phrase list;
  for (const auto& [name, answers] : near) {
    list.en += fmt::format("{}{} (in {})", list.en.empty() ? "" : ", ", name, answers);
    list.zh += fmt::format("{}{}（{} 条）", list.zh.empty() ? "" : "、", name, answers);
  }
  notice.en += fmt::format(
      " Near matches do occur: {}. If one is this brand, add it to aliases and run rejudge.",
      list.en);
  notice.zh += fmt::format(
      "但出现了相近的写法：{}。如果指的是该品牌，请加入 aliases 后运行 rejudge。", list.zh);
  return notice;
}

Phrase doubts_notice(const Standings& standings) {
  Phrase notice{fmt::format("Hits that may be ordinary words: {}, of which {} counted.",
                            standings.doubt_count, standings.counted_doubts),
                fmt::format("有 {} 处匹配可能是普通词语，其中 {} 处已计入。", standings.doubt_count,
                            standings.counted_doubts)};
  if (standings.doubts.size() < standings.doubt_count) {
    notice.en += fmt::format(" The table lists {}; evals.json has all.", standings.doubts.size());
    notice.zh += fmt::format("表中列出 {} 处，全部见 evals.json。", standings.doubts.size());
  }
  return notice;
}

}  // namespace

std::vector<Figure> describe_figures() {
  return {
      {.id = "inclusion_rate",
       .label = inclusion_label,
       .definition = {"Answers naming the target ÷ answers.", "提及目标品牌的回答数 ÷ 回答总数。"}},
      {.id = "first_mention_position",
       .label = {"First Mention Position", "首次提及位置"},
       .definition = {"Mean number of characters before the first mention, over answers naming it.",
                      "在提及目标品牌的回答中，首次提及之前的平均字符数。"},
       .unit = Unit::number,
       .higher_is_better = false},
      {.id = "first_mention_percentage",
       .label = {"First Mention Percentage", "首次提及百分比"},
       .definition = {"Mean of that position ÷ the answer's length, over answers naming it.",
                      "在提及目标品牌的回答中，首次提及位置 ÷ 回答长度的平均值。"},
       .unit = Unit::share,
       .higher_is_better = false},
      {.id = "depth_coverage",
       .label = {"Depth Coverage", "深度覆盖"},
       .definition =
           {"Mean share of the key dimensions said of the target, over answers naming it.",
            "在提及目标品牌的回答中，谈到该品牌的关键维度所占比例的平均值。"},
       .unit = Unit::share},
      {.id = "share_of_voice",
       .label = voice_label,
       .definition = {"The target's mentions ÷ all tracked brands' mentions.",
                      "目标品牌的提及次数 ÷ 所有追踪品牌的提及次数。"},
       .unit = Unit::share,
       .by_platform_as = "platform_shares"},
      {.id = "top1_rate",
       .label = top1_label,
       .definition = {"Answers naming the target before any other tracked brand ÷ answers.",
                      "在追踪品牌中最先提及目标品牌的回答数 ÷ 回答总数。"}},
      {.id = "top3_rate",
       .label = {"Top-3 Rate", "前三提及率"},
       .definition = {"Answers naming the target among the first three tracked brands ÷ answers.",
                      "目标品牌位于最先提及的三个追踪品牌之中的回答数 ÷ 回答总数。"}},
      {.id = "mean_rank",
       .label = rank_label,
       .definition = {"The target's mean place by first mention, over answers naming it.",
                      "在提及目标品牌的回答中，按首次提及先后排出的平均名次。"},
       .unit = Unit::number,
       .higher_is_better = false},
  };
}

Findings findings_of(const Standings& standings) {
  Findings findings;
  findings.notices.push_back(field_notice(standings));
  if (standings.answers == 0) return findings;

  const Ranking ranking = rank(standings);
  findings.tables.push_back(brands_table(standings, ranking));
  findings.tables.push_back(platforms_table(standings, ranking));
  if (!standings.study.dimensions.empty()) findings.tables.push_back(dimensions_table(standings));
  findings.notices.push_back({fmt::format("Answers naming any tracked brand: {} of {}.",
                                          standings.naming_any, standings.answers),
                              fmt::format("{} 条回答中，有 {} 条提及了至少一个追踪品牌。",
                                          standings.answers, standings.naming_any)});
  if (standings.brands.front().answers == 0) findings.notices.push_back(absence_notice(standings));
  if (standings.doubt_count > 0) {
    findings.tables.push_back(doubts_table(standings));
    findings.notices.push_back(doubts_notice(standings));
  }
  return findings;
}

}  // namespace sounding::brand
