#pragma once

#include <sounding/json.hpp>

#include <fmt/format.h>

namespace sounding {

/// Words for a report, in English and Chinese, filled with the same values.
template <class... Values>
Json phrase(const char* english, const char* chinese, const Values&... values) {
  return {{"en", fmt::format(fmt::runtime(english), values...)},
          {"zh", fmt::format(fmt::runtime(chinese), values...)}};
}

/// A plugin's words. Throws if they lack the English, which stands in for missing Chinese.
inline Json read_phrase(const Json& words) {
  const std::string english = words.at("en");
  return {{"en", english}, {"zh", words.value("zh", english)}};
}

}  // namespace sounding
