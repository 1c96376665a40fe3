// A command that a plugin's manifest lists.
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress_view.hpp"
#include "cli/report_view.hpp"
#include "cli/stopper.hpp"
#include "config/resolve.hpp"
#include "run/command.hpp"

#include <thread>

namespace sounding::cli {
namespace {

constexpr std::size_t longest_line = 1U << 20U;

void pass_on_lines(const std::stop_token& stop, Commander& commander) {
  std::string pending;
  while (!stop.stop_requested() && pending.size() <= longest_line) {
    const auto bytes = os::read_input(std::chrono::milliseconds(50));
    pending += bytes.value_or(pending.empty() ? "" : "\n");
    for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos;
         pending.erase(0, end + 1)) {
      commander.tell(pending.substr(0, end > 0 && pending[end - 1] == '\r' ? end - 1 : end));
    }
    if (!bytes) break;
  }
  if (pending.size() > longest_line)
    log::warn("a line of input is longer than 1 MiB, so no more is read");
  commander.end_input();
}

/// A dialogue's JSON is one value to a line, so that a script can answer each.
void print(const Options& options, const Json& message, bool is_dialogue) {
  if (options.wants_json()) {
    is_dialogue ? print_json_line(message) : print_json(message);
  } else if (message.contains("text")) {
    print_line(message["text"].get<std::string>());
  }
  std::fflush(stdout);
}

}  // namespace

ExitCode plugin_command(const Options& options) {
  Workspace workspace(options.workspace);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  const bool is_dialogue =
      catalog.find_command(options.command).second->value("has_dialogue", false);
  Commander commander(workspace, catalog,
                      options.config.empty() ? Node() : load_experiment(options.config));
  if (!options.out.empty()) commander.surroundings.out = options.out;
  Json result;
  {
    ProgressView view;
    Stopper stopper(options);
    stopper.is_running = false;
    commander.observer = [&](const Progress& progress) { view.show(progress); };
    commander.on_start = [&](const Run&) {
      stopper.is_running = true;
      log::also_write_to(workspace.root() / "logs/experiment.log");
    };
    commander.on_said = [&](const Json& message) { print(options, message, true); };

    const Loop::Guard stoppable =
        stopper.stops([&](Duration grace) { commander.request_stop(grace); });
    // Not before it listens, since a shell stops a background job that reads the terminal.
    std::jthread input;
    commander.on_listening = [&] {
      if (is_dialogue && !input.joinable())
        input = std::jthread(pass_on_lines, std::ref(commander));
    };
    result = commander.perform(options.command, options.arguments);
  }

  ExitCode code = result.value("failed", false) ? failure : complete;
  if (result.contains("run")) {
    const Json report = std::move(result["run"]);
    if (report["state"] != "complete") code = incomplete;
    if (!options.wants_json()) print_report(report);
    result.erase("run");
    Json merged = brief_of(report);
    merged.update(result);
    result = std::move(merged);
  }
  if (options.wants_json()) result.erase("text");
  print(options, result, is_dialogue);
  return code;
}

}  // namespace sounding::cli
