// Writes sheets from top to bottom. Every cell goes through here, so text never becomes a formula
// and no error is missed.
#pragma once

#include "common/presentation/logo.hpp"
#include "common/tabular/grid.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace sounding::xlsx {

using namespace tabular;

enum class Style : std::uint8_t {
  plain,
  title,
  heading,
  label,
  note,
  notice,
  warning,
  header,
  filter_header,  ///< With room for the filters' buttons under its text.
  body,
  total
};

/// Bars for the first rows of a table, named by its first column.
struct BarChart {
  std::string title;
  std::uint32_t header_row = 0;
  std::vector<std::size_t> columns;  ///< Of percentages.
  std::size_t rows = 0;
  double longest = 1;  ///< No value is greater.
  std::uint32_t legend_row = header_row;
  std::optional<std::size_t> marked_row;  ///< It stands out from the others.
};

class Sheet;

class Workbook {
 public:
  /// `cut_mark` ends text that is too long for a cell.
  Workbook(const std::string& path, std::string cut_mark);

  /// `widths` are those of the page's columns, in Latin characters. Any name will do.
  Sheet add_sheet(std::string_view name, std::vector<double> widths);

  /// Sets the file's properties.
  void describe(std::string title, std::string company);

  /// Writes the file. Without this call nothing is written.
  void close();

 private:
  friend class Sheet;

  struct Look {
    Style style;
    Format format;
    bool at_top = false;  ///< So that text taller than its row shows its start.

    auto operator<=>(const Look&) const = default;
  };

  lxw_format* format_of(Look look);

  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
  std::string cut_mark_;
  std::map<Look, lxw_format*> formats_;
};

/// Each call adds a row below the last.
class Sheet {
 public:
  /// Text across the page.
  void line(std::string_view text, Style style);

  /// A label, and its value across the rest of the page. A number is a count.
  void field(std::string_view label, const Value& value);

  /// In a row of its own. It must have pixels.
  void picture(const presentation::Logo& logo, std::string description);

  void begin_table(std::vector<Heading> columns, Style header = Style::header);

  /// A row of the table last begun. `numbers` overrides the formats of its columns of numbers.
  void row(const Row& values, Style style = Style::body, std::optional<Format> numbers = {});

  void skip_row() { ++row_; }
  void print_upright();

  // These concern the table last begun, once its rows are written.
  std::uint32_t header_row() const { return header_row_; }
  void freeze_and_filter(std::size_t frozen_columns);
  void shade_by_value(std::size_t first_column);
  void chart_beside(const BarChart& chart);

  void chart_below(const BarChart& chart);

 private:
  friend class Workbook;
  Sheet(Workbook& book, lxw_worksheet* sheet, std::vector<double> widths);

  void write(std::uint16_t column, const Value& value, Workbook::Look look);
  void write_across(std::uint16_t column, const Value& value, Style style, Format format);
  bool link(std::uint16_t column, const std::string& url);
  void end_row(Style style, std::size_t lines);
  void insert_chart(const BarChart& chart, std::uint32_t row, std::uint16_t column, double width);
  std::uint16_t last_column() const { return static_cast<std::uint16_t>(columns_.size() - 1); }

  Workbook* book_;
  lxw_worksheet* sheet_;
  std::vector<double> widths_;
  std::vector<Heading> columns_;
  std::uint32_t row_ = 0;
  std::uint32_t header_row_ = 0;
  std::uint32_t links_ = 0;
};

}  // namespace sounding::xlsx
