#pragma once

#include "app/experiment_file.hpp"
#include "base/reader.hpp"
#include "host/instance.hpp"
#include "scheduling/progress.hpp"
#include "workspace/workspace.hpp"

#include <sounding/message.hpp>

#include <deque>
#include <mutex>

namespace sounding {

/// Puts each file's content in place of its name, then checks a command's arguments.
Json read_arguments(Node& arguments, const Command& command);

class Runner;

/// Gives plugins their commands, for any front end. What their models cost becomes a run of its
/// own.
class Commander {
 public:
  /// `config` is null, or an experiment whose `models`, `controller` and `browser` commands use.
  Commander(Workspace& workspace, const Catalog& catalog, Node config);

  /// Carries out a command that a manifest lists. If the result has an `experiment`, that is run
  /// and its report becomes the result's `run`; a `then` is the request that follows. A
  /// `rejudge` is carried out likewise, and replaced by what came of it. Throws
  /// InputError for a mistake in the arguments, else the plugin's Failure.
  Json perform(const std::string& name, Node arguments);

  struct Result {
    Json json;
    /// Its member of that name, with the code of the message that the plugin translated for it.
    Message message;
  };

  /// Gives one plugin one request. `instance` may be null.
  Result give(const Plugin& plugin, const Instance* instance, const Json& request,
              const Run* run = nullptr, const HostCall::Query& query = {});

  /// The next line of a dialogue, its end, and a request to stop. Any thread may call these.
  void tell(std::string line);
  void end_input();
  void request_stop(Duration grace);

  /// Any thread may call this too, with a list of what browser::commands_for() takes.
  void act_in_window(Json gestures);

  /// A browser::Onlooker, who is shown the window that would open on this machine's display.
  std::function<void(const Json& window, const std::string& image)> on_window;
  std::function<void(const Json&)> on_said;
  std::function<void()> on_listening;
  std::function<void(const Progress&)> observer;
  std::function<void(const Run&)> on_start;

  /// In place of resolve_experiment(), for a front end that allows less.
  std::function<Experiment(const Node&)> resolve;

  /// Whether the user agrees to a rejudging that may cost money, given its estimate. Without this,
  /// or without agreement, nothing is changed.
  std::function<bool(const Json&)> confirm;
  FileChoice experiment_file;
  /// Who gives the commands, and reads their results and dialogues.
  Reader reader = result_reader();

  Workspace& workspace;
  const Catalog& catalog;
  const Node config;
  Experiment surroundings;

 private:
  Json perform_on_list(const Plugin& plugin, Json request);
  Run ended_run(const std::string& name);
  RunReport run_experiment(const Json& written);
  Json rejudge(const Run& run, const Json& additions);
  RunReport with_runner(const std::function<RunReport(Runner&)>& work);
  Loop::Guard hear(Duration timeout, HostCall::Done done);
  void pass_on_input();

  Loop loop_;
  LoopServices* services_ = nullptr;
  std::deque<std::string> lines_;
  bool input_has_ended_ = false;
  HostCall::Done listener_;
  Loop::Guard listening_;

  std::mutex mutex_;  ///< For the two below.
  Runner* runner_ = nullptr;
  bool stopped_ = false;
};

}  // namespace sounding
