#include "strangers.hpp"

#include "common/brands/names/known_brands.hpp"
#include "common/brands/words/dictionary.hpp"

namespace sounding::facts {
namespace {

using brand::WordClass;

class StrangerSearch {
 public:
  explicit StrangerSearch(const Reading& reading)
      : reading_(reading), letters_(reading.letters()) {}

  /// The name that starts at a position. The range is empty if none does.
  Range at(std::uint32_t begin) const {
    const Letter& letter = letters_[begin];
    if (!letter.is_wordlike() || letter.is_digit() || prose::is_inside_word(letters_, begin))
      return {};
    if (const Range make = make_in_list(begin); make.size() > 0 && is_free(make)) return make;
    const bool may_open = is_opening(begin);
    if (!may_open && is_one_of(letters_[begin - 1], U"在去到 ") && letter.is_ideograph())
      return kind_with_modifier(begin, false);
    if (!may_open && !letter.capital) return {};
    Range name = may_open ? word_for_others(begin) : Range();
    if (name.size() == 0 && may_open) name = kind_with_modifier(begin, true);
    if (name.size() == 0)
      name = letter.is_ideograph() ? chinese_name(begin) : latin_name(begin, may_open);
    return name.size() > 0 && is_free(name) ? name : Range();
  }

  /// 搭载华为, 华为智驾, A15 Bionic chip.
  bool is_of_a_part(Range name) const {
    static const Words suppliers(words_of("suppliers"));
    static const Words parts(words_of("parts"));
    if (suppliers.before(letters_, letters_.skip_space_back(name.begin)) > 0) return true;
    const std::uint32_t reach = letters_[name.end - 1].is_ideograph() ? 10 : 14;
    for (std::uint32_t at = name.end; at <= name.end + reach; ++at) {
      if (letters_[at].code == U'的' || !(letters_[at].is_wordlike() || letters_[at].is_joiner()) ||
          brand::ends_clause(letters_, at) || has_unit_at(at))
        return false;
      if (const std::uint32_t size =
              prose::is_inside_word(letters_, at) ? 0 : parts.after(letters_, at);
          size > 0)
        return !is_measured(at + size);
    }
    return false;
  }

  /// 大通 is a brand, but not in 大通量.
  bool is_crossed_by_cue(Range name) const {
    const auto cues = overlapping(reading_.cues, {name.end - 1, name.end});
    return !cues.empty() && cues.front().range.end > name.end;
  }

 private:
  bool has_unit_at(std::uint32_t at) const {
    const auto found = overlapping(reading_.quantities, {at, at + 1});
    return !found.empty() && (found.front().unit != nullptr || found.front().multiplier > 1);
  }

  /// In 清澜电池容量5000mAh, the battery is an attribute of a product.
  bool is_measured(std::uint32_t part_end) const {
    const auto cues = overlapping(reading_.cues, {part_end - 1, part_end});
    return !cues.empty() &&
           has_unit_at(letters_.skip(cues.front().range.end, [](const Letter& one) {
             return is_one_of(one, U" :为是有达");
           }));
  }

  bool is_opening(std::uint32_t at) const {
    static const Words introducers(words_of("introducers"));
    if (brand::opens_clause(letters_, at) || is_one_of(letters_[at - 1], U"(")) return true;
    // 售价1999元的清澜.
    if (letters_[at - 1].code == U'的' && has_unit_at(at - 2)) return true;
    return introducers.before(letters_, letters_.skip_space_back(at)) > 0;
  }

  bool is_free(Range name) const {
    // English only: the names of lists.
    static const Words usual(words_of(
        "neutral, standards, trims, pronouns, introducers, opening_words, parts, variants"));
    const std::uint32_t size = usual.after(letters_, name.begin);
    const bool is_usual = size >= name.size() || (size > 0 && letters_[name.begin].is_ideograph() &&
                                                  word_for_others(name.begin).size() == 0);
    const auto cues = overlapping(reading_.cues, name);
    const bool is_cue = !cues.empty() && cues.front().range.size() > 1;
    return !is_usual && !is_cue && overlapping(reading_.subjects, name).empty() &&
           !has_unit_at(name.begin);
  }

  Range word_for_others(std::uint32_t begin) const {
    static const Words others(words_of("others"));
    return {begin, begin + others.after(letters_, begin)};
  }

  /// A provider such as 公立医院, or a kind of product that a clause is about: 海浪净水器.
  Range kind_with_modifier(std::uint32_t begin, bool opens_clause) const {
    static const Words providers(words_of("providers"));
    static const Words trades(brand::KnownBrands::bundled().chinese_trade_words());
    constexpr std::uint32_t longest_modifier = 5;
    if (!letters_[begin].is_ideograph() || describes_ours(begin)) return {};
    for (std::uint32_t at = begin + 1;
         at <= begin + longest_modifier && letters_[at].is_ideograph(); ++at) {
      if (is_one_of(letters_[at - 1], U"是为款在有") || has_unit_at(at - 1)) return {};
      const std::uint32_t provider = providers.after(letters_, at);
      const Range name{begin, at + std::max(provider, trades.after(letters_, at))};
      if (name.end == at || !is_free(name)) continue;
      const WordClass first = brand::look_up(letters_, brand::word_after(letters_, begin)).kind;
      const bool is_predicate = first == WordClass::verb || first == WordClass::function ||
                                brand::closes_clause(letters_, name.end);
      if (provider > 0 || (opens_clause && !is_predicate)) return name;
    }
    return {};
  }

  /// 皓齿口腔：连锁机构.
  bool describes_ours(std::uint32_t begin) const {
    const std::uint32_t mark = letters_.skip_space_back(begin) - 1;
    const auto names = overlapping(reading_.subjects, {mark - 1, mark});
    return is_one_of(letters_[mark], U":(") && !names.empty() && names.front().owner.is_ours();
  }

  /// 栖川 in 和栖川S6 and 比栖川S6.
  Range make_in_list(std::uint32_t begin) const {
    if (!is_one_of(letters_[begin - 1], U"和与或及、跟比较于")) return {};
    const Range make{begin, begin + 2};
    return letters_[begin].is_ideograph() && letters_[begin + 1].is_ideograph() &&
                   brand::is_before_model(letters_, make)
               ? make
               : Range();
  }

  /// A proper noun, or characters that make no word and are not rare in names.
  Range chinese_name(std::uint32_t begin) const {
    const Range first = brand::word_after(letters_, begin);
    const WordClass kind = brand::look_up(letters_, first).kind;
    if (first.size() > 1)
      return kind == WordClass::proper || brand::is_before_model(letters_, first) ? first : Range();
    if (first.size() == 0 || kind == WordClass::function || !letters_[first.end].is_ideograph())
      return {};
    const Range second = brand::word_after(letters_, first.end);
    const bool is_leftover =
        second.size() == 1 && brand::look_up(letters_, second).kind != WordClass::function;
    constexpr double least_leaning = -0.3;
    const Range both{begin, second.end};
    return is_leftover && brand::leaning_to_names(letters_, both) > least_leaning ? both : Range();
  }

  /// A model's code, a word before a model's number, or a capital word that is not English.
  Range latin_name(std::uint32_t begin, bool may_open) const {
    static const Words openers(words_of("opening_words, date_words"));
    if (!letters_[begin].capital || letters_[begin - 1].is_alphanumeric()) return {};
    const Range word{begin, letters_.skip(begin, &Letter::is_alphabetic)};
    const Range whole{begin, letters_.skip(begin, &Letter::is_alphanumeric)};
    if (whole != word && !has_unit_at(word.end)) return whole;
    if (openers.has(letters_, word)) return {};
    const std::uint32_t next =
        letters_[word.end].code == U'-' ? word.end + 1 : letters_.skip_space(word.end);
    if (letters_[next].is_digit() && !has_unit_at(next))
      return {begin, letters_.skip(next, &Letter::is_alphanumeric)};
    const bool is_acronym = letters_.all_in(word, &Letter::capital);
    if (is_acronym) return may_open && letters_[word.end].is_ideograph() ? word : Range();
    const bool is_name =
        is_capital_by_choice(word) || (may_open && !brand::look_up(letters_, word).is_common());
    return is_name ? word : Range();
  }

  /// Not only for starting a sentence or for standing in a title: from Trek, Apple's, Notion is.
  bool is_capital_by_choice(Range word) const {
    static const Words verbs(words_of("name_verbs"));
    static const Words topics(words_of("topic_words"));
    const Range last = brand::word_before(letters_, word.begin);
    const bool is_in_a_sentence = last.size() > 0 && !letters_[last.begin].capital &&
                                  !letters_[brand::word_after(letters_, word.end).begin].capital;
    const bool is_subject = verbs.after(letters_, letters_.skip_space(word.end)) > 0;
    const bool is_topic = topics.has(letters_, last) && letters_[word.end].code == U',';
    if (is_subject || is_topic) return true;
    return is_in_a_sentence && !brand::look_up(letters_, word).is_common();
  }

  const Reading& reading_;
  Letters letters_;
};

/// Whether a stranger is only the first or the last words of the name beside it: AITO问界M5,
/// 海豹 DM-i.
bool is_part_of_name(Letters letters, Range stranger, const Subject& named) {
  if (!named.owner.is_ours()) return false;
  if (stranger.begin >= named.range.end) {
    const std::uint32_t next = letters.skip_space(named.range.end);
    return stranger.begin == next || (letters[next].code == U'(' && stranger.begin == next + 1);
  }
  const Range gap{stranger.end, named.range.begin};
  return gap.size() <= 3 && letters.all_in(gap, [](const Letter& letter) {
    return letter.is_joiner() || letter.code == U'(';
  });
}

}  // namespace

void settle_strangers(Reading& reading) {
  const Letters letters = reading.letters();
  const StrangerSearch search(reading);
  std::vector<Subject> all = reading.subjects;
  for (std::uint32_t at = 0; at < letters.size(); ++at) {
    const Range name = search.at(at);
    if (name.size() == 0) continue;
    all.push_back({name});
    at = name.end - 1;
  }
  put_in_order(all);
  std::vector<Subject> kept;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Subject& subject = all[index];
    const auto belongs_to = [&](std::size_t other) {
      return other < all.size() && is_part_of_name(letters, subject.range, all[other]);
    };
    const bool is_other = !subject.owner.is_ours();
    if (is_other && (belongs_to(index - 1) || belongs_to(index + 1) ||
                     search.is_of_a_part(subject.range) || search.is_crossed_by_cue(subject.range)))
      continue;
    // A make and its model are one name.
    if (is_other && !kept.empty() && !kept.back().owner.is_ours() &&
        letters.skip_space(kept.back().range.end) == subject.range.begin) {
      kept.back().range.end = subject.range.end;
    } else {
      kept.push_back(subject);
    }
  }
  reading.subjects = std::move(kept);
}

}  // namespace sounding::facts
