// Writes sheets from top to bottom. This is the only code that calls libxlsxwriter, so text never
// becomes a formula and no error is missed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace sounding::xlsx {

/// Unknown (shown as a dash), a number or text.
using Value = std::variant<std::monostate, double, std::string>;

enum class Format : std::uint8_t { text, percent, decimal, integer };

enum class Style : std::uint8_t {
  plain,
  title,
  heading,
  label,
  note,
  notice,
  warning,
  header,
  body,
  total
};

struct TableColumn {
  std::string header;
  Format format = Format::text;
};

class Sheet;

class Workbook {
 public:
  /// `cut_mark` ends text that is too long for a cell.
  Workbook(const std::string& path, std::string cut_mark);

  /// The first column is `first_width` characters wide, and the others `other_width`.
  Sheet add_sheet(const std::string& name, double first_width, double other_width);

  /// Writes the file. Without this call nothing is written.
  void close();

 private:
  friend class Sheet;
  lxw_format* format_of(Style style, Format format);

  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
  std::string cut_mark_;
  std::map<std::pair<Style, Format>, lxw_format*> formats_;
};

/// Each call adds a row below the last.
class Sheet {
 public:
  /// Text across the page.
  void line(std::string_view text, Style style);

  /// A label, and its value across the rest of the page. A number is a count.
  void field(std::string_view label, const Value& value);

  void begin_table(std::vector<TableColumn> columns);

  /// A row of the table last begun, with a value for each of its columns.
  void row(const std::vector<Value>& values, Style style = Style::body);

  void skip_row() { ++row_; }

 private:
  friend class Workbook;
  Sheet(Workbook& book, lxw_worksheet* sheet, double first_width, double other_width);

  void write(std::uint16_t column, const Value& value, Style style, Format format);
  void write_across(std::uint16_t column, const Value& value, Style style, Format format);
  void make_room(const Value& value, double width);
  void end_row(Style style);
  double width_of(std::uint16_t column) const { return column == 0 ? first_width_ : other_width_; }

  Workbook* book_;
  lxw_worksheet* sheet_;
  double first_width_;
  double other_width_;
  std::vector<TableColumn> columns_;
  std::uint32_t row_ = 0;
  std::size_t lines_in_row_ = 1;
};

}  // namespace sounding::xlsx
