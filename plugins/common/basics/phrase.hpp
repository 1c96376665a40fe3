#pragma once

#include <sounding/figures.hpp>

#include <fmt/format.h>

namespace sounding {

/// Both languages, filled with the same values.
template <class... Values>
Phrase phrase(const char* en, const char* zh, const Values&... values) {
  return {fmt::format(fmt::runtime(en), values...), fmt::format(fmt::runtime(zh), values...)};
}

}  // namespace sounding
