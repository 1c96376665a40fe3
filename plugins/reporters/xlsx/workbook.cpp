#include "workbook.hpp"

#include "cell_text.hpp"
#include "library.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sounding::xlsx {
namespace {

constexpr std::uint8_t paper_a4 = 9;
constexpr double tallest_row = 409;
constexpr std::size_t most_lines_in_a_table = 6;

/// Text across a table that is wider than this would run off the screen.
constexpr double screen_width = 155;

/// More than this across a page would print too small to read.
constexpr double paper_width = 250;

bool is_number(Format format) { return format != Format::text && format != Format::link; }

const char* number_format(Format format) {
  switch (format) {
    case Format::percent: return "0.0%";
    case Format::percent_of_all: return R"~(0.0%" (all)")~";
    case Format::decimal: return "#,##0.00";
    case Format::integer: return "#,##0";
    case Format::text:
    case Format::link: break;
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
    case Style::note: format_set_font_size(cell, 10); return format_set_font_color(cell, grey);
    case Style::notice: return format_set_bg_color(cell, pale_yellow);
    case Style::warning: return emphasise(cell, dark_red, pale_red);
    case Style::header:
    case Style::filter_header: return emphasise(cell, LXW_COLOR_WHITE, navy);
    case Style::total: return emphasise(cell, navy, pale_blue);
    case Style::body:
      format_set_bottom(cell, LXW_BORDER_THIN);
      return format_set_bottom_color(cell, pale_grey);
    case Style::plain: return;
  }
}

bool is_header(Style style) { return style == Style::header || style == Style::filter_header; }

bool is_in_table(Style style) {
  return is_header(style) || style == Style::body || style == Style::total;
}

std::size_t lines_of(const Value& value, double width) {
  const auto* text = std::get_if<std::string>(&value);
  return text == nullptr ? 1 : wrapped_lines(*text, width);
}

}  // namespace

Workbook::Workbook(const std::string& path, std::string cut_mark)
    : book_(checked(workbook_new(path.c_str())), lxw_workbook_free),
      cut_mark_(std::move(cut_mark)) {}

Sheet Workbook::add_sheet(std::string_view name, std::vector<double> widths) {
  const auto is_taken = [this](const std::string& wanted) {
    return strcasecmp(wanted.c_str(), "History") == 0 ||  // Excel keeps it for itself.
           workbook_validate_sheet_name(book_.get(), wanted.c_str()) ==
               LXW_ERROR_SHEETNAME_ALREADY_USED;
  };
  std::string unique = sheet_name(name);
  for (int copy = 2; is_taken(unique); ++copy)
    unique = fmt::format("{} {}", sheet_name(name), copy);
  check(workbook_validate_sheet_name(book_.get(), unique.c_str()));
  if (widths.size() > LXW_COL_MAX) check(LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE);

  lxw_worksheet* sheet = checked(workbook_add_worksheet(book_.get(), unique.c_str()));
  for (std::size_t index = 0; index < widths.size(); ++index) {
    const auto column = static_cast<lxw_col_t>(index);
    check(worksheet_set_column(sheet, column, column, widths[index], nullptr));
  }
  worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
  worksheet_set_paper(sheet, paper_a4);
  worksheet_set_landscape(sheet);
  worksheet_set_margins(sheet, 0.5, 0.5, 0.6, 0.7);
  const double pages = std::accumulate(widths.begin(), widths.end(), 0.0) / paper_width;
  worksheet_fit_to_pages(sheet, static_cast<std::uint16_t>(std::ceil(pages)), 0);
  check(worksheet_set_footer(sheet, "&L&A&R&P / &N"));
  return {*this, sheet, std::move(widths)};
}

void Workbook::describe(std::string title, std::string company) {
  title = cell_text(title, "");
  company = cell_text(company, "");
  lxw_doc_properties properties{.title = title.data(), .company = company.data()};
  check(workbook_set_properties(book_.get(), &properties));
}

void Workbook::close() { check(workbook_close(book_.release())); }

lxw_format* Workbook::format_of(Look look) {
  lxw_format*& cell = formats_[look];
  if (cell != nullptr) return cell;
  cell = checked(workbook_add_format(book_.get()));
  const bool to_the_right = is_in_table(look.style) && is_number(look.format);
  format_set_align(cell, to_the_right ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
  format_set_align(cell, look.at_top ? LXW_ALIGN_VERTICAL_TOP : LXW_ALIGN_VERTICAL_CENTER);
  if (is_in_table(look.style) && !to_the_right) format_set_indent(cell, 1);
  format_set_text_wrap(cell);
  format_set_num_format(cell, number_format(look.format));
  apply(cell, look.style);
  if (look.format == Format::link) {
    format_set_font_color(cell, link_blue);
  }
  return cell;
}

Sheet::Sheet(Workbook& book, lxw_worksheet* sheet, std::vector<double> widths)
    : book_(&book), sheet_(sheet), widths_(std::move(widths)) {}

void Sheet::line(std::string_view text, Style style) {
  write_across(0, std::string(text), style, Format::text);
}

void Sheet::field(std::string_view label, const Value& value) {
  write(0, std::string(label), {Style::label, Format::text});
  const bool is_count = std::holds_alternative<double>(value);
  write_across(1, value, Style::plain, is_count ? Format::integer : Format::text);
}

void Sheet::picture(const presentation::Logo& logo, std::string description) {
  // In pixels of the screen.
  constexpr double widest = 320;
  constexpr double tallest = 64;
  constexpr double per_inch = 96;
  description = cell_text(description, "");
  const double scale =
      std::min(widest / logo.width, tallest / logo.height) * logo.pixels_per_inch / per_inch;
  lxw_image_options options{.x_offset = 4,
                            .y_offset = 6,
                            .x_scale = scale,
                            .y_scale = scale,
                            .description = description.data()};
  check(worksheet_set_row_pixels(sheet_, row_, static_cast<std::uint32_t>(tallest) + 16, nullptr));
  check(worksheet_insert_image_buffer_opt(sheet_, row_++, 0,
                                          reinterpret_cast<const unsigned char*>(logo.bytes.data()),
                                          logo.bytes.size(), &options));
}

void Sheet::begin_table(std::vector<Heading> columns, Style header) {
  columns_ = std::move(columns);
  header_row_ = row_;
  Row labels;
  for (const Heading& column : columns_) labels.emplace_back(column.label);
  row(labels, header);
}

void Sheet::row(const Row& values, Style style, std::optional<Format> numbers) {
  constexpr double indent = 2;
  std::size_t tallest = 1;
  std::uint16_t column = 0;
  for (const Value& value : values) {
    Format format = columns_.at(column).format;
    if (is_number(format)) format = numbers.value_or(format);
    const auto* text = std::get_if<std::string>(&value);
    if (format == Format::link && (is_header(style) || !text || !link(column, *text))) {
      format = Format::text;
    }
    const std::size_t lines = lines_of(value, widths_.at(column) - indent);
    write(column++, value,
          {style, format, lines > most_lines_in_a_table || style == Style::filter_header});
    tallest = std::max(tallest, lines);
  }
  end_row(style, std::min(tallest, most_lines_in_a_table));
}

void Sheet::freeze_and_filter(std::size_t frozen_columns) {
  worksheet_freeze_panes(sheet_, header_row_ + 1, static_cast<lxw_col_t>(frozen_columns));
  check(worksheet_autofilter(sheet_, header_row_, 0, row_ - 1, last_column()));
  check(worksheet_repeat_rows(sheet_, header_row_, header_row_));
  if (frozen_columns > 0) {
    check(worksheet_repeat_columns(sheet_, 0, static_cast<lxw_col_t>(frozen_columns - 1)));
  }
}

void Sheet::print_upright() { worksheet_set_portrait(sheet_); }

void Sheet::shade_by_value(std::size_t first_column) {
  if (first_column >= columns_.size()) return;
  lxw_conditional_format scale{};
  scale.type = LXW_CONDITIONAL_2_COLOR_SCALE;
  scale.min_rule_type = scale.max_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER;
  scale.max_value = 1;
  scale.min_color = LXW_COLOR_WHITE;
  scale.max_color = blue;
  check(worksheet_conditional_format_range(sheet_, header_row_ + 1,
                                           static_cast<lxw_col_t>(first_column), row_ - 1,
                                           last_column(), &scale));
}

void Sheet::write(std::uint16_t column, const Value& value, Workbook::Look look) {
  const auto* number = std::get_if<double>(&value);
  if (number != nullptr && !is_number(look.format)) look.format = Format::decimal;
  lxw_format* cell = book_->format_of(look);
  if (number != nullptr) return check(worksheet_write_number(sheet_, row_, column, *number, cell));
  const auto* text = std::get_if<std::string>(&value);
  const std::string shown = text == nullptr ? "–" : cell_text(*text, book_->cut_mark_);
  check(worksheet_write_string(sheet_, row_, column, shown.c_str(), cell));
}

void Sheet::write_across(std::uint16_t column, const Value& value, Style style, Format format) {
  std::uint16_t last = column;
  double width = widths_.at(column);
  while (last + 1U < widths_.size() && width + widths_[last + 1] <= screen_width) {
    width += widths_[++last];
  }
  if (last > column) {
    check(worksheet_merge_range(sheet_, row_, column, row_, last, "",
                                book_->format_of({style, format})));
  }
  write(column, value, {style, format});
  end_row(style, lines_of(value, style == Style::title ? width * 0.65 : width));
}

/// The cell's text is written afterwards, over the library's.
bool Sheet::link(std::uint16_t column, const std::string& url) {
  const std::string target = link_target(url);
  if (target.empty() || links_ == LXW_MAX_NUMBER_URLS) return false;
  const lxw_error error = worksheet_write_url(sheet_, row_, column, target.c_str(), nullptr);
  if (error == LXW_ERROR_WORKSHEET_MAX_URL_LENGTH_EXCEEDED) return false;
  check(error);
  ++links_;
  return true;
}

// Excel does not fit a row's height to merged cells, so every height is set here.
void Sheet::end_row(Style style, std::size_t lines) {
  const double line_height = style == Style::title ? 26 : style == Style::heading ? 21 : 16;
  const double padding = style == Style::filter_header ? 16 : 4;
  const double height = padding + (line_height * static_cast<double>(lines));
  check(worksheet_set_row(sheet_, row_++, std::min(height, tallest_row), nullptr));
}

}  // namespace sounding::xlsx
