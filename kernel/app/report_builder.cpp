#include "app/report_builder.hpp"

#include "base/phrase.hpp"
#include "base/system_errors.hpp"
#include "collect/plan.hpp"
#include "export/costs.hpp"
#include "export/run_files.hpp"
#include "judge/judging_methods.hpp"
#include "measure/history.hpp"
#include "measure/measurement.hpp"
#include "workspace/series.hpp"
#include "workspace/summary.hpp"

#include <algorithm>
#include <future>

namespace sounding {
namespace {

/// Each once, however many samples gave it.
std::vector<RunNotice> source_notices(Ledger& ledger, const Run& run) {
  std::vector<RunNotice> notices;
  const auto add = [&](const Phrase& words, const std::string& source) {
    const auto is_same = [&](const RunNotice& known) {
      return known.source == source && known == words;
    };
    if (std::ranges::none_of(notices, is_same)) notices.push_back({words, source});
  };
  for (const SourceNote& note : ledger.source_notes(run.collection)) {
    for (const Json& notice : Json::parse(note.notices.empty() ? "[]" : note.notices))
      add(Phrase::read(notice), note.collector);
    if (!note.has_expired) continue;
    add(phrase("Records of {} have passed their retention and were removed.",
               "{} 的记录已过保留期，已被删除。", note.collector),
        note.collector);
  }
  return notices;
}

}  // namespace

Report build_report(const std::filesystem::path& folder, Ledger& ledger, const Verdicts& verdicts,
                    const Experiment& experiment, const PluginSet& plugins,
                    const HostCall::Query& query, const CrashQuarantine& quarantine,
                    CountedByMetric& counted, std::vector<Message>& failures) {
  const Run& run = verdicts.run();
  auto exported = std::async(std::launch::async, [&, reader = ledger.connect()] {
    return export_records(folder, *reader, verdicts);
  });

  const std::vector<Count> counts = ledger.counts(run);
  Report report{summarise(run, counts)};
  report.collected_at = collection_time(ledger, run);
  report.mode = experiment.mode;
  report.judges = judges_as_stored(ledger, run, plugins);

  for (const auto& metric : plugins.metrics) {
    try {
      const auto in_flight = quarantine.hand_over_run(metric->callee.blamed);
      Measurement measurement(*metric, experiment.group_by);
      for (const Count& count : counts) measurement.sums.platforms.index_of(count.platform);
      measurement.add_run(ledger, verdicts, metric->step.judge, query);
      const MetricDescription described = metric->as_metric();
      report.metrics.push_back(
          measurement.conclude(with_memos(query, ledger, run, report, described)));
      if (measurement.counted) counted.emplace(metric->step.id, *std::move(measurement.counted));
    } catch (const std::exception& error) {
      failures.emplace_back(reason_of(error));
    }
  }
  if (!plugins.metrics.empty()) export_metrics(folder, report.metrics);

  report.costs = export_costs(folder, ledger, run, experiment);
  report.artifacts = export_artifacts(folder, ledger, run);
  report.notices = source_notices(ledger, run);
  for (const Message& failure : failures)
    report.notices.push_back(
        {phrase_of(Message("app.figures_missing", "Figures are missing: {}", failure))});
  for (const Phrase& notice : mixed_method_notices(report.judges, run))
    report.notices.push_back({notice});
  for (const Phrase& notice : cost_notices(ledger, run, experiment))
    report.notices.push_back({notice});

  const auto [failed_verdicts, unknown_markup] = exported.get();
  for (const Phrase& notice : unknown_markup.notices()) report.notices.push_back({notice});
  report.summary.failed_verdicts = failed_verdicts;
  report.partial =
      failed_verdicts > 0 || !failures.empty() || has_open_samples(ledger, run, experiment);

  Json summary = report.summary;
  summary["partial"] = report.partial;
  summary["platforms"] = report.platforms;
  summary["notices"] = report.notices;
  export_json(folder / "summary.json", summary);
  return report;
}

}  // namespace sounding
