#pragma once

#include "host/browsers.hpp"
#include "host/http_client.hpp"

#include <sounding/json.hpp>

#include <filesystem>

namespace sounding {

/// Owns the services that complete later. `browser` is the experiment's key of that name, or null.
class Services {
 public:
  Services(Loop& loop, const std::filesystem::path& workspace, const Json& browser)
      : http_(loop),
        browsers_(loop, profiles_in(workspace, browser),
                  setting(browser, "profile_dir", usual_folder) != usual_folder,
                  setting(browser, "program", "")),
        offered_{loop, http_, browsers_, {}} {}

  static std::filesystem::path profiles_in(const std::filesystem::path& workspace,
                                           const Json& browser) {
    return std::filesystem::absolute(workspace / setting(browser, "profile_dir", usual_folder));
  }

  LoopServices& offered() { return offered_; }

 private:
  static constexpr const char* usual_folder = "browser_profiles";

  static std::string setting(const Json& browser, const char* key, const char* fallback) {
    return browser.is_object() ? browser.value(key, fallback) : fallback;
  }

  HttpClient http_;
  Browsers browsers_;
  LoopServices offered_;
};

}  // namespace sounding
