#include "common/report_page/document.hpp"
#include "common/report_page/page_writer.hpp"

#include <sounding/browser.hpp>
#include <sounding/plugin.hpp>

#include <fmt/format.h>

namespace sounding::pdf {
namespace {

/// Paper shows no answer's text, but a board that no metric gives is drawn from its topics.
constexpr report_page::Medium paper{.is_paper = true, .most_answers = 200, .most_bytes = 1'000'000};

/// The browser fills in the numbers. The page's styles do not reach it.
constexpr std::string_view footer = R"(
<div lang="zh-CN" style="display: flex; gap: 8mm; width: 100%; margin: 0 14mm 3mm; color: #5d6b82;
    font: 8pt 'Noto Sans CJK SC', sans-serif; white-space: nowrap">
  <span>{}</span>
  <span class="title" style="flex: 1; overflow: hidden; text-overflow: ellipsis"></span>
  <span><span class="pageNumber"></span> / <span class="totalPages"></span></span>
</div>)";

struct PdfReporter {
  struct Params : presentation::Params {
    Params() { audience = "client"; }
  };
  report_page::PageWriter writer;

  PdfReporter(const Params& params, const Setup& setup) : writer(params, setup, paper) {}

  static About about() {
    return {.name = "pdf",
            .version = SOUNDING_VERSION,
            .summary = "Writes report.pdf and compare.pdf: A4 pages to send to a client."};
  }

  static Traits traits() { return {.compares = true, .others = {{"prints", true}}}; }

  Task<> report(Call call, const Json& document) const {
    const Json action = {
        {"do", "print"},
        {"html", writer.html_of(call, document)},
        {"footer", fmt::format(footer, report_page::as_html(writer.letterhead().agency))}};
    std::string bytes;
    co_await act(call, action, &bytes);
    report_page::save(call, document, "pdf", bytes);
  }
};

}  // namespace
}  // namespace sounding::pdf

SOUNDING_PLUGIN(sounding::pdf::PdfReporter)
