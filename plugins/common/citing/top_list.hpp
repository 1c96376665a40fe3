#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace sounding::citing {

/// Entries by name, in bounded memory. When it is full it forgets the half with the least
/// `weight()`, so what is frequent stays, with a count that is too low by at most `shortfall()`.
template <class Entry, std::size_t Capacity = 20'000>
class TopList {
 public:
  static constexpr std::size_t capacity = Capacity;

  /// The reference lasts until the next call.
  Entry& operator[](const std::string& name) {
    if (entries_.size() == capacity && !entries_.contains(name)) forget_the_rare();
    return entries_[name];
  }

  const std::unordered_map<std::string, Entry>& entries() const { return entries_; }
  std::uint64_t shortfall() const { return shortfall_; }

 private:
  void forget_the_rare() {
    std::vector<std::uint64_t> weights;
    for (const auto& [name, entry] : entries_) weights.push_back(entry.weight());
    std::ranges::nth_element(weights, weights.begin() + (capacity / 2));
    const std::uint64_t median = weights[capacity / 2];
    std::erase_if(entries_, [&](const auto& named) { return named.second.weight() <= median; });
    shortfall_ += median;
  }

  std::unordered_map<std::string, Entry> entries_;
  std::uint64_t shortfall_ = 0;
};

}  // namespace sounding::citing
