#include "document.hpp"

#include <sounding/digest.hpp>
#include <sounding/figure.hpp>

#include <fmt/format.h>

namespace sounding::report_page {

// Bundled from page/ by the build.
extern const char* const page_script;
extern const char* const page_style;

namespace {

constexpr std::string_view frame = R"(<!doctype html>
<html lang="{language}" data-audience="{audience}" data-medium="{medium}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<noscript>{advice}</noscript>
<script type="application/json" id="letterhead">{letterhead}</script>
<script type="application/json" id="data">{data}</script>
<script>{script}</script>
</body>
</html>
)";

}  // namespace

std::string inert(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (const char byte : json) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

std::string as_html(std::string_view text) {
  std::string html;
  for (const char letter : text)
    html += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  return html;
}

std::string framed(std::string_view data, const presentation::Letterhead& letterhead,
                   bool is_paper) {
  using fmt::arg;
  const bool is_chinese = letterhead.is_chinese;
  const Phrase advice{"This preview cannot show the report. Open it in a browser.",
                      "当前的预览无法显示本报告，请用浏览器打开此文件。"};
  const auto& logo = letterhead.logo;
  const Json shown = {
      {"title", letterhead.title},
      {"agency", letterhead.agency},
      {"logo", logo ? fmt::format("data:{};base64,{}", logo->media_type, base64(logo->bytes)) : ""},
      {"commentary", letterhead.commentary}};
  return fmt::format(frame, arg("language", is_chinese ? "zh-CN" : "en"),
                     arg("audience", letterhead.is_for_client ? "client" : "analyst"),
                     arg("medium", is_paper ? "paper" : "screen"),
                     arg("advice", is_chinese ? advice.zh : advice.en), arg("script", page_script),
                     arg("script_hash", base64(sha256_bytes(page_script))),
                     arg("style", page_style), arg("style_hash", base64(sha256_bytes(page_style))),
                     arg("title", as_html(letterhead.title)), arg("letterhead", inert(dump(shown))),
                     arg("data", data));
}

}  // namespace sounding::report_page
