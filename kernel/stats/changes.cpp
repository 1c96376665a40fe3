#include "stats/changes.hpp"

#include "base/phrase.hpp"
#include "stats/differences.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

namespace sounding {
namespace {

void add_mean(sounding_ratio& sum, const Sums::Cell& cell, std::size_t figure, double weight) {
  const double responses = static_cast<double>(cell.responses) / weight;
  sum.numerator += cell.figures[figure].sum.numerator / responses;
  sum.denominator += cell.figures[figure].sum.denominator / responses;
}

/// The platforms that have a value of the figure on both sides.
std::set<std::size_t> measured_twice(const auto& matches, std::size_t figure) {
  std::set<std::size_t> before;
  std::set<std::size_t> after;
  for (const auto& match : matches) {
    if (match.before->figures[figure].sum.denominator > 0) before.insert(match.place.platform);
    if (match.after->figures[figure].sum.denominator > 0) after.insert(match.place.platform);
  }
  std::erase_if(after, [&](std::size_t platform) { return !before.contains(platform); });
  return after;
}

/// Its verdict is still to be decided.
Change describe(const PairedChange& paired, const Figure& figure, bool comparable) {
  const bool fraction = figure.is_fraction();
  Change change{.before = paired.before, .after = paired.after};
  if (!comparable || !paired.p_value) return change;
  const double before = paired.before.value();
  const double after = paired.after.value();
  change.difference = after - before;
  if (const auto& interval = paired.interval) {
    const double minimum = figure.minimum.value_or(-HUGE_VAL);
    const double range = fraction ? 1 : figure.maximum.value_or(HUGE_VAL) - minimum;
    if (fraction || !says_too_little(*interval, std::max(before, after) - minimum))
      change.interval = Interval{std::max(-range, interval->low), std::min(range, interval->high)};
  }
  change.p_value = paired.p_value;
  if (fraction && paired.questions_for_five_points)
    change.questions_needed = std::llround(*paired.questions_for_five_points);
  return change;
}

bool excludes_zero(const std::optional<Interval>& interval) {
  return interval && (interval->low > 0 || interval->high < 0);
}

/// `p_value` is the one before the correction for the number of groups.
Phrase why_unclear(double p_value, std::size_t groups) {
  if (p_value < significance) {
    return phrase(
        "The interval leaves out 0, but among {} groups one would often move this far by chance.",
        "区间虽不含 0，但同时比较了 {} 组，其中某一组偶然出现这样的变化并不少见。", groups);
  }
  return phrase("The interval leaves out 0, but too few questions moved to rule out chance.",
                "区间虽不含 0，但发生变化的问题太少，尚不能排除偶然。");
}

/// `adjusted` is the change's p-value after the correction for the number of groups.
void give_verdict(Change& change, double adjusted, std::size_t groups, const Figure& figure) {
  const double own = std::exchange(change.p_value, adjusted).value();
  if (adjusted < significance) {
    const bool is_up = change.difference > 0;
    change.verdict = is_up ? ChangeVerdict::up : ChangeVerdict::down;
    change.is_better = is_up == figure.higher_is_better;
    return;
  }
  change.verdict = ChangeVerdict::no_clear_change;
  if (excludes_zero(change.interval)) change.why_unclear = why_unclear(own, groups);
}

Change lift_of(const QuestionSums& control, const QuestionSums& treated, const Figure& figure) {
  const std::optional<Contrast> contrast = contrast_of(control, treated);
  if (!contrast) return {};
  Change lift{contrast->first, contrast->second, contrast->second - contrast->first,
              contrast->interval, contrast->p_value};
  if (lift.interval && figure.is_fraction())
    lift.interval = {std::max(-2.0, lift.interval->low), std::min(2.0, lift.interval->high)};
  give_verdict(lift, contrast->p_value, 1, figure);
  return lift;
}

bool began_worse(QuestionSums control, QuestionSums treated, const Figure& figure) {
  for (QuestionSums* group : {&control, &treated}) {
    group->is_change = false;
    for (Pair& pair : group->pairs) pair = {.after = pair.before, .weight = pair.weight};
  }
  return !lift_of(control, treated, figure).is_better.value_or(true);
}

}  // namespace

Changes::Changes(const Sums& before, const Sums& after, const Traits& traits, bool comparable)
    : after_(after), traits_(traits), figures_(traits.figures), comparable_(comparable) {
  using Identity = std::array<std::string_view, 3>;
  const auto key_of = [](const Sums& side, const Sums::Place& place) {
    return Identity{side.questions.in_order()[place.question],
                    side.platforms.in_order()[place.platform], side.labels.in_order()[place.label]};
  };
  std::map<Identity, const Sums::Cell*> earlier;
  for (const auto& [place, cell] : before.cells) earlier[key_of(before, place)] = &cell;
  for (const auto& [place, cell] : after.cells) {
    const auto found = earlier.find(key_of(after, place));
    if (found != earlier.end()) matches_.push_back({place, found->second, &cell});
  }
}

QuestionSums Changes::sums_of(const Matches& matches, std::size_t figure) const {
  const bool needs_records = figures_[figure].needs_records;
  const auto platforms = needs_records ? measured_twice(matches, figure) : std::set<std::size_t>();
  QuestionSums sums;
  for (const Match& match : matches) {
    Pair& pair = sums.at(match.place.question);
    pair.weight = after_.weight_of(match.place.question);
    if (needs_records && !platforms.contains(match.place.platform)) continue;
    add_mean(pair.before, *match.before, figure, match.weight);
    add_mean(pair.after, *match.after, figure, match.weight);
  }
  return sums;
}

ChangedGroup Changes::group(const std::string& name, const Matches& matches) const {
  ChangedGroup changed{{}, name};
  for (std::size_t figure = 0; figure < figures_.size(); ++figure) {
    if (figures_[figure].unit == Unit::count) continue;
    const std::vector<Pair> questions = sums_of(matches, figure).pairs;
    changed.questions = std::ssize(questions);
    const PairedChange paired = change_of(questions, figures_[figure].is_fraction());
    changed.changes.emplace_back(figures_[figure].id,
                                 describe(paired, figures_[figure], comparable_));
  }
  return changed;
}

/// Corrects each figure's p-values for the number of groups, and gives the verdicts.
template <class Part>
void Changes::decide(std::vector<Part>& groups) const {
  for (const Figure& figure : figures_) {
    std::vector<Change*> tested;
    std::vector<double> p_values;
    for (ChangedGroup& part : groups) {
      Change* change = part.changes.find(figure.id);
      if (change == nullptr || !change->p_value) continue;
      tested.push_back(change);
      p_values.push_back(*change->p_value);
    }
    const std::vector<double> adjusted = holm(p_values);
    for (std::size_t index = 0; index < tested.size(); ++index)
      give_verdict(*tested[index], adjusted[index], tested.size(), figure);
  }
}

const Names& Changes::names_of(const Sums& side, Sums::Axis axis) {
  if (axis == &Sums::Place::question) return side.questions;
  return axis == &Sums::Place::platform ? side.platforms : side.labels;
}

std::vector<Changes::Matches> Changes::divided(const Matches& matches, Sums::Axis axis) const {
  std::vector<Matches> parts(names_of(after_, axis).in_order().size());
  for (const Match& match : matches) parts[match.place.*axis].push_back(match);
  return parts;
}

template <class Part>
std::vector<Part> Changes::groups_along(const Matches& matches, Sums::Axis axis) const {
  const std::vector<std::string>& names = names_of(after_, axis).in_order();
  const std::vector<Matches> parts = divided(matches, axis);
  std::vector<Part> groups;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index].empty() || parts[index].empty()) continue;
    groups.push_back({group(names[index], parts[index])});
    if constexpr (!std::same_as<Part, ChangedGroup>)
      groups.back().by_platform = groups_along<ChangedGroup>(parts[index], &Sums::Place::platform);
  }
  decide(groups);
  return groups;
}

ChangedGroup Changes::alone(const Matches& matches) const {
  std::vector<ChangedGroup> groups{group("", matches)};
  decide(groups);
  return std::move(groups.front());
}

void Changes::add_differences_along(Breakdown<ChangedGroup>& all, const Matches& matches,
                                    Sums::Axis axis, const std::string& by,
                                    const std::string& tag) const {
  if (!comparable_) return;
  const std::vector<Matches> parts = divided(matches, axis);
  const auto groups_of = [&](std::size_t figure) {
    std::vector<QuestionSums> groups;
    for (const std::string& name : names_of(after_, axis).in_order())
      groups.emplace_back(sums_of(parts[groups.size()], figure)).name = name;
    return groups;
  };
  add_differences(all.differences, {by, tag, groups_of}, traits_);
}

Breakdown<ChangedGroup> Changes::breakdown(const std::string& lead) const {
  Breakdown<ChangedGroup> all{
      .total = alone(matches_),
      .by_platform = groups_along<ChangedGroup>(matches_, &Sums::Place::platform),
      .by_question_type = groups_along<WithPlatforms<ChangedGroup>>(matches_, &Sums::Place::label)};
  all.is_weighted = !after_.weights.empty();
  all.lead_with(lead);
  Matches leading = matches_;
  std::erase_if(leading, [&](const Match& match) {
    return !all.lead.empty() && after_.labels.in_order()[match.place.label] != all.lead;
  });
  add_differences_along(all, leading, &Sums::Place::platform, "platform", "");
  add_differences_along(all, matches_, &Sums::Place::label, "question_type", "");
  return all;
}

void Changes::add_tag(Breakdown<ChangedGroup>& all, const std::string& tag) const {
  all.by_tag.push_back(
      {tag, groups_along<WithPlatforms<ChangedGroup>>(matches_, &Sums::Place::label)});
  add_differences_along(all, matches_, &Sums::Place::label, "tag", tag);
}

/// Gives the control the treated questions' mix of platforms. Otherwise one platform that rose, and
/// failed on the others, would pass for a lift. Returns the platforms that had to be left out.
std::vector<std::string> Changes::balance_platforms(Matches& treated, Matches& control) const {
  const std::vector<Matches> own = divided(treated, &Sums::Place::platform);
  const std::vector<Matches> others = divided(control, &Sums::Place::platform);
  const auto is_one_sided = [&](std::size_t platform) {
    return own[platform].empty() != others[platform].empty();
  };
  for (Matches* matches : {&treated, &control})
    std::erase_if(*matches, [&](const Match& match) { return is_one_sided(match.place.platform); });
  const auto weight_of = [&](const Matches& matches) {
    double sum = 0;
    for (const Match& match : matches) sum += after_.weight_of(match.place.question);
    return sum;
  };
  std::vector<double> factors(own.size());
  for (std::size_t platform = 0; platform < own.size(); ++platform) {
    if (own[platform].empty() || others[platform].empty()) continue;
    factors[platform] = (weight_of(own[platform]) * weight_of(control)) /
                        (weight_of(others[platform]) * weight_of(treated));
  }
  for (Match& match : control) match.weight = factors[match.place.platform];
  std::vector<std::string> left_out;
  for (std::size_t platform = 0; platform < own.size(); ++platform) {
    if (is_one_sided(platform)) left_out.push_back(after_.platforms.in_order()[platform]);
  }
  return left_out;
}

Changes::Lifted Changes::lift(const IsTreated& is_treated, const std::string& lead) const {
  const auto type_of = [&](const Match& match) -> const std::string& {
    return after_.labels.in_order()[match.place.label];
  };
  Matches treated;
  Matches control;
  std::ranges::partition_copy(
      matches_, std::back_inserter(treated), std::back_inserter(control), [&](const Match& match) {
        return is_treated(after_.questions.in_order()[match.place.question],
                          after_.platforms.in_order()[match.place.platform]);
      });
  for (Matches* matches : {&treated, &control}) {
    std::erase_if(*matches,
                  [&](const Match& match) { return after_.weight_of(match.place.question) == 0; });
  }
  std::set<std::string> types;
  for (const Match& match : treated) types.insert(type_of(match));
  if (types.contains(lead)) types = {lead};
  for (Matches* matches : {&treated, &control})
    std::erase_if(*matches, [&](const Match& match) { return !types.contains(type_of(match)); });

  std::vector<std::string> left_out = balance_platforms(treated, control);
  Lifted lifted{{alone(treated), alone(control)}, false, std::move(left_out)};
  for (std::size_t index = 0; index < figures_.size(); ++index) {
    const Figure& figure = figures_[index];
    if (figure.unit == Unit::count) continue;
    const QuestionSums others = sums_of(control, index);
    const QuestionSums own = sums_of(treated, index);
    if (lifted.changes.empty()) lifted.began_worse = began_worse(others, own, figure);
    lifted.changes.emplace_back(figure.id, comparable_ ? lift_of(others, own, figure) : Change());
  }
  return lifted;
}

std::vector<std::string> Changes::unmatched(const Sums& side, Sums::Axis axis) const {
  std::set<std::string_view> matched{""};
  for (const Match& match : matches_)
    matched.insert(names_of(after_, axis).in_order()[match.place.*axis]);
  std::vector<std::string> names = names_of(side, axis).in_order();
  std::erase_if(names, [&](const std::string& name) { return matched.contains(name); });
  return names;
}

}  // namespace sounding
