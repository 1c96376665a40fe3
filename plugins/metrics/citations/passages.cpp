#include "passages.hpp"

#include "common/citing/url.hpp"

#include <sounding/sentences.hpp>

#include <algorithm>

namespace sounding::citing {
namespace {

constexpr auto npos = std::string_view::npos;

// Depths. A Markdown heading has its level, and a list item one more for its indent.
constexpr int rule_depth = 0;
constexpr int title_depth = 7;
constexpr int paragraph_depth = 8;
constexpr int item_depth = 9;

constexpr std::uint32_t longest_title = 30;

std::string_view stripped(std::string_view text, std::string_view marks) {
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

bool is_numbered(std::string_view text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits > 2) return false;
  const char32_t after_dot = first_code_point(text.substr(digits + 1));
  return starts_with_any(text.substr(digits), {")", "、", "）", "．"}) ||
         (text[digits] == '.' && (after_dot < U'0' || after_dot > U'9'));
}

/// Text that was copied from a page has lost its heading marks, so a title is told by its shape.
bool is_title(std::string_view text, std::string_view words) {
  if (text.starts_with("**") && text.find("**", 2) == text.size() - 2) return true;
  if (count_code_points(words) > longest_title) return false;
  for (std::size_t at = 0; at < words.size();) {
    const char32_t code = next_code_point(words, at);
    if (code == U'。' || code == U'，' || (code == U'.' && at == words.size())) return false;
  }
  return true;
}

int depth_of(std::string_view line, bool is_row) {
  const std::string_view text = trimmed(line);
  const int indented = item_depth + (3 * static_cast<int>(line.find_first_not_of(" \t")));
  if (is_row) return item_depth + 1;
  if (text.size() >= 3 && text.find_first_not_of("-*_") == npos) return rule_depth;
  if (text.starts_with('#'))
    return static_cast<int>(std::min<std::size_t>(text.find_first_not_of('#'), 6));
  if (starts_with_any(text, {"- ", "* ", "+ ", "•", "·", "●"})) return indented + 1;
  const std::string_view words = stripped(text, "* ");
  if (indented > item_depth) return indented + (is_numbered(words) ? 0 : 2);
  if (is_numbered(words)) return is_title(text, words) ? title_depth : item_depth;
  // "Pros:" and "Price: 20" are parts of a section, and do not end it.
  const bool is_label = words.find(':') != npos || words.find("：") != npos;
  const bool is_bold_title =
      text.starts_with("**") && !words.ends_with(':') && !words.ends_with("：");
  return is_title(text, words) && (!is_label || (is_bold_title && text.ends_with("**")))
             ? title_depth
             : paragraph_depth;
}

bool is_cell_edge(char32_t code) { return code == U'|' || code == U'\t'; }

bool has_cells(std::string_view line) {
  const std::string_view text = trimmed(line);
  return text.starts_with('|') || text.find('\t') != npos || std::ranges::count(text, '|') > 1;
}

/// Where each cell of a row ends.
std::vector<std::uint32_t> cell_ends(std::string_view row, std::uint32_t position) {
  std::vector<std::uint32_t> ends;
  for (std::size_t at = 0; at < row.size(); ++position) {
    if (is_cell_edge(next_code_point(row, at))) ends.push_back(position);
  }
  ends.push_back(position);
  return ends;
}

std::uint32_t position_of(const Answer::Mention* mention) { return mention->position.value_or(0); }

}  // namespace

Passages::Passages(const Answer& answer) {
  for (const Answer::Mention& mention : answer.mentions) {
    are_known_ = are_known_ && mention.position.has_value();
    mentions_.push_back(&mention);
  }
  for (const Answer::Source& source : answer.sources) {
    for (const std::int64_t at : source.positions) marks_.push_back(static_cast<std::uint32_t>(at));
  }
  if (marks_.empty() || mentions_.empty()) return;
  std::ranges::sort(mentions_, {}, position_of);
  std::ranges::sort(marks_);
  std::uint32_t begin = 0;
  for (std::string_view rest = answer.text; !rest.empty();) {
    const std::string_view text = take_until(rest, '\n');
    const Span span{begin, begin + static_cast<std::uint32_t>(count_code_points(text))};
    begin = span.end + 1;
    if (trimmed(text).empty()) continue;
    const bool is_row = has_cells(text);
    lines_.push_back({text, span, depth_of(text, is_row), is_row});
  }
}

Mentions Passages::at(std::int64_t position) const {
  // A mark follows what it supports, so one that begins a line belongs to the line before.
  const auto next = std::ranges::partition_point(
      lines_, [&](const Line& line) { return line.span.begin < position; });
  if (next == lines_.begin()) return {};
  const auto index = static_cast<std::size_t>(next - lines_.begin()) - 1;
  const Line& line = lines_[index];
  const auto place = static_cast<std::uint32_t>(std::min<std::int64_t>(position, line.span.end));
  const Mentions found = line.is_row ? in_row(index, place) : in_line(line, place);
  return found.empty() ? above(index) : found;
}

Mentions Passages::within(Span span) const {
  return {std::ranges::lower_bound(mentions_, span.begin, {}, position_of),
          std::ranges::lower_bound(mentions_, std::max(span.begin, span.end), {}, position_of)};
}

/// A table has a brand to each column or to each row.
Mentions Passages::in_row(std::size_t row, std::uint32_t position) const {
  std::size_t first = row;
  while (first > 0 && lines_[first - 1].is_row) --first;
  const Line& header = lines_[first];
  const auto ends = cell_ends(lines_[row].text, lines_[row].span.begin);
  const auto column =
      static_cast<std::size_t>(std::ranges::lower_bound(ends, position) - ends.begin());
  const auto heads = cell_ends(header.text, header.span.begin);
  // A table with no header begins with a row like the others.
  const bool has_header = first < row && within(header.span).size() > 1;
  if (has_header && column > 0 && column < heads.size()) {
    const Mentions found = within({heads[column - 1], heads[column]});
    if (!found.empty()) return found;
  }
  return within(lines_[row].span);
}

/// The nearest sentence before the mark that names a brand, else the rest of the mark's own.
Mentions Passages::in_line(const Line& line, std::uint32_t position) const {
  if (within(line.span).empty()) return {};
  const Mentions before = within({line.span.begin, position});
  const std::uint32_t anchor = before.empty() ? position - 1 : position_of(before.back());
  Span sentence = line.span;
  for (const Sentence& each : sentences_of(line.text)) {
    if (line.span.begin + each.span.begin > anchor) break;
    sentence = {line.span.begin + each.span.begin, line.span.begin + each.span.end};
  }
  if (before.empty()) return within(sentence);
  // An earlier mark has taken the brands before it.
  const auto mark = std::ranges::upper_bound(marks_, anchor);
  const std::uint32_t taken = mark == marks_.begin() ? 0 : *std::prev(mark);
  return within({std::max(sentence.begin, taken), position});
}

Mentions Passages::above(std::size_t line) const {
  for (int depth = lines_[line].depth; line-- > 0 && depth > rule_depth;) {
    if (lines_[line].depth >= depth) continue;
    depth = lines_[line].depth;
    if (Mentions found = within(lines_[line].span); !found.empty()) return found;
  }
  return {};
}

}  // namespace sounding::citing
