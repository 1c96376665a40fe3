#pragma once

#include <cstddef>
#include <string>

namespace sounding::bench {

/// The bytes of the one HTTP response that the server gives.
struct Reply {
  std::string bytes;
  std::size_t opening = 0;  ///< How many are sent before a stream is held: all of its text.
};

Reply whole_reply();

/// Server-sent events: the answer in `chunks` pieces, then the ending and the usage.
Reply streamed_reply(std::size_t chunks);

}  // namespace sounding::bench
