// The workbook's sheets, in their order.
#pragma once

#include "common/presentation/letterhead.hpp"
#include "common/tabular/record_rows.hpp"
#include "table_sheet.hpp"

namespace sounding::xlsx {

void add_cover_sheet(Workbook& book, const WordedReport& report,
                     const presentation::Letterhead& letterhead);

/// Whether every metric has the form `list`, so that nothing in the report is an estimate.
bool is_only_lists(const WordedReport& report);

/// The tables of a metric with that form, which open the workbook.
void add_list_sheets(Workbook& book, const WordedReport& report, const Metric& metric);

/// In place of the front sheet: the lists' figures and notices.
void add_list_overview(Workbook& book, const WordedReport& report);

/// The scorecards, in geo-crawler's layout, then every metric's leading figures and the samples.
void add_front_sheet(Workbook& book, const WordedReport& report);

/// Whether it has the form `ranking` or `timeline`.
bool is_of_a_board(const Grid& table);

/// Whether those tables are all that the run has to show.
bool is_only_a_board(const WordedReport& report);

void add_board_sheets(Workbook& book, const WordedReport& report, const Metric& metric);
std::vector<Row> board_terms(Language say);

/// The sheets with a table that asks to be placed first.
void add_first_tables(Workbook& book, const WordedReport& report, const Metric& metric);

void add_questions_sheet(Workbook& book, const WordedReport& report);

/// The tables of a metric that counts sources.
void add_source_sheets(Workbook& book, const WordedReport& report, const Metric& metric);

void add_evidence_sheets(Workbook& book, const WordedReport& report, const EachRecord& each_record,
                         std::size_t max_answers);
void add_failures_sheet(Workbook& book, const WordedReport& report, const EachRecord& each_record);

/// A metric's figures in every group but the questions, from its descriptions alone.
void add_figures_sheet(Workbook& book, const WordedReport& report, const Metric& metric);

/// The tables of a metric that no other sheet shows.
void add_other_tables(Workbook& book, const WordedReport& report, const Metric& metric);

void add_definitions_sheet(Workbook& book, const WordedReport& report);

}  // namespace sounding::xlsx
