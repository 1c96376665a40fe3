#pragma once

#include "text.hpp"

namespace sounding::rule {

/// Whether the term is one Chinese character, and here only a piece of another word: 是 in 但是.
bool is_piece_of_word(const Occurrence& found);

}  // namespace sounding::rule
