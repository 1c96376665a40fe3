#include "dimensions.hpp"

#include "common/prose/words.hpp"
#include "negation.hpp"
#include "table.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

using prose::Line;

/// Walks the lines, handing each the subject of the heading, item or paragraph that it is under.
class Outline {
 public:
  explicit Outline(Attribution& attribution)
      : attribution_(attribution), letters_(attribution.letters()) {}

  void read(std::span<const Line> lines) {
    while (!lines.empty() && !attribution_.has_found_all() &&
           may_concern_brand(lines.front().range.begin)) {
      std::size_t taken = read_table(lines, inherited(), attribution_);
      if (taken == 0) {
        read_line(lines.front());
        taken = 1;
      } else {
        close_from(paragraph);
      }
      lines = lines.subspan(taken);
    }
  }

 private:
  // A line closes every scope of its own level or a deeper one. Markdown's headings are 1 to 6.
  static constexpr std::uint32_t title = 7;
  static constexpr std::uint32_t numbered_title = 8;
  static constexpr std::uint32_t paragraph = 9;
  static constexpr std::uint32_t item = 10;

  struct Scope {
    std::uint32_t level;
    Owner owner;
    Range topic;  ///< The line, if it names nobody: "续航" over a list of brands.
    bool outlasts_blank_line;
  };

  Owner inherited() const { return scopes_.empty() ? Owner::nobody : scopes_.back().owner; }

  bool may_concern_brand(std::uint32_t from) const {
    return attribution_.names_brand_from(from) ||
           std::ranges::any_of(scopes_, has_brand, &Scope::owner);
  }

  void close_from(std::uint32_t level) {
    while (!scopes_.empty() && scopes_.back().level >= level) scopes_.pop_back();
  }

  void read_line(const Line& line) {
    if (line.form == Line::Form::rule) return scopes_.clear();
    if (line.range.size() == 0) {
      if (!scopes_.empty() && !scopes_.back().outlasts_blank_line) scopes_.pop_back();
      after_blank_ = true;
      return;
    }
    const std::uint32_t level = level_of(line);
    const bool continues = !std::exchange(after_blank_, false) && level == paragraph &&
                           !scopes_.empty() && scopes_.back().level >= paragraph && !is_label(line);
    if (continues) {
      credit_topic(line);
      scopes_.back().owner = attribution_.read(line.range, inherited());
      scopes_.back().outlasts_blank_line |= ends_in_colon(line);
      return;
    }
    close_from(level);
    credit_topic(line);
    const Owner last = attribution_.read(line.range, inherited());
    const Owner named = attribution_.named_in(line.range);
    const bool is_heading = level < paragraph;
    const bool is_topic = last == Owner::nobody && (is_heading || is_short(line));
    scopes_.push_back({level, is_heading && named != Owner::nobody ? named : last,
                       is_topic ? line.range : Range{},
                       level != paragraph || ends_in_colon(line) || is_short(line)});
  }

  /// A line that starts with a name takes up the topic above it.
  void credit_topic(const Line& line) {
    if (scopes_.empty() || !starts_with_name(line)) return;
    attribution_.credit_label(scopes_.back().topic,
                              attribution_.subjects_in(line.range).front().owner);
  }

  std::uint32_t level_of(const Line& line) const {
    static const prose::Words aspects("优点, 缺点, 优势, 劣势, 亮点, 不足, 特点, pros, cons");
    switch (line.form) {
      case Line::Form::heading: return line.depth;
      case Line::Form::bullet: return item + 2 * line.depth + 1;
      case Line::Form::numbered:
        return line.depth == 0 && is_short(line) && !in_paragraph() ? numbered_title
                                                                    : item + 2 * line.depth;
      default: break;
    }
    if (line.depth >= 2) return item + 2 * line.depth;
    if (!is_short(line) || aspects.occur_in(letters_, line.range)) return paragraph;
    const Letter& first = letters_[line.range.begin];
    const bool is_decorated = line.bold || (first.kind == Kind::symbol && first.code >= U'←');
    if (starts_with_name(line)) return is_decorated || is_bare(line) ? title : paragraph;
    const bool is_aspect = inherited() != Owner::nobody && is_bare(line) &&
                           !attribution_.keywords_in(line.range).empty();
    return (is_decorated || (after_blank_ && is_bare(line))) && !is_aspect ? title : paragraph;
  }

  bool in_paragraph() const {
    return std::ranges::find(scopes_, paragraph, &Scope::level) != scopes_.end();
  }

  bool starts_with_name(const Line& line) const {
    const auto subjects = attribution_.subjects_in(line.range);
    if (subjects.empty()) return false;
    for (std::uint32_t at = line.range.begin; at < subjects.front().range.begin; ++at) {
      if (letters_[at].is_wordlike()) return false;
    }
    return true;
  }

  /// Whether it is short and no sentence, as a title is.
  bool is_short(const Line& line) const {
    constexpr std::uint32_t longest_title = 40;
    return line.range.size() <= longest_title &&
           !prose::is_one_of(letters_[line.range.end - 1], U"。.!;,");
  }

  /// Whether it has no punctuation that parts clauses.
  bool is_bare(const Line& line) const {
    for (std::uint32_t at = line.range.begin; at < line.range.end; ++at) {
      if (ends_clause(letters_, at)) return false;
    }
    return true;
  }

  /// Whether it is an item in all but its marker: `小鹏G9：...`.
  bool is_label(const Line& line) const {
    constexpr std::uint32_t longest_label = 16;
    bool has_digit = false;
    bool has_capital = false;
    const std::uint32_t end = std::min(line.range.end, line.range.begin + longest_label);
    for (std::uint32_t at = line.range.begin; at < end; ++at) {
      if (letters_[at].code == U':') return has_digit && has_capital;
      has_digit = has_digit || letters_[at].kind == Kind::digit;
      has_capital = has_capital || letters_[at].capital;
    }
    return false;
  }

  bool ends_in_colon(const Line& line) const { return letters_[line.range.end - 1].code == U':'; }

  Attribution& attribution_;
  Letters letters_;
  std::vector<Scope> scopes_;
  bool after_blank_ = true;
};

}  // namespace

void attribute(const prose::Prose& prose, std::span<const Mention> mentions, std::uint32_t brand,
               std::span<const Keyword> keywords, std::vector<bool>& said) {
  Attribution attribution(prose.letters(), mentions, brand, keywords, said);
  Outline(attribution).read(prose.lines());
}

void attribute_to_all(const prose::Prose& prose, std::span<const Mention> mentions,
                      std::uint32_t first_brand, std::span<const Keyword> keywords,
                      std::span<Owner> owners) {
  Attribution attribution(prose.letters(), mentions, first_brand, keywords, owners);
  Outline(attribution).read(prose.lines());
}

DimensionFinder::DimensionFinder(const std::vector<Dimension>& dimensions)
    : said_(dimensions.size()) {
  for (std::uint32_t index = 0; index < dimensions.size(); ++index) {
    for (const std::string& keyword : dimensions[index].keywords) {
      if (prose::key_of(keyword).empty()) continue;
      lexicon_.add(keyword);
      terms_.push_back({index, OrdinaryWord::find_keyword(keyword),
                        prefers_less(dimensions[index].name + " " + keyword)});
    }
  }
}

const std::vector<bool>& DimensionFinder::find(const prose::Prose& prose,
                                               std::span<const Mention> mentions,
                                               std::uint32_t brand) {
  said_.assign(said_.size(), false);
  if (terms_.empty() || std::ranges::find(mentions, brand, &Mention::brand) == mentions.end()) {
    return said_;
  }
  find_keywords(prose.letters(), mentions);
  if (keywords_.empty()) return said_;
  const std::vector<Range> cons = find_cons(prose);
  std::erase_if(keywords_, [&cons](const Keyword& keyword) {
    const auto passage = std::ranges::upper_bound(cons, keyword.range.begin, {}, &Range::end);
    return passage != cons.end() && passage->contains(keyword.range);
  });
  attribute(prose, mentions, brand, keywords_, said_);
  return said_;
}

void DimensionFinder::find_keywords(Letters letters, std::span<const Mention> mentions) {
  lexicon_.find(letters, hits_);
  keywords_.clear();
  for (const prose::Hit& hit : hits_) {
    while (!mentions.empty() && mentions.front().range.end <= hit.range.begin) {
      mentions = mentions.subspan(1);
    }
    if (!mentions.empty() && mentions.front().range.contains(hit.range)) continue;
    const Term& term = terms_[hit.term];
    if (term.ambiguous != nullptr &&
        term.ambiguous->cues_at(letters, hit.range).sense == Sense::word) {
      continue;
    }
    if (is_negated(letters, hit.range, term.less_is_better)) continue;
    keywords_.push_back({hit.range, term.dimension, term.less_is_better});
  }
}

}  // namespace sounding::brand
