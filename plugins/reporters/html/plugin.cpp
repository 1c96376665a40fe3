#include "common/report_page/page_writer.hpp"

#include <sounding/plugin.hpp>

#include <cmath>

namespace sounding::html {
namespace {

struct HtmlReporter {
  struct Params : presentation::Params {
    std::size_t max_answers = 2000;
    double max_megabytes = 12;
    void declare(Fields& field) {
      presentation::Params::declare(field);
      field("max_answers", max_answers, "The most answers that the page holds.")
          .at_least(0)
          .at_most(100'000);
      field("max_megabytes", max_megabytes, "The most that those answers add to the file.")
          .at_least(0)
          .at_most(200);
    }
  };
  report_page::PageWriter writer;

  HtmlReporter(const Params& params, const Setup& setup)
      : writer(params, setup,
               {.most_answers = params.max_answers,
                .most_bytes = static_cast<std::size_t>(std::llround(params.max_megabytes * 1e6))}) {
  }

  static About about() {
    return {.name = "html",
            .version = SOUNDING_VERSION,
            .summary = "Writes report.html and compare.html: pages that open offline.",
            .is_default = true};
  }

  static Traits traits() { return {.compares = true, .shows_evidence = true}; }

  /// It takes JSON, since it passes the document on to its page.
  void report(Call call, const Json& document) const {
    report_page::save(call, document, "html", writer.html_of(call, document));
  }
};

}  // namespace
}  // namespace sounding::html

SOUNDING_PLUGIN(sounding::html::HtmlReporter)
