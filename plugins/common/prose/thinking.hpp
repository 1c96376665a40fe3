#pragma once

#include <cstddef>
#include <string_view>

namespace sounding::prose {

/// How many bytes at the start of an answer are the model's thinking, as an API leaves it there or
/// a person copies it from a chat page.
std::size_t thinking_length(std::string_view text);

}  // namespace sounding::prose
