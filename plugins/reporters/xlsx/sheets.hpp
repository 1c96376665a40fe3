#pragma once

#include "report.hpp"
#include "workbook.hpp"

namespace sounding::xlsx {

/// The brand metrics, in geo-crawler's layout. A run with none gets no such sheet.
void add_brand_sheet(Workbook& book, const Report& report);

/// Every metric's figures and tables, from their descriptions alone.
void add_figures_sheet(Workbook& book, const Report& report);

}  // namespace sounding::xlsx
