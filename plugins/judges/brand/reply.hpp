// A model's reply, checked for its form only.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

struct Reply {
  struct Named {
    std::string name;
    std::vector<std::string> spellings;
    std::string stance;
    std::string quote;
  };

  struct Claim {
    std::string dimension;
    std::string quote;
  };

  std::vector<Named> brands;
  std::vector<Claim> claims;
};

/// What is wrong with a reply, in words for both the model and the user.
using Problems = std::vector<std::string>;

struct BadReply : std::runtime_error {
  /// Keeps the first few.
  explicit BadReply(Problems found);

  Problems problems;
};

/// Throws BadReply.
Reply read_reply(std::string_view text);

}  // namespace sounding::brand
