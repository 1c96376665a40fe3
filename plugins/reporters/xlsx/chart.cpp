#include "library.hpp"
#include "workbook.hpp"

#include <algorithm>
#include <cmath>

namespace sounding::xlsx {
namespace {

// In pixels.
constexpr double default_row_height = 20;

double height_of(const BarChart& chart) {
  const auto bars = static_cast<double>(chart.columns.size());
  return 110 + (static_cast<double>(chart.rows) * (8 + (16 * bars)));
}

void colour(lxw_chart_series* series, lxw_color_t ink, std::optional<std::size_t> marked_row) {
  lxw_chart_fill fill{.color = marked_row ? blue : ink};
  chart_series_set_fill(series, &fill);
  if (!marked_row) return;
  lxw_chart_fill marked_fill{.color = ink};
  lxw_chart_point plain{.fill = &fill};
  lxw_chart_point marked{.fill = &marked_fill};
  std::vector<lxw_chart_point*> points(*marked_row, &plain);
  points.insert(points.end(), {&marked, nullptr});
  check(chart_series_set_points(series, points.data()));
}

/// The bars carry their values, so the scale and its lines are left out.
void dress(lxw_chart* drawn, const BarChart& chart) {
  lxw_chart_font title_font{.size = 12, .bold = LXW_TRUE, .color = navy};
  chart_title_set_name(drawn, chart.title.c_str());
  chart_title_set_name_font(drawn, &title_font);
  chart_legend_set_position(
      drawn, chart.columns.size() > 1 ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
  chart_set_series_gap(drawn, 45);
  lxw_chart_line outline{.color = pale_grey};
  chart_chartarea_set_line(drawn, &outline);

  lxw_chart_axis* names = drawn->y_axis;
  lxw_chart_axis* scale = drawn->x_axis;
  chart_axis_set_reverse(names);
  chart_axis_set_line(names, &outline);
  chart_axis_set_interval_unit(names, 1);
  chart_axis_set_min(scale, 0);
  chart_axis_set_max(scale, std::max(chart.longest, 0.01) * 1.15);  // With room for its label.
  chart_axis_major_gridlines_set_visible(scale, LXW_FALSE);
  chart_axis_off(scale);
}

}  // namespace

void Sheet::chart_beside(const BarChart& chart) {
  insert_chart(chart, chart.header_row + 1, static_cast<std::uint16_t>(columns_.size()), 460);
}

void Sheet::chart_below(const BarChart& chart) {
  insert_chart(chart, ++row_, 0, 760);
  row_ += static_cast<std::uint32_t>(std::ceil(height_of(chart) / default_row_height));
}

void Sheet::insert_chart(const BarChart& chart, std::uint32_t row, std::uint16_t column,
                         double width) {
  constexpr double default_width = 480;
  constexpr double default_height = 288;
  lxw_chart* drawn = checked(workbook_add_chart(book_->book_.get(), LXW_CHART_BAR));
  const lxw_row_t first = chart.header_row + 1;
  const lxw_row_t last = chart.header_row + static_cast<lxw_row_t>(chart.rows);
  for (const std::size_t index : chart.columns) {
    const auto values = static_cast<lxw_col_t>(index);
    lxw_chart_series* series = checked(chart_add_series(drawn, nullptr, nullptr));
    chart_series_set_name_range(series, sheet_->name, chart.legend_row, values);
    chart_series_set_categories(series, sheet_->name, first, 0, last, 0);
    chart_series_set_values(series, sheet_->name, first, values, last, values);
    chart_series_set_labels(series);
    chart_series_set_labels_num_format(series, "0.0%");
    colour(series, index == chart.columns.front() ? navy : blue, chart.marked_row);
  }
  dress(drawn, chart);
  lxw_chart_options options{.x_offset = column == 0 ? 0 : 20,
                            .x_scale = width / default_width,
                            .y_scale = height_of(chart) / default_height,
                            .object_position = LXW_OBJECT_DONT_MOVE_DONT_SIZE};
  check(worksheet_insert_chart_opt(sheet_, row, column, drawn, &options));
}

}  // namespace sounding::xlsx
