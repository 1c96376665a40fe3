// `db check`, `backup`, `restore` and `rebuild`.
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "run/ledger_upkeep.hpp"
#include "run/rebuilding.hpp"

#include <fmt/format.h>

namespace sounding::cli {
namespace {

void print_each(const Json& lines) {
  for (const Json& line : lines) print_line(line.get<std::string>());
}

void print_former(const Json& file) {
  if (!file.is_null()) print_line("The former ledger is kept as " + file.get<std::string>());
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
  const bool has_advice = dump(result["problems"]).find(sql::remedies) != std::string::npos;
  if (code == complete)
    print_line(fmt::format("The ledger is whole, with {} run(s).", dump(result["runs"])));
  if (code != complete && !has_advice)
    print_line(fmt::format("The ledger is damaged. {}", sql::remedies));
  return code;
}

ExitCode back_up_db(const Options& options) {
  Workspace workspace(options.workspace);
  const std::size_t runs = back_up_ledger(workspace, options.file);
  options.wants_json()
      ? print_json({{"file", options.file}, {"runs", runs}})
      : print_line(fmt::format("{} has the ledger, with {} run(s).", options.file, runs));
  return complete;
}

ExitCode restore_db(const Options& options) {
  const std::filesystem::path former = restore_ledger(options.workspace, options.file);
  Json result = check_ledger(options.workspace, options.out);
  result["former_ledger"] = former.empty() ? Json() : Json(former.string());
  if (options.wants_json()) {
    print_json(result);
    return complete;
  }
  print_line(fmt::format("The ledger is restored, with {} run(s).", dump(result["runs"])));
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
    print_line(fmt::format("Added {} run(s) from their directories.", result["added"].size()));
    print_former(result["former_ledger"]);
    for (const Json& left : result["left"])
      print_line(
          fmt::format("{} was left: {}", left.value("directory", ""), left.value("reason", "")));
  }
  return result["left"].empty() ? complete : incomplete;
}

}  // namespace sounding::cli
