#include "stats/sums.hpp"

namespace sounding {

std::size_t Names::index_of(std::string_view name) {
  auto found = indices_.find(name);
  if (found == indices_.end()) {
    found = indices_.emplace(name, in_order_.size()).first;
    in_order_.emplace_back(name);
  }
  return found->second;
}

void Sums::add(std::string_view question, std::string_view platform, std::string_view label,
               std::span<const sounding_ratio> ratios) {
  Cell& cell =
      cells[{questions.index_of(question), platforms.index_of(platform), labels.index_of(label)}];
  ++cell.responses;
  cell.figures.resize(ratios.size());
  for (std::size_t figure = 0; figure < ratios.size(); ++figure)
    cell.figures[figure].add(ratios[figure]);
}

Sums Sums::of_channel(std::string_view platform) const {
  Sums channel;
  for (const auto& [place, cell] : cells) {
    if (platforms.in_order()[place.platform] != platform) continue;
    const std::size_t question = channel.questions.index_of(questions.in_order()[place.question]);
    if (!weights.empty() && question == channel.weights.size())
      channel.weights.push_back(weights[place.question]);
    channel.cells[{question, channel.platforms.index_of(""),
                   channel.labels.index_of(labels.in_order()[place.label])}] = cell;
  }
  return channel;
}

}  // namespace sounding
