#include "page_writer.hpp"

#include "document.hpp"
#include "page_data.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace sounding::report_page {

PageWriter::PageWriter(const presentation::Params& params, const Setup& setup, Medium medium)
    : letterhead_(params), wording_(setup.call), publishers_(setup.call), medium_(medium) {}

std::string PageWriter::html_of(Call call, const Json& document) const {
  const bool is_comparison = document.contains("comparison");
  const Json& content = is_comparison ? document["comparison"] : document;
  Edition edition{.medium = medium_, .language = letterhead_.is_chinese ? "zh" : "en"};
  if (letterhead_.is_for_client) edition.client.emplace(content, wording_, letterhead_.is_chinese);
  return framed(is_comparison ? comparison_data(content, edition)
                              : report_data(call, content, publishers_, edition),
                letterhead_, medium_.is_paper);
}

void save(Call call, const Json& document, const char* ending, std::string_view bytes) {
  const std::string path =
      call.stage(std::string(document.contains("comparison") ? "compare." : "report.") + ending);
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (file) return;
  throw Error(Message("common_report_page.cannot_write", "cannot write {}: {}", path,
                      std::generic_category().message(errno)));
}

}  // namespace sounding::report_page
