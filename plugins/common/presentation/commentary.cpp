#include "commentary.hpp"

#include <sounding/message.hpp>
#include <sounding/text.hpp>

#include <re2/re2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <optional>

namespace sounding::presentation {
namespace {

std::optional<std::string> decoded(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  const icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                                converter.getAlias(), status);
  if (U_FAILURE(status) != 0) return std::nullopt;
  std::string utf8;
  return text.toUTF8String(utf8);
}

/// Big5 and Western text can be read as GBK too, but then much of it is rare characters, whose
/// second byte is low.
bool looks_like_gbk(std::string_view bytes) {
  std::size_t pairs = 0;
  std::size_t rare = 0;
  for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
    if (static_cast<unsigned char>(bytes[at]) < 0x80) continue;
    ++pairs;
    rare += static_cast<unsigned char>(bytes[++at]) < 0xA1 ? 1 : 0;
  }
  return rare * 5 <= pairs;
}

std::optional<std::string> text_in(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<std::int32_t>(bytes.size()), &mark, &status);
  // The rarer encodings' marks are also ordinary text.
  if (marked != nullptr && static_cast<unsigned char>(bytes.front()) >= 0xEF)
    return decoded(bytes.substr(static_cast<std::size_t>(mark)), marked);
  if (auto text = decoded(bytes, "UTF-8")) return text;
  return looks_like_gbk(bytes) ? decoded(bytes, "GB18030") : std::nullopt;
}

}  // namespace

std::string read_commentary(std::string_view bytes, const std::string& path) {
  static const RE2 not_text(R"(^\{\\rtf|^%PDF-|[\x00-\x08])", RE2::Latin1);
  static const RE2 line_end("\r\n?");
  std::optional<std::string> text = text_in(bytes);
  if (RE2::PartialMatch(text.value_or(std::string(bytes)), not_text)) {
    throw Error(Message("common_presentation.commentary_not_text",
                        "{} is not plain text. Save the commentary as a .md or .txt file in UTF-8.",
                        path));
  }
  if (!text) {
    throw Error(Message("common_presentation.commentary_encoding",
                        "{} is not text in UTF-8, UTF-16 or GBK. Save the commentary as a .md or "
                        ".txt file in UTF-8.",
                        path));
  }
  RE2::GlobalReplace(&*text, line_end, "\n");
  return std::string(trimmed(*text));
}

std::string without_comments(std::string markdown) {
  // Also as a Chinese keyboard or a word processor writes the marks. One left open runs to the end.
  static const RE2 comment(R"((?s:[<＜《][!！][-－—–].*?(?:(?:[-－]{2}|[—–])!?[>＞》]|\z)))"
                           R"(|(?m:^ *\[(?://|comment)\]: *(?:#|<>).*))");
  // No commentary has this character. A comment that fills its line takes the line with it.
  static const RE2 gap(R"((?m)^[ \t\x01]*\x01[ \t]*\n|\x01)");
  RE2::GlobalReplace(&markdown, comment, "\x01");
  RE2::GlobalReplace(&markdown, gap, "");
  return std::string(trimmed(markdown));
}

}  // namespace sounding::presentation
