// Finds brands in prose. It knows nothing of plugins, parameters or JSON, and is cheap to build,
// so it serves for a list of names that changes with each answer too.
#pragma once

#include "common/prose/lexicon.hpp"
#include "ordinary_words.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace sounding::brand {

struct Brand {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<std::string> exclude;  ///< Phrases in which a name is not this brand.
};

struct Mention {
  Range range;
  std::uint32_t brand = 0;  ///< An index into the matcher's brands.
};

/// A hit that a person may want to check.
struct Doubt {
  Mention hit;
  bool counted = false;
};

/// Both lists are in the order of the text, and mentions never overlap.
struct Matches {
  std::vector<Mention> mentions;
  std::vector<Doubt> doubts;
};

class Matcher {
 public:
  /// Names with no letters in them are ignored.
  explicit Matcher(const std::vector<Brand>& brands);

  /// The result lasts until the next call.
  const Matches& find(Letters letters);

 private:
  enum class Reading : std::uint8_t {
    brand,
    doubtful_brand,
    brand_if_named_elsewhere,
    doubtful_word,
    word,
  };

  struct Term {
    std::uint32_t brand = 0;
    bool excludes = false;
    bool has_capital = false;
    const OrdinaryWord* ordinary = nullptr;
  };

  struct Candidate {
    prose::Hit hit;
    Reading reading = Reading::brand;
  };

  void add_name(std::uint32_t brand, const std::string& name);
  void choose_candidates(Letters letters);
  bool is_excluded(std::size_t hit) const;
  Reading read_name(Letters letters, std::size_t candidate) const;
  Reading read_ordinary_word(Letters letters, std::size_t candidate) const;
  static Reading read_by_place(Letters letters, Range name, const OrdinaryWord& word, Sense sense);
  bool is_listed_with_next(Letters letters, std::size_t candidate) const;
  void collect(Letters letters);

  prose::Lexicon lexicon_;
  std::vector<Term> terms_;
  std::uint32_t longest_exclusion_ = 0;  ///< A bound, in letters of the text.

  std::vector<prose::Hit> hits_;
  std::vector<Candidate> candidates_;
  std::vector<bool> surely_named_;  ///< By brand.
  Matches matches_;
};

}  // namespace sounding::brand
