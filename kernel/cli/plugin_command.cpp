// A command that a plugin's manifest lists.
#include "app/command.hpp"
#include "app/running_list.hpp"
#include "base/log.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress_view.hpp"
#include "cli/report_view.hpp"
#include "cli/stopper.hpp"
#include "config/resolve.hpp"

#include <set>
#include <sstream>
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
    log::warn(
        Message("cli.long_input", "a line of input is longer than 1 MiB, so no more is read"));
  commander.end_input();
}

/// A command's `text`: a string, a table to align, or a list of those.
void print_text(const Json& text) {
  if (text.is_array()) {
    for (const Json& part : text) print_text(part);
  } else if (text.is_object()) {
    const std::string table = align_columns(text.at("rows").get<std::vector<TextRow>>(),
                                            text.value("right", std::vector<std::size_t>()));
    std::fputs(redact_content(table).c_str(), stdout);
  } else {
    print_line(text.get<std::string>());
  }
}

bool user_agrees(const Options& options, const Stopper& stopper, const Json& plan) {
  if (options.yes || !stopper.can_ask()) return options.yes;
  const Message what = plan.contains("question") ? Message(plan["question"].get<std::string>())
                                                 : rejudging_cost_text(plan);
  return stopper.user_agrees(sentences(what, Message("cli.ask_to_go_on", "Go on?")));
}

/// What came of a result's `rejudge`, after the run's report.
void print_rejudging(const Json& outcome) {
  if (outcome["state"] == "already_done")
    print_line(Message("cli.already_judged",
                       "That run has these settings already, so nothing was judged again."));
  const Json& file = outcome["experiment_file"];
  print_line(phrase_text(Phrase::read(file["message"])));
  std::istringstream lines(file.value("to_add", ""));
  for (std::string line; std::getline(lines, line);) print_line("  " + line);
}

/// A dialogue's JSON is one value to a line, so that a script can answer each.
void print(const Options& options, const Json& message, bool is_dialogue) {
  if (options.wants_json()) {
    is_dialogue ? print_json_line(message) : print_json(message);
  } else if (message.contains("text")) {
    print_text(message["text"]);
  }
  std::fflush(stdout);
}

}  // namespace

ExitCode plugin_command(const Options& options) {
  Workspace workspace(options.workspace);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  const auto& command = *catalog.find_command(options.command).second;
  const bool is_dialogue = command.has_dialogue;
  Commander commander(workspace, catalog, config_of(options));
  if (!options.out.empty()) commander.surroundings.out = options.out;
  commander.experiment_file.file = options.config;
  Json result;
  {
    ProgressView view;
    Stopper stopper(options);
    stopper.is_running = false;
    commander.observer = [&](const Progress& progress) { view.show(progress); };
    commander.on_start = [&](const Run&) {
      stopper.is_running = true;
      workspace.begin_log();
    };
    commander.on_said = [&](const Json& message) { print(options, message, true); };
    commander.confirm = [&](const Json& plan) { return user_agrees(options, stopper, plan); };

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

  const Json rejudging = command.takes_a_run() ? result.value("rejudge", Json()) : Json();
  if (rejudging.contains("estimate")) {
    throw InputError(sentences(
        rejudging_cost_text(rejudging["estimate"]),
        Message("cli.rejudging_needs_yes", "Nothing was changed. Add --yes to agree to that.")));
  }
  if (const Json removal =
          RunningList::is_asked_by(command) ? result.value("removal", Json()) : Json();
      removal.is_object() && removal["state"] != "done") {
    log::info(Message(removal["question"].get<std::string>()));
    throw InputError(
        Message("cli.deletion_needs_yes", "nothing was deleted. To agree, add --yes."));
  }
  ExitCode code = result.value("failed", false) ? failure : complete;
  if (result.contains("run")) {
    const auto report = read_as<RunReport>(std::move(result["run"]));
    if (report.state != RunState::complete) code = incomplete;
    if (!options.wants_json()) print_report(report);
    result.erase("run");
    Json merged = brief_of(report);
    merged.update(result);
    result = std::move(merged);
  }
  if (options.wants_json()) result.erase("text");
  print(options, result, is_dialogue);
  if (!options.wants_json() && rejudging.contains("experiment_file")) print_rejudging(rejudging);
  return code;
}

}  // namespace sounding::cli
