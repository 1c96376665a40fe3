// Running sums for the tables and notices. They grow with brands and platforms, not with answers.
#pragma once

#include "verdict.hpp"

#include <sounding/record.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sounding::brand {

/// What is measured.
struct Study {
  std::string target;
  std::vector<std::string> dimensions;
  std::vector<std::string> brands;  ///< Empty if the judge has no fixed list.

  /// Shares and ranks mean nothing with nobody to share with.
  bool has_rivals() const { return brands.size() != 1; }
  bool has_top_three() const { return brands.empty() || brands.size() > 3; }
};

struct Standings {
  static constexpr std::size_t most_doubts = 200;

  struct BrandSums {
    std::string name;
    std::uint64_t answers = 0;
    std::uint64_t mentions = 0;
    std::uint64_t firsts = 0;
    std::uint64_t ranks = 0;
    std::vector<std::uint64_t> answers_by_platform;  ///< As long as needed.
  };

  struct PlatformSums {
    std::string name;
    std::uint64_t answers = 0;
    std::uint64_t naming_target = 0;
    std::vector<std::uint64_t> by_dimension;
  };

  struct Doubt {
    std::string brand;
    std::string context;
    bool counted = false;
    std::string platform;
    std::string output_id;
  };

  explicit Standings(Study measured);
  void add(const Record& record, const Verdict& verdict);

  Study study;
  std::vector<BrandSums> brands;  ///< The target first.
  std::vector<PlatformSums> platforms;
  std::vector<Doubt> doubts;  ///< The first of the target's, and the first of the others'.
  std::map<std::string, std::uint64_t, std::less<>> near_matches;
  std::uint64_t answers = 0;
  std::uint64_t naming_any = 0;
  std::uint64_t mentions = 0;
  std::uint64_t doubt_count = 0;
  std::uint64_t counted_doubts = 0;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  using Index = std::unordered_map<std::string, std::size_t, Hash, std::equal_to<>>;

  template <class Sums>
  static std::size_t place_of(std::string_view name, Index& index, std::vector<Sums>& list);
  void add_target(const Verdict& verdict, PlatformSums& platform) const;
  void add_doubt(const Record& record, const Verdict::Doubt& doubt);

  Index brand_index_;
  Index platform_index_;
  std::size_t target_doubts_ = 0;
  std::size_t other_doubts_ = 0;
};

}  // namespace sounding::brand
