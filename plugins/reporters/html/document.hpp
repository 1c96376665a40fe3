#pragma once

#include <string>
#include <string_view>

namespace sounding::html {

/// The same JSON value, in a form that cannot end a script element or open a comment in one.
std::string inert(std::string_view json);

/// Writes the page with its code and `data`, which is inert JSON.
void write_document(const std::string& path, bool is_chinese, std::string_view data);

}  // namespace sounding::html
