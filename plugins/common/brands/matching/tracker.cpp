#include "tracker.hpp"

#include <utility>

namespace sounding::brand {

Tracker::Tracker(std::vector<Brand> brands, const MoreBrands& more)
    : brands_(std::move(brands)), matcher_(brands_, more) {}

const Asked& Tracker::read_question(std::string_view question) {
  constexpr std::size_t most_kept = 2'000;
  if (const auto found = questions_.find(question); found != questions_.end()) return found->second;
  if (questions_.size() == most_kept) questions_.clear();

  prose::Prose prose;
  prose.read(question);
  const Letters letters = prose.letters();
  Asked asked{.trades = KnownBrands::bundled().trades_in(letters),
              .served = KnownBrands::bundled().served_in(letters),
              .key = prose::key_of(letters, {0, letters.size()})};
  // "没听说过X，靠谱吗" names it too.
  const Matches& matches = matcher_.find(prose, asked.trades);
  asked.names_target =
      is_mentioned(matches.mentions, target) || is_mentioned(matches.denials, target);
  return questions_.emplace(question, std::move(asked)).first->second;
}

}  // namespace sounding::brand
