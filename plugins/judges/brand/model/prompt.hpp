// What the model is told. The instructions are the same for every answer; all else is data in one
// JSON message.
#pragma once

#include "common/brands/dimensions/dimensions.hpp"
#include "common/brands/matching/matcher.hpp"
#include "reply.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::brand {

/// Runs are compared only if this is the same. Change it with the prompt, and with the checks on a
/// reply.
inline constexpr std::string_view prompt_version = "brand-4";

/// The most code points of a question and its answer together.
inline constexpr std::size_t longest_request = 30'000;

std::string instructions(bool wants_opinions);

struct Request {
  std::span<const Brand> brands;
  std::span<const Dimension> dimensions;
  std::span<const Theme> themes;  ///< None unless opinions are wanted.
  std::string_view question;
  std::string_view answer;
  std::vector<std::string> found;  ///< The tracked brands that code finds in the answer.
};

/// How many brands a first reply may list: more than such an answer is likely to name, and few
/// enough to stop a model that repeats itself.
std::size_t room_for_brands(const Request& request);

std::string reply_schema(std::span<const Dimension> dimensions, std::size_t most_brands,
                         bool wants_opinions);

std::string first_message(const Request& request);
std::string repair_message(const Request& request, std::string_view reply,
                           const Problems& problems);

/// All in a request that can change the reply. The order of a list cannot, nor a name that the
/// texts do not have.
std::string cache_key(const Request& request);

}  // namespace sounding::brand
