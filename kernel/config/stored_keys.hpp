// Keys that were entered in the workbench. Each is a private file of the workspace, which is read
// whenever the key is needed. None ever joins the environment, so none can change a setting.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// Chooses the workspace for all below. Call it before any thread starts.
void use_keys_of(const std::filesystem::path& workspace);

/// The key in force: the stored one, else the environment's. Empty where there is neither.
std::string key_in(const std::string& variable);

/// Empty where none is stored. From now on, it is removed from all output.
std::string stored_key(const std::string& variable);

/// Whether a stored key is used in place of another that the environment has.
bool hides_environment(const std::string& variable);

std::vector<std::string> stored_variables();
std::int64_t key_stored_ms(const std::string& variable);

/// For one process at a time.
void store_key(const std::string& variable, const std::string& key);
void remove_stored_key(const std::string& variable);

/// Changes whenever a key is stored or removed.
std::string version_of_keys();

/// Whether it has changed since use_keys_of().
bool have_keys_changed();

}  // namespace sounding
