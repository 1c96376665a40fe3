// The parts of a brand verdict that the figures need.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace sounding::brand {

enum class Stance : std::uint8_t { unknown, recommended, named, warned_against };

struct Verdict {
  struct Named {
    std::string_view name;
    std::uint64_t count = 0;
    std::uint64_t first_position = 0;
    Stance stance = Stance::unknown;
    bool is_rival = true;
    std::vector<std::string_view> spellings;
  };

  struct Other {
    std::string_view name;
    std::uint64_t first_position = 0;
  };

  struct Product {
    std::string_view name;
    std::string_view brand;
    std::uint64_t count = 0;
  };

  struct Near {
    std::string_view brand;
    std::string_view text;
  };

  struct Doubt {
    std::string_view name;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    bool counted = false;
  };

  std::vector<Named> brands;  ///< In order of first mention.
  std::vector<Other> others;  ///< The same.
  std::vector<Product> products;
  std::vector<std::string_view> denied;  ///< Each brand once.
  std::vector<std::string_view> dimensions;
  std::vector<std::string_view> unknown_dimensions;
  std::vector<std::string_view> near_matches;
  std::vector<Near> rival_near_matches;
  std::vector<Doubt> doubtful;
  bool branded = false;
  bool may_lack_brands = false;
  /// It has no `other_brands`: its judge looked for no other brands, products or denials.
  bool is_outdated = true;
};

class VerdictReader {
 public:
  VerdictReader();
  ~VerdictReader();

  /// The result lasts until the next call. Throws a Failure for anything but a brand verdict.
  const Verdict& read(std::string_view json);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  Verdict verdict_;
};

}  // namespace sounding::brand
