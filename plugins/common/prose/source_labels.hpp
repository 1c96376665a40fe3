// Recognisers for the names of sources that stand among an answer's words. Each is given the
// letters that have been read so far.
#pragma once

#include "letter.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace sounding::prose {

/// Whether a line is the title of a list of sources.
bool announces_sources(Letters letters, Range line);

struct Link {
  Range text;  ///< From its `[`.
  bool by_label = false;
  std::string_view rest;  ///< What follows it.
};

/// Whether a link's text names a source: `[京东+2](…)`, or `It lasts. ([Wired][1], [CNET][2])`.
bool is_citation(Letters letters, const Link& link, std::optional<std::uint32_t> last_citation_end);

struct Chip {
  std::uint32_t begin = 0;  ///< Where its name starts among the letters.
  std::size_t length = 0;   ///< The bytes of its count; 0 if there is no chip.
};

/// The chip whose count starts `rest`, in text that was copied from a page: `很耐用。京东+2`.
Chip copied_chip(Letters letters, std::string_view rest);

/// A quick test, which spares most texts the search.
bool may_have_source_labels(std::string_view text);

/// The first label such as `（来源：京东）`. With none, the empty range at the passage's end.
Range find_source_label(Letters letters, Range passage);

}  // namespace sounding::prose
