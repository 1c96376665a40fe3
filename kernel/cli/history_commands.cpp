#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/report_view.hpp"
#include "run/workspace.hpp"

namespace sounding::cli {

ExitCode list_runs(const Options& options) {
  Workspace workspace(options.workspace);
  Json briefs = Json::array();
  std::vector<TextRow> rows{{"run", "experiment", "state", "rejudges", "succeeded", "planned"}};
  for (const Run& run : workspace.runs()) {
    const Json& brief = briefs.emplace_back(brief_of(workspace.report_of(run)));
    rows.push_back({run.id, run.experiment, run.state,
                    run.collection == run.key ? "" : run.collection_id, dump(brief["succeeded"]),
                    dump(brief["planned"])});
  }
  if (options.wants_json()) {
    print_json(briefs);
  } else if (briefs.empty()) {
    print_line("There are no runs in " + workspace.root().string());
  } else {
    print_table(rows, 4);
  }
  return complete;
}

ExitCode show_run(const Options& options) {
  Workspace workspace(options.workspace);
  const Json report = workspace.report_of(workspace.find_run(options.run));
  if (options.wants_json()) {
    Json whole = brief_of(report);
    whole.update(report);
    print_json(whole);
  } else {
    print_report(report);
  }
  return complete;
}

}  // namespace sounding::cli
