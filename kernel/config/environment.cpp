#include "config/environment.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/nearest.hpp"
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "config/predecessor.hpp"
#include "config/stored_keys.hpp"
#include "formats/decode.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

namespace sounding {
namespace {

/// The text between quotes, or else up to a comment.
std::string_view value_of(std::string_view text) {
  const std::string_view bare = trimmed(text);
  if (bare.starts_with('"') || bare.starts_with('\'')) {
    const std::size_t close = bare.find(bare.front(), 1);
    if (close != std::string_view::npos) return bare.substr(1, close - 1);
  }
  return trimmed(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

using Variables = std::map<std::string, std::string>;

/// The origin that each bound key belongs to. It is filled before any thread starts.
Variables& key_origins() {
  static Variables origins;
  return origins;
}

/// As python-dotenv reads it: with escapes between double quotes, and with ${NAME} replaced.
std::string python_value_of(std::string_view text, const Variables& earlier) {
  const std::string_view bare = trimmed(text);
  std::string value(bare.starts_with('"') ? "" : value_of(text));
  for (std::size_t at = 1; bare.starts_with('"') && at < bare.size() && bare[at] != '"'; ++at) {
    if (bare.substr(at, 2) == R"(\")" || bare.substr(at, 2) == R"(\\)") ++at;
    value += bare[at];
  }
  for (std::size_t start = 0; (start = value.find("${", start)) != std::string::npos;) {
    const std::size_t end = value.find('}', start);
    if (end == std::string::npos) break;
    const std::string inside = value.substr(start + 2, end - start - 2);
    const std::size_t split = inside.find(":-");
    const std::string name = inside.substr(0, split);
    std::string found = earlier.contains(name) ? earlier.at(name) : os::variable(name);
    if (found.empty() && split != std::string::npos) found = inside.substr(split + 2);
    constexpr std::size_t longest_value = 1U << 16U;  // Each line could double the one before.
    if (value.size() + found.size() > longest_value) break;
    value.replace(start, end - start + 1, found);
    start += found.size();
  }
  return value;
}

/// For the predecessor the file won over the environment, and a key went only to its own address.
void reconcile(Variables& variables, const Origin& file) {
  const auto is_overridden = [&](const std::string& name) {
    const std::string own = os::variable(name);
    return !own.empty() && own != variables.at(name);
  };
  for (const auto& variable : variables) {
    if (!is_overridden(variable.first)) continue;
    log::warn(located(file, Message("config.environment_wins",
                                    "{} is not used, because the environment has another value",
                                    variable.first)));
  }
  for (const auto& [key, address] : predecessor::bound_keys()) {
    if (!variables.contains(key) || !variables.contains(address)) continue;
    if (is_overridden(key)) {
      variables.erase(address);
    } else if (!variables[address].empty()) {
      key_origins()[key] = origin_of(variables[address]);
    }
  }
}

/// Once, for whoever has just changed the file. The workbench's page says so itself.
void warn_of_hidden_key(const std::string& variable) {
  static std::mutex mutex;
  static std::set<std::string> told;
  const std::lock_guard lock(mutex);
  if (!told.insert(variable).second) return;
  log::warn(Message("config.entered_key_wins",
                    "{} was entered in the workbench, so its other value in the environment or in "
                    ".env is not used. An admin can remove it on the Platforms screen.",
                    variable));
}

}  // namespace

bool is_variable_name(std::string_view text) {
  const auto allowed = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  return !text.empty() && std::isdigit(text.front() & 0x7F) == 0 &&
         std::ranges::all_of(text, allowed);
}

void load_env_file(const std::filesystem::path& path) {
  const bool is_predecessors = path.filename() == predecessor::env_file_name();
  Variables variables;
  std::istringstream lines(read_small_file(path));
  int number = 0;
  for (std::string text; std::getline(lines, text);) {
    ++number;
    std::string_view line = trimmed(text);
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("export ")) line.remove_prefix(7);
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    if (equals == std::string_view::npos || !is_variable_name(name)) {
      // The line is not shown, since it may hold a key.
      log::warn(located({path.string(), number},
                        Message("config.skipped_line", "skipped, because it is not NAME=value")));
      continue;
    }
    const std::string_view written = line.substr(equals + 1);
    variables.insert_or_assign(std::string(name), is_predecessors
                                                      ? python_value_of(written, variables)
                                                      : std::string(value_of(written)));
  }
  if (is_predecessors) reconcile(variables, {path.string()});
  for (const auto& [name, value] : variables) os::set_variable_if_unset(name, value);
}

void check_key_address(const std::string& variable, const std::string& address,
                       const Origin& named_at) {
  const auto bound = key_origins().find(variable);
  if (bound == key_origins().end() || bound->second == origin_of(address)) return;
  throw InputError(named_at, Message("config.key_of_other_service",
                                     "the key {} in {} is for another service, so it is not sent "
                                     "to {}. Name another variable for this one.",
                                     variable, predecessor::env_file_name(), origin_of(address)));
}

std::string require_secret(const std::string& variable, const Origin& named_at) {
  std::string value = key_in(variable);
  if (value.empty()) {
    std::vector<std::string> others = os::variable_names();
    std::erase(others, variable);
    // Vendors' variables share a long ending, and another vendor's key is never what was meant.
    std::string similar = nearest(variable, others);
    const auto stem = [](const std::string& name) {
      return name.substr(0, name.rfind("_API_KEY"));
    };
    if (stem(similar) != similar && stem(variable) != variable &&
        nearest(stem(variable), {stem(similar)}).empty()) {
      similar.clear();
    }
    throw InputError(
        named_at, Message("config.no_key", "the variable {0} is not set. Put {0}=... in .env.{1}",
                          variable, did_you_mean(similar)));
  }
  register_secret(value);
  if (hides_environment(variable)) warn_of_hidden_key(variable);
  return value;
}

}  // namespace sounding
