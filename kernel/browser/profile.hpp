#pragma once

#include "base/os.hpp"
#include "base/waiting.hpp"
#include "browser/page.hpp"

#include <filesystem>
#include <memory>

namespace sounding::browser {

/// Makes the folder, for its owner alone, and gives it back.
std::filesystem::path make_private(std::filesystem::path folder);

/// One site's private folder, locked against other processes, and its browser while that runs.
struct Profile {
  static constexpr const char* lock_file = "sounding.lock";

  Profile(Loop& loop, std::filesystem::path at);

  Json notes() const;
  void remember(const Json& notes) const;

  std::filesystem::path folder;
  os::FileLock lock;
  Turnstile users;
  std::unique_ptr<Page> page;
};

}  // namespace sounding::browser
