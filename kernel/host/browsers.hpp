#pragma once

#include "host/host_call.hpp"

#include <sounding/json.hpp>

#include <filesystem>
#include <memory>
#include <string>

namespace sounding {

/// The browser service: one browser for each profile, started when it is first needed.
class Browsers {
 public:
  /// `is_users_folder` says that the user chose where the `profiles` are.
  Browsers(Loop& loop, std::filesystem::path profiles, bool is_users_folder, std::string program);

  /// Closes every browser gracefully, so that logins are saved. The loop must not be running.
  ~Browsers();

  /// Calls `done` later, unless the guard is gone, with the result, a NUL and the result's bulk.
  [[nodiscard]] Loop::Guard act(HostCall& call, std::string_view action, HostCall::Done done);

  const std::filesystem::path& folder() const;

  /// A person's window is then shown to this browser::Onlooker, whose gestures make() takes.
  void show_windows_to(std::function<void(const Json&, const std::string&)> onlooker);
  void make(const Json& gestures);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sounding
