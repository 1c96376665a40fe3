#include "misses.hpp"

#include <algorithm>

namespace sounding::brand {

void Misses::add(const Verdict& verdict, std::string_view target, Scope narrowest) {
  ++answers_;
  for (const std::string_view brand : verdict.denied) ++entry_in(denials, brand);
  for (const std::string_view text : verdict.near_matches)
    add_near(verdict, {target, text}, narrowest);
  for (const Verdict::Near& match : verdict.rival_near_matches) add_near(verdict, match, narrowest);
}

void Misses::add_near(const Verdict& verdict, Verdict::Near match, Scope narrowest) {
  constexpr std::size_t most_texts = 256;
  // It could move no inclusion rate.
  if (std::ranges::count(verdict.brands, match.brand, &Verdict::Named::name) > 0) return;
  Near& known = entry_in(near, match.brand);
  if (known.texts.size() < most_texts || known.texts.contains(match.text))
    ++entry_in(known.texts, match.text);
  if (known.last_answer == answers_) return;
  known.last_answer = answers_;
  known.answers.add(narrowest, [](std::uint64_t& answers) { ++answers; });
}

}  // namespace sounding::brand
