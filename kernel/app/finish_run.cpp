#include "app/finish_run.hpp"

#include "app/comparison_page.hpp"
#include "app/freshness.hpp"
#include "app/judge_alike.hpp"
#include "app/report_builder.hpp"
#include "app/retention.hpp"
#include "app/titles.hpp"
#include "base/os.hpp"
#include "base/phrase.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "export/reporters.hpp"
#include "export/run_files.hpp"
#include "formats/whole_file.hpp"
#include "ledger/remarks.hpp"
#include "measure/history.hpp"
#include "measure/key_findings.hpp"
#include "review/query_service.hpp"
#include "workspace/series.hpp"

#include <sounding/message_json.hpp>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// Why collecting ended early, if it did.
void add_stops(Report& report, const Json& stops) {
  const auto notices = read_as<std::vector<RunNotice>>(stops.value("notices", Json::array()));
  report.budget_reached = stops.value("budget_reached", false);
  report.notices.insert(report.notices.begin(), notices.begin(), notices.end());
}

Message one_to_a_line(const std::vector<Message>& messages) {
  Message lines;
  for (const Message& message : messages) lines += lines.empty() ? message : "\n" + message;
  return lines;
}

/// The metrics' tables and notices quote records, so they are kept apart and expire with them.
void store_report(Ledger& ledger, const Run& run, StoredReport& report, const Reading& reading,
                  bool has_changed) {
  std::vector<StoredFindings> findings(report.metrics.size());
  const auto swap_findings = [&] {
    for (std::size_t index = 0; index < findings.size(); ++index)
      findings[index].swap_with(report.metrics[index]);
  };
  swap_findings();
  ledger.transaction([&] {
    ledger.put_document(run.key, "report", json_text(report));
    const std::string found = json_text(findings);
    Remarks(ledger).copy_to(run, found);  // First, since it takes the lock that `put` takes.
    ledger.put_document(run.key, "findings", found, run.expires_ms);
    ledger.update_run(run);
    ledger.catch_up(run);
    if (reading.since_ms) ledger.note_reading(run.key, iso_time(*reading.since_ms));
    if (!has_changed) return;
    for (const Run& other : compared_with(ledger, run)) ledger.outdate(other.key, Outdated::files);
  });
  swap_findings();
}

}  // namespace

void export_beginning(Workspace& workspace, const Run& run, const Experiment& experiment) {
  const fs::path folder = workspace.directory_of(run);
  fs::create_directories(folder);
  export_manifest(folder, run, experiment, object_of(workspace.ledger(), run, "plugins"),
                  object_of(workspace.ledger(), run, "methods"),
                  object_of(workspace.ledger(), run, "weights"));
  export_json(folder / "inputs.json", experiment.questions);
}

RunReport finish_run(Workspace& workspace, const Catalog& catalog, Run run,
                     const Experiment& experiment, const PluginSet& plugins, LoopServices& services,
                     bool is_followed_up) {
  Ledger& ledger = workspace.ledger();
  const fs::path folder = workspace.directory_of(run);
  // Read first, so that what changes meanwhile leaves the run outdated.
  run.revision = ledger.find_run(run.id).value().revision;
  remove_expired_files(ledger, run, folder);
  // Before any record is exported, so that `prune` finds the files of a run that dies meanwhile.
  run.expires_ms = ledger.first_expiry(run);
  if (run.expires_ms != 0) ledger.transaction([&] { ledger.update_run(run); });

  const Verdicts verdicts(workspace, catalog, run, experiment.judges);
  Reading reading{run.expires_ms};
  HostCall::Query query = query_of(ledger, verdicts, reading);
  const CrashQuarantine quarantine(folder, run.id);
  // A metric or a reporter fails alone: the others may still give the user a report.
  std::vector<Message> failures;
  CountedByMetric counted;
  StoredReport report{build_report(folder, ledger, verdicts, experiment, plugins, query, quarantine,
                                   counted, failures)};
  query.counted = [&counted](std::string_view metric, std::string_view output_id) {
    const auto found = counted.find(metric);
    return dump(found == counted.end() ? Json() : found->second.describe(output_id));
  };
  report.titles = titles_of(report, experiment, catalog);
  add_stops(report, object_of(ledger, run, "stops"));
  if (const Json edit = object_of(ledger, run, "unused_edit"); !edit.empty())
    report.notices.insert(report.notices.begin(), read_as<RunNotice>(edit));
  const bool has_changed = store_points(ledger, run, report);
  settle_findings(workspace, catalog, run, report);
  std::string shown;
  if (!plugins.reporters.empty()) {
    report.history = history_of(workspace, catalog, run, report.collected_at, report.partial);
    shown = json_text<Report>(report);
    report.history.clear();
  }

  run.expires_ms = reading.expires_ms;
  note_exported(ledger, run, report);
  const auto report_with = [&](const Instance& reporter) {
    try {
      const auto in_flight = quarantine.hand_over_run(reporter.callee.blamed);
      const auto names = run_reporter(reporter, shown, folder, services, query);
      for (const std::string& name : names) report.files.push_back(name);
      run.expires_ms = reading.expires_ms;
      if (!names.empty()) note_exported(ledger, run, report);
    } catch (const std::exception& error) {
      failures.emplace_back(reason_of(error));
    }
  };
  std::vector<const Instance*> held;
  for (const auto& reporter : plugins.reporters) {
    const bool waits = is_followed_up && reporter->plugin.sends && has_unlike_earlier(ledger, run);
    waits ? held.push_back(reporter.get()) : report_with(*reporter);
  }
  if (!failures.empty()) {  // Nothing follows up then.
    for (const Instance* reporter : held) report_with(*reporter);
  }

  run.state = report.partial || !failures.empty() ? RunState::incomplete : RunState::complete;
  if (run.state != RunState::complete) fs::remove(folder / "DONE");
  store_report(ledger, run, report, reading, has_changed);
  quarantine.close(run.state == RunState::complete);
  if (!failures.empty()) throw Error(one_to_a_line(failures));
  renew_comparison(workspace, catalog, run);
  os::sync_to_disk(folder);
  note_files_current(workspace, run);
  if (run.state == RunState::complete) write_whole_file(folder / "DONE", "");
  return {std::move(report), run.state, folder.string(), !held.empty()};
}

void store_stops(Ledger& ledger, const Run& run, const std::vector<Message>& stops,
                 bool budget_reached, bool was_stopped) {
  Json stored = {
      {"notices", Json::array()}, {"budget_reached", budget_reached}, {"was_stopped", was_stopped}};
  for (const Message& stop : stops) {
    stored["notices"].push_back(RunNotice{phrase_of(stop), "", true});
    stored["messages"].push_back(write_message(stop));
  }
  ledger.transaction([&] { ledger.put_document(run.key, "stops", dump(stored)); });
}

void store_unused_edit(Ledger& ledger, const Run& run, const Message& why) {
  ledger.put_document(run.key, "unused_edit",
                      dump(RunNotice{phrase_of(why), "(experiment)", true}));
}

std::vector<Message> stops_of(Ledger& ledger, const Run& run) {
  Json stored = object_of(ledger, run, "stops");
  std::vector<Message> stops;
  for (const Json& message : stored["messages"]) stops.push_back(read_message(message));
  // Ledger format 1 has only the notices.
  while (stops.size() < stored["notices"].size())
    stops.emplace_back(stored["notices"][stops.size()].value("en", ""));
  return stops;
}

bool was_cut_short(Ledger& ledger, const Run& run) {
  const Json stops = object_of(ledger, run, "stops");
  return stops.value("was_stopped", false) || !stops.value("notices", Json::array()).empty();
}

}  // namespace sounding
