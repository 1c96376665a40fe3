#include "stats/changes.hpp"

#include "base/phrase.hpp"
#include "stats/figures.hpp"
#include "stats/paired.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace sounding {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

void add_mean(sounding_ratio& sum, const Sums::Cell& cell, std::size_t figure) {
  const auto responses = static_cast<double>(cell.responses);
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

Json describe(const Change& change, const Json& figure, bool comparable) {
  const bool fraction = is_fraction(figure);
  Json json = {{"before", or_null(change.before)},
               {"after", or_null(change.after)},
               {"difference", nullptr},
               {"interval", nullptr},
               {"p_value", nullptr},
               {"verdict", "not_comparable"}};
  if (!comparable || !change.p_value) return json;
  json["difference"] = change.after.value() - change.before.value();
  if (const auto& interval = change.interval) {
    const double minimum = figure.value("minimum", -HUGE_VAL);
    const double range = fraction ? 1 : figure.value("maximum", HUGE_VAL) - minimum;
    if (fraction || !says_too_little(*interval, std::max(*change.before, *change.after) - minimum))
      json["interval"] = {std::max(-range, interval->low), std::min(range, interval->high)};
  }
  json["p_value"] = *change.p_value;
  if (fraction && change.questions_for_five_points) {
    json["questions_needed"] = std::llround(*change.questions_for_five_points);
  }
  return json;
}

bool excludes_zero(const Json& interval) {
  return !interval.is_null() && (interval[0] > 0 || interval[1] < 0);
}

/// `p_value` is the one before the correction for the number of groups.
Json why_unclear(double p_value, std::size_t groups) {
  if (p_value < significance) {
    return phrase(
        "The interval leaves out 0, but among {} groups one would often move this far by chance.",
        "区间虽不含 0，但同时比较了 {} 组，其中某一组偶然出现这样的变化并不少见。", groups);
  }
  return phrase("The interval leaves out 0, but too few questions moved to rule out chance.",
                "区间虽不含 0，但发生变化的问题太少，尚不能排除偶然。");
}

}  // namespace

Changes::Changes(const Sums& before, const Sums& after, const Json& figures, bool comparable)
    : after_(after), figures_(figures), comparable_(comparable) {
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

Json Changes::group(const std::string& name, const Matches& matches) const {
  Json json = {{"name", name}, {"questions", 0}, {"changes", Json::object()}};
  for (std::size_t figure = 0; figure < figures_.size(); ++figure) {
    if (figures_[figure]["unit"] == "count") continue;
    const bool needs_records = figures_[figure].value("needs_records", false);
    const auto platforms =
        needs_records ? measured_twice(matches, figure) : std::set<std::size_t>();
    std::vector<Pair> questions;
    for (std::size_t at = 0; at < matches.size(); ++at) {
      if (at == 0 || matches[at].place.question != matches[at - 1].place.question)
        questions.emplace_back();
      if (needs_records && !platforms.contains(matches[at].place.platform)) continue;
      add_mean(questions.back().before, *matches[at].before, figure);
      add_mean(questions.back().after, *matches[at].after, figure);
    }
    json["questions"] = questions.size();
    json["changes"][figures_[figure]["id"].get<std::string>()] = describe(
        change_of(questions, is_fraction(figures_[figure])), figures_[figure], comparable_);
  }
  return json;
}

/// Corrects each figure's p-values for the number of groups, and gives the verdicts.
void Changes::decide(Json& groups) const {
  for (const Json& figure : figures_) {
    const std::string id = figure["id"];
    std::vector<Json*> tested;
    std::vector<double> p_values;
    for (Json& group : groups) {
      if (!group["changes"].contains(id) || group["changes"][id]["p_value"].is_null()) continue;
      tested.push_back(&group["changes"][id]);
      p_values.push_back(tested.back()->at("p_value"));
    }
    const std::vector<double> adjusted = holm(p_values);
    for (std::size_t index = 0; index < tested.size(); ++index) {
      Json& change = *tested[index];
      const char* direction = change["difference"] > 0 ? "up" : "down";
      const bool is_clear = adjusted[index] < significance;
      change["p_value"] = adjusted[index];
      change["verdict"] = is_clear ? direction : "no_clear_change";
      if (is_clear) change["is_better"] = (change["difference"] > 0) == figure["higher_is_better"];
      if (!is_clear && excludes_zero(change["interval"]))
        change["why_unclear"] = why_unclear(p_values[index], tested.size());
    }
  }
}

const Names& Changes::names_of(const Sums& side, Sums::Axis axis) {
  if (axis == &Sums::Place::question) return side.questions;
  return axis == &Sums::Place::platform ? side.platforms : side.labels;
}

Json Changes::groups_along(const Matches& matches, Sums::Axis axis) const {
  const std::vector<std::string>& names = names_of(after_, axis).in_order();
  std::vector<Matches> parts(names.size());
  for (const Match& match : matches) parts[match.place.*axis].push_back(match);
  Json groups = Json::array();
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index].empty() || parts[index].empty()) continue;
    groups.push_back(group(names[index], parts[index]));
    if (axis == &Sums::Place::label) {
      groups.back()["by_platform"] = groups_along(parts[index], &Sums::Place::platform);
    }
  }
  decide(groups);
  return groups;
}

Json Changes::total() const {
  Json alone = Json::array({group("", matches_)});
  decide(alone);
  return alone.front();
}

Json Changes::by_platform() const { return groups_along(matches_, &Sums::Place::platform); }
Json Changes::by_label() const { return groups_along(matches_, &Sums::Place::label); }

std::vector<std::string> Changes::unmatched(const Sums& side, Sums::Axis axis) const {
  std::set<std::string_view> matched{""};
  for (const Match& match : matches_)
    matched.insert(names_of(after_, axis).in_order()[match.place.*axis]);
  std::vector<std::string> names = names_of(side, axis).in_order();
  std::erase_if(names, [&](const std::string& name) { return matched.contains(name); });
  return names;
}

}  // namespace sounding
