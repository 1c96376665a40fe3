#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace sounding {

/// A file that appears whole or not at all: it is written under another name until commit().
class WholeFile {
 public:
  explicit WholeFile(std::filesystem::path path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  /// For a writer that opens the file itself, instead of append().
  const std::filesystem::path& draft() const { return draft_; }

  void append(std::string_view text);
  void commit();

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

void write_whole_file(const std::filesystem::path& path, std::string_view text);

/// Its bytes as they are. Throws if it cannot be opened.
std::string read_whole_file(const std::filesystem::path& path);

}  // namespace sounding
