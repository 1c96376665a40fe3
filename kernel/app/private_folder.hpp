#pragma once

#include "base/system_errors.hpp"
#include "formats/whole_file.hpp"

#include <cstdlib>

namespace sounding {

/// A new folder that only this user can read, and that lasts as long as this does.
class PrivateFolder {
 public:
  PrivateFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "sounding-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
      throw Error(Message("app.cannot_make", "cannot make {}: {}", name, system_reason(errno)));
    path_ = name;
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code stays;
    std::filesystem::remove_all(path_, stays);
  }

  const std::filesystem::path& path() const { return path_; }

  /// Gives the file's path.
  std::string put(const std::string& name, std::string_view content) const {
    write_whole_file(path_ / name, content);
    return (path_ / name).string();
  }

 private:
  std::filesystem::path path_;
};

}  // namespace sounding
