#include "team/worker_keeper.hpp"

#include "base/crash_words.hpp"
#include "base/log.hpp"
#include "base/os.hpp"
#include "config/stored_keys.hpp"

#include <sounding/message_json.hpp>

#include <random>

namespace sounding {
namespace {

/// Of one platform of one run. Each has been paid for twice, and the plugin is more likely at
/// fault.
constexpr int most_set_aside = 25;

/// So that a crash with no cause in the queue does not keep a core busy.
constexpr std::chrono::milliseconds pause_after_crash(200);

Json plain_order(const std::string& worker) {
  return {{"worker", worker},
          {"crash", nullptr},
          {"culprit", nullptr},
          {"gives_up", false},
          {"has_new_plugins", false}};
}

}  // namespace

WorkerKeeper::WorkerKeeper(isolation::ChildSetup setup)
    : starter_(std::move(setup)),
      order_(plain_order(
          fmt::format("{}-{:06x}", os::host_name(), std::random_device()() & 0xFFFFFFU))) {}

Json WorkerKeeper::run() {
  std::string version;
  for (bool goes_on = true; goes_on;) {
    const auto process = starter_.start();
    const std::string now = process->version + version_of_keys();
    order_["has_new_plugins"] = std::exchange(version, now) != now;
    process->send({"order", std::exchange(order_, plain_order(order_["worker"]))});
    set_process(process.get());
    const Loop::Guard forget([this] { set_process(nullptr); });
    try {
      goes_on = attend(*process);
    } catch (const isolation::Crash& crash) {
      if (is_stopping()) throw;
      note_crash(crash);
    }
  }
  return {{"worker", order_["worker"]}, {"samples", samples_}, {"refused", refused_}};
}

/// Says whether another process is to follow.
bool WorkerKeeper::attend(isolation::PluginProcess& process) {
  while (true) {
    const isolation::Note note = process.receive();
    if (note.kind == "sample") ++samples_;
    if (note.kind == "refused") refused_.push_back(note.data);
    if (note.kind == "doing") doing_ = note.data;
    if (note.kind == "bad_input") throw InputError(read_message(note.data));
    if (note.kind == "failure") throw Error(read_message(note.data));
    if (note.kind == "ended") return false;
    if (note.kind != "outdated") continue;
    log::info(
        Message("team.new_plugins", "The plugins or the keys have changed, and are loaded again"));
    return true;
  }
}

void WorkerKeeper::note_crash(const isolation::Crash& crash) {
  log::warn(crash_guard::going_on_after(crash.message));
  const Json culprit = std::exchange(doing_, Json());
  order_.update({{"crash", write_message(crash.message)}, {"culprit", culprit}});
  if (culprit.is_null()) return std::this_thread::sleep_for(pause_after_crash);
  const std::string place = dump(culprit["place"]);
  if (culprit.contains("sample") && ++set_aside_[place] < most_set_aside) return;
  order_["gives_up"] = true;
  set_aside_.erase(place);
}

void WorkerKeeper::set_process(isolation::PluginProcess* process) {
  const std::lock_guard lock(mutex_);
  process_ = process;
  if (process_ != nullptr && grace_) process_->send({"stop", grace_->count()});
}

void WorkerKeeper::request_stop(Duration grace) {
  const std::lock_guard lock(mutex_);
  grace_ = grace;
  if (process_ != nullptr) process_->send({"stop", grace.count()});
}

bool WorkerKeeper::is_stopping() {
  const std::lock_guard lock(mutex_);
  return grace_.has_value();
}

}  // namespace sounding
