// Holds a model's reply against the answer. The model names and quotes; all else is found here.
#pragma once

#include "reply.hpp"
#include "spelling_rules.hpp"
#include "tracker.hpp"
#include "verdict_writer.hpp"

#include <string_view>
#include <vector>

namespace sounding::brand {

struct Examiner {
  Examiner(std::vector<Brand> brands, std::vector<Dimension> key_dimensions);

  /// Throws BadReply for a reply that the answer does not bear out.
  RawJson verdict_for(std::string_view question, std::string_view answer, const Reply& reply);

  Tracker tracker;
  std::vector<Dimension> dimensions;
  SpellingRules rules;
};

}  // namespace sounding::brand
