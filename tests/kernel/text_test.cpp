#include "base/text.hpp"

#include "support/catch.hpp"

#include <array>
#include <random>

using namespace sounding;

TEST_CASE("punctuation, spaces, case and width do not make another question") {
  constexpr std::array words{"哪款", "SUV", "好", "2.5万", "C#", "20%"};
  constexpr std::array others{"哪款", "ｓｕｖ", "好", "２．５万", "c#", "20％"};
  constexpr std::array marks{"？", "?", "，", " ", "\u3000", "“", "…", "!!", "～", "\n"};
  std::mt19937 random(5);
  for (int trial = 0; trial < 500; ++trial) {
    std::string plain;
    std::string edited;
    for (int count = 0; count < 4; ++count) {
      const std::size_t word = random() % words.size();
      plain += words.at(word);
      (edited += others.at(word)) += marks.at(random() % marks.size());
    }
    CHECK(bare_wording(edited) == bare_wording(plain));
  }
}

TEST_CASE("what changes a number or a name makes another question") {
  const auto [one, other] = GENERATE(table<const char*, const char*>(
      {{"3.5万", "35万"}, {"10-20万", "1020万"}, {"C#", "C"}, {"P7+", "P7"}, {"20%", "20"}}));
  CHECK(bare_wording(one) != bare_wording(other));
}
