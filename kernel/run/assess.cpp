#include "run/assess.hpp"

#include "run/costs.hpp"
#include "run/export.hpp"
#include "run/history.hpp"
#include "run/measure.hpp"
#include "run/settings.hpp"
#include "run/summary.hpp"

#include <algorithm>
#include <future>

namespace sounding {

Json assess(const std::filesystem::path& folder, Ledger& ledger, const Run& run,
            const Experiment& experiment, const Cast& cast) {
  auto exported = std::async(std::launch::async, [&, reader = ledger.connect()] {
    return export_records(folder, *reader, run, experiment.judges);
  });

  const std::vector<Count> counts = ledger.counts(run);
  Json report = summarise(run, counts);
  report["collected_at"] = collection_time(ledger, run);
  report["mode"] = experiment.mode;
  report["judges"] = Json::array();
  for (const auto& judge : cast.judges) report["judges"].push_back(judge->describe());
  report["metrics"] = Json::array();
  for (const auto& metric : cast.metrics) {
    Measurement measurement(*metric, experiment.group_by);
    for (const Count& count : counts) measurement.sums.platforms.index_of(count.platform);
    measurement.add_run(ledger, run, metric->step.judge);
    Json& result = report["metrics"].emplace_back(measurement.conclude());
    result["settings"] = settings_of(result, report["judges"], experiment.to_json()["models"]);
  }
  if (!cast.metrics.empty()) export_metrics(folder, report["metrics"]);

  report["costs"] = export_costs(folder, ledger, run, experiment);
  report["notices"] = cost_notices(ledger, run, experiment);

  const auto has_open_samples = [&](const Step& collector) {
    return ledger.count_open_samples(run.collection, collector.id) > 0;
  };
  const std::int64_t failed_verdicts = exported.get();
  report["summary"]["failed_verdicts"] = failed_verdicts;
  report["partial"] = failed_verdicts > 0 ||
                      std::ranges::any_of(experiment.platforms, has_open_samples) ||
                      std::ranges::any_of(experiment.sources, has_open_samples);

  report["history"] = history_of(ledger, run, headline_of(report));

  Json summary = report["summary"];
  summary["partial"] = report["partial"];
  summary["platforms"] = report["platforms"];
  summary["notices"] = report["notices"];
  export_json(folder / "summary.json", summary);
  return report;
}

}  // namespace sounding
