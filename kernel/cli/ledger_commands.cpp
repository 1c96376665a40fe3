// `db check`, `backup`, `restore` and `rebuild`.
#include "app/rebuilding.hpp"
#include "base/json_values.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "workspace/directories.hpp"
#include "workspace/ledger_upkeep.hpp"

namespace sounding::cli {
namespace {

void print_each(const Json& lines) {
  for (const Json& line : lines) print_line(line.get<std::string>());
}

void print_rebuilt(const Json& result) {
  print_line(Message("cli.rebuilt", "{} run(s) were added or completed from their directories.",
                     result["added"].size()));
  for (const Json& left : result["left"])
    print_line(Message("cli.left_out", "{} was left: {}", cell_of(left["directory"]),
                       cell_of(left["reason"])));
}

void print_former(const Json& file) {
  if (!file.is_null())
    print_line(
        Message("cli.former_ledger", "The former ledger is kept as {}", file.get<std::string>()));
}

}  // namespace

ExitCode check_db(const Options& options) {
  const Json result = check_ledger(options.workspace, options.out);
  const ExitCode code = result["ok"] == true ? complete : failure;
  if (options.wants_json()) {
    print_json(result);
    return code;
  }
  print_each(result["problems"]);
  print_each(result["notes"]);
  const bool has_advice =
      dump(result["problems"]).find(for_result(sql::remedies())) != std::string::npos;
  if (code == complete)
    print_line(
        Message("cli.ledger_whole", "The ledger is whole, with {} run(s).", dump(result["runs"])));
  if (code != complete && !has_advice)
    print_line(Message("cli.ledger_damaged", "The ledger is damaged. {}", sql::remedies()));
  return code;
}

ExitCode back_up_db(const Options& options) {
  Workspace workspace(options.workspace);
  const std::size_t runs = back_up_ledger(workspace, options.file);
  options.wants_json() ? print_json({{"file", options.file}, {"runs", runs}})
                       : print_line(Message("cli.backed_up", "{} has the ledger, with {} run(s).",
                                            options.file, runs));
  return complete;
}

ExitCode restore_db(const Options& options) {
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  const auto [former, was_lost, keeps_present] = restore_ledger(options.workspace, options.file);
  // Else the work since the backup would be asked and paid for again.
  const bool rebuilds = was_lost && !run_directories(options.workspace, options.out).empty();
  const Json rebuilt =
      rebuilds ? rebuild_ledger(options.workspace, options.out, catalog) : Json::object();
  Json result = check_ledger(options.workspace, options.out);
  result.update(rebuilt);
  result["former_ledger"] = text_or_null(former.string());
  if (options.wants_json()) {
    print_json(result);
    return complete;
  }
  print_line(
      Message("cli.restored", "The ledger is restored, with {} run(s).", dump(result["runs"])));
  if (rebuilds) print_rebuilt(rebuilt);
  print_line(
      keeps_present
          ? Message("cli.access_kept",
                    "People, tokens, links, budgets and spending stay as they were just now.")
          : Message("cli.access_restored",
                    "People, tokens and links are as in the backup. In the workbench, remove "
                    "any whose access has been ended since."));
  print_former(result["former_ledger"]);
  print_each(result["notes"]);
  return complete;
}

ExitCode rebuild_db(const Options& options) {
  const Json result = rebuild_ledger(options.workspace, options.out,
                                     Catalog(Catalog::folders(options.plugin_dirs)));
  if (options.wants_json()) {
    print_json(result);
  } else {
    print_rebuilt(result);
    print_former(result["former_ledger"]);
  }
  return result["left"].empty() ? complete : incomplete;
}

}  // namespace sounding::cli
