#include "credentials.hpp"

#include "text.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace sounding::chat_api {
namespace {

bool looks_like_a_key(std::string_view value) {
  const bool is_one_long_word = value.size() >= 20 && value.find(' ') == std::string_view::npos;
  return ascii_lower(value).starts_with("bearer ") ||
         (is_one_long_word && value.starts_with("sk-"));
}

}  // namespace

bool is_credential_header(std::string_view name, std::string_view value) {
  constexpr std::array words{"auth",   "key",   "token",      "secret",
                             "cookie", "passw", "credential", "signature"};
  const std::string lower = ascii_lower(name);
  const auto in_name = [&lower](const char* word) { return lower.find(word) != std::string::npos; };
  return std::ranges::any_of(words, in_name) || looks_like_a_key(value);
}

bool is_credential_field(std::string_view name, std::string_view value) {
  constexpr std::array endings{"auth",   "authorization", "key",        "keys",        "token",
                               "secret", "secrets",       "secretid",   "keyid",       "cookie",
                               "passwd", "password",      "credential", "credentials", "signature"};
  constexpr std::array harmless{"cachekey", "eostoken", "bostoken", "padtoken", "stoptoken"};
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-'; });
  const auto ends_name = [&letters](const char* ending) { return letters.ends_with(ending); };
  return looks_like_a_key(value) ||
         (std::ranges::any_of(endings, ends_name) && std::ranges::none_of(harmless, ends_name));
}

}  // namespace sounding::chat_api
