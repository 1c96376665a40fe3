#include "keyword_judge.hpp"

#include <utility>

namespace sounding::brand {

KeywordJudge::KeywordJudge(std::vector<Brand> brands, const Settings& settings,
                           Vocabulary& vocabulary)
    : tracker_(std::move(brands), settings.known_brands),
      field_finder_(tracker_.brands(), settings.not_brands),
      dimensions_(key_dimensions(settings)),
      dimension_finder_(dimensions_) {
  if (settings.opinions) opinion_finder_.emplace(vocabulary);
}

RawJson KeywordJudge::judge(std::string_view query, std::string_view text) {
  const Asked& asked = tracker_.read_question(query);
  prose_.read(text);
  const Matches& matches = tracker_.find(prose_, asked);
  const auto others = field_finder_.find(text, prose_, tracker_.matcher(), asked);
  std::vector<NearMatch> near_matches = matches.near_matches;
  field_finder_.add_near_matches(matches.mentions, near_matches);
  const std::span<const Mention> names = subjects(matches, others);
  std::optional<std::span<const Opinion>> opinions;
  if (opinion_finder_)
    opinions = opinion_finder_->find(prose_, names, asked.names_target ? target : no_index);
  return writer_.write({.text = text,
                        .prose = prose_,
                        .brands = tracker_.brands(),
                        .matches = matches,
                        .others = others,
                        .dimensions = dimensions_,
                        .said = dimension_finder_.find(prose_, names, target),
                        .opinions = opinions,
                        .branded = asked.names_target,
                        .near_matches = near_matches});
}

/// Every name that a clause may be about, so that what is said of a rival is not the target's.
/// The other brands are numbered after the tracked ones.
std::span<const Mention> KeywordJudge::subjects(const Matches& matches,
                                                std::span<const OtherBrand> others) {
  subjects_.clear();
  const bool has_dimensions = !dimensions_.empty() && is_mentioned(matches.mentions, target);
  if (!opinion_finder_ && !has_dimensions) return subjects_;
  const Letters letters = prose_.letters();
  // The target's own brand is not another subject.
  std::ranges::copy_if(
      matches.mentions, std::back_inserter(subjects_), [&](const Mention& mention) {
        return tracker_.brands()[mention.brand].is_rival || is_before_model(letters, mention.range);
      });
  const auto add = [&](Range place, std::uint32_t brand) {
    // In 它的华为智驾, the brand only describes a part of the subject.
    const bool describes = letters[place.begin - 1].code == U'的' &&
                           letters[place.end].is_wordlike() && !is_before_model(letters, place);
    if (!describes && overlapping(matches.mentions, place).empty())
      subjects_.push_back({place, brand});
  };
  auto brand = static_cast<std::uint32_t>(tracker_.brands().size());
  for (const OtherBrand& other : others) {
    for (const Range place : other.places) add(place, brand);
    ++brand;
  }
  for (const Candidate& candidate : tracker_.matcher().candidates()) {
    if (candidate.term->role == Role::make && candidate.is_counted() &&
        is_before_model(letters, candidate.range))
      add(candidate.range, no_index);
  }
  const auto start = [](const Mention& mention) { return mention.range.begin; };
  std::ranges::sort(subjects_, {}, [](const Mention& mention) {
    return std::pair(mention.range.begin, mention.brand);
  });
  subjects_.erase(std::ranges::unique(subjects_, {}, start).begin(), subjects_.end());
  return subjects_;
}

}  // namespace sounding::brand
