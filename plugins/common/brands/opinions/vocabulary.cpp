#include "vocabulary.hpp"

#include "../dimensions/negation.hpp"
#include "../words/wording.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>

namespace sounding::brand {
namespace {

constexpr char opinion_words[] = {
#include "opinion_words.inc"
};

struct BundledWords {
  struct Word {
    std::string_view text;
    Part part;
    std::uint32_t theme;
  };

  std::vector<std::vector<std::string_view>> themes;  ///< The names of each.
  std::vector<Word> words;
};

Part part_named(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"thing",     "more",   "less",   "trouble",  "praise",  "merit", "stark",
       "criticism", "fault",  "worse",  "up",       "down",    "offer", "denial",
       "lack",      "relief", "turn",   "cons",     "wish",    "buyer", "hearsay",
       "rebuttal",  "former", "latter", "relative", "symptom", "plain"});
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) throw std::logic_error("there is no part " + std::string(name));
  return static_cast<Part>(found - names.begin());
}

const BundledWords& bundled_words() {
  static const BundledWords all = [] {
    BundledWords read;
    Part part = Part::plain;
    std::uint32_t theme = no_index;
    prose::for_each_line({opinion_words, sizeof opinion_words}, [&](std::string_view line) {
      const std::string_view name = line.substr(0, line.find(' '));
      const std::vector<std::string_view> words = prose::split_list(line.substr(name.size()));
      if (name == "theme") {
        theme = static_cast<std::uint32_t>(read.themes.size());
        read.themes.push_back(words);
      }
      if (!name.empty()) part = name == "theme" ? Part::more : part_named(name);
      for (const std::string_view word : words) read.words.push_back({word, part, theme});
    });
    return read;
  }();
  return all;
}

bool has_chinese(std::string_view text) {
  return std::ranges::any_of(prose::spell(text), &Letter::is_ideograph);
}

/// Whether a dimension is a common theme under another name: 长续航 or long range.
bool stands_for(const Dimension& dimension, std::span<const std::string_view> names) {
  const auto is_name = [names](const std::string& given) {
    const std::u32string key = prose::key_of(given);
    const std::u32string last_word = prose::key_of(given.substr(given.rfind(' ') + 1));
    const bool is_chinese = has_chinese(given);
    return std::ranges::any_of(names, [&](std::string_view name) {
      const std::u32string part = prose::key_of(name);
      if (!is_chinese) return key == part || last_word == part;
      return key.size() <= part.size() + 1 && key.find(part) != key.npos;
    });
  };
  return is_name(dimension.name) || std::ranges::any_of(dimension.keywords, is_name);
}

/// Of the dimension 零陈水, the keyword 陈水 is what there should be less of, but 零陈水 is not.
Part part_of(const std::string& keyword, const Dimension& dimension) {
  static const prose::Words virtues("零, 无, 低, 免, 省, no, zero, low");
  const std::vector<Letter> spelt = prose::spell(keyword);
  const bool is_less =
      virtues.after(Letters(spelt), 0) == 0 && prefers_less(dimension.name + " " + keyword);
  return is_less ? Part::less : Part::more;
}

/// Whether only adverbs part a cue from the one before.
bool follows_cue(Letters letters, std::span<const Cue> cues, std::size_t index) {
  static const prose::Words adverbs = word_list("degree_adverbs");
  if (index == 0) return false;
  std::uint32_t at = cues[index].range.begin;
  while (at > cues[index - 1].range.end && adverbs.before(letters, at) > 0)
    at -= adverbs.before(letters, at);
  return at <= cues[index - 1].range.end;
}

/// 防漏水 and 故障提醒 are features.
bool is_guarded_against(Letters letters, Range trouble) {
  static const prose::Words before = word_list("before_guarded");
  static const prose::Words after = word_list("after_guarded");
  return before.before(letters, trouble.begin) > 0 ||
         after.after(letters, letters.skip_space(trouble.end)) > 0;
}

/// A symptom is far more often what a product is for, so the text must say that it followed.
bool is_caused(Letters letters, Range symptom, std::span<const Mention> names) {
  static const prose::Words reports = word_list("symptom_reports");
  static const prose::Words causes = word_list("symptom_causes");
  static const prose::Words sufferers = word_list("sufferers");
  const Range clause = clause_around(letters, symptom);
  if (sufferers.occur_in(letters, {symptom.end, clause.end})) return false;
  const Range before{clause.begin, symptom.begin};
  const auto named = starting_in(names, before);
  return reports.occur_in(letters, before) ||
         (!named.empty() && causes.occur_in(letters, {named.front().range.end, symptom.begin}));
}

/// A word of one character is most often a piece of another: 高速, 大约. And "low" most often
/// describes something that is no theme.
bool judges_here(Letters letters, std::span<const Cue> cues, std::size_t index) {
  static const prose::Words followers = word_list("after_degrees");
  static const prose::Words adverbial = word_list("adverbial_degrees");
  const Range word = cues[index].range;
  if (adverbial.has(letters, word))
    return closes_clause(letters, word.end) && follows_cue(letters, cues, index);
  const Cue* noun =
      index + 1 < cues.size() && cues[index + 1].is_noun() ? &cues[index + 1] : nullptr;
  const std::uint32_t to_noun = noun == nullptr ? no_index : noun->range.begin - word.end;
  if (to_noun > 0 && prose::is_one_of(letters[word.end], U"性度")) return false;  // 完善度
  const bool is_english = letters[word.begin].is_alphabetic();
  if (is_english ? !cues[index].is_degree() : word.size() > 1) return true;
  if (letters[word.begin - 1].kind == Kind::hyphen && is_english) return false;
  const std::uint32_t next = letters.skip_space(word.end);
  const bool is_last =
      is_english ? closes_clause(letters, next) : !letters[word.end].is_ideograph();
  if (is_last || followers.after(letters, next) > 0) return true;
  // "high upfront cost" and "low-cost", but not "low-light performance".
  const std::uint32_t reach = letters[word.end].kind == Kind::space ? 10 : is_english ? 1 : 0;
  return to_noun <= reach && letters[word.begin - 1].code != U'最';  // 最高续航700公里
}

bool plays_its_part(Letters letters, std::span<const Cue> cues, std::size_t index) {
  static const prose::Words opening_turns = word_list("opening_turns");
  const Cue& cue = cues[index];
  if (cue.part == Part::trouble) return !is_guarded_against(letters, cue.range);
  if (cue.part == Part::turn && opening_turns.has(letters, cue.range))
    return opens_clause(letters, cue.range.begin);
  return !cue.judges() || judges_here(letters, cues, index);
}

}  // namespace

Vocabulary::Vocabulary(std::string_view target_name, const std::vector<Dimension>& dimensions)
    : general_(static_cast<std::uint32_t>(dimensions.size())) {
  const bool in_chinese =
      has_chinese(target_name) || std::ranges::any_of(dimensions, has_chinese, &Dimension::name);
  for (const Dimension& dimension : dimensions) {
    for (const std::string& keyword : dimension.keywords) {
      add(keyword, {part_of(keyword, dimension), static_cast<std::uint32_t>(themes_.size()), true});
    }
    themes_.push_back({dimension.name});
  }
  std::vector<std::uint32_t> places;
  for (const auto& names : bundled_words().themes) {
    const auto dimension = std::ranges::find_if(
        dimensions, [&](const Dimension& one) { return stands_for(one, names); });
    const bool is_own = places.empty() || dimension == dimensions.end();
    places.push_back(
        static_cast<std::uint32_t>(is_own ? std::ssize(themes_) : dimension - dimensions.begin()));
    if (!is_own) continue;
    themes_.push_back(
        {std::string(names[in_chinese ? 1 : 0]), std::string(names[0]), std::string(names[1])});
  }
  // Of two entries for one word, the later counts.
  for (const auto& [text, part, theme] : bundled_words().words | std::views::reverse)
    add(text, {part, theme == no_index ? no_index : places[theme]});
}

void Vocabulary::add(std::string_view word, Entry entry) {
  if (prose::key_of(word).empty()) return;
  if (entry.part <= Part::less) entry.ambiguous = OrdinaryWord::find_keyword(word);
  lexicon_.add(word);
  entries_.push_back(entry);
}

void Vocabulary::find(Letters letters, std::span<const Mention> names, std::vector<Cue>& cues) {
  lexicon_.find(letters, hits_);
  cues.clear();
  keywords_.clear();
  std::uint32_t taken = 0;
  std::span<const Mention> later = names;
  for (const prose::Hit& hit : hits_) {
    const Entry& entry = entries_[hit.term];
    if (hit.range.begin < taken && !entry.is_keyword) continue;
    while (!later.empty() && later.front().range.end <= hit.range.begin) later = later.subspan(1);
    if (!later.empty() && later.front().range.overlaps(hit.range)) continue;
    if (entry.ambiguous != nullptr &&
        entry.ambiguous->cues_at(letters, hit.range).sense == Sense::word)
      continue;
    (entry.is_keyword ? keywords_ : cues).push_back({hit.range, entry.part, entry.theme});
    if (!entry.is_keyword) taken = hit.range.end;
  }
  add_keywords(cues);
  for (std::size_t index = 0; index < cues.size(); ++index) {
    Cue& cue = cues[index];
    if (cue.part == Part::symptom)
      cue.part = is_caused(letters, cue.range, names) ? Part::trouble : Part::plain;
    if (!plays_its_part(letters, cues, index)) cue.part = Part::plain;
  }
  std::erase_if(cues, [](const Cue& cue) { return cue.part == Part::plain; });
}

/// A keyword gives its dimension to the cues in it, which keep their parts: 服务贴心.
void Vocabulary::add_keywords(std::vector<Cue>& cues) const {
  for (const Cue& keyword : keywords_) {
    const auto met = overlapping(cues, keyword.range);
    const auto first = cues.begin() + (met.data() - cues.data());
    const auto last = first + std::ssize(met);
    const auto own = std::find_if(first, last, [&](const Cue& cue) {
      return cue.theme != no_index || cue.range.contains(keyword.range);
    });
    if (own == last) {
      cues.insert(cues.erase(first, last), keyword);
    } else if (own->theme != no_index || own->range == keyword.range) {
      own->theme = keyword.theme;
    }
  }
}

std::string Vocabulary::name_for(std::string_view wording) {
  static const prose::Words endings = word_list("theme_endings");
  const std::vector<Letter> spelt = prose::spell(wording);
  const Letters letters(spelt);
  const std::u32string key = prose::key_of(wording);
  for (const Theme& theme : themes_) {
    if (prose::key_of(theme.name) == key) return theme.name;
  }
  std::uint32_t end = letters.size();
  if (const std::uint32_t ending = endings.before(letters, end); end >= ending + 2)
    end = letters.skip_space_back(end - ending);

  std::vector<Cue> cues;
  find(letters, {}, cues);
  // The ending of 保温性能 does not make it 性能.
  std::erase_if(cues,
                [end](const Cue& cue) { return cue.theme == no_index || cue.range.begin >= end; });
  const auto rank = [this](const Cue& cue) {
    return std::pair(!is_key(cue.theme), !cue.is_noun());
  };
  if (!cues.empty()) return themes_[std::ranges::min(cues, {}, rank).theme].name;
  if (end == 0) return themes_[general_].name;
  return std::string(slice(wording, {0, letters[end - 1].end()}));
}

}  // namespace sounding::brand
