#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

/// Messages go to stderr and the log file, with keys removed. Any thread may log.
namespace sounding::log {

enum class Level : std::uint8_t { debug, info, warning, error };

void set_level(Level level);
bool enabled(Level level);
void also_write_to(const std::filesystem::path& file);
void write(Level level, std::string_view message);

/// Lines that stay below the messages on a terminal until they are replaced.
void set_footer(std::string lines);

template <class... Values>
void debug(fmt::format_string<Values...> format, Values&&... values) {
  if (!enabled(Level::debug)) return;
  write(Level::debug, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void info(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::info, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void warn(fmt::format_string<Values...> format, Values&&... values) {
  write(Level::warning, fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace sounding::log
