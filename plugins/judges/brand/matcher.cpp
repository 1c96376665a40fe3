#include "matcher.hpp"

#include "common/prose/prose.hpp"
#include "common/prose/words.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

bool is_ideograph(const Letter& letter) { return letter.kind == Kind::ideograph; }

/// Whether a dictionary word crosses a position.
bool is_straddled(Letters letters, std::uint32_t at) {
  return is_ideograph(letters[at - 1]) && is_ideograph(letters[at]) && !letters[at].after_markup &&
         prose::is_dictionary_word(letters[at - 1].code, letters[at].code);
}

/// Whether a short name is only pieces of its neighbours: 问界 in 访问界面, 汉 in 武汉.
bool is_made_of_neighbours(Letters letters, Range name) {
  if (name.size() == 1) return is_straddled(letters, name.begin) || is_straddled(letters, name.end);
  return name.size() == 2 && is_straddled(letters, name.begin) && is_straddled(letters, name.end);
}

/// Whether each word has a capital in it.
bool is_capitalised(Letters letters, Range name) {
  bool seen = false;
  for (std::uint32_t at = name.begin; at < name.end; ++at) {
    if (letters[at].kind == Kind::space && !std::exchange(seen, false)) return false;
    seen = seen || letters[at].capital;
  }
  return seen;
}

bool has_capital(Letters letters, Range range) {
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (letters[at].capital) return true;
  }
  return false;
}

bool has_several_words(Letters letters, Range name) {
  for (std::uint32_t at = name.begin; at < name.end; ++at) {
    if (letters[at].kind == Kind::space) return true;
  }
  return false;
}

/// In Chinese prose an English word is a name, whatever its case.
bool is_among_ideographs(Letters letters, Range name) {
  return is_ideograph(letters[letters.skip_space_back(name.begin) - 1]) ||
         is_ideograph(letters[letters.skip_space(name.end)]);
}

/// Whether letters and then a digit follow, which no ordinary word takes: 我的理想L9.
bool has_model_code(Letters letters, Range name) {
  const std::uint32_t begin = letters.skip_space(name.end);
  std::uint32_t at = begin;
  while (letters[at].kind == Kind::alphabetic) ++at;
  return at > begin && letters[at].kind == Kind::digit;
}

/// Whether a model follows: 理想L9, 小米 14, Ring Stick Up Cam; but not 小米100克.
bool has_model(Letters letters, Range name) {
  static const prose::Words units("克, 斤, 公斤, 千克, 个, 只, 颗, 勺, 碗, 杯, g, kg, %");
  std::uint32_t at = letters.skip_space(name.end);
  if (letters[at].kind == Kind::alphabetic) {
    return letters[at].capital || is_ideograph(letters[name.begin]);
  }
  if (letters[at].kind != Kind::digit) return false;
  while (letters[at].kind == Kind::digit) ++at;
  return units.after(letters, letters.skip_space(at)) == 0;
}

/// Whether it is half of a hyphenated word: Carry-On, Smart-home; but not Ring-compatible.
bool is_in_compound(Letters letters, Range name, const OrdinaryWord& word) {
  const auto joins = [&](std::uint32_t hyphen, std::uint32_t other) {
    return letters[hyphen].code == U'-' && letters[other].kind == Kind::alphabetic;
  };
  return word.is_modifier() &&
         (joins(name.begin - 1, name.begin - 2) || joins(name.end, name.end + 1));
}

/// Whether it is all of a heading, a cell or a label, or is followed by its translation.
bool stands_alone(Letters letters, Range name) {
  const std::uint32_t next = letters.skip_space(name.end);
  if (!opens_clause(letters, name.begin) && letters[name.begin - 1].code != U'(') return false;
  // A comma after an English word may end an opening remark: "Indeed, ...".
  if (letters[next].code == U',') return is_ideograph(letters[name.begin]);
  return closes_clause(letters, next) || letters[next].kind == Kind::hyphen ||
         prose::is_one_of(letters[next], U"()—");
}

}  // namespace

Matcher::Matcher(const std::vector<Brand>& brands) : surely_named_(brands.size()) {
  for (std::uint32_t index = 0; index < brands.size(); ++index) {
    add_name(index, brands[index].name);
    for (const std::string& alias : brands[index].aliases) add_name(index, alias);
    for (const std::string& phrase : brands[index].exclude) {
      const auto length = static_cast<std::uint32_t>(prose::key_of(phrase).size());
      if (length == 0) continue;
      lexicon_.add(phrase);
      terms_.push_back({.brand = index, .excludes = true});
      longest_exclusion_ = std::max(longest_exclusion_, 4 * length);
    }
  }
}

void Matcher::add_name(std::uint32_t brand, const std::string& name) {
  const std::size_t length = prose::key_of(name).size();
  if (length == 0) return;
  const std::vector<Letter> spelt = prose::spell(name);
  const auto is_alphabetic = [](const Letter& letter) { return letter.kind == Kind::alphabetic; };
  const bool is_too_short =
      length == 1 || (length == 2 && std::ranges::all_of(spelt, is_alphabetic));
  const OrdinaryWord* ordinary = OrdinaryWord::find(name);
  const Term term{
      .brand = brand,
      .has_capital = std::ranges::any_of(spelt, &Letter::capital),
      .ordinary = ordinary == nullptr && is_too_short ? &OrdinaryWord::any() : ordinary};
  lexicon_.add(name);
  terms_.push_back(term);
  if (const std::size_t at = name.find(" & "); at != std::string::npos) {
    lexicon_.add(std::string(name).replace(at, 3, " and "));
    terms_.push_back(term);
  }
}

const Matches& Matcher::find(Letters letters) {
  lexicon_.find(letters, hits_);
  choose_candidates(letters);
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    if (candidates_[index].reading == Reading::brand) {
      candidates_[index].reading = read_name(letters, index);
    }
  }
  collect(letters);
  return matches_;
}

/// Keeps the leftmost, then the longest, of hits that overlap.
void Matcher::choose_candidates(Letters letters) {
  candidates_.clear();
  std::uint32_t taken_until = 0;
  for (std::size_t index = 0; index < hits_.size(); ++index) {
    const prose::Hit& hit = hits_[index];
    const Term& term = terms_[hit.term];
    if (term.excludes || hit.range.begin < taken_until || is_excluded(index)) continue;
    if (hit.plural && (term.ordinary != nullptr || !has_capital(letters, hit.range))) continue;
    if (is_made_of_neighbours(letters, hit.range)) {
      if (hit.range.size() > 1) candidates_.push_back({hit, Reading::doubtful_word});
      continue;
    }
    candidates_.push_back({hit});
    taken_until = hit.range.end;
  }
}

bool Matcher::is_excluded(std::size_t hit) const {
  if (longest_exclusion_ == 0) return false;
  const Range name = hits_[hit].range;
  const std::uint32_t brand = terms_[hits_[hit].term].brand;
  std::size_t other = hit;
  while (other > 0 && hits_[other - 1].range.begin + longest_exclusion_ > name.begin) --other;
  for (; other < hits_.size() && hits_[other].range.begin < name.end; ++other) {
    const Range phrase = hits_[other].range;
    const Term& term = terms_[hits_[other].term];
    const bool name_is_longer = name.contains(phrase) && name.size() > phrase.size();
    if (term.excludes && term.brand == brand && phrase.overlaps(name) && !name_is_longer)
      return true;
  }
  return false;
}

Matcher::Reading Matcher::read_name(Letters letters, std::size_t candidate) const {
  const prose::Hit& hit = candidates_[candidate].hit;
  const Term& term = terms_[hit.term];
  if (term.ordinary != nullptr) return read_ordinary_word(letters, candidate);
  // In small letters it may be an ordinary word that the data file lacks.
  const bool lost_capitals =
      term.has_capital && letters[hit.range.begin].kind == Kind::alphabetic &&
      letters[hit.range.end - 1].kind == Kind::alphabetic && !has_capital(letters, hit.range) &&
      !is_among_ideographs(letters, hit.range);
  return lost_capitals ? Reading::doubtful_brand : Reading::brand;
}

/// The rules, from the firmest to the weakest.
Matcher::Reading Matcher::read_ordinary_word(Letters letters, std::size_t candidate) const {
  const Range name = candidates_[candidate].hit.range;
  const OrdinaryWord& word = *terms_[candidates_[candidate].hit.term].ordinary;
  const bool has_case = letters[name.begin].kind == Kind::alphabetic;
  const Sense sense = word.sense_at(letters, name);

  if (has_case && !is_capitalised(letters, name)) {
    if (sense == Sense::brand) return Reading::brand;
    return is_among_ideographs(letters, name) ? Reading::doubtful_brand : Reading::word;
  }
  if (has_case && is_in_compound(letters, name, word)) return Reading::word;
  if (sense == Sense::brand || is_listed_with_next(letters, candidate)) return Reading::brand;
  if (!has_case && has_model_code(letters, name)) return Reading::brand;
  if (sense == Sense::word) return Reading::doubtful_word;
  if (candidate > 0 && is_listed_with_next(letters, candidate - 1)) return Reading::brand;
  if (has_model(letters, name)) return Reading::brand;
  if (word.is_in_own_topic(letters, name)) return Reading::doubtful_word;
  if (stands_alone(letters, name)) return Reading::brand;
  return read_by_place(letters, name, word, sense);
}

/// For an ordinary word with no firm cue, only its place in the clause is left.
Matcher::Reading Matcher::read_by_place(Letters letters, Range name, const OrdinaryWord& word,
                                        Sense sense) {
  const bool has_case = letters[name.begin].kind == Kind::alphabetic;
  const bool opens = opens_clause(letters, name.begin);
  const bool after_comma = letters[letters.skip_space_back(name.begin) - 1].code == U',';
  if (has_case && (!opens || after_comma))
    return Reading::brand;  // Only a name has a capital here.
  // Opening a sentence explains the first word's capital, but not the next: Made In pans last.
  if (has_case && has_several_words(letters, name)) return Reading::doubtful_brand;
  if (sense == Sense::likely_brand) return Reading::doubtful_brand;
  if (name.size() == 1) return Reading::brand_if_named_elsewhere;
  const bool may_describe_next =
      word.is_modifier() && (has_case || (!opens && is_ideograph(letters[name.end])));
  return may_describe_next ? Reading::brand_if_named_elsewhere : Reading::doubtful_brand;
}

bool Matcher::is_listed_with_next(Letters letters, std::size_t candidate) const {
  if (candidate + 1 == candidates_.size()) return false;
  const Range first = candidates_[candidate].hit.range;
  const Range second = candidates_[candidate + 1].hit.range;
  return link_between(letters, first, second) == Link::conjunction;
}

void Matcher::collect(Letters letters) {
  matches_.mentions.clear();
  matches_.doubts.clear();
  surely_named_.assign(surely_named_.size(), false);
  for (const auto& [hit, reading] : candidates_) {
    if (reading == Reading::brand) surely_named_[terms_[hit.term].brand] = true;
  }
  std::uint32_t last_term = 0;
  for (const auto& [hit, reading] : candidates_) {
    const Mention mention{hit.range, terms_[hit.term].brand};
    const bool counts = reading == Reading::brand_if_named_elsewhere
                            ? surely_named_[mention.brand]
                            : reading <= Reading::doubtful_brand;
    if (reading != Reading::brand && reading != Reading::word) {
      matches_.doubts.push_back({mention, counts});
    }
    if (!counts) continue;
    // Two names of one brand that touch are one mention: AITO问界, Google Pixel.
    Mention* last = matches_.mentions.empty() ? nullptr : &matches_.mentions.back();
    if (last != nullptr && last->brand == mention.brand && last_term != hit.term &&
        letters.skip_space(last->range.end) == mention.range.begin) {
      last->range.end = mention.range.end;
    } else {
      matches_.mentions.push_back(mention);
    }
    last_term = hit.term;
  }
}

}  // namespace sounding::brand
