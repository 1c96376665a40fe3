// Passwords and tokens, of which the ledger keeps only hashes.
#pragma once

#include <string>

namespace sounding::workbench {

/// 260 random bits, in letters and digits.
std::string new_token();

/// One that a person can read out and type.
std::string new_password();

/// "scrypt SALT HASH", with a new salt.
std::string digest_of_password(const std::string& password);

/// It takes as long for an empty `digest`, so that the time tells nobody which names exist.
bool is_password_of(const std::string& digest, const std::string& password);

/// The part of a digest that changes whenever a password is set.
std::string salt_in(const std::string& digest);

}  // namespace sounding::workbench
