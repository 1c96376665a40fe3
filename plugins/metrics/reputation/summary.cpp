// The sentences that open a report.
#include "common/basics/phrase.hpp"
#include "findings.hpp"

#include <algorithm>

namespace sounding::reputation {
namespace {

constexpr std::size_t most_named = 3;

/// As in: price (12 answers), service (5). The general theme is named only if it is alone.
Phrase commonest_themes(const Counts& counts, Side side) {
  std::vector<ThemeId> themes = counts.target.commonest(side);
  if (themes.size() > 1) std::erase(themes, counts.themes.general());
  themes.resize(std::min(themes.size(), most_named));
  Phrase list;
  for (const ThemeId theme : themes) {
    const Phrase& title = counts.themes.title(theme);
    const std::int64_t answers = counts.target.of(theme).said[side].total();
    add_to_list(list, phrase("{0} ({2} answer{3})", "{1}（{2} 条）", title.en, title.zh, answers,
                             answers == 1 ? "" : "s"));
  }
  return list;
}

Phrase finding_on(const Counts& counts, Side side) {
  const Phrase themes = commonest_themes(counts, side);
  if (side == praise) {
    return phrase("Of the answers that name {0}, {{praise_rate}} praise it, most often for {1}.",
                  "提到{0}的回答中，{{praise_rate}} 给出了好评，最常被称赞的是{2}。",
                  counts.target.name, themes.en, themes.zh);
  }
  return phrase(
      "Of the answers that name {0}, {{criticism_rate}} criticise it, most often for {1}.",
      "提到{0}的回答中，{{criticism_rate}} 带有批评，最常被批评的是{2}。", counts.target.name,
      themes.en, themes.zh);
}

Phrase finding_on(const Counts& counts, const Gaps& gaps) {
  const Gap& gap = gaps.themes.front();
  const Phrase& title = counts.themes.title(gap.theme);
  return phrase(
      "{0} is clearly praised more than {1} for {2}: in {4:.0f}% of the answers that name "
      "it, against {5:.0f}% for {1}.",
      "在{3}方面，{0}明显比{1}更受好评：提到{0}的回答有 {4:.0f}% 称赞这一点，{1}为 {5:.0f}%。",
      gaps.leader->name, gaps.target->name, title.en, title.zh, 100 * gap.leader.value.value_or(0),
      100 * gap.target.value.value_or(0));
}

}  // namespace

Phrase gist_of(const Counts& counts) {
  const BrandCounts& target = counts.target;
  if (target.named == 0 && counts.outdated == 0)
    return phrase("No answer names {0}, so none judges it.",
                  "没有回答提到{0}，因此也没有对它的评价。", target.name);
  if (target.known[praise].total() == 0 || target.known[criticism].total() == 0) {
    return phrase("It is not known how often answers praise and criticise {}.",
                  "尚不清楚回答对{}的好评和批评各有多少。", target.name);
  }
  return phrase(
      "Of the answers that name {0}, {{praise_rate}} praise it and {{criticism_rate}} criticise "
      "it.",
      "提到{0}的回答中，{{praise_rate}} 给出了好评，{{criticism_rate}} 带有批评。", target.name);
}

std::vector<Phrase> key_findings_of(const Counts& counts, const Gaps& gaps) {
  std::vector<Phrase> findings;
  if (counts.target.said[criticism] > 0) findings.push_back(finding_on(counts, criticism));
  if (!gaps.themes.empty() && gaps.themes.front().is_clear && gaps.themes.front().is_behind())
    findings.push_back(finding_on(counts, gaps));
  if (counts.target.said[praise] > 0) findings.push_back(finding_on(counts, praise));
  return findings;
}

}  // namespace sounding::reputation
