#include "ordinary_words.hpp"

#include "common/prose/lexicon.hpp"
#include "common/prose/words.hpp"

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

bool is_quote(const Letter& letter) { return prose::is_one_of(letter, U"\"“”「」『』"); }

template <class Map>
auto entries(const Map& map, char32_t key) {
  const auto [begin, end] = map.equal_range(key);
  return std::ranges::subrange(begin, end) | std::views::values;
}

const OrdinaryWord* look_up(const std::unordered_map<std::u32string, OrdinaryWord>& words,
                            std::string_view word) {
  const auto found = words.find(prose::key_of(word));
  return found == words.end() ? nullptr : &found->second;
}

}  // namespace

/// The data file, parsed once.
class Catalogue {
 public:
  static const Catalogue& built_in() {
    static const Catalogue catalogue({built_in_data, sizeof built_in_data});
    return catalogue;
  }

  std::unordered_map<std::u32string, OrdinaryWord> names;
  std::unordered_map<std::u32string, OrdinaryWord> keywords;
  OrdinaryWord any;

 private:
  using Section = OrdinaryWord::Section;

  explicit Catalogue(std::string_view data) {
    any.sections_.push_back(&sections_.emplace_back());
    std::string_view directive;
    while (!data.empty()) {
      std::string_view line = data.substr(0, data.find('\n'));
      data.remove_prefix(std::min(line.size() + 1, data.size()));
      if (line.empty() || line.starts_with('#')) continue;
      if (!line.starts_with(' ')) {
        directive = line.substr(0, line.find(' '));
        line.remove_prefix(directive.size());
        if (directive == "names" || directive == "keywords") sections_.emplace_back();
        if (directive == "modifier") sections_.back().is_modifier = true;
      }
      for (const std::string_view item : prose::split_list(line)) add(directive, item);
    }
  }

  void add(std::string_view directive, std::string_view item) {
    Section& section = sections_.back();
    if (directive == "names") {
      names.try_emplace(prose::key_of(item), any).first->second.sections_.push_back(&section);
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
};

const OrdinaryWord* OrdinaryWord::find(std::string_view name) {
  return look_up(Catalogue::built_in().names, name);
}

const OrdinaryWord* OrdinaryWord::find_keyword(std::string_view keyword) {
  return look_up(Catalogue::built_in().keywords, keyword);
}

const OrdinaryWord& OrdinaryWord::any() { return Catalogue::built_in().any; }

Sense OrdinaryWord::sense_at(Letters letters, Range word) const {
  const std::uint32_t left =
      letters.skip_space_back(is_quote(letters[word.begin - 1]) ? word.begin - 1 : word.begin);
  const std::uint32_t right =
      letters.skip_space(is_quote(letters[word.end]) ? word.end + 1 : word.end);
  std::pair<std::size_t, Sense> best{0, Sense::unknown};
  const auto consider = [&](const Cue& cue) {
    if ((cue.after.empty() || prose::starts_at(letters, right, cue.after)) &&
        (cue.before.empty() || prose::ends_at(letters, left, cue.before)) &&
        (!cue.opens_clause || opens_clause(letters, word.begin))) {
      // A hint never outweighs a firm cue, however long it is.
      const std::size_t weight =
          cue.sense == Sense::likely_brand ? 0 : cue.before.size() + cue.after.size();
      best = std::max(best, {weight, cue.sense});
    }
  };
  for (const Section* section : sections_) {
    for (const Cue& cue : entries(section->by_next, letters[right].code)) consider(cue);
    for (const Cue& cue : entries(section->by_previous, letters[left - 1].code)) consider(cue);
  }
  return best.second;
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

bool OrdinaryWord::is_modifier() const {
  return std::ranges::any_of(sections_, &Section::is_modifier);
}

}  // namespace sounding::brand
