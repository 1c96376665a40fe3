// A model's reply, checked for its form only.
#pragma once

#include "common/brands/opinions/clause.hpp"

#include <sounding/message.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// The most items of a list that are read.
inline constexpr std::size_t most_items = 100;
inline constexpr std::size_t longest_name = 80;

/// The room for opinions of one brand.
inline constexpr std::size_t most_opinions = 10;
inline constexpr std::size_t longest_theme = 24;

/// What has the wrong form is empty.
struct Reply {
  struct View {
    std::string theme;
    Polarity polarity = Polarity::unknown;
    std::string quote;
  };

  struct Named {
    std::string name;
    std::vector<std::string> spellings;
    std::string stance;
    std::string quote;
    std::vector<View> opinions;
    bool has_opinions = false;  ///< It has the list, even if that is empty.
  };

  struct Claim {
    std::string dimension;
    std::string quote;
  };

  std::vector<Named> brands;
  std::vector<Claim> claims;
  bool has_all_claims = true;
};

/// What is wrong with a reply, in words for the model.
using Problems = std::vector<std::string>;

/// The parts of a reply that were not used: the first few, each once.
struct DroppedParts {
  struct Part {
    std::string of;  ///< The brand or dimension, or else the list.
    std::string reason;

    bool operator==(const Part&) const = default;
  };

  void add(std::string of, std::string reason);
  Problems as_problems() const;

  std::vector<Part> parts;
};

/// A reply with nothing to keep. Its English goes to the model, and so into the key of the repair.
struct BadReply : Error {
  using Error::Error;
};

/// Throws BadReply.
Reply read_reply(std::string_view text);

}  // namespace sounding::brand
