// The parts of a brand verdict that tell of reputation.
#pragma once

#include <sounding/code_points.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::reputation {

/// A known polarity, as an index of `BySide`.
enum Side : std::uint8_t { praise, criticism };

inline constexpr std::array sides{praise, criticism};

template <class T>
using BySide = std::array<T, 2>;

struct Opinion {
  std::string_view brand;
  std::string_view theme;
  std::optional<Side> side;
  std::string_view quote;
  Span span;
};

struct Verdict {
  struct Named {
    std::string_view name;
    BySide<bool> is_known{true, true};
  };

  std::vector<Named> brands;  ///< Tracked or not, each once, without the target's own maker.
  std::vector<Opinion> opinions;
  bool has_opinions = false;  ///< An older verdict has none.
  bool branded = false;

  const Named* find(std::string_view name) const;
};

/// The result lasts until this thread reads the next. Throws a Failure for any other form.
const Verdict& read_verdict(std::string_view json);

/// A quote on one line, without its marks of emphasis.
std::string plain_quote(std::string_view quote);

}  // namespace sounding::reputation
