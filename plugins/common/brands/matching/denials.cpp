#include "denials.hpp"

#include "../words/wording.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::Words;

struct DenialWords {
  Words not_knowing = word_list("not_knowing");
  Words not_having = word_list("not_having");
  Words information = word_list("information");
  Words unknown = word_list("unknown");
  Words called = word_list("called");
  Words scarce = word_list("scarce");
  Words fillers = word_list("denial_fillers");
  Words endings =
      word_list("denial_fillers, trades, licensed_trades, vague_trades, registered_forms");
  Words other_people = word_list("other_people");
};

const DenialWords& denial_words() {
  static const DenialWords words;
  return words;
}

bool is_gap(const Letter& letter) { return letter.kind == Kind::space || is_quote(letter); }

/// The position after the fillers that start at one. It stops at a word that matters.
std::uint32_t skip_fillers(Letters letters, std::uint32_t at, const Words& fillers) {
  const DenialWords& words = denial_words();
  while (true) {
    at = letters.skip(at, is_gap);
    const std::uint32_t length = fillers.after(letters, at);
    if (length == 0 || words.not_having.after(letters, at) >= length ||
        words.information.after(letters, at) >= length ||
        words.unknown.after(letters, at) >= length)
      return at;
    at += length;
  }
}

std::uint32_t skip_fillers_back(Letters letters, std::uint32_t at) {
  const DenialWords& words = denial_words();
  while (true) {
    at = letters.skip_back(at, is_gap);
    const std::uint32_t length = words.fillers.before(letters, at);
    if (length == 0 || words.not_knowing.before(letters, at) >= length) return at;
    at -= length;
  }
}

/// Whether the speaker is the one who lacks it: not in 如果你不了解X.
bool is_said_of_self(Letters letters, std::uint32_t verb) {
  static const Words self("我, I");
  const Range clause = clause_around(letters, {verb, verb});
  return !denial_words().other_people.occur_in(letters, {clause.begin, verb}) ||
         self.occur_in(letters, {clause.begin, verb});
}

/// 没有找到关于X的信息; I have no information on X.
bool is_denied_before(Letters letters, std::uint32_t begin, std::uint32_t end,
                      bool information_follows) {
  const DenialWords& words = denial_words();
  std::uint32_t at = skip_fillers_back(letters, begin);
  std::uint32_t verb = words.not_knowing.before(letters, at);
  // 没有一个叫X的品牌
  bool has_information =
      information_follows || words.called.before(letters, letters.skip_back(begin, is_gap)) > 0;
  if (const std::uint32_t length = words.information.before(letters, at); verb == 0 && length > 0) {
    has_information = true;
    at = skip_fillers_back(letters, at - length);
    verb = words.not_knowing.before(letters, at);
  }
  if (verb == 0 && has_information) verb = words.not_having.before(letters, at);
  // 没有找到X的差评 and "X's price" deny only something about it.
  const bool is_whole = information_follows ||
                        (!letters[end].is_ideograph() && letters[end].kind != Kind::apostrophe) ||
                        prose::is_one_of(letters[end], U"和与或");
  return verb > 0 && is_whole && is_said_of_self(letters, at - verb);
}

/// 关于X，我没有找到相关信息; X的公开资料很少.
bool is_denied_after(Letters letters, std::uint32_t at, bool has_information) {
  const DenialWords& words = denial_words();
  if (letters[at].code == U',') at = skip_fillers(letters, at + 1, words.fillers);
  if (const std::uint32_t length = words.information.after(letters, at); length > 0) {
    has_information = true;
    at = skip_fillers(letters, at + length, words.fillers);
  }
  if (words.unknown.after(letters, at) > 0) return true;
  if (words.scarce.after(letters, at) > 0) return has_information;
  const std::uint32_t knowing = words.not_knowing.after(letters, at);
  const std::uint32_t verb = knowing > 0 ? knowing : words.not_having.after(letters, at);
  if (verb == 0) return false;
  at = skip_fillers(letters, at + verb, words.fillers);
  const std::uint32_t information = words.information.after(letters, at);
  if (information > 0) at = skip_fillers(letters, at + information, words.fillers);
  return !letters[at].is_wordlike() && (knowing > 0 || information > 0);
}

/// A sentence may take up the reader's name for a brand, and deny it only several clauses on.
bool is_denied_later(Letters letters, Range names) {
  static const Words introductions(
      "关于, 对于, 提到的, 所说的, 询问的, 提到的品牌, as for, regarding");
  static const Words particulars = word_list("particulars");
  const DenialWords& words = denial_words();
  if (!is_quote(letters[names.begin - 1]) &&
      introductions.before(letters, letters.skip_space_back(names.begin)) == 0)
    return false;
  const Range sentence = sentence_around(letters, names);
  for (std::uint32_t at = names.end; at < sentence.end; ++at) {
    if (prose::is_one_of(letters[at], U"但") || prose::starts_at(letters, at, U"but")) break;
    const std::uint32_t verb = words.not_knowing.after(letters, at);
    if (verb == 0) continue;
    const Range object{at + verb, clause_around(letters, {at, at + verb}).end};
    return is_said_of_self(letters, at) && words.information.occur_in(letters, object) &&
           !particulars.occur_in(letters, object);
  }
  return false;
}

}  // namespace

bool is_denied(Letters letters, Range names) {
  const DenialWords& words = denial_words();
  const std::uint32_t end = skip_fillers(letters, names.end, words.endings);
  const std::uint32_t information = words.information.after(letters, end);
  // 信息 must end the phrase: X的信息安全 is a feature.
  const bool information_follows = information > 0 && !letters[end + information].is_ideograph();
  if (is_denied_before(letters, names.begin, end, information_follows) ||
      is_denied_later(letters, names))
    return true;
  const bool information_leads =
      words.information.before(letters, skip_fillers_back(letters, names.begin)) > 0;
  return is_denied_after(letters, end,
                         information_leads && letters[names.begin - 1].kind == Kind::space);
}

bool is_hedged(Letters letters, Range name) {
  static const Words hedges = word_list("hedges");
  return hedges.occur_in(letters, sentence_around(letters, name));
}

}  // namespace sounding::brand
