#include "streams.hpp"

#include "reading.hpp"

#include <algorithm>

namespace sounding::web_chat {
namespace {

using namespace streams;

Heard read_as(std::string_view format, std::string_view bytes) {
  if (format == "chatgpt") return read_chatgpt(bytes);
  if (format == "deepseek") return read_deepseek(bytes);
  if (format == "doubao") return read_doubao(bytes);
  if (format == "kimi") return read_kimi(bytes);
  if (format == "qianwen") return read_qianwen(bytes);
  if (format == "yuanbao") return read_yuanbao(bytes);
  throw Unrecognised();
}

/// Something that only the site's page knows how to show, and that a reader never sees.
bool has_placeholder(std::string_view text) {
  constexpr std::string_view private_use = "\xEE";  // The first byte of U+E000 to U+EFFF.
  constexpr std::array<std::string_view, 6> openings{"[citation:", "[reference:", "[^",
                                                     "[(",         "](@",         private_use};
  return std::ranges::any_of(openings, [&](std::string_view opening) {
    return text.find(opening) != std::string_view::npos;
  });
}

}  // namespace

std::optional<Heard> read_stream(std::string_view format, std::string_view bytes) {
  try {
    Heard heard = read_as(format, bytes);
    if (heard.marked_text.empty()) heard.marked_text = heard.text;
    if (heard.ending == Heard::Ending::withdrawn) return heard;
    // Without any answer, a changed format cannot be told from a reply that broke off early.
    const bool blank = heard.text.find_first_not_of(" \t\r\n") == std::string::npos;
    if (blank || has_placeholder(heard.text)) return std::nullopt;
    return heard;
  } catch (const Unrecognised&) {
    return std::nullopt;
  }
}

}  // namespace sounding::web_chat
