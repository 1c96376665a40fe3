#include "clauses.hpp"

#include "common/brands/names/known_brands.hpp"
#include "common/brands/words/dictionary.hpp"
#include "cues.hpp"

namespace sounding::facts {
namespace {

constexpr std::uint32_t longest_clause = 120;  // Keeps the work in step with the length of a text.
constexpr std::uint32_t longest_label = 30;

template <class Items>
std::uint32_t end_of_item_at(const Items& items, std::uint32_t at) {
  const auto found = overlapping(items, {at, at + 1});
  return found.empty() ? at : found.front().range.end;
}

bool parts_clauses(const Reading& reading, std::uint32_t at) {
  static const Words contrasts(words_of("contrasts"));
  const Letters letters = reading.letters();
  if (letters[at].is_wordlike()) return contrasts.after(letters, at) > 0;
  if (end_of_item_at(reading.quantities, at) > at) return false;
  if (letters[at].code != U'、') return brand::ends_clause(letters, at);
  return end_of_item_at(reading.quantities, at - 1) != at ||
         end_of_item_at(reading.quantities, at + 1) == at + 1;
}

bool has_comparison(const Reading& reading, Range range) {
  static const Words comparing(words_of("comparisons"));
  static const Words alike(words_of("not_comparisons"));
  const Letters letters = reading.letters();
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (const std::uint32_t size = alike.after(letters, at); size > 0) {
      at += size - 1;
    } else if (comparing.after(letters, at) > 0 && end_of_item_at(reading.subjects, at) == at) {
      return true;
    }
  }
  return false;
}

bool is_a_change(const Reading& reading, Range clause, Range figure) {
  static const Words before(words_of("changes_before"));
  static const Words after(words_of("changes_after"));
  static const Words than(words_of("comparisons_after"));
  const Letters letters = reading.letters();
  const std::uint32_t begin =
      letters.skip_back(figure.begin, [](const Letter& one) { return is_one_of(one, U" 了达"); });
  const bool is_signed = letters[figure.begin - 1].code == U'+';
  return is_signed || before.before(letters, begin) > 0 ||
         before.before(letters, letters.skip_space_back(figure.begin)) > 0 ||
         after.after(letters, letters.skip_space(figure.end)) > 0 ||
         has_comparison(reading, {clause.begin, figure.begin}) ||
         than.occur_in(letters, {figure.end, std::min(clause.end, figure.end + longest_label)});
}

/// With the kinds of product, which may follow a name: 泉悦R6净水器.
Words harmless_words() {
  std::vector<std::string_view> words = brand::KnownBrands::bundled().chinese_trade_words();
  const std::vector<std::string_view> parts = words_of("parts");
  std::erase_if(words, [&](std::string_view word) { return std::ranges::count(parts, word) > 0; });
  // English only: the names of lists.
  std::ranges::copy(words_of("neutral, trims, pronouns, introducers, starting_words"),
                    std::back_inserter(words));
  return Words(words);
}

/// "Its charger costs". The English dictionary does not know nouns, but one follows an article.
bool has_english_subject(const Reading& reading, Range head, const Words& neutral) {
  static const Words determiners(words_of("determiners"));
  static const Words openers(words_of("introducers"));
  const Letters letters = reading.letters();
  std::uint32_t at = letters.skip_space(head.begin);
  if (determiners.after(letters, at) == 0) at = letters.skip_space(at + openers.after(letters, at));
  const std::uint32_t article =
      prose::starts_at(letters, at, U"'s") ? 2 : determiners.after(letters, at);
  at = letters.skip_space(at + article);
  return article > 0 && at < head.end && neutral.after(letters, at) == 0;
}

}  // namespace

std::optional<std::uint32_t> opening_bracket(Letters letters, Range passage, std::uint32_t at) {
  const std::uint32_t begin = std::max(passage.begin, at - std::min(at, longest_clause));
  for (int closed = 0; at-- > begin;) {
    if (letters[at].code == U')') ++closed;
    if (letters[at].code == U'(' && closed-- == 0) return at;
  }
  return std::nullopt;
}

Range clause_of(const Reading& reading, Range passage, Range words) {
  const Letters letters = reading.letters();
  const auto start_from = [&](std::uint32_t from) {
    std::uint32_t at = from;
    while (at > passage.begin && from - at < longest_clause && !parts_clauses(reading, at - 1))
      --at;
    return at;
  };
  Range clause{start_from(opening_bracket(letters, passage, words.begin).value_or(words.begin)),
               words.end};
  if (clause.begin > passage.begin && letters[clause.begin - 1].code == U':') {
    const std::uint32_t label = start_from(clause.begin - 1);
    if (clause.begin - label <= longest_label) clause.begin = label;
  }
  while (clause.end < passage.end && clause.end - words.end < longest_clause &&
         !parts_clauses(reading, clause.end))
    ++clause.end;
  return clause;
}

bool is_asserted(const Reading& reading, Range clause, Range figure) {
  static const Words budgets(words_of("budgets"));
  static const Words denials(words_of("denials"));

  const Letters letters = reading.letters();
  // In "Budget pick: $199", the label is not part of the statement.
  std::uint32_t begin = figure.begin;
  while (begin > clause.begin && (letters[begin - 1].code != U':' || begin + 1 >= figure.begin))
    --begin;
  const std::uint32_t near = std::max(begin, figure.begin - std::min(figure.begin, 14U));
  const bool is_budget = budgets.occur_in(letters, {near, std::min(clause.end, figure.end + 2)});
  const bool is_question =
      letters[clause.end].code == U'?' || letters[clause.end - 1].code == U'吗';
  return !is_budget && !is_question && !denials.occur_in(letters, {begin, figure.begin}) &&
         !is_a_change(reading, {begin, clause.end}, figure);
}

bool is_bare(const Reading& reading, Range clause, Range figure) {
  // English only: the names of lists.
  static const Words neutral(words_of("neutral, standards, trims, value_separators"));
  const Letters letters = reading.letters();
  const auto bracket = opening_bracket(letters, clause, figure.begin);
  std::uint32_t at = bracket.value_or(clause.begin);
  // What stands before a name or a colon is a heading.
  for (std::uint32_t place = at; place < figure.begin; ++place) {
    if (letters[place].code == U':') at = place;
    at = std::max(at, end_of_item_at(reading.subjects, place) > place ? place : at);
  }
  while (at < clause.end && (at < figure.end || !is_one_of(letters[at], U"()"))) {
    const std::uint32_t next =
        std::max({end_of_item_at(reading.subjects, at), end_of_item_at(reading.quantities, at),
                  at + (letters[at].is_wordlike() ? neutral.after(letters, at) : 1)});
    if (next == at) return false;
    at = next;
  }
  return true;
}

bool goes_with_minutes(const Reading& reading, Range clause, const Quantity& quantity) {
  const auto is_in_minutes = [](const Quantity& one) {
    return one.dimension() == "time" && one.unit->scale == 60;
  };
  if (quantity.dimension() != "length" &&
      (quantity.dimension() != "time" || quantity.unit->scale != 3600))
    return false;
  const std::uint32_t begin = quantity.range.begin;
  const std::uint32_t sentence = brand::sentence_around(reading.letters(), quantity.range).begin;
  const Range near{std::max(sentence, begin - std::min(begin, 16U)), clause.end};
  return std::ranges::any_of(overlapping(reading.quantities, near), is_in_minutes);
}

bool has_own_noun(const Reading& reading, Range clause, std::uint32_t at, const Fact& fact) {
  static const Words neutral = harmless_words();
  const Letters letters = reading.letters();
  std::uint32_t begin = clause.begin;
  if (const auto bracket = opening_bracket(letters, clause, at)) {
    const Range word = brand::word_before(letters, *bracket);
    begin = word.size() > 0 ? word.begin : *bracket;
  }
  for (const Subject& subject : overlapping(reading.subjects, {begin, at}))
    begin = subject.range.end;
  for (const Quantity& earlier : overlapping(reading.quantities, {begin, at}))
    begin = std::max(begin, earlier.range.end);
  if (has_english_subject(reading, {begin, at}, neutral)) return true;
  while (begin < at) {
    const auto cues = overlapping(reading.cues, {begin, begin + 1});
    std::uint32_t end = begin + (letters[begin].is_ideograph() ? neutral.after(letters, begin) : 1);
    if (!cues.empty() && fit_of(*cues.front().term, fact) != Fit::none)
      end = cues.front().range.end;
    const Range word =
        letters[begin].is_ideograph() ? brand::word_after(letters, begin) : Range{begin, begin + 1};
    if (end < std::min(word.end, at)) {
      const brand::WordClass kind = brand::look_up(letters, word).kind;
      if (kind == brand::WordClass::noun || kind == brand::WordClass::none ||
          kind > brand::WordClass::function)
        return true;
    }
    begin = std::max({end, word.end, begin + 1});
  }
  return false;
}

}  // namespace sounding::facts
