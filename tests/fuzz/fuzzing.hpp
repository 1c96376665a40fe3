#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace sounding::fuzzing {

/// An input whose first line says what form the rest has.
struct Input {
  Input(const std::uint8_t* data, std::size_t size)
      : whole(reinterpret_cast<const char*>(data), size),
        form(whole.substr(0, whole.find('\n'))),
        content(whole.substr(std::min(form.size() + 1, size))) {}

  std::string_view whole;
  std::string_view form;
  std::string_view content;
};

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "This does not hold: %s\n", property);
  std::abort();
}

/// Hands the bytes over in short pieces of changing lengths.
template <class Take>
void in_pieces(std::string_view bytes, Take take) {
  for (std::size_t turn = bytes.size(); !bytes.empty(); ++turn) {
    const std::string_view piece = bytes.substr(0, 1 + (turn % 7));
    take(piece);
    bytes.remove_prefix(piece.size());
  }
}

}  // namespace sounding::fuzzing
