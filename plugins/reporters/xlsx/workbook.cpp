#include "workbook.hpp"

#include "cell_text.hpp"

#include <xlsxwriter.h>

#include <algorithm>
#include <stdexcept>

namespace sounding::xlsx {
namespace {

constexpr std::uint16_t last_page_column = 7;
constexpr std::uint16_t last_sized_column = 63;
constexpr std::uint8_t paper_a4 = 9;
constexpr double tallest_row = 409;

constexpr lxw_color_t navy = 0x1F3864;
constexpr lxw_color_t pale_blue = 0xE8EDF5;
constexpr lxw_color_t grey = 0x595959;
constexpr lxw_color_t pale_grey = 0xD0D5DD;
constexpr lxw_color_t pale_yellow = 0xFFF2CC;
constexpr lxw_color_t dark_red = 0x9C0006;
constexpr lxw_color_t pale_red = 0xFFC7CE;

void check(lxw_error error) {
  if (error == LXW_NO_ERROR) return;
  throw std::runtime_error(std::string("cannot write the workbook: ") + lxw_strerror(error));
}

template <class T>
T* checked(T* made) {
  if (made == nullptr) check(LXW_ERROR_MEMORY_MALLOC_FAILED);
  return made;
}

const char* number_format(Format format) {
  switch (format) {
    case Format::percent: return "0.0%";
    case Format::decimal: return "#,##0.00";
    case Format::integer: return "#,##0";
    case Format::text: break;
  }
  return "@";  // Stays text even when the reader edits the cell.
}

void emphasise(lxw_format* cell, lxw_color_t ink, lxw_color_t fill = LXW_COLOR_UNSET) {
  format_set_bold(cell);
  format_set_font_color(cell, ink);
  if (fill != LXW_COLOR_UNSET) format_set_bg_color(cell, fill);
}

void apply(lxw_format* cell, Style style) {
  switch (style) {
    case Style::title: format_set_font_size(cell, 16); return emphasise(cell, navy);
    case Style::heading: format_set_font_size(cell, 13); return emphasise(cell, navy);
    case Style::label: return emphasise(cell, grey);
    case Style::note: return format_set_font_color(cell, grey);
    case Style::notice: return format_set_bg_color(cell, pale_yellow);
    case Style::warning: return emphasise(cell, dark_red, pale_red);
    case Style::header: return emphasise(cell, LXW_COLOR_WHITE, navy);
    case Style::total: return emphasise(cell, navy, pale_blue);
    case Style::body:
      format_set_bottom(cell, LXW_BORDER_THIN);
      return format_set_bottom_color(cell, pale_grey);
    case Style::plain: return;
  }
}

bool is_in_table(Style style) {
  return style == Style::header || style == Style::body || style == Style::total;
}

}  // namespace

Workbook::Workbook(const std::string& path, std::string cut_mark)
    : book_(checked(workbook_new(path.c_str())), lxw_workbook_free),
      cut_mark_(std::move(cut_mark)) {}

Sheet Workbook::add_sheet(const std::string& name, double first_width, double other_width) {
  check(workbook_validate_sheet_name(book_.get(), name.c_str()));
  lxw_worksheet* sheet = checked(workbook_add_worksheet(book_.get(), name.c_str()));
  check(worksheet_set_column(sheet, 0, 0, first_width, nullptr));
  check(worksheet_set_column(sheet, 1, last_sized_column, other_width, nullptr));
  worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
  worksheet_set_paper(sheet, paper_a4);
  worksheet_set_landscape(sheet);
  worksheet_fit_to_pages(sheet, 1, 0);
  return {*this, sheet, first_width, other_width};
}

void Workbook::close() { check(workbook_close(book_.release())); }

lxw_format* Workbook::format_of(Style style, Format format) {
  lxw_format*& cell = formats_[{style, format}];
  if (cell != nullptr) return cell;
  cell = checked(workbook_add_format(book_.get()));
  const bool to_the_right = is_in_table(style) && format != Format::text;
  format_set_align(cell, to_the_right ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
  format_set_align(cell, LXW_ALIGN_VERTICAL_CENTER);
  format_set_text_wrap(cell);
  format_set_num_format(cell, number_format(format));
  apply(cell, style);
  return cell;
}

Sheet::Sheet(Workbook& book, lxw_worksheet* sheet, double first_width, double other_width)
    : book_(&book), sheet_(sheet), first_width_(first_width), other_width_(other_width) {}

void Sheet::line(std::string_view text, Style style) {
  write_across(0, std::string(text), style, Format::text);
  end_row(style);
}

void Sheet::field(std::string_view label, const Value& value) {
  const Value label_cell = std::string(label);
  write(0, label_cell, Style::label, Format::text);
  make_room(label_cell, width_of(0));
  const bool is_count = std::holds_alternative<double>(value);
  write_across(1, value, Style::plain, is_count ? Format::integer : Format::text);
  end_row(Style::plain);
}

void Sheet::begin_table(std::vector<TableColumn> columns) {
  if (columns.size() > LXW_COL_MAX) check(LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);
  columns_ = std::move(columns);
  std::vector<Value> headers;
  for (const TableColumn& column : columns_) headers.emplace_back(column.header);
  row(headers, Style::header);
}

void Sheet::row(const std::vector<Value>& values, Style style) {
  if (values.size() != columns_.size()) {
    throw std::runtime_error("a table's row has " + std::to_string(values.size()) + " cells for " +
                             std::to_string(columns_.size()) + " columns");
  }
  std::uint16_t column = 0;
  for (const Value& value : values) {
    write(column, value, style, columns_[column].format);
    make_room(value, width_of(column));
    ++column;
  }
  end_row(style);
}

void Sheet::write(std::uint16_t column, const Value& value, Style style, Format format) {
  lxw_format* cell = book_->format_of(style, format);
  if (const auto* number = std::get_if<double>(&value)) {
    return check(worksheet_write_number(sheet_, row_, column, *number, cell));
  }
  const auto* text = std::get_if<std::string>(&value);
  const std::string shown = text == nullptr ? "–" : cell_text(*text, book_->cut_mark_);
  check(worksheet_write_string(sheet_, row_, column, shown.c_str(), cell));
}

void Sheet::write_across(std::uint16_t column, const Value& value, Style style, Format format) {
  check(worksheet_merge_range(sheet_, row_, column, row_, last_page_column, "",
                              book_->format_of(style, format)));
  write(column, value, style, format);
  make_room(value, width_of(column) + (other_width_ * (last_page_column - column)));
}

void Sheet::make_room(const Value& value, double width) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    lines_in_row_ = std::max(lines_in_row_, wrapped_lines(*text, width));
  }
}

// Excel does not fit a row's height to merged cells, so every height is set here.
void Sheet::end_row(Style style) {
  const double line_height = style == Style::title ? 26 : style == Style::heading ? 21 : 16;
  const double height = 4 + (line_height * static_cast<double>(std::exchange(lines_in_row_, 1)));
  check(worksheet_set_row(sheet_, row_++, std::min(height, tallest_row), nullptr));
}

}  // namespace sounding::xlsx
