#include "stats/figures.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sounding {

Json complete_figures(const Json& described) {
  Json figures = Json::array();
  for (Json figure : described) {
    const std::string id = figure.at("id");
    figure.emplace("label", Json{{"en", id}, {"zh", id}});
    figure.emplace("definition", Json{{"en", ""}, {"zh", ""}});
    figure.emplace("unit", "number");
    figure.emplace("higher_is_better", true);
    if (!figure["label"]["en"].is_string())
      throw std::invalid_argument(id + " has no English label");
    figures.push_back(std::move(figure));
  }
  return figures;
}

std::size_t FigureSums::Names::index_of(std::string_view name) {
  auto found = indices.find(name);
  if (found == indices.end()) {
    found = indices.emplace(name, in_order.size()).first;
    in_order.push_back(found->first);
  }
  return found->second;
}

void FigureSums::Sums::add(std::span<const sounding_ratio> more, std::int64_t count) {
  responses += count;
  ratios.resize(more.size());
  for (std::size_t figure = 0; figure < more.size(); ++figure) {
    ratios[figure].numerator += more[figure].numerator;
    ratios[figure].denominator += more[figure].denominator;
  }
}

void FigureSums::add(std::string_view platform, std::string_view question,
                     std::string_view question_type, std::span<const sounding_ratio> ratios) {
  const auto is_sound = [](const sounding_ratio& ratio) {
    return std::isfinite(ratio.numerator + ratio.denominator) && ratio.denominator >= 0;
  };
  if (ratios.size() != figures_.size() || !std::ranges::all_of(ratios, is_sound)) {
    throw std::invalid_argument("a tally needs one finite ratio for each figure");
  }
  const Place place{questions_.index_of(question), platforms_.index_of(platform),
                    question_types_.index_of(question_type)};
  cells_[place].add(ratios, 1);
}

Json FigureSums::group(std::string_view name, const std::vector<const Cell*>& cells) const {
  Sums sums{0, std::vector<sounding_ratio>(figures_.size())};
  for (const Cell* cell : cells) sums.add(cell->second.ratios, cell->second.responses);

  Json values = Json::object();
  for (std::size_t index = 0; index < figures_.size(); ++index) {
    const auto [numerator, denominator] = sums.ratios[index];
    Json& value = values[figures_[index]["id"].get_ref<const std::string&>()];
    if (figures_[index]["unit"] == "count") {
      value = numerator == std::round(numerator) ? Json(std::llround(numerator)) : Json(numerator);
    } else if (denominator > 0) {
      value = numerator / denominator;
    }
  }
  return {{"name", name}, {"responses", sums.responses}, {"values", std::move(values)}};
}

Json FigureSums::groups_by(std::size_t Place::* member, const Names& names) const {
  std::vector<std::vector<const Cell*>> members(names.in_order.size());
  for (const Cell& cell : cells_) members[cell.first.*member].push_back(&cell);
  Json groups = Json::array();
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (!names.in_order[index].empty())
      groups.push_back(group(names.in_order[index], members[index]));
  }
  return groups;
}

Json FigureSums::groups() const {
  std::vector<const Cell*> all;
  all.reserve(cells_.size());
  for (const Cell& cell : cells_) all.push_back(&cell);
  return {{"total", group("", all)},
          {"by_platform", groups_by(&Place::platform, platforms_)},
          {"by_question", groups_by(&Place::question, questions_)},
          {"by_question_type", groups_by(&Place::question_type, question_types_)}};
}

}  // namespace sounding
