// What the model is told. The instructions never vary; all else is data in one JSON message.
#pragma once

#include "dimensions.hpp"
#include "matcher.hpp"
#include "reply.hpp"

#include <span>
#include <string>
#include <string_view>

namespace sounding::brand {

/// Cached verdicts are kept by this. Change it with the prompt, and with the checks on a reply.
inline constexpr std::string_view prompt_version = "brand-1";

/// The most code points of a question and its answer together.
inline constexpr std::size_t longest_request = 30'000;

std::string_view instructions();

struct Request {
  std::span<const Brand> brands;
  std::span<const Dimension> dimensions;
  std::string_view question;
  std::string_view answer;
};

std::string first_message(const Request& request);
std::string repair_message(const Request& request, std::string_view reply,
                           const Problems& problems);

}  // namespace sounding::brand
