// The answers that come close to naming a tracked brand: denials and near matches.
#pragma once

#include "sums.hpp"
#include "verdict.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace sounding::brand {

struct Misses {
  struct Near {
    ByScope<std::uint64_t> answers;
    std::map<std::string, std::uint64_t, std::less<>>
        texts;  ///< The first few, with their answers.
    std::uint64_t last_answer = 0;
  };

  void add(const Verdict& verdict, std::string_view target, Scope narrowest);

  std::map<std::string, std::uint64_t, std::less<>> denials;  ///< Answers, by brand.
  std::map<std::string, Near, std::less<>> near;              ///< By brand.

 private:
  void add_near(const Verdict& verdict, Verdict::Near match, Scope narrowest);

  std::uint64_t answers_ = 0;
};

}  // namespace sounding::brand
