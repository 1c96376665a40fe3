#include "app/report_maker.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "config/resolve.hpp"
#include "formats/decode.hpp"
#include "formats/whole_file.hpp"

#include <fmt/format.h>

namespace sounding::cli {
namespace {

namespace fs = std::filesystem;

/// A report that was sent is never overwritten.
fs::path unused_name_like(const fs::path& wanted) {
  fs::path file = wanted;
  for (int number = 2; fs::exists(fs::symlink_status(file)); ++number) {
    file.replace_filename(
        fmt::format("{} ({}){}", wanted.stem().string(), number, wanted.extension().string()));
  }
  return file;
}

}  // namespace

ExitCode make_report(const Options& options) {
  Workspace workspace(options.workspace);
  const Run run = workspace.find_run(options.run);
  workspace.begin_log();
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  ReportMaker maker(workspace, catalog);
  maker.browser = resolve_surroundings(config_of(options)).browser;
  const ReportOrder order{.month = options.month,
                          .zone = options.zone,
                          .title = options.title,
                          .commentary = options.file.empty() ? "" : read_small_file(options.file),
                          .language = options.language,
                          .formats = options.reporters};
  const KeptReport report = maker.make(run, order);

  const fs::path folder = workspace.root() / (options.out.empty() ? "reports" : options.out);
  fs::create_directories(folder);
  KeptReports reports(workspace);
  Json result = json_to_show(report);
  for (const KeptReport::File& file : report.files) {
    const fs::path copy = unused_name_like(folder / report.name_for(file));
    write_whole_file(copy, reports.content_of(report, file).value());
    result["copies"].push_back(copy.string());
    if (!options.wants_json()) print_line(copy.string());
  }
  if (options.wants_json()) {
    print_json(result);
  } else if (report.partial) {
    print_line(Message("reports.partial", "The report is partial, and says so."));
  }
  return complete;
}

}  // namespace sounding::cli
