// The workbook's sheets, in their order.
#pragma once

#include "table_sheet.hpp"

#include <sounding/record.hpp>

#include <functional>

namespace sounding::xlsx {

/// Visits the records with a judge's verdicts, while the visitor is true.
using EachRecord =
    std::function<void(std::string_view judge, const std::function<bool(const Record&)>& visitor)>;

/// The brand metrics in geo-crawler's layout, then every metric's leading figures and the samples.
void add_front_sheet(Workbook& book, const Report& report);

void add_brands_sheet(Workbook& book, const Report& report, const Metric& metric);
void add_questions_sheet(Workbook& book, const Report& report);
void add_source_sheets(Workbook& book, const Report& report, const Metric& citations);
void add_evidence_sheets(Workbook& book, const Report& report, const EachRecord& each_record,
                         std::size_t max_answers);
void add_failures_sheet(Workbook& book, const Report& report, const EachRecord& each_record);

/// A metric's figures in every group but the questions, from its descriptions alone.
void add_figures_sheet(Workbook& book, const Report& report, const Metric& metric);

/// The tables of a metric that no other sheet shows.
void add_other_tables(Workbook& book, const Report& report, const Metric& metric);

void add_definitions_sheet(Workbook& book, const Report& report);

}  // namespace sounding::xlsx
