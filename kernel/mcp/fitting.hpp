// Makes results small enough for a model's context.
#pragma once

#include <sounding/json.hpp>

#include <string>

namespace sounding::mcp {

/// With each `{en, zh}` in one language, and no more digits than anyone reads.
Json compacted(Json value, const std::string& language);

bool fits(const Json& result, std::size_t taken = 0);

/// Up to so many characters, and then how many more there are.
std::string shortened(const std::string& text, std::size_t characters);

/// With its longest lists and texts cut until it fits. Each cut says what it has left out.
/// `taken` is how many bytes it must leave for the rest of a result.
Json fitted(const Json& result, std::size_t taken = 0);

}  // namespace sounding::mcp
