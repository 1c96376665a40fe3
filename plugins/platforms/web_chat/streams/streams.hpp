#pragma once

#include <sounding/answer.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::web_chat {

/// What a site's own response stream said.
struct Heard {
  enum class Ending : std::uint8_t { finished, withdrawn, incomplete };

  std::string text;         ///< Without citation markers.
  std::string marked_text;  ///< As it was sent, with them.
  std::string thinking;
  /// Each address once. Not every format tells which are cited, or lists them at all, so the
  /// page's own citations are to be added.
  std::vector<Source> sources;
  std::vector<std::string> queries;
  bool searched = false;  ///< False means only that the stream showed no search.
  Ending ending = Ending::incomplete;
};

inline constexpr std::array<std::string_view, 6> stream_formats{"deepseek", "kimi",    "doubao",
                                                                "yuanbao",  "qianwen", "chatgpt"};

/// Nothing where the bytes are not in the form that is known for `format`: the page is read then.
std::optional<Heard> read_stream(std::string_view format, std::string_view bytes);

}  // namespace sounding::web_chat
