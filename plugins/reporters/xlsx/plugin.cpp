#include "common/citing/findings.hpp"
#include "common/presentation/client_copy.hpp"
#include "sheets.hpp"

#include <sounding/plugin.hpp>

namespace sounding::xlsx {
namespace {

using presentation::ClientCopy;

/// For a run in which no metric counts them.
Findings count_sources(Call call, const Report& run, const WordedReport& report,
                       const citing::Publishers& publishers) {
  citing::Study study;
  std::string judge;
  for (std::size_t index = 0; index < report.judges.size() && judge.empty(); ++index) {
    if (!report.judges[index].gives_brands) continue;
    judge = report.judges[index].id;
    study = citing::study_of(run.judges.at(index));
  }
  citing::Coverage coverage;
  coverage.survey(call, publishers);
  citing::CitationCounts citation_counts(publishers, coverage, study);
  call.each_record(judge, [&](const Record& record) {
    const bool counts = record.is_ok() && (judge.empty() || !record.verdict.empty());
    if (counts && record.kind == "answer") citation_counts.add(citing::read_answer(record));
    return true;
  });
  return citing::findings_of(citation_counts, citing::default_max_rows);
}

Findings edited_for(const ClientCopy& client, const Findings& findings) {
  Json edited = client.of({{"tables", findings.tables}, {"notices", findings.notices}});
  return {read_as<std::vector<Table>>(std::move(edited["tables"])),
          read_as<std::vector<Phrase>>(std::move(edited["notices"]))};
}

/// With each platform's title in place of its name.
EachRecord titled_for(const ClientCopy& client, EachRecord each_record) {
  return
      [&client, each_record = std::move(each_record)](std::string_view judge, const auto& visitor) {
        each_record(judge, [&](Record record) {
          const std::string title = client.platform(record.platform);
          record.platform = title;
          return visitor(record);
        });
      };
}

/// A client's workbook does not number its records.
void remove_record_numbers(WordedReport& report) {
  for (Metric& metric : report.metrics) {
    for (MetricTable& table : metric.tables) table.hidden_columns.emplace_back("output_id");
  }
}

struct XlsxReporter {
  struct Params : presentation::Params {
    int max_answers = 2'000;

    void declare(Fields& field) {
      presentation::Params::declare(field);
      field("max_answers", max_answers, "The most answers to list as evidence. 0 lists none.")
          .at_least(0)
          .at_most(50'000);
    }
  } params;
  presentation::Letterhead letterhead;
  presentation::ClientWording wording;
  citing::Publishers publishers;

  XlsxReporter(Params given, const Setup& setup)
      : params(std::move(given)), letterhead(params), wording(setup.call), publishers(setup.call) {}

  static About about() {
    return {.name = "xlsx",
            .version = SOUNDING_VERSION,
            .summary = "Writes report.xlsx: the figures, the sources and the answers behind them.",
            .is_default = true};
  }

  void report(Call call, const Report& run) const {
    if (letterhead.logo && letterhead.logo->is_drawing()) {
      call.warn(Message(
          "reporter_xlsx.no_svg",
          "a workbook cannot show an SVG logo, so it has none. Use a PNG or JPEG picture."));
    }
    if (!letterhead.is_for_client) return write(call, run, nullptr);
    Json document = run;
    const ClientCopy client(document, wording, letterhead.is_chinese);
    write(call, read_as<Report>(client.of(std::move(document))), &client);
  }

  /// `client` is null for an analyst.
  void write(Call call, const Report& run, const ClientCopy* client) const {
    WordedReport content = read_report(run, {.is_chinese = letterhead.is_chinese});
    EachRecord each_record = records_in(content.language, call);
    content.kinds = kinds_among(each_record);
    if (client != nullptr) {
      content.is_for_client = true;
      remove_record_numbers(content);
      each_record = titled_for(*client, std::move(each_record));
    }
    const auto own_sources = [&] {
      Findings findings = count_sources(call, run, content, publishers);
      if (client != nullptr) findings = edited_for(*client, findings);
      Metric metric;
      read_findings(findings, citing::source_traits(), content.language, metric);
      return metric;
    };
    Workbook book(call.stage("report.xlsx"), cut_mark(content.language));

    if (!letterhead.is_blank()) add_cover_sheet(book, content, letterhead);
    for (const Metric& metric : content.metrics) add_list_sheets(book, content, metric);
    const bool has_failures =
        content.summary.failed + content.summary.failed_verdicts.value_or(0) > 0;
    if (is_only_lists(content)) {
      add_list_overview(book, content);
      add_evidence_sheets(book, content, each_record, static_cast<std::size_t>(params.max_answers));
      if (has_failures) add_failures_sheet(book, content, each_record);
    } else if (is_only_a_board(content)) {
      for (const Metric& metric : content.metrics) add_board_sheets(book, content, metric);
      if (has_failures) add_failures_sheet(book, content, each_record);
    } else {
      add_all_sheets(book, content, each_record, own_sources);
    }
    add_definitions_sheet(book, content);
    book.close();
  }

  void add_all_sheets(Workbook& book, const WordedReport& content, const EachRecord& each_record,
                      const std::function<Metric()>& own_sources) const {
    add_front_sheet(book, content);
    for (const Metric& metric : content.metrics) add_board_sheets(book, content, metric);
    for (const Metric& metric : content.metrics) add_first_tables(book, content, metric);
    add_questions_sheet(book, content);
    for (const Metric& metric : content.metrics) {
      if (metric.counts_sources) add_source_sheets(book, content, metric);
    }
    if (content.kinds.answers && std::ranges::none_of(content.metrics, &Metric::counts_sources)) {
      add_source_sheets(book, content, own_sources());
    }
    add_evidence_sheets(book, content, each_record, static_cast<std::size_t>(params.max_answers));
    add_failures_sheet(book, content, each_record);
    for (const Metric& metric : content.metrics) add_other_tables(book, content, metric);
    for (const Metric& metric : content.metrics) add_figures_sheet(book, content, metric);
  }
};

}  // namespace
}  // namespace sounding::xlsx

SOUNDING_PLUGIN(sounding::xlsx::XlsxReporter)
