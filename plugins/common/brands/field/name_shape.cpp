#include "name_shape.hpp"

#include "../names/formal_name.hpp"
#include "../words/dictionary.hpp"
#include "../words/wording.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

constexpr std::uint32_t longest_made_up_name = 6;

struct NameWords {
  Words labels = word_list("label_words");
  Words registered_forms = word_list("registered_forms");
  Words affixes = word_list("affixes");
  Words endings = word_list("name_endings");
  Words trades = word_list("trades, licensed_trades, vague_trades, company_words");
  Words openings = word_list("list_openings");
  Words places = word_list("places");
};

const NameWords& name_words() {
  static const NameWords words;
  return words;
}

/// A character that is in no word of the dictionary, as those of a made-up name are.
bool is_leftover(Letters letters, Range word) {
  return word.size() == 1 && !name_words().affixes.has(letters, word);
}

bool is_odd(Letters letters, Range word) {
  if (word.size() == 1) return is_leftover(letters, word);
  const Word entry = look_up(letters, word);
  return !entry.is_common() && entry.level < Word::everyday && leaning_to_names(letters, word) > 0;
}

Likeness shifted(Likeness likeness, int steps) {
  if (likeness == Likeness::phrase) return likeness;
  return static_cast<Likeness>(std::clamp(static_cast<int>(likeness) + steps, -1, 2));
}

/// Goes by how the name divides into words.
Likeness chinese_likeness(Letters letters, Range core) {
  const std::vector<Range> words = segment(letters, core);
  const auto odd = std::ranges::count_if(words, [&](Range word) { return is_odd(letters, word); });
  const auto is_affix = [&](Range word) { return word.size() == 1 && !is_leftover(letters, word); };
  const bool ends_like_name =
      words.back().size() == 1 && name_words().endings.has(letters, words.back());
  if (words.size() == 1) return odd > 0 ? Likeness::likely : Likeness::word;
  if (core.size() > longest_made_up_name) return Likeness::phrase;
  if (is_affix(words.front()) && core.size() > 2)
    return ends_like_name ? Likeness::word : Likeness::phrase;
  if (std::ranges::any_of(words, is_affix)) {
    if (core.size() > 4 || (is_affix(words.back()) && core.size() > 2)) return Likeness::phrase;
    return odd >= 2 ? Likeness::word : Likeness::plain;
  }
  if (odd >= 2 || ends_like_name) return core.size() <= 4 ? Likeness::likely : Likeness::possible;
  if (odd == 0) return Likeness::plain;
  // One character after a word is mostly its kind: 颗粒板, 菊花茶.
  return is_odd(letters, words.front()) ? Likeness::possible : Likeness::word;
}

/// A word and its verdict: 滤芯贵, 噪音偏大.
bool is_verdict(Letters letters, Range run) {
  static const Words verdicts = word_list("verdict_endings");
  static const Words adverbs = word_list("degree_adverbs");
  const Range subject{run.begin, run.end - verdicts.before(letters, run.end)};
  if (subject.end == run.end || subject.end < run.begin + 2) return false;
  if (adverbs.before(letters, subject.end) > 0) return true;
  return look_up(letters, subject) && leaning_to_names(letters, subject) <= 0;
}

/// The made-up word that starts a longer phrase: 觅光里 in 觅光里防晒露.
Range odd_start(Letters letters, Range run) {
  constexpr std::uint32_t longest = 4;
  Range start{run.begin, run.begin};
  for (const Range word : segment(letters, run)) {
    if (!is_odd(letters, word) || word.end - run.begin > longest) break;
    start.end = word.end;
  }
  return start.size() >= 2 ? start : Range{run.begin, run.begin};
}

/// People keep a short trade word, and drop a long one: 青禾装饰, but 爱诺 for 爱诺动物医院.
Range usual_name(Letters letters, const FormalName& formal) {
  const Range name = formal.trade_name(letters);
  return name.size() > 2 * formal.core.size() ? formal.core : name;
}

bool is_trade_or_place(Letters letters, Range core) {
  return name_words().trades.has(letters, core) || name_words().places.has(letters, core);
}

Shape registered_shape(Letters letters, Range words) {
  constexpr std::uint32_t longest_core = 8;
  const FormalName formal = parse_formal_name(letters, words);
  const bool is_kind = !formal.is_registered || formal.core.size() > longest_core ||
                       name_words().labels.occur_in(letters, formal.core) ||
                       is_trade_or_place(letters, formal.core);
  return {usual_name(letters, formal), formal.core,
          is_kind ? Likeness::phrase : Likeness::registered};
}

/// The steps of likeness that a name's characters are worth.
int steps_for(double leaning) {
  if (leaning < -0.75) return -2;
  if (leaning < 0) return -1;
  return leaning > 1.5 ? 1 : 0;
}

Shape chinese_shape(Letters letters, Range words) {
  if (name_words().registered_forms.occur_in(letters, words))
    return registered_shape(letters, words);
  Shape shape;
  if (name_words().labels.occur_in(letters, words)) return shape;
  const std::uint32_t latin = letters.skip(words.begin, &Letter::is_alphabetic);
  Range run{words.begin, std::min(words.end, letters.skip(latin, &Letter::is_ideograph))};
  const std::uint32_t next = letters.skip_space(run.end);
  shape.has_model = next < words.end && letters[next].is_alphanumeric();
  if (run.size() < 2 || run.size() > 14 || is_one_of(letters[run.end - 1], U"区路街市县镇") ||
      is_verdict(letters, run))
    return shape;

  const FormalName formal = parse_formal_name(letters, run);
  const bool has_trade =
      formal.trade.size() > 0 && name_words().trades.before(letters, run.end) > 0;
  shape.core = formal.core;
  shape.name = usual_name(letters, formal);
  if (is_trade_or_place(letters, shape.core)) return shape;
  if (latin > words.begin) {
    shape.likeness =
        has_trade && shape.core.end == latin ? Likeness::possible : Likeness::plain;  // KD定制家居
    return shape;
  }
  if (const Range start = odd_start(letters, shape.core);
      start.size() > 0 && shape.core.size() > std::max(4U, start.size() + 1)) {
    return {start, start,
            leaning_to_names(letters, start) > 0.5 ? Likeness::possible : Likeness::plain,
            shape.has_model};
  }
  const int steps = steps_for(leaning_to_names(letters, shape.core));
  shape.likeness = shifted(chinese_likeness(letters, shape.core), steps + (has_trade ? 1 : 0));
  return shape;
}

bool is_in_english_word(const Letter& letter) {
  return letter.is_alphanumeric() || (letter.is_joiner() && letter.kind != Kind::space) ||
         letter.code == U'&';
}

/// Whether an English word is a name by itself: Zentro and HexClad, but not Sturdy or SUV.
Likeness english_likeness(Letters letters, Range word) {
  const Range first{word.begin, letters.skip(word.begin, &Letter::is_alphabetic)};
  const bool has_small = letters.any_in(first, [](const Letter& one) { return !one.capital; });
  if (letters[first.end].is_digit())
    return first.size() > 3 ? Likeness::possible : Likeness::phrase;
  if (look_up(letters, first).is_common()) {
    const bool has_inner_capital = letters.any_in({first.begin + 1, first.end}, &Letter::capital);
    return has_inner_capital && first.size() > 3 ? Likeness::possible : Likeness::word;
  }
  if (first.size() <= 2) return Likeness::plain;
  if (look_up(letters, first) || (!has_small && first.size() <= 4)) return Likeness::word;
  return Likeness::likely;
}

Shape english_shape(Letters letters, Range words) {
  constexpr std::size_t most_words = 3;
  std::vector<Range> parts;
  for (std::uint32_t at = words.begin;
       at < words.end && parts.size() <= most_words && letters[at].is_alphabetic();) {
    const Range word{at, std::min(words.end, letters.skip(at, is_in_english_word))};
    if (!letters.any_in(word, &Letter::capital) ||
        (!parts.empty() && letters.any_in(word, &Letter::is_digit)))
      break;
    parts.push_back(word);
    at = letters.skip_space(word.end);
    if (letters[at].code == U'&') at = letters.skip_space(at + 1);
  }
  if (parts.empty()) return {};
  if (const FormalName formal = parse_formal_name(letters, words); formal.is_registered) {
    return {formal.trade_name(letters), formal.core, Likeness::registered};
  }
  Range name{words.begin, parts.back().end};
  const std::uint32_t rest = letters.skip_space(name.end);
  if (name_words().labels.occur_in(letters, name) ||
      (rest < words.end && letters[rest].is_alphabetic() && !letters[rest].capital))
    return {};

  const Likeness first = english_likeness(letters, parts.front());
  if (first == Likeness::phrase) return {};
  const bool has_model = letters.any_in({name.end, words.end}, &Letter::is_digit);
  const bool is_whole =
      parts.size() <= most_words && (name.end == words.end || letters[rest].is_ideograph());
  const FormalName formal = parse_formal_name(letters, name);
  if (is_whole && formal.trade.size() > 0)
    return {name, formal.core, std::max(first, Likeness::possible)};
  if (first == Likeness::likely) return {parts.front(), parts.front(), first, has_model};
  if (!is_whole) name.end = parts[std::min<std::size_t>(1, parts.size() - 1)].end;
  const bool has_odd_word = std::ranges::any_of(parts, [&](Range word) {
    return name.contains(word) && english_likeness(letters, word) == Likeness::likely;
  });
  return {name, name, has_odd_word ? std::max(first, Likeness::possible) : first, has_model};
}

}  // namespace

Shape shape_of(Letters letters, Range words) {
  if (words.size() < 2 || letters[words.begin].is_digit() ||
      name_words().labels.has(letters, words) || name_words().registered_forms.has(letters, words))
    return {};
  const std::uint32_t latin = letters.skip(words.begin, &Letter::is_alphabetic);
  const bool is_chinese = latin < words.end && letters[latin].is_ideograph();
  // A Latin name and its translation: FREELANDER神行者.
  if (is_chinese && latin > words.begin + 3) return english_shape(letters, {words.begin, latin});
  return is_chinese ? chinese_shape(letters, words) : english_shape(letters, words);
}

Range name_from(Letters letters, std::uint32_t begin) {
  constexpr std::uint32_t reach = 10;
  Range name{begin, begin};
  if (letters[begin].is_alphabetic()) {
    for (std::uint32_t at = begin; letters[at].capital; at = letters.skip_space(name.end)) {
      name.end = letters.skip(at, is_in_english_word);
      if (letters[name.end - 1].kind == Kind::dot) return {begin, name.end - 1};
    }
    return name;
  }
  while (name.size() < reach && letters[name.end].is_ideograph() &&
         letters[name.end].code != U'等' && (name.size() == 0 || !letters[name.end].after_markup)) {
    ++name.end;
  }
  const std::vector<Range> words = segment(letters, name);
  const auto stops = [&](Range word) {
    return word.begin >= begin + 2 && !is_odd(letters, word) &&
           !name_words().trades.has(letters, word);
  };
  const auto stop = std::ranges::find_if(words, stops);
  return stop == words.end() ? name : Range{begin, stop->begin};
}

Range name_until(Letters letters, std::uint32_t end) {
  constexpr std::uint32_t reach = 12;
  Range name{end, end};
  if (!letters[end - 1].is_ideograph()) {
    for (std::uint32_t at = end; letters[at - 1].is_alphanumeric();
         at = letters.skip_space_back(name.begin)) {
      const std::uint32_t begin = letters.skip_back(at, is_in_english_word);
      if (!letters[begin].capital || name_words().openings.has(letters, {begin, at})) break;
      name.begin = begin;
    }
    return name;
  }
  while (name.size() < reach && letters[name.begin - 1].is_ideograph() &&
         (name.size() == 0 || !letters[name.begin].after_markup)) {
    --name.begin;
  }
  std::uint32_t begin = name.begin;
  for (const Range word : segment(letters, name)) {
    const bool opens =
        name_words().openings.has(letters, word) || (!is_odd(letters, word) && word.end + 4 < end);
    if (opens && word.end + 2 <= end) begin = word.end;
  }
  return {begin, end};
}

}  // namespace sounding::brand
