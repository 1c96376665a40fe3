#include "clauses.hpp"

#include "common/brands/names/known_brands.hpp"
#include "common/brands/words/dictionary.hpp"
#include "common/facts/quantities/dates.hpp"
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

bool is_dated(const Reading& reading, Range clause, const Quantity& quantity) {
  static const Words around(words_of("date_words"));
  const Letters letters = reading.letters();
  const std::uint32_t sentence = brand::sentence_around(letters, quantity.range).begin;
  const std::uint32_t begin =
      std::max(sentence, clause.begin - std::min(clause.begin, longest_label));
  const auto dates_it = [&](const Quantity& date) {
    const std::uint32_t lead = letters.skip_space_back(date.range.begin);
    const std::uint32_t opening = lead - around.before(letters, lead);
    const bool is_a_date = date.is_date() || (opening < lead && as_year(date));
    if (date.range == quantity.range || !is_a_date) return false;
    const std::uint32_t end = date.range.end + around.after(letters, date.range.end);
    if (clause.contains(date.range)) return true;
    return brand::opens_clause(letters, opening) && brand::closes_clause(letters, end);
  };
  return !quantity.is_date() && !as_year(quantity) &&
         std::ranges::any_of(
             starting_in(reading.quantities, {std::min(begin, clause.begin), clause.end}),
             dates_it);
}

bool has_own_subject(const Reading& reading, Range clause, std::uint32_t at) {
  static const Words pronouns(words_of("pronouns"));
  // English only: the names of lists.
  static const Words openers(words_of(
      "neutral, standards, trims, introducers, opening_words, starting_words, section_words"));
  static const Words verbs(words_of("name_verbs"));
  const Letters letters = reading.letters();
  if (!overlapping(reading.subjects, {clause.begin, at}).empty()) return false;
  for (std::uint32_t begin = opening_bracket(letters, clause, at).value_or(clause.begin);
       begin < at;) {
    if (pronouns.after(letters, begin) > 0 || end_of_item_at(reading.cues, begin) > begin ||
        end_of_item_at(reading.quantities, begin) > begin)
      return false;
    const bool is_word = letters[begin].is_wordlike() && !letters[begin].is_digit();
    const std::uint32_t known = is_word ? openers.after(letters, begin) : 1;
    const Range word = known > 0 ? Range{begin, begin + known} : brand::word_after(letters, begin);
    if (known == 0 && letters[begin].is_alphabetic()) {
      // With no verb and no colon it only describes: Great battery life.
      return letters[word.end].code == U':' ||
             verbs.occur_in(letters, {std::min(word.end, clause.end), clause.end});
    }
    // The dictionary takes many a noun for a verb, so only the smallest words are passed over.
    const bool is_small =
        word.size() == 1 ||
        (word.size() == 2 && brand::look_up(letters, word).kind == brand::WordClass::function);
    if (known == 0 && !is_small) return true;
    begin = std::max(word.end, begin + 1);
  }
  return false;
}

bool has_subject_between(const Reading& reading, Range words) {
  // English only: the names of lists.
  static const Words neutral(words_of("neutral, standards, trims, section_words"));
  static const Words providers(words_of("providers"));
  const Letters letters = reading.letters();
  for (std::uint32_t at = words.begin; at < words.end;) {
    const std::uint32_t known =
        std::max({at + neutral.after(letters, at), end_of_item_at(reading.cues, at),
                  end_of_item_at(reading.quantities, at)});
    const Range word = known == at && letters[at].is_ideograph() ? brand::word_after(letters, at)
                                                                 : Range{at, at + 1};
    const brand::WordClass kind =
        word.size() > 1 ? brand::look_up(letters, word).kind : brand::WordClass::function;
    if (kind == brand::WordClass::noun || kind > brand::WordClass::function ||
        providers.occur_in(letters, {at, std::min(word.end, words.end)}))
      return true;
    at = std::max(known, word.end);
  }
  return false;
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
