#include "workbench/api/downloads.hpp"

#include <sounding/text.hpp>

namespace sounding::workbench {
namespace {

/// A viewed report runs its own script, but in an origin of its own, and reaches nothing.
constexpr const char* sandbox =
    "sandbox allow-scripts allow-modals allow-popups allow-popups-to-escape-sandbox; "
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'";

std::string disposition_of(const char* kind, const std::string& name) {
  return kind + ("; filename*=UTF-8''" + percent_encoded(name, ".-_"));
}

}  // namespace

std::string attachment(const std::string& name) { return disposition_of("attachment", name); }

bool is_viewable(const std::string& name) {
  return name.ends_with(".html") || name.ends_with(".pdf");
}

Response file_response(const std::string& name, bool wants_view) {
  if (!wants_view || !is_viewable(name)) {
    return {.type = "application/octet-stream",
            .headers = {{"Content-Security-Policy", sandbox},
                        {"Content-Disposition", attachment(name)}}};
  }
  if (name.ends_with(".html"))
    return {.type = "text/html; charset=utf-8", .headers = {{"Content-Security-Policy", sandbox}}};
  // A browser's own reader does not start in a sandbox.
  return {.type = "application/pdf",
          .headers = {{"Content-Security-Policy", "frame-ancestors 'none'"},
                      {"Content-Disposition", disposition_of("inline", name)}}};
}

std::optional<Response> report_file(KeptReports& reports, const KeptReport& report,
                                    const std::string& name, bool wants_view) {
  const auto file = std::ranges::find(report.files, name, &KeptReport::File::name);
  if (file == report.files.end()) return std::nullopt;
  std::optional<std::string> content = reports.content_of(report, *file);
  if (!content) return std::nullopt;
  Response response = file_response(report.name_for(*file), wants_view);
  response.body = *std::move(content);
  return response;
}

}  // namespace sounding::workbench
