#pragma once

#include "common/tabular/report.hpp"
#include "workbook.hpp"

#include <fmt/format.h>

#include <optional>

namespace sounding::xlsx {

template <class... Values>
std::string filled(const char* pattern, const Values&... values) {
  return fmt::format(fmt::runtime(pattern), values...);
}

/// The interval as text, such as "12.0% – 30.5%".
Value interval_text(const Estimate& estimate, Format format);

/// A sheet that is one table, under its title, with a frozen header and filters.
struct TableSheet {
  std::string name;
  Grid table;
  std::vector<std::string> notes;
  std::size_t frozen_columns = 1;
  double widest_column = 56;         ///< In Latin characters.
  std::vector<std::string> notices;  ///< They stand out from the notes.
  std::optional<std::size_t> first_shaded_column;
  std::string chart_title;  ///< If given, the first column of percentages is drawn as bars.
};

/// That the run is partial, and that it has written samples.
void write_warnings(Sheet& sheet, const WordedReport& report);

void add_table_sheet(Workbook& book, const WordedReport& report, const TableSheet& content);

/// Removes the columns in which no row has anything, but for those of the format `kept`.
void remove_empty_columns(Grid& table, std::optional<Format> kept = {});

}  // namespace sounding::xlsx
