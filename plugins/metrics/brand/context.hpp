#pragma once

#include "common/prose/span.hpp"

#include <string>

namespace sounding::brand {

/// The hit between 【】, with the words around it, on one line.
inline std::string context_of(std::string_view text, prose::Span hit) {
  constexpr std::uint32_t reach = 20;
  const auto [begin, end] = hit;
  std::string context(prose::slice(text, {begin - std::min(begin, reach), begin}));
  context.append("【").append(prose::slice(text, {begin, end})).append("】");
  context.append(prose::slice(text, {end, end + reach}));
  std::ranges::replace_if(
      context, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  return context;
}

}  // namespace sounding::brand
