// The sheets that list records. Each is capped, so a run of any size takes bounded memory.
#include "sheets.hpp"

#include <algorithm>

namespace sounding::xlsx {
namespace {

constexpr std::size_t most_failures = 2'000;
constexpr std::size_t most_bytes = 64 << 20;

std::size_t bytes_of(const Row& row) {
  std::size_t bytes = 0;
  for (const Value& value : row) {
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
  }
  return bytes;
}

/// The most answers of one platform to list, so that none crowds out the others.
std::size_t fair_share(const WordedReport& report, std::size_t places) {
  std::vector<std::size_t> sizes;
  for (const PlatformCounts& counts : report.platforms) {
    sizes.push_back(static_cast<std::size_t>(counts.succeeded));
  }
  std::ranges::sort(sizes);
  std::size_t left = places;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    const std::size_t share = left / (sizes.size() - index);
    if (sizes[index] > share) return std::max<std::size_t>(share, 1);
    left -= sizes[index];
  }
  return places;
}

bool lacks_verdict(const Record& record, const Judge& judge) {
  return record.is_ok() && !judge.id.empty() && record.verdict.empty();
}

/// The title of the first metric that reads it. With none, a client is told only its place.
std::string name_of(const Judge& judge, const WordedReport& report) {
  const auto metric = std::ranges::find(report.metrics, judge.id, &Metric::judge);
  if (metric != report.metrics.end()) return metric->title;
  if (!report.is_for_client) return judge.id;
  const auto own = std::ranges::find(report.judges, judge.id, &Judge::id);
  return std::to_string(own - report.judges.begin() + 1);
}

void remove_internal_columns(Grid& table) {
  for (const char* id : {"output_id", "error", "verdict", "model", "id", "parent_id", "tags"})
    table.remove(table.place_of(id));
}

TableSheet evidence_of(const WordedReport& report, const Judge& judge,
                       const EachRecord& each_record, std::size_t max_answers) {
  const Language say = report.language;
  const bool has_answers = report.kinds.answers;
  const char* noun = has_answers ? say("answers", "回答") : say("records", "记录");
  TableSheet content{.name = say("Evidence", has_answers ? "回答明细" : "记录明细"),
                     .frozen_columns = 2};
  if (report.judges.size() > 1) content.name += " " + name_of(judge, report);
  Grid& table = content.table = {.title = content.name, .columns = record_columns(judge, report)};
  if (!table.title.ends_with(judge.target_brand)) table.title += " · " + judge.target_brand;

  const std::size_t share = fair_share(report, max_answers);
  std::map<std::string, std::size_t> listed;
  std::size_t answers = 0;
  std::size_t bytes = 0;
  each_record(judge.id, [&](const Record& record) {
    if (!record.is_ok() || lacks_verdict(record, judge)) return true;
    ++answers;
    const bool is_full = table.rows.size() == max_answers || bytes > most_bytes;
    if (is_full || ++listed[std::string(record.platform)] > share) return true;
    bytes += bytes_of(table.rows.emplace_back(record_row(record, judge, report)));
    return true;
  });

  table.remove(table.place_of("status"));
  if (report.is_for_client) remove_internal_columns(table);
  // Other columns spell it out.
  if (judge.gives_brands || (judge.has_marks && !judge.labels.empty()))
    table.remove(table.place_of("verdict"));
  if (judge.gives_brands) {
    // With no list of brands, `rank` is among all of them already.
    if (judge.brands.empty()) {
      table.remove(table.place_of("field_rank"));
    } else {
      table.columns[table.place_of("rank")].label =
          say("Rank (Tracked Only)", "排名（仅追踪品牌）");
    }
  }
  remove_empty_columns(table);
  content.notes.push_back(
      table.rows.size() == answers
          ? filled(say("All {} {} that count.", "计入指标的全部 {} 条{}。"), answers, noun)
          : filled(say("{0} of {1} {2}, the first from each platform. The figures count all.",
                       "此处列出 {0} 条{2}（各平台最先的若干条），共 {1} 条。指标按全部{2}计算。"),
                   table.rows.size(), answers, noun));
  if (table.rows.size() < answers && !report.is_for_client) {
    content.notes.emplace_back(say("outputs.json and the csv reporter have all.",
                                   "完整内容见 outputs.json，也可用 csv 报告导出。"));
  }
  content.notes.emplace_back(
      say("Double-click a cell to read all of it.", "双击单元格可查看全文。"));
  return content;
}

std::string what_happened(const Record& record, const Judge& judge, const WordedReport& report) {
  const Language say = report.language;
  if (record.has_status(RecordStatus::refused)) return say("Refused", "拒答");
  if (record.has_status(RecordStatus::truncated)) return say("Truncated", "被截断");
  if (record.has_status(RecordStatus::failed)) return say("Failed", "失败");
  return filled(record.error.empty() ? say("Not yet judged ({})", "尚未评判（{}）")
                                     : say("Verdict failed ({})", "评判失败（{}）"),
                report.is_for_client ? name_of(judge, report) : judge.id);
}

}  // namespace

void add_evidence_sheets(Workbook& book, const WordedReport& report, const EachRecord& each_record,
                         std::size_t max_answers) {
  if (max_answers == 0) return;
  for (const Judge& judge : judges_to_read(report)) {
    add_table_sheet(book, report, evidence_of(report, judge, each_record, max_answers));
  }
}

void add_failures_sheet(Workbook& book, const WordedReport& report, const EachRecord& each_record) {
  const Language say = report.language;
  TableSheet content{.name = say("Failures", "失败记录"), .frozen_columns = 2};
  const bool has_answers = report.kinds.answers;
  const char* title = has_answers ? say("Answers that are in no figure", "未计入指标的回答")
                                  : say("Records that are in no figure", "未计入指标的记录");
  Grid& table = content.table = {
      .title = title,
      .columns = {{say("No.", has_answers ? "回答编号" : "记录编号"), Format::text, "output_id"},
                  {say("Platform", "平台")},
                  {say("Question", "问题")},
                  {say("What happened", "情况")},
                  {say("Reason", "原因"), Format::text, "error"},
                  {say("Text received", "已收到的内容")}}};
  std::size_t failures = 0;
  std::size_t bytes = 0;
  const bool has_none = !report.partial && report.summary.succeeded == report.summary.planned;
  const std::vector<Judge> judges = has_none ? std::vector<Judge>() : judges_to_read(report);
  for (const Judge& judge : judges) {
    const bool is_first = &judge == judges.data();
    each_record(judge.id, [&](const Record& record) {
      if (!lacks_verdict(record, judge) && (record.is_ok() || !is_first)) return true;
      if (++failures > most_failures || bytes > most_bytes) return true;
      bytes += bytes_of(table.rows.emplace_back(
          Row{std::string(record.output_id), std::string(record.platform),
              std::string(record.query), what_happened(record, judge, report),
              std::string(record.error), std::string(record.text)}));
      return true;
    });
  }
  if (table.rows.size() < failures) {
    content.notes.push_back(
        filled(say("These are the first {} of {}.", "此处列出前 {} 条，共 {} 条。"),
               table.rows.size(), failures));
  }
  if (report.is_for_client) {
    remove_internal_columns(table);
  } else if (table.rows.size() < failures) {
    content.notes.emplace_back(
        say("outputs.json and evals.json have all.", "完整内容见 outputs.json 和 evals.json。"));
  }
  add_table_sheet(book, report, content);
}

}  // namespace sounding::xlsx
