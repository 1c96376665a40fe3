#include "ordinary_words.hpp"

#include "common/prose/lexicon.hpp"
#include "dictionary.hpp"
#include "wording.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace sounding::brand {
namespace {

constexpr char built_in_data[] = {
#include "ordinary_words.inc"
};

constexpr std::uint32_t topic_reach = 16;

template <class Map>
auto entries(const Map& map, char32_t key) {
  const auto [begin, end] = map.equal_range(key);
  return std::ranges::subrange(begin, end) | std::views::values;
}

/// Whether a name that is no word may still occur by chance: LI, 茶里, Blue Fern.
bool may_be_phrase(Letters name) {
  const Range whole{0, name.size()};
  if (name[0].is_ideograph()) {
    return name.size() == 2 && (prose::is_one_of(name[0], U"我你他很不") ||
                                prose::is_one_of(name[1], U"里的了中上下得"));
  }
  const std::uint32_t space = name.skip(0, &Letter::is_alphabetic);
  if (space == name.size()) return space == 2;
  return name[space].kind == Kind::space && look_up(name, {0, space}).is_common() &&
         look_up(name, {space + 1, whole.end}).is_common();
}

}  // namespace

/// The data file, parsed once.
class CueFile {
 public:
  static const CueFile& built_in() {
    static const CueFile file({built_in_data, sizeof built_in_data});
    return file;
  }

  std::unordered_map<std::u32string, OrdinaryWord> names;
  std::unordered_map<std::u32string, OrdinaryWord> keywords;
  OrdinaryWord any;  ///< For a word with no cues of its own.
  OrdinaryWord everyday;
  OrdinaryWord adjective;

 private:
  using Commonness = OrdinaryWord::Commonness;
  using Section = OrdinaryWord::Section;

  explicit CueFile(std::string_view data) {
    any.sections_.push_back(&sections_.emplace_back());
    everyday = adjective = any;
    everyday.commonness_ = Commonness::everyday;
    adjective.commonness_ = Commonness::adjective;
    std::string_view directive;
    prose::for_each_line(data, [&](std::string_view line) {
      if (!line.starts_with(' ')) {
        directive = line.substr(0, line.find(' '));
        line.remove_prefix(directive.size());
        begin(directive);
      }
      for (const std::string_view item : prose::split_list(line)) add(directive, item);
    });
  }

  void begin(std::string_view directive) {
    if (directive == "names" || directive == "keywords") {
      sections_.emplace_back();
      in_section_.clear();
    } else if (directive == "everyday" || directive == "modifier") {
      const auto commonness =
          directive == "everyday" ? Commonness::everyday : Commonness::adjective;
      for (OrdinaryWord* word : in_section_)
        word->commonness_ = std::max(word->commonness_, commonness);
    }
  }

  void add(std::string_view directive, std::string_view item) {
    Section& section = sections_.back();
    if (directive == "names") {
      in_section_.push_back(&names.try_emplace(prose::key_of(item), any).first->second);
      in_section_.back()->sections_.push_back(&section);
    } else if (directive == "keywords") {
      keywords[prose::key_of(item)].sections_.push_back(&section);
    } else if (directive == "topic") {
      const std::u32string codes = prose::codes_of(item);
      section.topic.emplace(codes.front(), codes);
    } else if (directive == "brand") {
      add_cue(section, item, Sense::brand);
    } else if (directive == "likely") {
      add_cue(section, item, Sense::likely_brand);
    } else if (directive == "word") {
      add_cue(section, item, Sense::word);
    } else {
      throw std::logic_error("ordinary_words.txt: unknown directive " + std::string(directive));
    }
  }

  static void add_cue(Section& section, std::string_view pattern, Sense sense) {
    const bool opens = pattern.starts_with('^');
    if (opens) pattern.remove_prefix(1);
    const std::size_t blank = pattern.find('_');
    if (blank == pattern.npos || pattern.size() == 1) {
      throw std::logic_error("ordinary_words.txt: bad cue " + std::string(pattern));
    }
    OrdinaryWord::Cue cue{prose::codes_of(pattern.substr(0, blank)),
                          prose::codes_of(pattern.substr(blank + 1)), sense, opens};
    if (cue.before.ends_with(U' ')) cue.before.pop_back();
    if (cue.after.starts_with(U' ')) cue.after.erase(0, 1);
    if (cue.after.empty()) {
      section.by_previous.emplace(cue.before.back(), cue);
    } else {
      section.by_next.emplace(cue.after.front(), cue);
    }
  }

  std::deque<Section> sections_;
  std::vector<OrdinaryWord*> in_section_;
};

const OrdinaryWord* OrdinaryWord::find(Letters letters) {
  const CueFile& file = CueFile::built_in();
  const Range whole{0, letters.size()};
  if (const auto listed = file.names.find(prose::key_of(letters, whole));
      listed != file.names.end()) {
    return &listed->second;
  }
  const Word word = look_up(letters, whole);
  const bool is_word =
      word.is_common() || (word.kind == WordClass::place && word.level >= Word::everyday);
  if (is_word && word.level >= Word::everyday)
    return word.kind == WordClass::adjective ? &file.adjective : &file.everyday;
  if (whole.size() == 1) return &file.everyday;
  if (may_be_phrase(letters)) return letters[0].is_ideograph() ? &file.everyday : &file.any;
  return is_word && word.level >= Word::uncommon ? &file.any : nullptr;
}

const OrdinaryWord* OrdinaryWord::find_keyword(std::string_view keyword) {
  const auto& keywords = CueFile::built_in().keywords;
  const auto found = keywords.find(prose::key_of(keyword));
  return found == keywords.end() ? nullptr : &found->second;
}

OrdinaryWord::Cues OrdinaryWord::cues_at(Letters letters, Range word) const {
  const std::uint32_t left =
      letters.skip_space_back(is_quote(letters[word.begin - 1]) ? word.begin - 1 : word.begin);
  const std::uint32_t right =
      letters.skip_space(is_quote(letters[word.end]) ? word.end + 1 : word.end);
  Cues cues;
  std::pair<std::size_t, Sense> best{0, Sense::unknown};
  const auto consider = [&](const Cue& cue) {
    if ((cue.after.empty() || prose::starts_at(letters, right, cue.after)) &&
        (cue.before.empty() || prose::ends_at(letters, left, cue.before)) &&
        (!cue.opens_clause || opens_clause(letters, word.begin))) {
      if (cue.sense == Sense::likely_brand) {
        (cue.after.empty() ? cues.hint_before : cues.hint_after) = true;
      } else {
        best = std::max(best, {cue.before.size() + cue.after.size(), cue.sense});
      }
    }
  };
  for (const Section* section : sections_) {
    for (const Cue& cue : entries(section->by_next, letters[right].code)) consider(cue);
    for (const Cue& cue : entries(section->by_previous, letters[left - 1].code)) consider(cue);
  }
  cues.sense = best.second;
  return cues;
}

bool OrdinaryWord::is_in_own_topic(Letters letters, Range word) const {
  for (const Section* section : sections_) {
    if (section->topic.empty()) continue;
    for (std::uint32_t at = word.begin - std::min(word.begin, topic_reach);
         at < word.end + topic_reach; ++at) {
      for (const std::u32string& sign : entries(section->topic, letters[at].code)) {
        if (prose::starts_at(letters, at, sign)) return true;
      }
    }
  }
  return false;
}

}  // namespace sounding::brand
