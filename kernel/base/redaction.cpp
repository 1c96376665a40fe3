#include "base/redaction.hpp"

#include <sounding/json_writer.hpp>

#include <mutex>
#include <set>
#include <shared_mutex>

namespace sounding {
namespace {

std::shared_mutex mutex;

// Descending, so that a key is removed before another key that is its prefix.
std::set<std::string, std::greater<>> secrets;

std::string redact(std::string_view original, std::size_t shortest) {
  constexpr std::string_view mark = "[redacted]";
  std::string text(original);
  const std::shared_lock lock(mutex);
  for (const std::string& secret : secrets) {
    if (secret.size() < shortest) continue;
    for (std::size_t at = 0; (at = text.find(secret, at)) != std::string::npos; at += mark.size()) {
      text.replace(at, secret.size(), mark);
    }
  }
  return text;
}

}  // namespace

void register_secret(std::string_view value) {
  const std::string quoted = JsonWriter().value(value).text();
  const std::unique_lock lock(mutex);
  secrets.emplace(value);
  secrets.emplace(quoted, 1, quoted.size() - 2);
}

std::string redact_message(std::string_view message) { return redact(message, 4); }
std::string redact_content(std::string_view content) { return redact(content, 8); }

}  // namespace sounding
