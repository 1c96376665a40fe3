#pragma once

#include <stdexcept>
#include <string>

namespace sounding {

/// Where the user wrote something: a file and line, or just "command line".
struct Origin {
  std::string text() const { return line > 0 ? file + ':' + std::to_string(line) : file; }

  std::string file;
  int line = 0;
};

/// Bad usage, config or input, found before anything was sent.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
  InputError(const Origin& origin, const std::string& message)
      : std::runtime_error(origin.file.empty() ? message : origin.text() + ": " + message) {}
};

}  // namespace sounding
