#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/sample_config.hpp"
#include "config/resolve.hpp"
#include "run/doctor.hpp"

namespace sounding::cli {
namespace {

/// The named platforms, else the config's platforms and models, else every preset.
std::vector<Node> entries_to_examine(const Options& options, const Catalog& catalog) {
  Node defined;
  if (!options.config.empty()) {
    const Node config = load_experiment(options.config);
    for (const char* key : {"platforms", "models"}) {
      const Node* list = config.find(key);
      if (list == nullptr) continue;
      defined.children.insert(defined.children.end(), list->children.begin(), list->children.end());
    }
    if (options.platforms.empty()) return defined.children;
  }
  std::vector<std::string> names = options.platforms;
  for (const Preset& preset : catalog.presets()) {
    if (options.platforms.empty()) names.push_back(preset.name);
  }
  return choose_platforms(&defined, names).children;
}

}  // namespace

ExitCode doctor(const Options& options) {
  const Catalog catalog(Catalog::folders(options.plugin_dirs));
  const Json findings =
      examine(entries_to_examine(options, catalog), catalog, options.workspace, options.call);
  bool all_ready = true;
  std::vector<TextRow> rows;
  for (const Json& finding : findings) {
    all_ready = all_ready && finding["ready"] == true;
    rows.push_back(
        {finding["name"], finding["ready"] == true ? "ready" : "not ready", finding["reason"]});
  }
  if (options.wants_json()) {
    print_json(findings);
  } else {
    print_table(rows);
    if (!options.call)
      print_line("\nNo service was called. --call asks each ready one a short question.");
  }
  // Nobody has keys for every preset, so only what was asked for by name can fail.
  return all_ready || (options.config.empty() && options.platforms.empty()) ? complete : failure;
}

}  // namespace sounding::cli
