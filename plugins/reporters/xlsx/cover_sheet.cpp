#include "sheets.hpp"

#include <re2/re2.h>

#include <sstream>

namespace sounding::xlsx {
namespace {

/// A cell has one style, so Markdown's marks are taken out of a line.
void write_markdown_line(Sheet& sheet, std::string line) {
  static const RE2 only_layout(R"([-*_|:\s]*|```.*)");
  static const RE2 heading(R"(^#{1,6}\s+)");
  static const RE2 bullet(R"(^(\s*)[-*+]\s+)");
  static const RE2 emphasis(R"(\*\*([^*]+)\*\*|`([^`]+)`|^> ?)");
  static const RE2 link(R"(!?\[([^\]]*)\]\(([^)\s]+)\))");
  if (RE2::FullMatch(line, only_layout)) return;
  const bool is_heading = RE2::Replace(&line, heading, "");
  RE2::Replace(&line, bullet, R"(\1• )");
  RE2::GlobalReplace(&line, emphasis, R"(\1\2)");
  RE2::GlobalReplace(&line, link, R"(\1 (\2))");
  sheet.line(line, is_heading ? Style::label : Style::plain);
}

}  // namespace

void add_cover_sheet(Workbook& book, const WordedReport& report,
                     const presentation::Letterhead& letterhead) {
  const Language say = report.language;
  book.describe(letterhead.title, letterhead.agency);
  Sheet sheet = book.add_sheet(say("Cover", "封面"), {16, 84});
  sheet.print_upright();
  if (letterhead.logo && !letterhead.logo->is_drawing())
    sheet.picture(*letterhead.logo, letterhead.agency);
  sheet.line(letterhead.title.empty() ? say("Report", "评测报告") : letterhead.title, Style::title);
  if (!report.client.empty()) sheet.field(say("For", "客户"), report.client);
  if (!letterhead.agency.empty()) sheet.field(say("By", "出品方"), letterhead.agency);
  sheet.field(say("Collected", "采集日期"), report.collected_on);
  write_warnings(sheet, report);
  if (letterhead.commentary.empty()) return;
  sheet.skip_row();
  sheet.line(say("Commentary", "点评"), Style::heading);
  std::istringstream lines(letterhead.commentary);
  for (std::string line; std::getline(lines, line);) write_markdown_line(sheet, line);
}

}  // namespace sounding::xlsx
