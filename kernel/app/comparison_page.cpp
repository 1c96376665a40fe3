#include "app/comparison_page.hpp"

#include "app/comparison.hpp"
#include "base/log.hpp"
#include "config/resolve.hpp"
#include "export/reporters.hpp"
#include "host/services.hpp"
#include "team/worker_policy.hpp"

namespace sounding {
namespace fs = std::filesystem;
namespace {

constexpr const char* comparison_document = "comparison";

/// Those that the experiment lists, and then the default ones that it does not.
std::vector<Step> reporters_for(const Experiment& experiment, const Catalog& catalog,
                                const std::string& language) {
  std::vector<Step> steps = experiment.reporters;
  for (Step& step : steps) {
    const Plugin* plugin = catalog.find(PluginKind::reporter, step.type);
    if (plugin != nullptr && !language.empty() && plugin->params["properties"].contains("language"))
      step.params["language"] = language;
  }
  for (Step& step : default_reporters(catalog, language.empty() ? experiment.language : language)) {
    if (std::ranges::count(experiment.reporters, step.type, &Step::type) == 0)
      steps.push_back(std::move(step));
  }
  return steps;
}

/// Null for one that does not compare. Only an instance can tell.
std::unique_ptr<Instance> comparing_reporter(Workspace& workspace, const Catalog& catalog,
                                             const Step& step, Sending sending) {
  std::unique_ptr<Instance> reporter;
  try {
    const Plugin& plugin = catalog.require(PluginKind::reporter, step.type);
    if (plugin.sends && sending == Sending::no) return nullptr;
    reporter = std::make_unique<Instance>(plugin, step, Json{{"judges", Json::array()}},
                                          &workspace.shared_state());
  } catch (const InputError& error) {
    // A plugin or a key that has gone since the run must not keep the runs from being compared.
    log::warn(Message("app.reporter_left_out", "the reporter '{}' is left out: {}", step.id,
                      error.message));
    return nullptr;
  }
  return reporter->traits.compares ? std::move(reporter) : nullptr;
}

/// A `chosen` reporter takes the place of the experiment's.
std::vector<std::string> write_files(Workspace& workspace, const Catalog& catalog,
                                     const Comparison& comparison, const std::string& language,
                                     const fs::path& folder, Sending sending,
                                     const Step* chosen = nullptr, Json browser = {}) {
  const Experiment experiment =
      workspace.experiment_of(workspace.find_run(comparison.after.back().run_id));
  if (browser.is_null()) browser = vouched_browser(workspace, experiment);
  Loop loop;
  Services owned(loop, workspace.root(), browser);
  LoopServices& services = owned.offered();
  fs::create_directories(folder);
  std::vector<std::string> files;
  for (const Step& step :
       chosen != nullptr ? std::vector{*chosen} : reporters_for(experiment, catalog, language)) {
    const auto reporter = comparing_reporter(workspace, catalog, step, sending);
    if (!reporter) continue;
    for (const std::string& name :
         run_reporter(*reporter, dump({{"comparison", comparison}}), folder, services, {})) {
      files.push_back((folder / name).string());
    }
  }
  return files;
}

}  // namespace

std::vector<std::string> write_comparison(Workspace& workspace, const Catalog& catalog,
                                          const Comparison& comparison, const std::string& language,
                                          const fs::path& folder, Sending sending) {
  const Run last = workspace.find_run(comparison.after.back().run_id);
  Json request = {{"language", language},
                  {"tag", comparison.tag},
                  {"treated", comparison.treated},
                  {"channels", comparison.channels},
                  {"files", Json::array()}};
  if (!folder.empty())
    return write_files(workspace, catalog, comparison, language, folder, sending);
  if (workspace.is_read_only()) return {};

  const auto turn = workspace.await_turn(last.id + "-comparison");
  std::vector<std::string> files =
      write_files(workspace, catalog, comparison, language, workspace.directory_of(last), sending);
  for (const std::string& file : files) request["files"].push_back(fs::path(file).filename());
  for (const ComparedRun& run : comparison.before) request["before"].push_back(run.run_id);
  for (const ComparedRun& run : comparison.after) request["after"].push_back(run.run_id);
  Ledger& ledger = workspace.ledger();
  ledger.transaction([&] { ledger.put_document(last.key, comparison_document, dump(request)); });
  return files;
}

std::vector<std::string> write_comparison_by(Workspace& workspace, const Catalog& catalog,
                                             const Comparison& comparison, const Step& reporter,
                                             const fs::path& folder, const Json& browser) {
  return write_files(workspace, catalog, comparison, "", folder, Sending::no, &reporter, browser);
}

void renew_comparison(Workspace& workspace, const Catalog& catalog, const Run& run) {
  const Json request = object_of(workspace.ledger(), run, comparison_document);
  const fs::path folder = workspace.directory_of(run);
  const auto turn = request.empty() ? nullptr : workspace.await_turn(run.id + "-comparison");
  bool was_there = false;
  for (const std::string name : request.value("files", Json::array()))
    was_there = fs::remove(folder / fs::path(name).filename()) || was_there;
  if (!was_there) return;
  const auto side = [&](const char* name) {
    std::vector<Run> runs;
    for (const std::string id : request[name]) runs.push_back(workspace.find_run(id));
    return runs;
  };
  const ComparisonRequest asked{request["tag"], request.value("treated", ""),
                                request.value("channels", std::vector<std::string>())};
  try {
    write_files(workspace, catalog,
                compare_runs(workspace, catalog, side("before"), side("after"), asked),
                request["language"], folder, Sending::no);
  } catch (const InputError& error) {
    log::debug("the comparison in {} is removed: {}", folder.string(), error.what());
  }
}

std::vector<Run> compared_with(Ledger& ledger, const Run& run) {
  std::vector<Run> others = ledger.runs_mentioning(comparison_document, run.id);
  std::erase_if(others, [&](const Run& other) { return other.key == run.key; });
  return others;
}

void forget_comparisons_with(Ledger& ledger, const Run& run) {
  for (const Run& other : compared_with(ledger, run))
    ledger.put_document(other.key, comparison_document, "{}");
}

}  // namespace sounding
