#include "table.hpp"

#include "common/prose/words.hpp"
#include "negation.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace sounding::brand {
namespace {

using prose::Line;
using Row = std::vector<Range>;

bool says_nothing(Letters letters, Range cell) {
  static const prose::Words blanks(
      "无, 否, 没有, 不支持, 暂不支持, 暂无, 未知, 未公布, 不详, n/a, no, none, unknown");
  std::uint32_t at = cell.begin;
  while (at < cell.end && (letters[at].is_joiner() || prose::is_one_of(letters[at], U"—/?×✗✘❌")))
    ++at;
  return letters.skip_space(at + blanks.after(letters, at)) >= cell.end;
}

/// The lines of the table that starts at the first one.
std::span<const Line> lines_of_table(Letters letters, std::span<const Line> lines) {
  bool has_rule = false;
  for (std::size_t count = 0; count < lines.size(); ++count) {
    const Line& line = lines[count];
    has_rule = has_rule || line.form == Line::Form::table_rule;
    if (line.form == Line::Form::table_rule || has_cells(letters, line)) continue;
    const bool row_follows = count + 1 < lines.size() && has_cells(letters, lines[count + 1]);
    if (line.range.size() == 0 || !row_follows || has_rule) return lines.first(count);
  }
  return lines;
}

class Table {
 public:
  Table(std::span<const Line> lines, Attribution& attribution)
      : attribution_(attribution), letters_(attribution.letters()) {
    Row cells;
    for (const Line& line : lines) {
      has_rule_ = has_rule_ || line.form == Line::Form::table_rule;
      if (line.form == Line::Form::table_rule) continue;
      split_cells(letters_, line.range, cells);
      add(cells);
    }
  }

  void read(Owner inherited) {
    const Row& header = rows_.front();
    const std::optional<std::size_t> name_column = find_name_column();
    bool names_on_top = false;
    for (std::size_t column = 0; column < header.size(); ++column) {
      // With no rule under it, the first line may be a row like the others.
      const bool may_be_row = !has_rule_ && column == name_column.value_or(0);
      names_on_top = names_on_top || (!may_be_row && is_name_cell(header[column]));
    }
    if (names_on_top) {
      read_by_columns();
    } else {
      read_by_rows(name_column, inherited);
    }
  }

 private:
  /// A page's text breaks a row wherever a cell has a line break.
  void add(const Row& cells) {
    const bool continues = !has_rule_ && !rows_.empty() &&
                           rows_.back().size() + cells.size() - 1 <= rows_.front().size();
    if (!continues) return rows_.push_back(cells);
    rows_.back().back().end = cells.front().end;
    rows_.back().insert(rows_.back().end(), cells.begin() + 1, cells.end());
  }

  /// Whether a cell names brands and says nothing about them.
  bool is_name_cell(Range cell) const {
    constexpr std::uint32_t longest_extra = 4;  // 广汽埃安, 岚图梦想家
    const auto subjects = attribution_.subjects_in(cell);
    if (subjects.empty() || subjects.front().in_brackets) return false;
    const std::uint32_t begin = subjects.front().range.begin;
    const std::uint32_t end = letters_.skip_space(skip_model(letters_, subjects.back().range.end));
    const auto is_list_mark = [&](std::uint32_t at) {
      return prose::is_one_of(letters_[at], U"、/");
    };
    const bool starts =
        begin <= cell.begin + longest_extra || is_list_mark(letters_.skip_space_back(begin) - 1);
    const bool ends = end + longest_extra >= cell.end || is_list_mark(end) ||
                      prose::is_one_of(letters_[end], U"();\n");
    return starts && ends;
  }

  std::optional<std::size_t> find_name_column() const {
    std::optional<std::size_t> leftmost;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
      const Row& cells = rows_[row];
      for (std::size_t column = 0; column < std::min(cells.size(), leftmost.value_or(cells.size()));
           ++column) {
        if (is_name_cell(cells[column])) leftmost = column;
      }
    }
    if (!leftmost && is_name_cell(rows_.front().front())) return 0;
    return leftmost;
  }

  void read_by_columns() {
    const Row& header = rows_.front();
    for (const Range cell : header) attribution_.read(cell, Owner::nobody);
    const bool has_labels = !is_name_cell(header.front());
    for (const Row& row : std::span(rows_).subspan(1)) {
      for (std::size_t column = 0; column < std::min(row.size(), header.size()); ++column) {
        read_cell(row[column], attribution_.named_in(header[column]),
                  has_labels && column > 0 ? row.front() : Range{});
      }
    }
  }

  void read_by_rows(std::optional<std::size_t> name_column, Owner inherited) {
    const Row& header = rows_.front();
    const bool has_header =
        !name_column || *name_column >= header.size() || !is_name_cell(header[*name_column]);
    for (const Row& row : std::span(rows_).subspan(has_header ? 1 : 0)) {
      Owner owner = name_column ? Owner::nobody : inherited;
      if (name_column && *name_column < row.size())
        owner = attribution_.named_in(row[*name_column]);
      for (std::size_t column = 0; column < row.size(); ++column) {
        read_cell(row[column], owner,
                  has_header && column < header.size() ? header[column] : Range{});
      }
    }
  }

  /// A name inside the cell beats its row's or column's.
  void read_cell(Range cell, Owner owner, Range label) {
    attribution_.read(cell, owner);
    if (attribution_.keywords_in(label).empty() || says_nothing(letters_, cell)) return;
    const std::uint32_t begin = letters_.skip_space(cell.begin);
    if (is_fault(letters_, begin, attribution_.keywords_in(label).front().less_is_better)) return;
    const Owner named = attribution_.named_in(cell);
    attribution_.credit_label(label, named != Owner::nobody ? named : owner);
  }

  Attribution& attribution_;
  Letters letters_;
  std::vector<Row> rows_;
  bool has_rule_ = false;
};

}  // namespace

void split_cells(Letters letters, Range line, std::vector<Range>& cells) {
  cells.clear();
  if (line.size() > 0 && letters[line.begin].code == U'|') ++line.begin;
  if (line.size() > 0 && letters[line.end - 1].code == U'|') --line.end;
  std::uint32_t begin = line.begin;
  for (std::uint32_t at = line.begin; at < line.end; ++at) {
    if (letters[at].kind != Kind::cell_edge) continue;
    cells.push_back({begin, at});
    begin = at + 1;
  }
  cells.push_back({begin, line.end});
}

bool has_cells(Letters letters, const Line& line) {
  if (!line.has_cell_edge || line.form == Line::Form::heading || line.form == Line::Form::bullet)
    return false;
  // Tabs that only lead the line are indentation.
  std::uint32_t at = line.range.begin;
  while (at < line.range.end && letters[at].code == U'\t') ++at;
  while (at < line.range.end && letters[at].kind != Kind::cell_edge) ++at;
  return at < line.range.end;
}

std::size_t read_table(std::span<const Line> lines, Owner inherited, Attribution& attribution) {
  const Letters letters = attribution.letters();
  const bool starts_table =
      lines.size() >= 2 &&
      (lines[1].form == Line::Form::table_rule || has_cells(letters, lines[1])) &&
      has_cells(letters, lines[0]);
  if (!starts_table) return 0;
  lines = lines_of_table(letters, lines);
  const Range whole{lines.front().range.begin, lines.back().range.end};
  if (attribution.may_credit(whole, inherited)) Table(lines, attribution).read(inherited);
  return lines.size();
}

}  // namespace sounding::brand
