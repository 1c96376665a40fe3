#pragma once

#include "browser/launcher.hpp"

#include <functional>
#include <string>
#include <vector>

namespace sounding::browser {

/// One call's use of a profile's page: the actions of docs/plugins/browser-service.md.
class Visit {
 public:
  Visit(Loop& loop, Launcher& launcher, std::function<Profile&(const std::string&)> profile_named)
      : loop_(loop), launcher_(launcher), profile_named_(std::move(profile_named)) {}

  /// The result's bulk goes to `bytes`.
  Task<Json> perform(Json action, std::string& bytes);

  /// Keeps a file with the call's record, and gives its name. Empty where there is no record.
  std::function<std::string(std::string bytes, const char* extension)> keep_evidence;

  bool abandoned = false;

 private:
  static constexpr Duration poll_interval = std::chrono::milliseconds(40);

  static bool anything(const Json& /*result*/) { return true; }

  Task<Json> use(const Json& action);
  Task<Json> open(const Json& action);
  Task<Json> wait(const Json& action);
  Task<Json> click(const Json& action);
  Task<Json> point(const Json& action);
  Task<Json> advance(const Json& action);
  Task<Json> fill(const Json& action);
  Task<Json> press(const Json& action);
  Task<Json> back(const Json& action);
  Task<Json> screenshot(const Json& action);  // screenshots.cpp
  Task<Json> listen(const Json& action);
  Task<Json> heard(const Json& action);
  Task<Json> look(const Json& action);
  Task<Json> sign_out(const Json& action);
  Task<Json> teach(const Json& action);  // teaching.cpp

  /// Asks the agent until `accept` is true of its result or the action's time is up; gives the
  /// last.
  Task<Json> poll(const char* function, const Json& action, bool (*accept)(const Json&));
  Task<Json> aim(const Json& action);
  Task<std::string> capture(const Json& request);
  Loop::Guard limit_loading(const Json& action);
  Task<std::string> capture_target(const Json& action, Json request);
  Task<> start_page();
  void take_over(Page& page) const;
  Task<> pause(Duration duration);
  Instant deadline_of(const Json& action) const;
  Page& page() const;

  Loop& loop_;
  Launcher& launcher_;
  std::function<Profile&(const std::string&)> profile_named_;
  Profile* profile_ = nullptr;
  Loop::Guard turn_;
  std::vector<std::string> origins_;
  std::vector<std::string> login_origins_;
  Viewer viewer_ = Viewer::none;
};

}  // namespace sounding::browser
