#include "sheets.hpp"

#include <sounding/plugin.hpp>

namespace sounding::xlsx {
namespace {

struct XlsxReporter {
  struct Params {
    std::string language = "zh";
    void declare(Fields& field) {
      field("language", language, "The language of the report's words.").one_of({"zh", "en"});
    }
  } params;

  static About about() {
    return {.name = "xlsx",
            .version = SOUNDING_VERSION,
            .summary = "Writes report.xlsx: the brand report and every metric's figures.",
            .is_default = true};
  }

  void report(Call call, const Json& run) const {
    const Language say{.is_chinese = params.language == "zh"};
    const Report content = read_report(run, say);
    Workbook book(call.stage("report.xlsx"),
                  say("… [cut: too long for a cell]", "……［超出单元格上限，已截断］"));
    add_brand_sheet(book, content);
    add_figures_sheet(book, content);
    book.close();
  }
};

}  // namespace
}  // namespace sounding::xlsx

SOUNDING_PLUGIN(sounding::xlsx::XlsxReporter)
