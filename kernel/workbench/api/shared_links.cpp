#include "workbench/api/shared_links.hpp"

#include "base/phrase.hpp"
#include "base/text.hpp"
#include "workbench/api/downloads.hpp"
#include "workspace/kept_reports.hpp"
#include "workspace/months.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

namespace sounding::workbench {

extern const char* const shared_link_style;

namespace {

constexpr const char* shared_frame = R"(<!doctype html>
<html lang="{}"><head><meta charset="utf-8"><title>{}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><style>{}</style></head><body><main>{}</main></body></html>)";

constexpr const char* dead_link_words = R"(<h1>链接已失效</h1>
<p>这个链接有误、已过期或已被撤销。请向发送者索取新的链接。</p>
<h2 lang="en">This link does not work</h2>
<p lang="en">It is wrong, has expired or was revoked. Ask its sender for a new one.</p>)";

constexpr const char* link_trouble_words = R"(<h1>暂时无法打开</h1><p>请稍后再试。</p>
<h2 lang="en">This cannot be opened now</h2><p lang="en">Please try again later.</p>)";

std::string as_markup(std::string text) {
  replace_all(text, "&", "&amp;");
  replace_all(text, "<", "&lt;");
  return text;
}

Response unlisted(Response response) {
  response.headers.insert(
      {{"Referrer-Policy", "no-referrer"}, {"X-Robots-Tag", "noindex,nofollow,noarchive"}});
  return response;
}

Response shared_page(int status, const std::string& language, const std::string& title,
                     const std::string& content) {
  return unlisted(
      {.status = status,
       .type = "text/html; charset=utf-8",
       .body = fmt::format(fmt::runtime(shared_frame), language == "en" ? "en" : "zh-CN",
                           as_markup(title), shared_link_style, content),
       .headers = {{"Content-Security-Policy",
                    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
                    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}});
}

Response dead_link() { return shared_page(404, "zh", "链接已失效", dead_link_words); }

std::string shared_file_row(const KeptReport& report, const KeptReport::File& file,
                            const std::string& token) {
  const Reader reader{report.language};
  const std::string address = shared_prefix + token + '/' + percent_encoded(file.name, ".-_");
  const std::string view = fmt::format(R"(<a class="open" href="{}?view">{}</a>)", address,
                                       words_in(Phrase{"Open", "打开"}, reader));
  return fmt::format(R"(<li><span>{}</span>{}<a href="{}">{}</a></li>)",
                     as_markup(report.name_for(file)), is_viewable(file.name) ? view : "", address,
                     words_in(Phrase{"Download", "下载"}, reader));
}

Response shared_cover(const KeptReport& report, bool is_outdated, const ReportLink& link,
                      const std::string& token) {
  const auto paragraph = [&](const char* kind, const Phrase& words) {
    return fmt::format(R"(<p class="{}">{}</p>)", kind,
                       as_markup(words_in(words, {report.language})));
  };
  std::string content = paragraph("agency", {report.agency, report.agency});
  content += fmt::format("<h1>{}</h1>", as_markup(report.title));
  content += paragraph(
      "dates", phrase("Made on {}. This link works until {}.", "生成于 {}，链接有效期至 {}。",
                      day_text(day_in(report.zone, report.created_at)),
                      day_text(day_in(report.zone, link.expires_at))));
  if (report.partial) {
    content += paragraph("warning", phrase("This report is partial: some answers are missing.",
                                           "本报告的结果不完整：缺少部分回答。"));
  }
  if (is_outdated) {
    content += paragraph("warning", phrase("Its figures have been revised since it was made.",
                                           "本报告生成之后，其中的数字已有更新。"));
  }
  content += "<ul>";
  for (const KeptReport::File& file : report.files) content += shared_file_row(report, file, token);
  return shared_page(200, report.language, report.title, content + "</ul>");
}

}  // namespace

Response open_shared_link(const Request& request, Workspace& workspace) {
  const std::string rest = request.path.substr(std::string_view(shared_prefix).size());
  // A chat may take the sentence's full stop for a part of the address.
  const std::string token =
      rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789"));
  const std::string after = rest.substr(token.size());
  KeptReports reports(workspace);
  const std::optional<ReportLink> link = reports.find_link(sha256(token));
  if (!link || request.method != "GET") return dead_link();
  const std::optional<KeptReport> report = reports.find(link->report);
  if (!report || as_archived_in(Archive(workspace.shared_state()), *report).archived)
    return dead_link();
  if (!after.starts_with('/') || after == "/")
    return shared_cover(*report, reports.is_outdated(*report), *link, token);
  std::optional<Response> file =
      report_file(reports, *report, after.substr(1), request.params.contains("view"));
  return file ? unlisted(*std::move(file)) : dead_link();
}

Response shared_link_trouble() {
  return shared_page(503, "zh", "暂时无法打开", link_trouble_words);
}

}  // namespace sounding::workbench
