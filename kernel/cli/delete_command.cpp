#include "base/log.hpp"
#include "base/nearest.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/stopper.hpp"
#include "run/deletion.hpp"

namespace sounding::cli {
namespace {

std::vector<Run> runs_to_delete(const Options& options, Workspace& workspace) {
  std::vector<Run> chosen;
  for (const std::string& name : options.runs) {
    chosen.push_back(workspace.find_run(name));
    // These words mean a collection, which a rejudging only stands for.
    if (names_a_recent_run(name)) chosen.back() = workspace.find_run(chosen.back().collection_id);
  }
  if (!chosen.empty()) return chosen;
  const std::string name = options.experiment.value_or(options.client.value_or(""));
  if (name.empty() || options.client == "")
    throw InputError("name some runs, an --experiment or a --client. See --help.");
  std::vector<std::string> known;
  for (const Run& run : workspace.runs()) {
    if (options.selects(run.client, run.experiment)) chosen.push_back(run);
    known.push_back(options.experiment ? run.experiment : run.client);
  }
  if (!chosen.empty()) return chosen;
  std::erase(known, name);
  throw InputError(fmt::format("there is no run of '{}'{}.{}", name,
                               options.experiment && options.client ? " for that client" : "",
                               suggest(name, known)));
}

std::string text_of_plan(const Json& plan, bool is_shared) {
  std::vector<TextRow> rows{{"run", "client", "experiment", "rejudges", "records"}};
  for (const Json& run : plan["runs"]) {
    rows.push_back({run["run_id"], cell_of(run["client"]), run["experiment"],
                    cell_of(run["rejudge_of"]),
                    run["rejudge_of"].is_null() ? dump(run["records"]) : ""});
  }
  std::string words = fmt::format(
      "This deletes {} run(s) for good:\n\n{}\nWith them go their directories, verdicts, costs, {} "
      "review(s), cached replies and lines in the log, and what other runs' reports show of "
      "them.\n",
      plan["runs"].size(), align_columns(rows, 4), dump(plan["reviews"]));
  for (const Json& file : plan["former_ledgers"])
    words += cell_of(file) + " goes too, since it may hold them.\n";
  return words + "Your own files, backups and browser profiles stay" +
         (is_shared ? ", and so do the directories on your teammates' machines." : ".");
}

}  // namespace

ExitCode delete_runs(const Options& options) {
  Workspace workspace(options.workspace);
  workspace.require(Workspace::Sign::ledger);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  Deletion deletion(workspace, catalog, runs_to_delete(options, workspace));
  Json plan = deletion.plan();
  const std::string words = text_of_plan(plan, workspace.is_shared());
  options.wants_json() ? log::info("{}", words) : print_line(words);
  std::fflush(stdout);
  if (!options.yes) {
    const Stopper stopper(options);
    if (!stopper.can_ask()) throw InputError("nothing was deleted. To agree, add --yes.");
    if (!stopper.user_agrees("Delete them?")) throw InputError("nothing was deleted");
  }
  plan["remade"] = deletion.carry_out();
  options.wants_json()
      ? print_json(plan)
      : print_line(fmt::format("\nDeleted. The files of {} other run(s) were made again.",
                               plan["remade"].size()));
  return complete;
}

}  // namespace sounding::cli
