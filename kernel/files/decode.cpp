#include "files/decode.hpp"

#include "base/errors.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

namespace sounding {
namespace {

icu::LocalUConverterPointer open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (U_FAILURE(status) != 0) {
    throw InputError(fmt::format("unknown encoding '{}'; try gb18030, big5 or utf-16", encoding));
  }
  return converter;
}

}  // namespace

void decode_file(const std::filesystem::path& path, const std::string& encoding,
                 const std::function<bool(std::string_view)>& take) {
  std::ifstream file(path, std::ios::binary);
  const auto from = open_converter(encoding);
  const auto to = open_converter("utf-8");
  std::vector<char> input(1U << 16U);
  std::vector<char> output(input.size() * 4);
  std::array<UChar, 1024> pivot{};
  UChar* pivot_from = pivot.data();
  UChar* pivot_to = pivot.data();
  Origin origin{path.string(), 1};

  for (bool first = true; !file.eof(); first = false) {
    file.read(input.data(), std::ssize(input));
    if (file.fail() && !file.eof()) {
      throw InputError(Origin{path.string()}, fmt::format("cannot be read: {}", strerror(errno)));
    }
    const char* unread = input.data();
    char* written = output.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to.getAlias(), from.getAlias(), &written, output.data() + output.size(), &unread,
                   input.data() + file.gcount(), pivot.data(), &pivot_from, &pivot_to,
                   pivot.data() + pivot.size(), 0, static_cast<UBool>(file.eof()), &status);
    std::string_view text(output.data(), written);
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
      ++origin.line;
    }
    if (U_FAILURE(status) != 0) {
      throw InputError(origin,
                       fmt::format("this is not {} text. Save the file as UTF-8.", encoding));
    }
    if (first && text.starts_with("\uFEFF")) text.remove_prefix(3);
    if (!take(text)) return;
  }
}

std::string read_small_file(const std::filesystem::path& path) {
  std::string text;
  decode_file(path, "UTF-8", [&](std::string_view piece) {
    text += piece;
    if (text.size() > 16U << 20U) throw InputError(Origin{path.string()}, "is larger than 16 MiB");
    return true;
  });
  return text;
}

}  // namespace sounding
