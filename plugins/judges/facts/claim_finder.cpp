#include "claim_finder.hpp"

#include "reading/clauses.hpp"
#include "reading/owners.hpp"
#include "reading/passages.hpp"
#include "reading/strangers.hpp"

#include <set>

namespace sounding::facts {
namespace {

/// Each place where the words stand, whatever their marks and spaces.
std::vector<Range> places_of(Letters letters, Range passage, std::string_view words) {
  prose::Prose wanted;
  wanted.read(words);
  std::u32string codes;
  for (const Letter& letter : wanted.letters().all()) {
    if (letter.is_wordlike()) codes += letter.code;
  }
  std::vector<Range> places;
  for (std::uint32_t begin = passage.begin; begin < passage.end && !codes.empty(); ++begin) {
    if (letters[begin].code != codes.front()) continue;
    std::size_t matched = 0;
    std::uint32_t at = begin;
    for (; at < passage.end && matched < codes.size(); ++at) {
      if (letters[at].is_wordlike() && letters[at].code != codes[matched]) break;
      matched += letters[at].is_wordlike() ? 1 : 0;
    }
    if (matched == codes.size()) places.push_back({begin, at});
  }
  return places;
}

}  // namespace

ClaimFinder::ClaimFinder(const Sheet& sheet, const std::vector<std::string>& rivals,
                         const Aliases& aliases)
    : sheet_(sheet), names_(sheet, rivals, aliases), cues_(sheet), check_(sheet) {}

void ClaimFinder::read(std::string_view question, std::string_view text) {
  passages_.clear();
  if (!names_.read(question, text, reading_)) return;
  const Letters letters = reading_.letters();
  std::vector<Range> names;
  std::ranges::transform(reading_.subjects, std::back_inserter(names), &Subject::range);
  reading_.quantities = find_quantities(letters, {0, letters.size()}, sheet_.units, names);
  cues_.find(reading_);
  settle_strangers(reading_);
  std::erase_if(reading_.quantities, [this](const Quantity& one) {
    return !overlapping(reading_.subjects, one.range).empty();
  });
  passages_ = passages_of(reading_);

  const std::vector<Letter> spelt = prose::spell(question);
  asked_ = find_quantities(Letters(spelt), {0, Letters(spelt).size()}, sheet_.units);
}

std::vector<const Product*> ClaimFinder::products() const {
  std::set<const Product*> named;
  for (const Subject& subject : reading_.subjects) {
    if (subject.owner.is_ours()) named.insert(&sheet_.products[subject.owner.product]);
  }
  return {named.begin(), named.end()};
}

/// "Around 20万" in the answer to "around 20万" is the buyer's figure.
bool ClaimFinder::echoes_question(const Quantity& figure) const {
  return figure.is_hedged() && figure.bound != Bound::from &&
         std::ranges::any_of(asked_, [&](const Quantity& one) {
           return one.low == figure.low && one.high == figure.high;
         });
}

/// A line that has given a fact's value does not contradict itself in its next clause. Unless that
/// names the product again, it has gone on to something else.
bool ClaimFinder::is_second_value(const Passage& passage, Range figure, const Claim& claim,
                                  std::span<const Claim> earlier) const {
  constexpr std::size_t most_recalled = 16;
  const Range clause = clause_of(reading_, passage.range, figure);
  const std::uint32_t begin = reading_.letters()[clause.begin].begin;
  return starting_in(reading_.subjects, clause).empty() &&
         std::ranges::any_of(
             earlier.last(std::min(earlier.size(), most_recalled)), [&](const Claim& one) {
               return one.fact == claim.fact && one.stated.end <= begin && one.key != claim.key;
             });
}

std::vector<Claim> ClaimFinder::quantities() {
  std::vector<Claim> claims;
  for (const Passage& passage : passages_) {
    const std::size_t first = claims.size();
    for (const Quantity& figure : starting_in(reading_.quantities, passage.range)) {
      std::optional<Claim> claim = check_.check(reading_, passage, figure);
      if (!claim) continue;
      if (claim->status != Truth::right &&
          (echoes_question(figure) ||
           is_second_value(passage, figure.range, *claim, std::span(claims).subspan(first))))
        continue;
      set_spans(passage, figure.range, *claim);
      claims.push_back(std::move(*claim));
    }
  }
  return claims;
}

bool ClaimFinder::place(std::string_view quote, std::string_view words, Claim& claim) const {
  const Letters letters = reading_.letters();
  for (const Range quoted : places_of(letters, {0, letters.size()}, quote)) {
    for (const Range stated : places_of(letters, quoted, words)) {
      const auto passages = overlapping(passages_, stated);
      if (passages.empty() || !passages.front().range.contains(stated)) continue;
      const Passage& passage = passages.front();
      const Owner owner =
          owner_of(reading_, passage, clause_of(reading_, passage.range, stated), stated);
      if (!owner.is_ours() || &sheet_.products[owner.product] != claim.product) continue;
      set_spans(passage, stated, claim);
      return true;
    }
  }
  return false;
}

void ClaimFinder::set_spans(const Passage& passage, Range words, Claim& claim) const {
  constexpr std::uint32_t longest_row = 160;
  const Letters letters = reading_.letters();
  const auto trimmed_range = [&](Range range) {
    return Range{std::min(letters.skip_space(range.begin), words.begin),
                 std::max(letters.skip_space_back(range.end), words.end)};
  };
  Range sentence = brand::sentence_around(letters, words);
  sentence = trimmed_range(
      {std::max(sentence.begin, passage.range.begin), std::min(sentence.end, passage.range.end)});
  // A cell says little without its row.
  const bool quotes_row = passage.line != passage.range && passage.line.size() <= longest_row;
  claim.stated = reading_.prose.span_of(words);
  claim.quote = reading_.prose.span_of(quotes_row ? trimmed_range(passage.line) : sentence);

  // Citation marks are no letters, so they lie before the next letter that counts.
  const std::uint32_t next = letters.skip(sentence.end, [](const Letter& letter) {
    return !letter.is_wordlike() && letter.kind != Kind::newline && letter.kind != Kind::cell_edge;
  });
  claim.sentence = {letters[sentence.begin].begin,
                    next < letters.size() ? letters[next].begin : Claim::text_end};
}

}  // namespace sounding::facts
