#include "keyword_judge.hpp"

#include <utility>

namespace sounding::brand {

KeywordJudge::KeywordJudge(std::vector<Brand> brands, std::vector<Dimension> dimensions)
    : tracker_(std::move(brands)),
      dimensions_(std::move(dimensions)),
      dimension_finder_(dimensions_) {}

RawJson KeywordJudge::judge(std::string_view query, std::string_view text) {
  const bool branded = tracker_.names_target(query);
  prose_.read(text);
  const Matches& matches = tracker_.find(prose_.letters());
  return writer_.write({.prose = prose_,
                        .brands = tracker_.brands(),
                        .matches = matches,
                        .dimensions = dimensions_,
                        .said = dimension_finder_.find(prose_, matches.mentions, target),
                        .branded = branded,
                        .near_matches = tracker_.near_matches(prose_.letters(), matches.mentions)});
}

}  // namespace sounding::brand
