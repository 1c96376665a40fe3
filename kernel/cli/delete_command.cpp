#include "app/deletion.hpp"
#include "base/log.hpp"
#include "base/nearest.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/stopper.hpp"

namespace sounding::cli {
namespace {

Deletion::Chooser chooser_of(const Options& options, Workspace& workspace) {
  std::set<std::string> ids;
  for (const std::string& name : options.runs) {
    const Run run = workspace.find_run(name);
    // These words mean a collection, which a rejudging only stands for.
    ids.insert(names_a_recent_run(name) ? run.collection_id : run.id);
  }
  if (ids.empty() &&
      (options.experiment.value_or(options.client.value_or("")).empty() || options.client == ""))
    throw InputError(Message("cli.nothing_to_delete",
                             "name some runs, an --experiment or a --client. See --help."));
  return [ids, &options](const std::string& id, const std::string& client,
                         const std::string& experiment) {
    return ids.empty() ? options.selects(client, experiment) : ids.contains(id);
  };
}

[[noreturn]] void refuse_unknown_name(const Options& options, Workspace& workspace) {
  const std::string name = options.experiment.value_or(options.client.value_or(""));
  std::vector<std::string> known;
  for (const Run& run : workspace.runs())
    known.push_back(options.experiment ? run.experiment : run.client);
  std::erase(known, name);
  throw InputError(
      options.experiment && options.client
          ? Message("cli.no_run_for_client", "there is no run of '{}' for that client.{}", name,
                    suggest(name, known))
          : Message("cli.no_run_of", "there is no run of '{}'.{}", name, suggest(name, known)));
}

Message text_of_plan(const Json& plan, const Workspace& workspace) {
  std::vector<TextRow> rows{terms_in_row({"run", "client", "experiment", "rejudges", "records"})};
  for (const Json& run : plan["runs"]) {
    rows.push_back({run["run_id"], cell_of(run["client"]), run["experiment"],
                    cell_of(run["rejudge_of"]),
                    run["rejudge_of"].is_null() ? dump(run["records"]) : ""});
  }
  Message words = Message("cli.deletion",
                          "This deletes {} run(s) for good:\n\n{}\nWith them go their directories, "
                          "verdicts, costs, {} review(s), cached replies and lines in the log, and "
                          "what other runs' reports show of them.\n",
                          plan["runs"].size(), align_columns(rows, 4), dump(plan["reviews"]));
  for (const Json& run : plan["runs"]) {
    const std::string folder = run["run_dir"];
    if (workspace.short_name(folder).is_absolute())
      words += Message("cli.outside_goes", "{} is outside the workspace, and goes too.\n", folder);
  }
  for (const Json& report : plan["reports"])
    words += Message("reports.goes", "The report to send '{}' shows them, and goes too.\n",
                     cell_of(report["title"]));
  for (const Json& folder : plan["other_directories"])
    words += Message("cli.directory_goes", "{} is a directory of such a run, and goes too.\n",
                     cell_of(folder));
  for (const Json& file : plan["former_ledgers"])
    words += Message("cli.ledger_goes", "{} goes too, since it may hold them.\n", cell_of(file));
  return words +
         (workspace.is_shared()
              ? Message("cli.team_files_stay",
                        "Your own files, backups and browser profiles stay, and so do the "
                        "directories on your teammates' machines.")
              : Message("cli.files_stay", "Your own files, backups and browser profiles stay."));
}

}  // namespace

ExitCode delete_runs(const Options& options) {
  Workspace workspace(options.workspace);
  workspace.require(Workspace::Sign::ledger);
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  Deletion deletion(workspace, catalog, chooser_of(options, workspace));
  Json plan = deletion.plan();
  if (plan["runs"].empty() && plan["other_directories"].empty())
    refuse_unknown_name(options, workspace);
  const Message words = text_of_plan(plan, workspace);
  options.wants_json() ? log::info(words) : print_line(words);
  std::fflush(stdout);
  if (!options.yes) {
    const Stopper stopper(options);
    if (!stopper.can_ask())
      throw InputError(
          Message("cli.deletion_needs_yes", "nothing was deleted. To agree, add --yes."));
    if (!stopper.user_agrees(Message("cli.ask_deletion", "Delete them?")))
      throw InputError(Message("cli.not_deleted", "nothing was deleted"));
  }
  plan["remade"] = deletion.carry_out();
  options.wants_json()
      ? print_json(plan)
      : print_line(Message("cli.deleted",
                           "\nDeleted. The files of {} other run(s) were made again.",
                           plan["remade"].size()));
  return complete;
}

}  // namespace sounding::cli
