#include "config/stored_keys.hpp"

#include "base/os.hpp"
#include "base/redaction.hpp"
#include "config/environment.hpp"
#include "formats/whole_file.hpp"

#include <sounding/text.hpp>

namespace sounding {
namespace fs = std::filesystem;
namespace {

struct KeyFolder {
  fs::path path;
  std::string first_version;
};

KeyFolder& key_folder() {
  static KeyFolder folder;
  return folder;
}

}  // namespace

void use_keys_of(const fs::path& workspace) {
  key_folder().path = fs::absolute(workspace / ".sounding/keys");
  key_folder().first_version = version_of_keys();
}

std::string key_in(const std::string& variable) {
  const std::string stored = stored_key(variable);
  return stored.empty() ? std::string(trimmed(os::variable(variable))) : stored;
}

std::string stored_key(const std::string& variable) {
  if (key_folder().path.empty() || !is_variable_name(variable)) return "";
  const fs::path file = key_folder().path / variable;
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return "";
  std::string key(trimmed(read_whole_file(file)));
  if (!key.empty()) register_secret(key);
  return key;
}

bool hides_environment(const std::string& variable) {
  const std::string own(trimmed(os::variable(variable)));
  return !own.empty() && own != key_in(variable);
}

std::vector<std::string> stored_variables() {
  std::vector<std::string> variables;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(key_folder().path, absent)) {
    if (std::string name = entry.path().filename(); is_variable_name(name))
      variables.push_back(std::move(name));
  }
  return variables;
}

std::int64_t key_stored_ms(const std::string& variable) {
  using namespace std::chrono;
  const auto written = file_clock::to_sys(fs::last_write_time(key_folder().path / variable));
  return duration_cast<milliseconds>(written.time_since_epoch()).count();
}

void store_key(const std::string& variable, const std::string& key) {
  register_secret(key);
  const fs::path& folder = key_folder().path;
  // Whatever SOUNDING_UMASK shares with others, it does not share these.
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  WholeFile file(folder / variable);
  file.append(key);
  fs::permissions(file.draft(), fs::perms::owner_read | fs::perms::owner_write);
  file.commit();
}

void remove_stored_key(const std::string& variable) { fs::remove(key_folder().path / variable); }

std::string version_of_keys() { return os::version_of(key_folder().path); }

bool have_keys_changed() { return version_of_keys() != key_folder().first_version; }

}  // namespace sounding
