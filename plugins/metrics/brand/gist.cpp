// The sentences that open a brand's report.
#include "findings.hpp"
#include "wording.hpp"

#include <algorithm>
#include <array>

namespace sounding::brand {
namespace {

/// The plainest rank that the tracked brands alone would flatter, among all brands and among them.
Phrase flattery(const Study& study, const Counts& counts) {
  struct Rank {
    const char* figure;
    Phrase name;
    Json in_field;
    Json tracked;
  };
  const bool is_outdated = counts.outdated > 0;
  const Places& field = counts.brands.front().field_places;
  const Places& own = counts.brands.front().places;
  const bool has_rivals = study.has_rivals(is_outdated);
  const std::array<Rank, 3> ranks{
      {{"top3_rate",
        {"top-3 rate", "前三提及率"},
        ratio(field.top_threes, counts.in_field),
        ratio(own.top_threes, study.has_top_three(is_outdated) ? counts.ranked : 0)},
       {"top1_rate",
        {"top-1 rate", "首位提及率"},
        ratio(field.firsts, counts.in_field),
        ratio(own.firsts, has_rivals ? counts.ranked : 0)},
       {"mean_rank",
        {"mean rank", "平均排名"},
        ratio(field.ranks, field.answers),
        ratio(own.ranks, has_rivals ? own.answers : 0)}}};
  for (const auto& [figure, name, in_field, tracked] : ranks) {
    if (in_field.is_null() || in_field == tracked || (tracked.is_null() && has_rivals)) continue;
    Phrase words =
        phrase(" Among all the brands named, its {0} is {{field_{2}}}",
               "在回答提到的全部品牌中，其{1}为 {{field_{2}}}", name.en, name.zh, figure);
    if (!tracked.is_null())
      append(words,
             phrase(" ({{{}}} among the tracked alone)", "（只看追踪品牌则为 {{{}}}）", figure));
    append(words, {".", "。"});
    return words;
  }
  return {};
}

std::string percent_text(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

Phrase inclusion_words(const Standings& standings) {
  Phrase words;
  if (standings.scope() == Scope::unbranded)
    words = {"Where the question does not name it, ", "提问不含品牌名时，"};
  append(words, phrase("{{inclusion_rate}} of the answers name {}",
                       "{{inclusion_rate}} 的回答提到了{}", standings.study.target));
  return words;
}

/// The leading figures leave out the questions that name the brand, where most warnings are.
Phrase branded_warnings(const Standings& standings) {
  const BrandSums& all = standings.all().brands.front();
  const BrandSums& compared = standings.compared().brands.front();
  const std::uint64_t warned = all.warned - compared.warned;
  const std::uint64_t known = all.with_stance - compared.with_stance;
  if (warned == 0) return {};
  return phrase("Where the question names {0}, {1} of {2} answers warn against it ({3}).",
                "提问点名{0}时，{2} 条回答中有 {1} 条不建议选择它（{3}）。", standings.study.target,
                warned, known, percent_text(warned, known));
}

Phrase visibility_words(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  Phrase gist = inclusion_words(standings);
  const Phrase ranks = study.finds_brands() ? Phrase() : flattery(study, counts);
  const bool has_voice = counts.mentions > 0 && study.has_rivals(counts.outdated > 0);
  if (!ranks.en.empty() || !has_voice) append(gist, {".", "。"});
  append(gist, ranks);
  if (!has_voice) return gist;
  const Phrase whom = among_whom(study);
  append(gist, ranks.en.empty() ? Phrase{"; among", "；"} : Phrase{" Among", ""});
  append(gist, phrase(" {0}, its share of voice is {{share_of_voice}}.",
                      "在{1}中，其话语份额为 {{share_of_voice}}。", whom.en, whom.zh));
  return gist;
}

/// It counts the answers of both brands, since the target's rate may be weighted and no rival's is.
Phrase rival_words(const Standings& standings) {
  const Study& study = standings.study;
  const Counts& counts = standings.compared();
  const Ranking ranking = standings.ranking(counts);
  const auto rival = std::ranges::find_if(ranking, [&](const BrandSums& brand) {
    return brand.name != study.target && study.is_rival(brand.name);
  });
  if (rival == ranking.end() || rival->answers == 0) return {};
  const Phrase kind = study.finds_brands() ? Phrase() : Phrase{"tracked ", "已追踪"};
  return phrase(
      " The {0}rival named most often is {2}, in {3} of {4} answers, against {6} for {5}.",
      "按回答条数计，被提及最多的{1}竞品是{2}：{4} 条回答中有 {3} 条提到它，{6} 条提到{5}。",
      kind.en, kind.zh, rival->name, rival->answers, counts.answers, study.target,
      counts.brands.front().answers);
}

}  // namespace

Phrase among_whom(const Study& study) {
  if (study.finds_brands()) return {"the brands found", "已发现的品牌"};
  return phrase("{} tracked brands", "所追踪的 {} 个品牌", study.ranked_brands(false));
}

Phrase gist_of(const Standings& standings) {
  if (standings.compared().answers == 0) return {};
  Phrase gist = visibility_words(standings);
  if (const Phrase warnings = branded_warnings(standings); !warnings.empty())
    append(gist, {" " + warnings.en, warnings.zh});
  return gist;
}

std::vector<Phrase> key_findings_of(const Standings& standings) {
  const Counts& counts = standings.compared();
  if (counts.answers == 0) return {};
  Phrase visibility = inclusion_words(standings);
  append(visibility, {".", "。"});
  append(visibility, rival_words(standings));
  const Phrase warnings = branded_warnings(standings);
  return warnings.empty() ? std::vector{visibility} : std::vector{visibility, warnings};
}

}  // namespace sounding::brand
