#include "logo.hpp"

#include <sounding/message.hpp>

#include <expat.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace sounding::presentation {
namespace {

constexpr std::uint32_t longest_side = 10'000;
constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// The most significant byte first. What lies beyond the end is left out.
std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), size))
    number = (number << 8U) | static_cast<unsigned char>(byte);
  return number;
}

// These two say whether the file is whole.

bool measure_png(Logo& logo) {
  constexpr double inches_per_metre = 39.37;
  const std::string_view bytes = logo.bytes;
  bool has_pixels = false;
  for (std::size_t at = png_signature.size(); at + 12 <= bytes.size();
       at += 12 + std::size_t{number_at(bytes, at, 4)}) {
    const std::string_view chunk = bytes.substr(at + 4, 4);
    if (chunk == "IEND") return has_pixels;
    has_pixels = has_pixels || chunk == "IDAT";
    if (chunk == "IHDR") {
      logo.width = number_at(bytes, at + 8, 4);
      logo.height = number_at(bytes, at + 12, 4);
    }
    if (chunk == "pHYs" && number_at(bytes, at + 16, 1) == 1 && number_at(bytes, at + 12, 4) > 0)
      logo.pixels_per_inch = number_at(bytes, at + 12, 4) / inches_per_metre;
  }
  return false;
}

bool measure_jpeg(Logo& logo) {
  constexpr std::uint32_t jfif = 0xE0;
  constexpr std::uint32_t scan = 0xDA;
  const std::string_view bytes = logo.bytes;
  for (std::size_t at = 2; number_at(bytes, at, 1) == 0xFF; at += 2 + number_at(bytes, at + 2, 2)) {
    const std::uint32_t marker = number_at(bytes, at + 1, 1);
    if (marker == scan) return bytes.find("\xFF\xD9", at) != std::string_view::npos;
    if (marker >= 0xC0 && marker <= 0xC2) {  // The frames that browsers draw.
      logo.height = number_at(bytes, at + 5, 2);
      logo.width = number_at(bytes, at + 7, 2);
    }
    const std::uint32_t unit = number_at(bytes, at + 11, 1);
    const std::uint32_t density = number_at(bytes, at + 14, 2);
    if (marker == jfif && (unit == 1 || unit == 2) && density > 0)
      logo.pixels_per_inch = density * (unit == 1 ? 1 : 2.54);
  }
  return false;
}

Error damaged_logo(const std::string& path) {
  return Error(Message("common_presentation.logo_damaged",
                       "{} is cut short or damaged. Export the picture again.", path));
}

void check_drawing(std::string_view bytes, const std::string& path) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(
      XML_ParserCreateNS(nullptr, ' '), XML_ParserFree);
  std::string root;
  XML_SetUserData(parser.get(), &root);
  XML_SetStartElementHandler(parser.get(), [](void* first, const char* name, const char**) {
    if (auto& known = *static_cast<std::string*>(first); known.empty()) known = name;
  });
  const bool is_whole =
      XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), 1) == XML_STATUS_OK;
  if (root == "svg") {
    throw Error(Message("common_presentation.logo_without_namespace",
                        "the svg element of {} lacks xmlns=\"http://www.w3.org/2000/svg\", so no "
                        "browser shows it as a picture",
                        path));
  }
  if (root != "http://www.w3.org/2000/svg svg") {
    throw Error(Message("common_presentation.logo_not_picture",
                        "{} is not a PNG, JPEG or SVG picture", path));
  }
  if (!is_whole) throw damaged_logo(path);
}

}  // namespace

Logo read_logo(std::string bytes, const std::string& path) {
  const bool is_png = bytes.starts_with(png_signature);
  if (!is_png && !bytes.starts_with("\xFF\xD8")) {
    check_drawing(bytes, path);
    return {"image/svg+xml", std::move(bytes)};
  }
  Logo logo{is_png ? "image/png" : "image/jpeg", std::move(bytes)};
  const bool is_whole = is_png ? measure_png(logo) : measure_jpeg(logo);
  if (!is_whole || logo.width == 0 || logo.height == 0) throw damaged_logo(path);
  if (std::max(logo.width, logo.height) > longest_side) {
    throw Error(Message("common_presentation.logo_too_many_pixels",
                        "{} has {} by {} pixels, and a logo may have {} on each side", path,
                        logo.width, logo.height, longest_side));
  }
  return logo;
}

}  // namespace sounding::presentation
