#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sounding::xlsx {

/// Valid UTF-8 in the form to give libxlsxwriter so that Excel shows the same text. Text over the
/// limit of a cell is cut between characters and ends with `cut_mark`.
std::string cell_text(std::string_view text, std::string_view cut_mark);

/// The text as a sheet's name, with room left for a number.
std::string sheet_name(std::string_view text);

/// The target for a link to `url`. Empty unless that is an http(s) address that Excel can take.
std::string link_target(std::string_view url);

/// About how many Latin characters wide the text's longest line is.
double width_of_text(std::string_view text);

/// About how many lines the text takes when wrapped at `width` Latin characters.
std::size_t wrapped_lines(std::string_view text, double width);

}  // namespace sounding::xlsx
