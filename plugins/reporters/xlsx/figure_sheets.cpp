// The sheets that show any metric's figures from their descriptions alone.
#include "sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding::xlsx {
namespace {

/// A metric's columns: the number of responses, then each figure, the first few with intervals.
class FigureColumns {
 public:
  FigureColumns(const Metric& metric, std::size_t with_intervals)
      : metric_(metric), with_intervals_(with_intervals) {}

  void add_headings(Grid& table, const std::string& prefix, Language say) const {
    table.columns.push_back({prefix + say("Responses", "响应数"), Format::integer});
    for (const FigureInfo& figure : metric_.figures) {
      table.columns.push_back({prefix + figure.column.label, figure.column.format});
      if (has_interval(figure)) {
        table.columns.push_back({say("95% interval", "95% 区间"), figure.column.format});
      }
    }
  }

  void add_values(Row& row, const Group& group) const {
    row.push_back(count_cell(group.responses));
    for (const FigureInfo& figure : metric_.figures) {
      const Estimate estimate = estimate_in(group, figure.column.id);
      row.push_back(estimate.value);
      if (has_interval(figure)) row.push_back(interval_text(estimate, figure.column.format));
    }
  }

 private:
  bool has_interval(const FigureInfo& figure) const {
    const auto place = static_cast<std::size_t>(&figure - metric_.figures.data());
    return place < with_intervals_ && figure.column.format != Format::integer;
  }

  const Metric& metric_;
  std::size_t with_intervals_;
};

std::vector<Row> terms(const WordedReport& report) {
  const Language say = report.language;
  return {
      {say("95% interval", "95% 置信区间"),
       say("The range in which the figure plausibly lies for questions like these. Repeats of one "
           "question tend to agree, so the interval rests on the number of questions more than on "
           "the number of answers. For a rate it is never narrower than Wilson's.",
           "换一批同类问题再问，指标大致会落在的范围。同一问题的多次回答往往相似，因此区间按问题聚"
           "类"
           "计算，宽窄主要取决于问题数而非回答数。比率的区间不会窄于 Wilson 区间。")},
      {say("Few questions", "问题较少时"),
       say("With under five questions, figures and intervals speak only of those questions. One "
           "question's interval comes from its own answers.",
           "问题少于 5 个时，指标和区间只反映这些问题本身。单个问题的区间由它的各次回答算出。")},
      {say("Changes", "如何判断变化"),
       report.is_for_client
           ? say("Two intervals may overlap although the figure really moved. Only a comparison "
                 "question by question can tell.",
                 "两次的区间有重叠，不代表没有变化，需要按问题配对检验才能判断。")
           : say("Two intervals may overlap although the figure really moved. To tell, compare the "
                 "runs "
                 "question by question with sounding compare.",
                 "两次的区间有重叠，不代表没有变化。请用 sounding compare 按问题配对检验。")},
      {say("Responses", "响应数"),
       say("Answers that succeeded and were judged. Failed, refused and cut answers, and failed "
           "verdicts, are in no figure.",
           "成功且完成评判的回答数。失败、拒答、被截断的回答和评判失败的回答不计入任何指标。")},
      {say("Unbranded questions", "不含品牌名的问题"),
       say("Questions that do not name the target. Where both types occur, the first sheet leads "
           "with these.",
           "题面没有提到目标品牌的问题。两类问题都有时，首页以这类问题为准。")},
      {say("Only retrieved", "仅检索未引用"),
       say("The assistant's search found the page, but the answer does not cite it.",
           "AI 助手搜索到了该页面，但回答中没有引用。")},
      {"–", say("There was nothing to compute the figure from. It is not zero.",
                "没有可供计算的数据，不等于 0。")},
  };
}

}  // namespace

void add_questions_sheet(Workbook& book, const WordedReport& report) {
  const Language say = report.language;
  const char* name = say("Questions", "问题");
  Grid table{.title = say("By question", "各问题表现"), .columns = {{say("Question", "问题")}}};
  std::map<std::string_view, std::size_t> places;
  for (const Metric& metric : report.metrics) {
    for (const Group& question : metric.by_question) {
      if (places.try_emplace(question.name, places.size()).second) {
        table.rows.push_back({question.name});
      }
    }
  }
  if (table.rows.empty()) return;

  for (const Metric& metric : report.metrics) {
    const FigureColumns columns(metric, 1);
    columns.add_headings(table, metric.has_twin ? metric.title + ": " : "", say);
    for (const Group& question : metric.by_question) {
      columns.add_values(table.rows[places.at(question.name)], question);
    }
    for (Row& row : table.rows) row.resize(table.columns.size());
  }
  add_table_sheet(book, report, {name, std::move(table)});
}

void add_figures_sheet(Workbook& book, const WordedReport& report, const Metric& metric) {
  if (metric.figures.empty()) return;
  const Language say = report.language;
  std::string name = say("Figures", "指标明细");
  if (report.metrics.size() > 1) name += " " + metric.title;
  Grid table{.title = name, .columns = {{say("Group", "分组")}, {say("Platform", "平台")}}};
  const FigureColumns columns(metric, metric.figures.size());
  columns.add_headings(table, "", say);

  const std::string all_platforms = say("All platforms", "全部平台");
  const auto add = [&](const std::string& label, const DividedGroup& group) {
    if (table.rows.empty() || metric.total.by_platform.size() > 1)
      table.marked_rows.insert(table.rows.size());
    columns.add_values(table.rows.emplace_back(Row{label, all_platforms}), group);
    if (group.by_platform.size() < 2) return;
    for (const Group& platform : group.by_platform) {
      columns.add_values(table.rows.emplace_back(Row{label, platform.name}), platform);
    }
  };
  add(metric.total.name, metric.total);
  for (const Grouping<Group>& grouping : metric.groupings) {
    for (const DividedGroup& group : grouping.groups) {
      add(filled(say("{}: {}", "{}：{}"), grouping.name, group.name), group);
    }
  }
  std::vector<std::string> notes = metric.other_differences;
  if (!metric.platform_difference.empty()) notes.insert(notes.begin(), metric.platform_difference);
  add_table_sheet(book, report,
                  {.name = name, .table = std::move(table), .notes = notes, .frozen_columns = 2});
}

void add_definitions_sheet(Workbook& book, const WordedReport& report) {
  const Language say = report.language;
  const char* name = say("Definitions", "指标说明");
  Grid table{.title = name, .columns = {{say("Term", "名称")}, {say("Meaning", "含义")}}};
  const auto add = [&](const Row& row) {
    if (std::ranges::find(table.rows, row) == table.rows.end()) table.rows.push_back(row);
  };
  for (const Metric& metric : report.metrics) {
    for (const FigureInfo& figure : metric.figures) {
      if (!figure.definition.empty()) add({figure.column.label, figure.definition});
    }
  }
  for (const Judge& judge : report.judges) {
    if (judge.brands.empty()) continue;
    add({say("Tracked brands", "追踪品牌"),
         fmt::format("{}", fmt::join(judge.brands, say(", ", "、")))});
  }
  const bool has_board = std::ranges::any_of(report.metrics, [](const Metric& metric) {
    return std::ranges::any_of(metric.tables, is_of_a_board);
  });
  for (const Row& term : has_board ? board_terms(say) : std::vector<Row>()) add(term);
  const bool has_estimates = !is_only_a_board(report) && !is_only_lists(report);
  for (const Row& term : has_estimates ? terms(report) : std::vector<Row>()) add(term);
  add_table_sheet(book, report, {.name = name, .table = std::move(table), .widest_column = 110});
}

}  // namespace sounding::xlsx
