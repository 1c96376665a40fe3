#include "workbench/auth/secrets.hpp"

#include <sounding/message.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>
#include <vector>

namespace sounding::workbench {
namespace {

/// Five bits to a letter, with none that is easily taken for another.
std::string random_letters(std::size_t count) {
  constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
  std::vector<unsigned char> bytes(count);
  if (RAND_bytes(bytes.data(), static_cast<int>(count)) != 1)
    throw Error(Message("workbench.no_random", "the system gave no random numbers"));
  std::string letters;
  for (const unsigned char byte : bytes) letters += alphabet[byte % alphabet.size()];
  return letters;
}

/// With a cost of 32 MiB.
std::string scrypt(const std::string& password, const std::string& salt) {
  std::array<unsigned char, 32> hash{};
  if (EVP_PBE_scrypt(password.data(), password.size(),
                     reinterpret_cast<const unsigned char*>(salt.data()), salt.size(), 1U << 15U, 8,
                     1, 64U << 20U, hash.data(), hash.size()) != 1) {
    throw Error(Message("workbench.no_digest", "scrypt failed"));
  }
  return fmt::format("scrypt {} {:02x}", salt, fmt::join(hash, ""));
}

}  // namespace

std::string new_token() { return random_letters(52); }

std::string new_password() {
  return fmt::format("{}-{}-{}-{}", random_letters(5), random_letters(5), random_letters(5),
                     random_letters(5));
}

std::string digest_of_password(const std::string& password) {
  return scrypt(password, random_letters(26));
}

bool is_password_of(const std::string& digest, const std::string& password) {
  const std::string given = scrypt(password, salt_in(digest));
  return given.size() == digest.size() &&
         CRYPTO_memcmp(given.data(), digest.data(), digest.size()) == 0;
}

std::string salt_in(const std::string& digest) {
  const std::size_t start = digest.find(' ') + 1;
  return digest.substr(start, digest.rfind(' ') - start);
}

}  // namespace sounding::workbench
