#include "run/runner.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "files/whole_file.hpp"
#include "run/assess.hpp"
#include "run/costs.hpp"
#include "run/estimate.hpp"
#include "run/export.hpp"
#include "run/gathering.hpp"
#include "run/plan.hpp"
#include "run/reporting.hpp"
#include "run/services.hpp"

#include <random>

namespace sounding {
namespace fs = std::filesystem;
namespace {

bool always(const Step& /*collector*/) { return true; }
bool never(const Step& /*collector*/) { return false; }

}  // namespace

Json Runner::dry_run(const Experiment& experiment) const {
  const Cast cast(experiment, catalog_, always);
  return estimate(experiment, cast);
}

Json Runner::start(const Experiment& experiment, std::vector<Charge> spent) {
  const Cast cast(experiment, catalog_, always);
  Run run = name_run(experiment);
  const auto lease = workspace_.lease(run.id, false);
  Ledger& ledger = workspace_.ledger();
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(experiment.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(experiment, catalog_)));
    ledger.put_document(run.key, "questions", dump(experiment.questions));
    write_plan(ledger, run, experiment);
    for (Charge& charge : spent) ledger.put_charge(run.key, charge);
  });
  return carry_out(run, experiment, cast);
}

Json Runner::resume(const std::string& run_name, std::optional<double> budget) {
  const Run run = workspace_.find_run(run_name);
  const auto lease = workspace_.lease(run.id, false);
  const auto records_lease =
      run.collection == run.key ? nullptr : workspace_.lease(run.collection_id, true);
  Experiment experiment = workspace_.experiment_of(run);
  Ledger& ledger = workspace_.ledger();
  if (budget) experiment.budget = budget;
  const Cast cast(experiment, catalog_, [&](const Step& collector) {
    return ledger.count_open_samples(run.key, collector.id) > 0;
  });
  ledger.transaction([&] { ledger.put_document(run.key, "config", dump(experiment.to_json())); });
  return carry_out(run, experiment, cast);
}

Json Runner::rejudge(const std::string& run_name, Experiment analysis) {
  const Run earlier = workspace_.find_run(run_name);
  const auto records_lease = workspace_.lease(earlier.collection_id, true);
  analysis.adopt_collection(workspace_.experiment_of(earlier));
  const Cast cast(analysis, catalog_, never);
  Run run = name_run(analysis);
  run.collection = earlier.collection;
  run.collection_id = earlier.collection_id;
  const auto lease = workspace_.lease(run.id, false);
  Ledger& ledger = workspace_.ledger();
  ledger.transaction([&] {
    ledger.add_run(run);
    ledger.put_document(run.key, "config", dump(analysis.to_json()));
    ledger.put_document(run.key, "plugins", dump(describe_plugins(analysis, catalog_)));
  });
  return carry_out(run, analysis, cast);
}

void Runner::request_stop(Duration grace) {
  halt_.requested = true;
  loop_.post([this, grace] {
    if (on_stop_) on_stop_(grace);
  });
}

Run Runner::name_run(const Experiment& experiment) const {
  const std::int64_t now = unix_ms(loop_.now());
  Run run{.id = fmt::format("run-{}-{:06x}", format_time(now, "%Y%m%d-%H%M%S"),
                            std::random_device()() & 0xFFFFFFU),
          .experiment = experiment.id,
          .started_at = iso_time(now)};
  const fs::path folder = (workspace_.root() / experiment.out / run.id).lexically_normal();
  std::error_code error;
  if (!fs::create_directories(folder, error)) {
    throw InputError(fmt::format("cannot make {}: {}", folder.string(), error.message()));
  }
  const fs::path inside = folder.lexically_relative(workspace_.root());
  run.directory = (*inside.begin() == ".." ? folder : inside).string();
  return run;
}

Json Runner::gather(const Run& run, const Experiment& experiment, const Cast& cast,
                    LoopServices& services) {
  LedgerWriter writer(loop_, workspace_.ledger().connect());
  RunContext context{run,
                     experiment,
                     loop_,
                     services,
                     workspace_.ledger(),
                     writer,
                     halt_,
                     Budget(loop_, experiment.budget, committed_cost(workspace_.ledger(), run))};
  Gathering gathering(context, cast, halt_, observer);
  on_stop_ = [&](Duration grace) { gathering.stop(grace); };
  const Loop::Guard forget([this] { on_stop_ = {}; });
  if (halt_.requested) gathering.stop({});
  loop_.run(gathering.run());
  return {{"notices", gathering.notices()}, {"budget_reached", context.budget_reached}};
}

Json Runner::carry_out(Run run, const Experiment& experiment, const Cast& cast) {
  Ledger& ledger = workspace_.ledger();
  const fs::path folder = workspace_.directory_of(run);
  fs::create_directories(folder);
  fs::remove(folder / "DONE");
  run.state = "running";
  ledger.transaction([&] { ledger.set_state(run); });
  export_manifest(folder, run, experiment, Json::parse(ledger.document(run.key, "plugins")));
  export_json(folder / "inputs.json", experiment.questions);
  log::info("Running {} as {}", experiment.id, run.id);

  Services owned(loop_, workspace_.root(), experiment.browser);
  LoopServices& services = owned.offered();
  const Json stops = gather(run, experiment, cast, services);
  Json report = assess(folder, ledger, run, experiment, cast);
  report["budget_reached"] = stops["budget_reached"];
  report["notices"].insert(report["notices"].begin(), stops["notices"].begin(),
                           stops["notices"].end());

  const std::string report_text = dump(report);
  report["files"] = Json::array();
  std::exception_ptr reporter_error;
  for (const auto& reporter : cast.reporters) {
    try {
      for (const auto& name :
           run_reporter(*reporter, report_text, folder, services, records_of(ledger, run))) {
        report["files"].push_back(name);
      }
    } catch (...) {
      reporter_error = std::current_exception();  // The others may still give the user a report.
    }
  }

  run.state = report["partial"] == true || reporter_error ? "incomplete" : "complete";
  ledger.transaction([&] {
    ledger.put_document(run.key, "headline", dump(report["history"].back()));
    report.erase("history");
    ledger.put_document(run.key, "report", dump(report));
    ledger.set_state(run);
  });
  if (reporter_error) std::rethrow_exception(reporter_error);
  os::sync_to_disk(folder);
  if (run.state == "complete") write_whole_file(folder / "DONE", "");
  log::info("{} is {}", run.id, run.state);
  return workspace_.report_of(run);
}

}  // namespace sounding
