#pragma once

#include "common/presentation/letterhead.hpp"

#include <string>
#include <string_view>

namespace sounding::report_page {

/// The same JSON value, in a form that cannot end a script element or open a comment in one.
std::string inert(std::string_view json);

/// Text as it is written between HTML's tags.
std::string as_html(std::string_view text);

/// The page with its code and `data`, which is inert JSON.
std::string framed(std::string_view data, const presentation::Letterhead& letterhead,
                   bool is_paper);

}  // namespace sounding::report_page
