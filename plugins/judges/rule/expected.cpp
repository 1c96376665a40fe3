#include "expected.hpp"

#include "chinese_words.hpp"
#include "denial.hpp"
#include "numbering.hpp"
#include "text.hpp"

#include <optional>

namespace sounding::rule {
namespace {

bool starts_cleanly(std::string_view before, std::string_view term) {
  const UChar32 previous = last_of(before);
  const bool is_negative = term.starts_with('-') && is_digit(first_of(term.substr(1)));
  if (joins_words(previous) && (is_negative || joins_words(first_of(term)))) return false;
  if (previous != '.' && previous != '-' && previous != '/') return true;
  if (!is_digit(first_of(term))) return true;
  const UChar32 earlier = last_of(before.substr(0, before.size() - 1));
  if (previous == '-') return joins_words(earlier);  // 3-4 is a range, and -4 another number.
  return !is_digit(earlier) && (previous != '.' || (earlier != ' ' && earlier != 0));
}

bool ends_cleanly(const Expected& expected, std::string_view after) {
  const std::string_view term = expected.text;
  if (!is_digit(last_of(term))) return !joins_words(last_of(term)) || !joins_words(first_of(after));

  const bool is_number = run_of("-.0123456789", term) == term.size();
  const bool has_decimals = term.find('.') != std::string_view::npos;
  if (is_number && !has_decimals && after.starts_with(".0")) {
    after.remove_prefix(1 + run_of("0", after.substr(1)));
  } else if (expected.is_quantity && has_decimals) {
    after.remove_prefix(run_of("0", after));
  }
  const UChar32 next = first_of(after);
  if (next == '.' || next == '/') return !is_digit(first_of(after.substr(1)));
  return is_number ? !is_digit(next) : !joins_words(next);  // A unit may follow a number: 4kg.
}

/// 对 is also "towards", and "no" also starts "no doubt" and "No. 1".
bool has_other_sense(const Occurrence& found) {
  static const RE2 qualifies(R"(^(\. ?\d|[ -][a-z]))");
  static const RE2 goes_on(
      R"(^ (i|it|you|he|she|we|they|that|this|there|the|is|because|but|and)\b)");
  if (found.term == "no") return fits(found.after, qualifies) && !fits(found.after, goes_on);
  return (found.term == "对" || found.term == "對") && !ends_clause(found.after);
}

/// Offers each occurrence that is the expected word or number itself, and affirmed or denied.
template <class Accept>
bool any_statement(std::string_view answer, const Expected& expected, Accept accept) {
  static const RE2 whole_number(R"(^(\d{1,3}|[一二三四五六七八九十]{1,3})$)");
  return any_occurrence(answer, expected.text, [&](const Occurrence& found) {
    if (!starts_cleanly(found.before, found.term) || !ends_cleanly(expected, found.after) ||
        has_other_sense(found) || (fits(found.term, whole_number) && is_numbering(found))) {
      return false;
    }
    const Stance stance = stance_on(found);
    return stance != Stance::asks && !is_piece_of_word(found) &&
           accept(found, stance == Stance::affirms);
  });
}

/// After "It is not Paris", a remark on Paris does not make it the answer; "it is Paris" does.
bool affirms(std::string_view answer, const Expected& expected, std::string_view question) {
  bool was_denied = false;
  return any_statement(answer, expected, [&](const Occurrence& found, bool is_affirmed) {
    if (is_affirmed) return !was_denied || introduces_answer(found.before);
    was_denied = true;
    return asks_for_denial(question, found);
  });
}

/// How directly an occurrence of a verb answers: best as a clause of its own, and otherwise by how
/// much of the question it repeats.
int directness_of(const Occurrence& found, std::string_view question) {
  constexpr int longest_echo = 12;
  if (ends_clause(found.after) && starts_clause(found.before)) return longest_echo + 1;
  const std::string_view rest = found.text.substr(found.before.size());
  std::string_view unmatched = found.after;
  int echo = 0;
  for (; echo < longest_echo && !unmatched.empty(); ++echo) {
    unmatched = without_first(unmatched);
    if (question.find(rest.substr(0, rest.size() - unmatched.size())) == question.npos) break;
  }
  return echo;
}

/// In 北京是首都。上海不是首都。 the denial is of something that was not asked about.
bool has_other_subject(const Occurrence& denied, std::string_view question) {
  static const RE2 subject("([^它他她这那其实并也却就但都还可而本]{2})[并也却就]?不$");
  static const RE2 noun(R"(^\p{Han}+$)");
  std::string words;
  return RE2::PartialMatch(denied.before, subject, &words) && fits(words, noun) &&
         question.find(without_first(words)) == question.npos;
}

/// What an answer says to a question that a verb answers, such as 是 or 支持.
struct VerbAnswer {
  bool is_yes = false;
  bool is_no =
      false;  ///< Both hold for 是甲，不是乙 where the question does not tell which counts.
  int directness = -1;
  std::size_t at = std::string_view::npos;
  bool stands_alone = false;
};

VerbAnswer answer_by(const std::string& verb, std::string_view answer, std::string_view question) {
  VerbAnswer best;
  any_statement(answer, {verb}, [&](const Occurrence& found, bool is_affirmed) {
    const int directness = directness_of(found, question);
    if (directness > best.directness) {
      best = {is_affirmed, !is_affirmed, directness, found.before.size(),
              ends_clause(found.after) && starts_clause(found.before)};
    } else if (directness == best.directness && !is_affirmed && verb == "是" &&
               (directness == 0 || !has_other_subject(found, question))) {
      // 是 is in most sentences, so it yields to a denial that is more than a contrast.
      best.is_no = true;
      if (!starts_clause(found.before)) best.is_yes = false;
    }
    return best.stands_alone;
  });
  return best;
}

/// Nothing unless the expected text is a word for yes or no.
std::optional<bool> states_yes_or_no(std::string_view answer, const Expected& expected,
                                     std::string_view question) {
  static const RE2 yes("^(是的?|[对對]的?|正确|yes|true|correct)$");
  static const RE2 no("^(否|不|不是的?|不[对對]|不正确|错误?|no|false|incorrect)$");
  static const RE2 verb_form("^([不没沒]?)([是有能会行要]|可以|支持|需要|应该|存在)的?$");
  std::string negation;
  std::string verb;
  const bool is_verb = RE2::PartialMatch(expected.text, verb_form, &negation, &verb);
  const bool is_plain = fits(expected.text, yes) || fits(expected.text, no);
  if (!is_verb && !is_plain) return std::nullopt;

  const bool wants_yes = is_verb ? negation.empty() : fits(expected.text, yes);
  const std::optional<Reply> reply = first_reply(answer);
  if (is_plain && reply) return reply->is_yes == wants_yes;
  const VerbAnswer said = answer_by(is_verb ? verb : "是", answer, question);
  if (!is_verb && said.directness <= 0) return affirms(answer, expected, question);
  if (reply && !reply->is_yes && reply->at < said.at && !said.stands_alone) return !wants_yes;
  return wants_yes ? said.is_yes : said.is_no;
}

}  // namespace

bool states(std::string_view answer, const Expected& expected, std::string_view question) {
  const std::optional<bool> result = states_yes_or_no(answer, expected, question);
  return result ? *result : affirms(answer, expected, question);
}

}  // namespace sounding::rule
