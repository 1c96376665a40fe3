#include "outline.hpp"

#include "../dimensions/table.hpp"
#include "../words/wording.hpp"

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Line;
using prose::Words;

// Markdown's headings are levels 1 to 6.
constexpr std::uint32_t chapter_level = 7;  // 一、
constexpr std::uint32_t title_level = 8;
constexpr std::uint32_t numbered_title_level = 9;
constexpr std::uint32_t paragraph_level = 10;

constexpr std::uint32_t longest_lead = 60;
constexpr std::uint32_t longest_title = 40;

bool is_decoration(const Letter& letter) {
  return !letter.is_wordlike() && letter.kind < Kind::cell_edge;
}
bool is_numeral(const Letter& letter) { return is_one_of(letter, U"一二三四五六七八九十"); }

/// The position after `1.`, `一、`, `第一名：` or `Top 1`, or `at` if none starts there.
std::uint32_t skip_number(Letters letters, std::uint32_t at) {
  static const Words prefixes("第, top, no");
  const std::uint32_t prefix = prefixes.after(letters, at);
  const std::uint32_t begin = prefix > 0 ? letters.skip(at + prefix, &Letter::is_joiner) : at;
  std::uint32_t end = letters[begin].is_digit() ? letters.skip(begin, &Letter::is_digit)
                                                : letters.skip(begin, is_numeral);
  if (end == begin || end > begin + 2) return at;
  if (prefix > 0 && is_one_of(letters[end], U"名家款位")) ++end;
  const bool is_marked =
      is_one_of(letters[end], U".、):") ||
      (letters[end].kind == Kind::space && (prefix > 0 || letters[begin].is_digit()));
  return is_marked && !letters[end + 1].is_digit() ? end + 1 : at;
}

bool ends_lead(Letters letters, std::uint32_t at) {
  const Letter& letter = letters[at];
  if (letter.kind == Kind::hyphen) return letters[at - 1].kind == Kind::space;
  return is_one_of(letter, U"(—|→】") || ends_clause(letters, at);
}

/// Emphasis ends a lead too, unless a list of names goes on: **A** / **B**.
bool ends_emphasis(Letters letters, std::uint32_t at) {
  return letters[at].after_markup && !is_one_of(letters[letters.skip_space(at)], U"、/") &&
         !is_one_of(letters[letters.skip_space_back(at) - 1], U"、/");
}

void find_lead(Letters letters, std::uint32_t begin, bool is_item, Entry& entry) {
  const std::uint32_t limit = std::min(entry.range.end, begin + longest_lead);
  std::uint32_t end = std::min(begin + 1, limit);
  while (end < limit &&
         (letters[end].is_wordlike() ? !letters[end].after_markup || !ends_emphasis(letters, end)
                                     : !ends_lead(letters, end) && !ends_emphasis(letters, end)))
    ++end;
  const Letter& next = letters[letters.skip_space(end)];
  const bool starts_sentence = is_one_of(next, U"。.!?;") || (next.code == U',' && !is_item);
  if (end == begin + longest_lead || (starts_sentence && !letters[end].after_markup)) return;
  entry.lead = {begin, letters.skip_space_back(end)};
  if (next.code == U':')
    entry.value = {std::min(entry.range.end, letters.skip_space(letters.skip_space(end) + 1)),
                   entry.range.end};
}

Section announced_by(Letters letters, const Entry& entry) {
  static const Words advice = word_list("advice_titles");
  static const Words options = word_list("option_titles");
  static const Words surely_options("推荐, 梯队, 排名, 排行, 几家, 几款, picks, recommendations");
  // The last words of a long introduction say what follows it.
  const Range words{entry.range.end - std::min(entry.range.size(), longest_title), entry.range.end};
  static const Words name_titles = word_list("list_nouns");
  static const Words things = word_list("thing_titles");
  constexpr std::uint32_t short_title = 12;
  if (words.size() <= short_title && things.occur_in(letters, words) &&
      !name_titles.occur_in(letters, words))
    return Section::advice;
  if (surely_options.occur_in(letters, words)) return Section::options;
  const bool has_options = options.occur_in(letters, words);
  const bool is_advice = advice.occur_in(letters, words) && (entry.is_title || !has_options);
  if (entry.section == Section::advice || is_advice) return Section::advice;
  return has_options ? Section::options : entry.section;
}

/// As 主要缺点 does, but not 各品牌的优缺点.
bool lists_traits(Letters letters, const Entry& entry) {
  static const Words traits = word_list("cons, more_cons, pros");
  static const Words options = word_list("list_nouns");
  if (!entry.is_title && letters[entry.range.end - 1].code != U':') return false;
  const Range title = clause_around(letters, {entry.range.end - 1, entry.range.end - 1});
  return traits.occur_in(letters, title) && !options.occur_in(letters, title);
}

std::uint32_t level_of(Letters letters, const Line& line, bool is_numbered, bool after_blank) {
  if (line.form == Line::Form::heading) return line.depth;
  if (line.form == Line::Form::numbered) return item_level + 2 * line.depth;
  if (line.form == Line::Form::bullet || line.depth >= 2) return item_level + 2 * line.depth + 1;
  const Letter& last = letters[line.range.end - 1];
  const bool is_short = line.range.size() <= longest_title && !is_one_of(last, U"。.!;,");
  if (is_numbered && is_short && is_numeral(letters[letters.skip(line.range.begin, is_decoration)]))
    return chapter_level;
  if (line.bold && is_short) return is_numbered ? numbered_title_level : title_level;
  if (is_numbered) return item_level;
  return after_blank || last.code == U':' ? paragraph_level : item_level + 1;
}

/// A parent's first child also settles what the parent announces.
void set_parent(Letters letters, Entry& entry, std::vector<Entry>& earlier) {
  entry.parent = earlier.empty() ? no_index : static_cast<std::uint32_t>(earlier.size() - 1);
  while (entry.parent != no_index && earlier[entry.parent].level >= entry.level)
    entry.parent = earlier[entry.parent].parent;
  if (entry.parent == no_index) return;
  Entry& parent = earlier[entry.parent];
  const bool introduces =
      parent.level < item_level && (parent.is_title || letters[parent.range.end - 1].code == U':');
  if (&parent == &earlier.back())
    parent.announces = introduces ? announced_by(letters, parent) : parent.section;
  entry.section = parent.announces;
  entry.is_trait = lists_traits(letters, parent);
}

}  // namespace

void read_outline(const prose::Prose& prose, std::vector<Entry>& entries) {
  const Letters letters = prose.letters();
  entries.clear();
  bool after_blank = true;
  for (const Line& line : prose.lines()) {
    const std::uint32_t first = letters.skip(line.range.begin, is_decoration);
    if (first >= line.range.end) {
      after_blank = line.form != Line::Form::table_rule;
      continue;
    }
    const std::uint32_t after_number = skip_number(letters, first);
    Entry entry{.range = line.range, .is_row = has_cells(letters, line)};
    entry.level =
        entry.is_row ? item_level + 1 : level_of(letters, line, after_number > first, after_blank);
    after_blank = false;
    if (!entry.is_row)
      find_lead(letters, letters.skip(after_number, is_decoration),
                line.form != Line::Form::plain || after_number > first, entry);
    entry.is_title = entry.level < paragraph_level ||
                     (entry.lead.size() > 0 && entry.lead.end + 1 >= line.range.end);

    set_parent(letters, entry, entries);
    entries.push_back(entry);
  }
}

}  // namespace sounding::brand
