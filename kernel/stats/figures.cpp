#include "stats/figures.hpp"

#include "stats/differences.hpp"

#include <algorithm>
#include <cmath>

namespace sounding {
namespace {

using Cells = std::vector<const std::pair<const Sums::Place, Sums::Cell>*>;

Cells all_cells(const Sums& sums) {
  Cells cells;
  for (const auto& cell : sums.cells) cells.push_back(&cell);
  return cells;
}

std::vector<Cells> divide(const Cells& cells, Sums::Axis axis, const Names& names) {
  std::vector<Cells> parts(names.in_order().size());
  for (const auto* cell : cells) parts[cell->first.*axis].push_back(cell);
  return parts;
}

std::vector<Moments> by_question(const Cells& cells, std::size_t figure) {
  std::vector<Moments> questions;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (at == 0 || cells[at]->first.question != cells[at - 1]->first.question)
      questions.emplace_back();
    questions.back().add(cells[at]->second.figures[figure]);
  }
  return questions;
}

/// In the order of by_question(). Empty where `all` is.
std::vector<double> weights_among(const Cells& cells, std::span<const double> all) {
  std::vector<double> weights;
  for (std::size_t at = 0; !all.empty() && at < cells.size(); ++at) {
    if (at == 0 || cells[at]->first.question != cells[at - 1]->first.question)
      weights.push_back(all[cells[at]->first.question]);
  }
  return weights;
}

std::optional<Interval> within_range(const std::optional<Interval>& interval,
                                     const Figure& figure) {
  if (!interval) return std::nullopt;
  const double minimum = figure.minimum.value_or(-HUGE_VAL);
  if (says_too_little(*interval, (interval->low + interval->high) / 2 - minimum))
    return std::nullopt;
  return Interval{std::max(interval->low, minimum),
                  std::min(interval->high, figure.maximum.value_or(HUGE_VAL))};
}

Group group_of(const std::string& name, const Cells& cells, const std::vector<Figure>& figures,
               std::span<const double> all_weights) {
  const std::vector<double> weights = weights_among(cells, all_weights);
  Group group{.name = name};
  for (const auto* cell : cells) group.responses += cell->second.responses;
  group.values.reserve(figures.size());
  group.intervals.reserve(figures.size());
  for (std::size_t index = 0; index < figures.size(); ++index) {
    const Figure& figure = figures[index];
    const std::vector<Moments> questions = by_question(cells, index);
    group.questions = std::ssize(questions);
    Moments all;
    for (const Moments& question : questions) all.add(question);
    const bool is_weighted = !weights.empty() && figure.unit != Unit::count;
    const auto [numerator, denominator] = is_weighted ? weighted_sum(questions, weights) : all.sum;
    std::optional<Amount>& value = group.values.emplace_back(figure.id, std::nullopt).second;
    if (figure.unit == Unit::count) {
      if (group.responses > 0 || !figure.needs_records)
        value = Amount{numerator, numerator == std::round(numerator)};
      continue;
    }
    if (denominator > 0) value = Amount{numerator / denominator};
    const auto interval = is_weighted ? interval_of(questions, weights, figure.is_fraction())
                                      : interval_of(questions, figure.is_fraction());
    group.intervals.emplace_back(figure.id, within_range(interval, figure));
  }
  return group;
}

std::vector<Group> groups_along(const Cells& cells, Sums::Axis axis, const Names& names,
                                const std::vector<Figure>& figures,
                                std::span<const double> weights) {
  const std::vector<Cells> parts = divide(cells, axis, names);
  std::vector<Group> groups;
  groups.reserve(parts.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string& name = names.in_order()[index];
    if (!name.empty()) groups.push_back(group_of(name, parts[index], figures, weights));
  }
  return groups;
}

auto sums_along(const Sums& sums, const Cells& cells, Sums::Axis axis, const Names& names) {
  return [&sums, &cells, axis, &names](std::size_t figure) {
    std::vector<QuestionSums> groups;
    if (names.in_order().size() < 2) return groups;
    for (const std::string& name : names.in_order()) groups.push_back({name, false});
    for (const auto* cell : cells) {
      Pair& pair = groups[cell->first.*axis].at(cell->first.question);
      pair.weight = sums.weight_of(cell->first.question);
      pair.after.numerator += cell->second.figures[figure].sum.numerator;
      pair.after.denominator += cell->second.figures[figure].sum.denominator;
    }
    return groups;
  };
}

}  // namespace

std::vector<WithPlatforms<Group>> groups_by_label(const Sums& sums,
                                                  const std::vector<Figure>& figures) {
  const std::vector<Cells> parts = divide(all_cells(sums), &Sums::Place::label, sums.labels);
  std::vector<WithPlatforms<Group>> groups;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string& name = sums.labels.in_order()[index];
    if (name.empty()) continue;
    groups.push_back({group_of(name, parts[index], figures, sums.weights),
                      groups_along(parts[index], &Sums::Place::platform, sums.platforms, figures,
                                   sums.weights)});
  }
  return groups;
}

void add_groups(MetricResult& result, const Sums& sums, const std::vector<Figure>& figures) {
  const Cells cells = all_cells(sums);
  result.total = group_of("", cells, figures, sums.weights);
  result.by_platform =
      groups_along(cells, &Sums::Place::platform, sums.platforms, figures, sums.weights);
  // A question of weight 0 still has figures of its own.
  result.by_question = groups_along(cells, &Sums::Place::question, sums.questions, figures, {});
  result.by_question_type = groups_by_label(sums, figures);
}

void add_group_differences(MetricResult& result, const Sums& sums, const Traits& traits) {
  const Cells cells = all_cells(sums);
  Cells leading = cells;
  std::erase_if(leading, [&](const auto* cell) {
    return !result.lead.empty() && sums.labels.in_order()[cell->first.label] != result.lead;
  });
  add_differences(
      result.differences,
      {"platform", "", sums_along(sums, leading, &Sums::Place::platform, sums.platforms)}, traits);
  add_differences(result.differences,
                  {"question_type", "", sums_along(sums, cells, &Sums::Place::label, sums.labels)},
                  traits);
}

void add_tag_differences(MetricResult& result, const Sums& sums, const Traits& traits,
                         const std::string& tag) {
  const Cells cells = all_cells(sums);
  add_differences(result.differences,
                  {"tag", tag, sums_along(sums, cells, &Sums::Place::label, sums.labels)}, traits);
}

}  // namespace sounding
