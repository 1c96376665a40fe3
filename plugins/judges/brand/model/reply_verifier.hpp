// Holds a model's reply against the answer. The model names and quotes; all else is found here.
#pragma once

#include "../settings.hpp"
#include "../verdict_writer.hpp"
#include "common/brands/matching/tracker.hpp"
#include "reply.hpp"
#include "spelling_rules.hpp"

#include <string_view>
#include <vector>

namespace sounding::brand {

struct Verified {
  RawJson verdict;
  /// The faults that leave in doubt which brands are named. A verdict cannot give that as unknown.
  Problems worth_asking;
  bool needs_room = false;    ///< The list of brands was full, and still gave new ones.
  bool is_unfounded = false;  ///< None of its brands is in the answer.
  std::size_t mentions = 0;
};

struct ReplyVerifier {
  ReplyVerifier(std::vector<Brand> brands, const Settings& settings, Vocabulary& words);

  /// The names of the tracked brands that a text has, in its order.
  std::vector<std::string> tracked_in(std::string_view question, std::string_view text);

  /// Keeps what the answer bears out.
  Verified verify(std::string_view question, std::string_view answer, const Reply& reply,
                  std::size_t room_for_brands);

  Tracker tracker;
  std::vector<Dimension> dimensions;
  SpellingRules rules;
  Vocabulary& vocabulary;
  bool wants_opinions;
};

}  // namespace sounding::brand
