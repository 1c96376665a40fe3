#pragma once

#include <cstdint>
#include <string>

namespace sounding::presentation {

struct Logo {
  bool is_drawing() const { return media_type == "image/svg+xml"; }

  std::string media_type;
  std::string bytes;
  // A drawing has no pixels.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  double pixels_per_inch = 96;
};

/// Knows a picture by its bytes. Throws unless it is a whole PNG, JPEG or SVG, naming it by its
/// `path`.
Logo read_logo(std::string bytes, const std::string& path);

}  // namespace sounding::presentation
