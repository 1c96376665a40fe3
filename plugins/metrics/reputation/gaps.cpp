#include "gaps.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sounding::reputation {

Gaps find_gaps(Call call, const Counts& counts) {
  const std::vector<const BrandCounts*> rivals = counts.rivals();
  if (rivals.empty() || counts.compared_target() == nullptr) return {};
  Gaps gaps{rivals.front(), counts.compared_target()};
  const QuestionCounts of_leader = gaps.leader->known[praise].by_question();
  const QuestionCounts of_target = gaps.target->known[praise].by_question();
  if (of_leader.total() == 0 || of_target.total() == 0) return gaps;

  std::set<ThemeId> themes;
  for (const BrandCounts* brand : {gaps.leader, gaps.target}) {
    for (const ThemeId theme : brand->commonest(praise)) themes.insert(theme);
  }
  themes.erase(counts.themes.general());  // It gives no reason.
  for (const ThemeId theme : themes) {
    constexpr double level = 0.05;
    const QuestionCounts theirs = gaps.leader->of(theme).said[praise].by_question();
    const QuestionCounts ours = gaps.target->of(theme).said[praise].by_question();
    const Estimate difference = estimate_difference(call, theirs, of_leader, ours, of_target);
    gaps.themes.push_back(
        {theme, estimate_rate(call, theirs, of_leader), estimate_rate(call, ours, of_target),
         difference, difference.p_value.value_or(1) * static_cast<double>(themes.size()) < level});
  }
  std::ranges::stable_sort(gaps.themes, std::greater(), [](const Gap& gap) {
    return std::pair(gap.is_clear && gap.is_behind(), gap.difference.value.value_or(0));
  });
  return gaps;
}

}  // namespace sounding::reputation
