#include "workbench/children/relay.hpp"

#include "base/crash_guard.hpp"
#include "base/crash_words.hpp"
#include "base/log.hpp"
#include "workbench/api/errors.hpp"
#include "workbench/children/notes.hpp"

#include <sounding/message_json.hpp>

namespace sounding::workbench {
namespace {

using namespace std::chrono_literals;

constexpr int most_asking = 8;

/// With the requests that wait for a job's beginning, fewer than the listener's threads.
constexpr int most_in_hand = 40;

/// For a plugin that shows signs of life, and never finishes.
constexpr auto longest_request = 15min;

constexpr auto wait_when_closing = 5s;

Job::Controls controls_of(isolation::PluginProcess& child, bool takes_input) {
  Job::Controls controls{[&child](Duration grace) { child.send({"stop", grace.count()}); }};
  if (takes_input) {
    controls.tell = [&child](const std::optional<std::string>& line) {
      child.send({line ? "line" : "end", nullptr, line.value_or("")});
    };
    controls.act = [&child](const Json& gestures) { child.send({"gestures", gestures}); };
  }
  return controls;
}

/// Meanwhile it stops a job whose window nobody watches, since that holds a browser profile.
isolation::Note next_note(Job& job, isolation::PluginProcess& child, Duration unwatched) {
  while (true) {
    if (job.window.is_unwatched_for(unwatched) && !job.is_stopping()) job.stop({});
    if (std::optional<isolation::Note> note = child.receive(1s)) return std::move(*note);
  }
}

/// Gives the result. The child has ended by then, and so holds no run.
Json attend(Job& job, const Child child) {
  Loop::Guard offered;
  Duration unwatched{};
  while (true) {
    isolation::Note note = next_note(job, *child, unwatched);
    if (note.kind == "job") {
      child->send({"begin"});
    } else if (note.kind == "controls") {
      offered = job.offer(controls_of(*child, note.data.at("takes_input")));
    } else if (note.kind == "run") {
      job.set_run(note.data);
    } else if (note.kind == "progress") {
      job.show(std::move(note.data));
    } else if (note.kind == "said") {
      job.say(std::move(note.data));
    } else if (note.kind == "unwatched") {
      unwatched = Duration(note.data.get<std::int64_t>());
    } else if (note.kind == "window") {
      job.window.show(std::move(note.data), std::move(note.bytes));
    } else {
      return Json::parse(response_in(std::move(note)).body);
    }
  }
}

}  // namespace

Response Relay::answer(const Request& request, const User& user, Jobs& jobs) {
  const isolation::Note asked = note_of(request, user);
  const auto child = std::make_shared<Child>();
  isolation::Note note = ask(*child, asked);
  if (note.kind != "job") {
    if (note.kind == "response" || note.kind == "error") children_.give_back(std::move(*child));
    return response_in(std::move(note));
  }
  const Json& plan = note.data;
  const auto work = [this, child, asked, outlasts = plan.at("outlasts_crashes") == true](Job& job) {
    return follow(job, std::move(*child), asked, outlasts);
  };
  const JobKind kind = from_name<JobKind>(plan.at("kind").get<std::string>()).value();
  const std::shared_ptr<Job> job = jobs.start(kind, plan.at("name"), work, plan.at("owner"));
  job->await_beginning(seconds(plan.at("wait_s")));
  return {.status = 202, .body = dump(job->describe(0, reader_of(request)))};
}

/// Gives the first note of the child that it takes.
isolation::Note Relay::ask(Child& child, isolation::Note request) {
  const auto check_time = [this, limit = std::chrono::steady_clock::now() + longest_request] {
    const auto now = std::chrono::steady_clock::now();
    if (now > closes_at_.load()) throw closing();
    if (now > limit)
      throw Error(Message("workbench.no_answer", "a plugin has not finished within 15 minutes"));
  };
  const Loop::Guard leave([this] { --in_hand_; });
  if (++in_hand_ > most_in_hand) {
    throw Refusal(
        503, "busy",
        Message("workbench.busy", "too many requests are waiting for plugins. Try again."));
  }
  {
    std::unique_lock lock(mutex_);
    while (!vacated_.wait_for(lock, 200ms, [this] { return asking_ < most_asking; })) check_time();
    ++asking_;
  }
  const Loop::Guard vacate([this] {
    const std::lock_guard lock(mutex_);
    --asking_;
    vacated_.notify_one();
  });
  for (Json& crashes = request.data["crashes"];;) {
    bool is_repeatable = false;
    child = children_.take();
    child->send(request);
    try {
      for (;; check_time()) {
        std::optional<isolation::Note> note = child->receive(200ms);
        if (note && note->kind != "repeatable") return std::move(*note);
        is_repeatable = is_repeatable || note;
      }
    } catch (const isolation::Crash& crash) {
      const auto is_same = [&](const Json& earlier) { return earlier["who"] == crash.who; };
      if (!is_repeatable || crash.who.empty() || std::ranges::any_of(crashes, is_same)) throw;
      log::warn(crash_guard::going_on_after(crash.message));
      crashes.push_back({{"who", crash.who}, {"message", write_message(crash.message)}});
    }
  }
}

Json Relay::follow(Job& job, Child child, const isolation::Note& request, bool outlasts_crashes) {
  child->send({"begin"});
  for (int crashes = 1;; ++crashes) {
    try {
      return attend(job, std::exchange(child, nullptr));
    } catch (const isolation::Crash& crash) {
      if (crash.run_id.empty()) throw;
      if (!outlasts_crashes || job.is_stopping() || crashes > crash_guard::most_crashes)
        throw isolation::Crash(crash_guard::with_way_out(crash.message, crash.run_id));
      log::warn(crash_guard::going_on_after(crash.message));
    }
    child = children_.take();
    child->send(request);
  }
}

void Relay::close() {
  closes_at_ = std::min(closes_at_.load(), std::chrono::steady_clock::now() + wait_when_closing);
}

}  // namespace sounding::workbench
