#include "stats/differences.hpp"

#include "stats/wording.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sounding {
namespace {

/// The pairs grow with the square of this.
constexpr std::size_t most_groups_tested = 20;

/// Of all the pairs of groups, the one that differs most surely.
struct WidestGap {
  const QuestionSums* lower = nullptr;
  const QuestionSums* higher = nullptr;
  Contrast contrast;
};

std::optional<WidestGap> widest_gap(std::span<const QuestionSums> groups) {
  std::optional<WidestGap> widest;
  const auto sureness = [](const Contrast& contrast) {
    // Next to no questions give a p-value of 0 if they agree, which no second test would confirm.
    return std::tuple(std::cmp_greater_equal(contrast.questions, fewest_questions_to_tell) &&
                          contrast.p_value < significance,
                      -contrast.p_value, std::abs(contrast.second - contrast.first));
  };
  double pairs = 0;
  for (auto first = groups.begin(); first != groups.end(); ++first) {
    for (auto second = first + 1; second != groups.end(); ++second) {
      const std::optional<Contrast> contrast = rough_contrast(*first, *second);
      if (!contrast) continue;
      pairs += contrast->questions > 1 ? 1 : 0;
      if (widest && sureness(*contrast) <= sureness(widest->contrast)) continue;
      widest = {&*first, &*second, *contrast};
      if (contrast->first > contrast->second) std::swap(widest->lower, widest->higher);
    }
  }
  if (!widest) return widest;
  widest->contrast = contrast_of(*widest->lower, *widest->higher).value();
  widest->contrast.p_value = std::min(1.0, widest->contrast.p_value * std::max(1.0, pairs));
  return widest;
}

Phrase groups_called(const Division& division, bool are_some) {
  Phrase groups = phrase("groups by {}", "按“{}”划分的各组", division.tag);
  if (division.by == "platform") groups = {"platforms", "各平台"};
  if (division.by == "question_type") groups = {"types of question", "各类问题"};
  if (!are_some) return groups;
  return phrase("{2} largest {0}", "{1}（取最大的 {2} 组）", groups.en, groups.zh,
                most_groups_tested);
}

Phrase words_for(const WidestGap& gap, const Phrase& groups, const Figure& figure,
                 const ByName<Phrase>& names) {
  const auto name_of_group = [&](const QuestionSums* group) {
    const Phrase* known = names.find(group->name);
    return known != nullptr ? *known : Phrase{group->name, group->name};
  };
  const auto [first, second, questions, interval, p_value, is_of_some] = gap.contrast;
  const bool is_change = gap.higher->is_change;
  const auto value = [&](double number) {
    const std::string text = value_text(number, figure);
    return is_change ? difference_words(number, figure) : Phrase{text, text};
  };
  const Phrase what = phrase(is_change ? "the change in {0}" : "{0}",
                             is_change ? "{1}的变化" : "{1}", figure.label.en, figure.label.zh);
  if (p_value < significance) {
    const Phrase higher = name_of_group(gap.higher);
    const Phrase among = is_of_some
                             ? Phrase{"on the questions that can be compared, ", "在可比的问题上，"}
                             : Phrase();
    const Phrase lower = name_of_group(gap.lower);
    return {
        fmt::format("The {} differ in {}: {}{} for {}, against {} for {} ({}).", groups.en, what.en,
                    among.en, value(second).en, higher.en, value(first).en, lower.en,
                    p_text(p_value)),
        fmt::format("{}的{}确有差异：{}“{}”为 {}，“{}”为 {}（{}）。", groups.zh, what.zh, among.zh,
                    higher.zh, value(second).zh, lower.zh, value(first).zh, p_text(p_value))};
  }
  if (std::cmp_less(questions, fewest_questions_to_tell)) {
    return phrase("There are too few questions to tell whether the {0} differ in {1}.",
                  "问题太少，无法判断{2}的{3}是否有差异。", groups.en, what.en, groups.zh, what.zh);
  }
  return phrase("The {0} do not clearly differ in {1}: such gaps are within chance ({4}).",
                "{2}的{3}没有明确差异，差距在随机波动范围内（{4}）。", groups.en, what.en,
                groups.zh, what.zh, p_text(p_value));
}

}  // namespace

void add_differences(std::vector<GroupDifference>& differences, const Division& division,
                     const Traits& traits) {
  const auto size_of = [](const QuestionSums& group) { return group.pairs.size(); };
  const ByName<Phrase> names =
      division.by == "question_type" ? traits.question_types : ByName<Phrase>();
  for (std::size_t index = 0; index < traits.figures.size(); ++index) {
    const Figure& figure = traits.figures[index];
    if (figure.unit == Unit::count) continue;
    std::vector<QuestionSums> groups = division.groups_of(index);
    std::erase_if(groups,
                  [](const auto& group) { return group.name.empty() || group.pairs.empty(); });
    if (groups.size() < 2) return;
    const bool are_some = groups.size() > most_groups_tested;
    if (are_some) {
      std::ranges::stable_sort(groups, std::greater(), size_of);
      groups.resize(most_groups_tested);
    }
    const std::optional<WidestGap> gap = widest_gap(groups);
    if (!gap) continue;
    const double p_value = gap->contrast.p_value;
    differences.push_back({division.by, division.tag, figure.id, gap->higher->name,
                           gap->lower->name, p_value, p_value < significance,
                           words_for(*gap, groups_called(division, are_some), figure, names)});
  }
}

}  // namespace sounding
