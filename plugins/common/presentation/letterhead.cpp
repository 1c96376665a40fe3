#include "letterhead.hpp"

#include "commentary.hpp"

#include <sounding/failure.hpp>
#include <sounding/text.hpp>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace sounding::presentation {
namespace {

constexpr std::size_t largest_logo_kb = 5'000;
constexpr std::size_t largest_commentary_kb = 200;

std::string bytes_of(const std::string& path, std::size_t most_kb) {
  std::string bytes((most_kb * 1000) + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  if (file.read(bytes.data(), std::ssize(bytes)))
    throw Error(Message("common_presentation.too_large", "{} is larger than {} KB", path, most_kb));
  if (!file.eof()) {
    throw Error(Message("common_presentation.unreadable", "cannot read {}: {}", path,
                        std::generic_category().message(errno)));
  }
  return bytes.substr(0, static_cast<std::size_t>(file.gcount()));
}

auto blaming(const char* param, const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw bad_param(param, error.message);
  }
}

}  // namespace

Letterhead::Letterhead(const Params& params)
    : is_chinese(params.language == "zh"),
      title(trimmed(params.title)),
      agency(trimmed(params.agency)),
      is_for_client(params.audience.empty() ? !agency.empty() : params.audience == "client") {
  if (const std::string& path = params.logo; !path.empty())
    logo = blaming("/logo", [&] { return read_logo(bytes_of(path, largest_logo_kb), path); });
  if (const std::string& path = params.commentary; !path.empty()) {
    commentary = blaming("/commentary", [&] {
      return read_commentary(bytes_of(path, largest_commentary_kb), path);
    });
  }
  if (is_for_client) commentary = without_comments(commentary);
}

}  // namespace sounding::presentation
