#pragma once

#include "common/facts/sheet/sheet.hpp"

#include <sounding/code_points.hpp>
#include <sounding/enum_names.hpp>

#include <array>

namespace sounding::facts {

enum class Truth : std::uint8_t { right, outdated, wrong };

constexpr auto enum_names(Truth /*truth*/) { return std::array{"right", "outdated", "wrong"}; }

/// What an answer says of one fact.
struct Claim {
  static constexpr std::uint32_t text_end = ~0U;

  const Product* product = nullptr;
  const Fact* fact = nullptr;
  Truth status = Truth::right;
  Span stated;
  Span quote;
  Span sentence;    ///< With the citation marks after it.
  std::string key;  ///< The same for equal values, however they are written.
};

}  // namespace sounding::facts
