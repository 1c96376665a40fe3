// What every sheet says about the run itself, so that no figure is read without it.
#pragma once

#include "report.hpp"
#include "workbook.hpp"

namespace sounding::xlsx {

/// The title, which run this is, a warning if it is partial, and its notices.
void write_run_heading(Sheet& sheet, const Report& report, std::string_view title);

/// What became of each platform's samples.
void write_sample_counts(Sheet& sheet, const Report& report);

}  // namespace sounding::xlsx
