#pragma once

#include <string>
#include <string_view>

namespace sounding::presentation {

/// A text file in UTF-8, in UTF-16 with a byte order mark or in GBK, as UTF-8 with LF after each
/// line but the last. Throws for anything else, naming it by its `path`.
std::string read_commentary(std::string_view bytes, const std::string& path);

/// What `read_commentary` gave, less the remarks that its writer takes to be hidden.
std::string without_comments(std::string markdown);

}  // namespace sounding::presentation
