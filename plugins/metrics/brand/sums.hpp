// The small pieces that the running sums are made of.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sounding::brand {

/// Which answers a sum is over.
enum class Scope : std::uint8_t { all, unbranded };

/// Sums that are kept for both scopes, since only the end of a run tells which is shown.
template <class Sums>
struct ByScope {
  Sums all{};
  Sums unbranded{};

  /// `narrowest` is the scope of the answer that `change` adds.
  void add(Scope narrowest, const auto& change) {
    change(all);
    if (narrowest == Scope::unbranded) change(unbranded);
  }

  const Sums& operator[](Scope scope) const { return scope == Scope::all ? all : unbranded; }
};

/// One brand's places in the answers that name it.
struct Places {
  std::uint64_t answers = 0;
  std::uint64_t firsts = 0;
  std::uint64_t top_threes = 0;
  std::uint64_t ranks = 0;

  void add(std::uint64_t rank) {
    ++answers;
    firsts += rank == 1 ? 1 : 0;
    top_threes += rank <= 3 ? 1 : 0;
    ranks += rank;
  }

  void absorb(const Places& other) {
    answers += other.answers;
    firsts += other.firsts;
    top_threes += other.top_threes;
    ranks += other.ranks;
  }
};

struct NameHash : std::hash<std::string_view> {
  using is_transparent = void;
};

/// Can be searched by a view, with no allocation.
template <class Value>
using ByName = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

/// `map[name]`, which copies the name only if it is new.
auto& entry_in(auto& map, std::string_view name) {
  const auto found = map.find(name);
  return found != map.end() ? found->second : map[std::string(name)];
}

}  // namespace sounding::brand
