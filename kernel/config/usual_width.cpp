#include "config/usual_width.hpp"

#include <unicode/normalizer2.h>

namespace sounding {

std::string in_usual_width(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string plain;
  return icu::Normalizer2::getNFKCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(plain);
}

}  // namespace sounding
