#include "host/browsers.hpp"

#include "browser/printer.hpp"
#include "browser/visit.hpp"
#include "host/background_tasks.hpp"

#include <map>

namespace sounding {
using browser::Profile;
using browser::Visit;

struct Browsers::State {
  Profile& profile_named(const std::string& name) {
    if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos) {
      throw Failure(Status::blocked,
                    Message("host.bad_profile_name", "a profile cannot be named '{}'", name));
    }
    return profiles.try_emplace(name, loop, folder / name).first->second;
  }

  static Task<std::string> perform(std::shared_ptr<Visit> visit, Json action) {
    std::string bytes;
    const Json result = co_await visit->perform(std::move(action), bytes);
    co_return bytes.empty() ? dump(result) : dump(result) + '\0' + bytes;
  }

  Task<std::string> print(Json action) {
    const std::string bytes = co_await browser::print_as_pdf(loop, program, std::move(action));
    co_return std::string("{}") + '\0' + bytes;
  }

  Task<> close() {
    std::vector<Task<>> closings;
    for (auto& [name, profile] : profiles) {
      if (profile.page) closings.push_back(profile.page->close());
    }
    const std::function<void()> nothing_to_stop = [] {};
    co_await run_together(std::move(closings), nothing_to_stop);
    co_await actions.drain();
  }

  Loop& loop;
  std::filesystem::path folder;
  std::string program;
  browser::Launcher launcher;
  BackgroundTasks actions{loop};
  std::map<std::string, Profile> profiles;
};

Browsers::Browsers(Loop& loop, std::filesystem::path profiles, bool is_users_folder,
                   std::string program)
    : state_(new State{
          loop, std::move(profiles), program, {loop, std::move(program), !is_users_folder}}) {}

Browsers::~Browsers() { state_->loop.run(state_->close()); }

const std::filesystem::path& Browsers::folder() const { return state_->folder; }

void Browsers::show_windows_to(browser::Onlooker onlooker) {
  state_->launcher.onlooker = std::move(onlooker);
}

void Browsers::make(const Json& gestures) {
  for (auto& [name, profile] : state_->profiles) {
    if (!profile.page || profile.page->mirror() == nullptr) continue;
    for (const Json& gesture : gestures) profile.page->mirror()->make(gesture);
  }
}

Loop::Guard Browsers::act(HostCall& call, std::string_view action, HostCall::Done done) {
  Json asked = Json::parse(action);
  if (asked.contains("do") && asked["do"] == "print")
    return state_->actions.start(state_->print(std::move(asked)), std::move(done));
  if (!call.visit) {
    call.visit = std::make_shared<Visit>(
        state_->loop, state_->launcher,
        [this](const std::string& name) -> Profile& { return state_->profile_named(name); });
    call.visit->keep_evidence = call.keep_evidence;
  }
  return state_->actions.start(State::perform(call.visit, std::move(asked)), std::move(done),
                               [visit = call.visit] { visit->abandoned = true; });
}

}  // namespace sounding
