#include "app/report_maker.hpp"

#include "app/client_reporters.hpp"
#include "app/comparison_page.hpp"
#include "app/freshness.hpp"
#include "app/period.hpp"
#include "app/private_folder.hpp"
#include "app/report_builder.hpp"
#include "app/runner.hpp"
#include "app/titles.hpp"
#include "base/one_line.hpp"
#include "base/phrase.hpp"
#include "base/text.hpp"
#include "export/reporters.hpp"
#include "formats/whole_file.hpp"
#include "host/services.hpp"
#include "measure/history.hpp"
#include "measure/measurement.hpp"
#include "measure/stored_metric.hpp"
#include "review/query_service.hpp"
#include "team/worker_policy.hpp"
#include "workspace/agency.hpp"

#include <deque>
#include <ranges>
#include <set>

namespace sounding {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t widest_report_title = 120;
constexpr std::size_t widest_commentary = 40'000;
constexpr std::uintmax_t most_report_bytes = 200'000'000;

void check_order(const ReportOrder& order) {
  const std::string title(trimmed(order.title));
  if (!is_one_line(title, widest_report_title)) {
    throw InputError(Message("reports.bad_title", "a title is one line of up to 120 letters"));
  }
  if (display_width(order.commentary) > widest_commentary)
    throw InputError(Message("reports.long_commentary", "a commentary has up to 40,000 letters"));
}

/// Those that are named, each once, or else all.
std::vector<const Plugin*> reporters_named(const std::vector<std::string>& formats,
                                           const Catalog& catalog) {
  std::vector<const Plugin*> plugins = client_reporters(catalog);
  if (plugins.empty())
    throw InputError(Message("reports.no_formats", "no reporter here can write a client's copy"));
  std::vector<std::string> names;
  for (const Plugin* plugin : plugins) names.push_back(plugin->name);
  for (const std::string& name : formats) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError(Message("reports.no_format",
                             "'{}' cannot write a client's copy. Those that can are {}.", name,
                             listed(names)));
  }
  std::erase_if(plugins, [&](const Plugin* plugin) {
    return !formats.empty() && std::ranges::count(formats, plugin->name) == 0;
  });
  return plugins;
}

/// Figures over what is left of such a run would be wrong.
void refuse_expired_records(Ledger& ledger, const Run& run) {
  const std::int64_t first = ledger.first_expiry(run);
  const bool has_lost_all =
      std::ranges::any_of(ledger.source_notes(run.collection), &SourceNote::has_expired) &&
      !ledger.has_lasting_records(run);
  if (!has_lost_all && (first == 0 || first > unix_ms(wall_time()))) return;
  throw InputError(Message("reports.expired",
                           "records of {} have passed their retention, so no report can show them",
                           run.id));
}

void refuse_unended(const Run& run) {
  if (run.state == RunState::running)
    throw InputError(Message("app.still_running", "{} is still running", run.id));
  if (!has_ended(run))
    throw InputError(Message(
        "app.no_figures", "{0} has no figures yet. Finish it with: sounding resume {0}", run.id));
}

/// How the report's metrics counted each record, which is not stored.
CountedByMetric counts_behind(Workspace& workspace, const Catalog& catalog, const Run& run,
                              const Report& report) {
  CountedByMetric counts;
  for (const MetricResult& metric : report.metrics) {
    const StoredMetric stored(catalog, report.judges, metric, true);
    Measurement measurement(stored.instance(), std::vector<std::string>());
    measurement.add_stored_run(workspace, catalog, run, metric.judge);
    if (!measurement.counted) continue;
    for (const Table& table : metric.tables) measurement.counted->learn_facets(table);
    counts.emplace(metric.id, *std::move(measurement.counted));
  }
  return counts;
}

std::set<std::string> runs_in_trends(const std::vector<HistoryEntry>& history) {
  std::set<std::string> ids;
  for (const HistoryEntry& entry : history) {
    ids.insert(entry.run_id);
    for (const HistoryPoint& point : entry.metrics) ids.insert(point.run_id);
  }
  return ids;
}

/// A finding on a move was worded with the earlier collection's day as it is stored.
void redate_finding(Phrase& finding, const std::vector<HistoryEntry>& history,
                    const std::string& zone) {
  for (const HistoryEntry& entry : history | std::views::reverse | std::views::drop(1)) {
    const std::string stored = entry.collected_at.substr(0, 10);
    if (!finding.en.starts_with("Since " + stored)) continue;
    const std::string day = day_text(day_in(zone, entry.collected_at));
    replace_all(finding.en, stored, day);
    replace_all(finding.zh, stored, day);
    return;
  }
}

/// A client's copy shows these times as they are written, wherever it is printed or read.
void write_times_in(const std::string& zone, RunReport& report) {
  for (MetricResult& metric : report.metrics) {
    for (Phrase& finding : metric.key_findings) redate_finding(finding, report.history, zone);
  }
  for (HistoryEntry& entry : report.history) entry.collected_at = time_in(zone, entry.collected_at);
  report.started_at = time_in(zone, report.started_at);
  report.collected_at = time_in(zone, report.collected_at);
}

Phrase occasion_of(const Period& period) {
  const Phrase month = month_name(period.month);
  return period.is_over ? phrase("report, {0}", "{1}月报", month.en, month.zh)
                        : phrase("report, {0} so far", "{1}月报（本月未结束）", month.en, month.zh);
}

}  // namespace

/// A report in the making.
struct ReportMaker::Draft {
  /// With no agency of the workspace's, the experiment's own `agency` and `logo` stand.
  Json standard_params(const Phrase& occasion) {
    const std::string& whose = report.client.empty() ? report.experiment : report.client;
    if (is_blank(report.title)) report.title = whose + ' ' + words_in(occasion, {report.language});
    Json params = {{"title", report.title}, {"language", report.language}, {"commentary", nullptr}};
    if (!is_blank(report.commentary))
      params["commentary"] = scratch.put("commentary.md", report.commentary);
    if (agency.name.empty() && agency.logo.empty()) return params;
    params.update({{"agency", agency.name}, {"logo", nullptr}});
    if (!agency.logo.empty())
      params["logo"] = scratch.put("logo." + agency.logo_type(), agency.logo);
    return params;
  }

  fs::path folder() const { return scratch.path() / "files"; }

  void take(const Step& reporter, const std::vector<std::string>& files) {
    if (files.empty())
      throw Error(Message("reports.no_file", "the reporter '{}' wrote no file", reporter.id));
    for (const std::string& file : files) {
      const fs::path name = fs::path(file).filename();
      if (fs::file_size(folder() / name) > most_report_bytes) {
        throw InputError(Message("reports.too_large",
                                 "{} has over 200 MB, which is too much to keep. Leave out '{}'.",
                                 name.string(), reporter.id));
      }
      // Another reporter may have used the name.
      const std::string prefix = contents.contains(name.string()) ? reporter.id + '-' : "";
      contents[prefix + name.string()] = read_whole_file(folder() / name);
    }
  }

  void show(const Run& run, const Report& its) {
    report.runs.push_back(run.id);
    report.figures.push_back(KeptReport::Figures::of(run, its));
    report.partial = report.partial || its.partial;
  }

  void expire_by(std::int64_t time_ms) {
    if (time_ms != 0 && (report.expires_at.empty() || iso_time(time_ms) < report.expires_at))
      report.expires_at = iso_time(time_ms);
  }

  const ReportOrder& order;
  std::vector<const Plugin*> plugins;
  Experiment experiment;
  Agency agency;
  KeptReport report;
  PrivateFolder scratch;
  std::map<std::string, std::string> contents;
};

ReportMaker::ReportMaker(Workspace& workspace, const Catalog& catalog)
    : catch_up([this](const Run& run) { bring_up_to_date(workspace_, catalog_, run); }),
      workspace_(workspace),
      catalog_(catalog) {}

KeptReport ReportMaker::make(const Run& run, const ReportOrder& order) {
  check_order(order);
  refuse_unended(run);
  Draft draft{order, reporters_named(order.formats, catalog_), workspace_.experiment_of(run),
              agency_of(workspace_.shared_state())};
  Experiment& experiment = draft.experiment;
  experiment.browser = browser.is_null() ? vouched_browser(workspace_, experiment) : browser;
  const std::string& language = order.language.empty() ? experiment.language : order.language;
  draft.report = {.client = run.client,
                  .experiment = run.experiment,
                  .title = std::string(trimmed(order.title)),
                  .agency = draft.agency.name,
                  .commentary = order.commentary,
                  .language = language.empty() ? "zh" : language,
                  .zone = order.zone,
                  .author = order.author};
  fs::create_directory(draft.folder());
  order.month.empty() ? write_run(run, draft) : write_period(run, draft);
  check_stop();
  draft.report.created_at = iso_time(unix_ms(wall_time()));
  KeptReports(workspace_).add(draft.report, draft.contents);
  return draft.report;
}

void ReportMaker::write_run(const Run& asked, Draft& draft) {
  const auto lease = workspace_.lease(asked.id, true);  // No resume changes it meanwhile.
  const Run run = with_whole_findings(asked);
  RunReport report = workspace_.whole_report_of(run);
  if (report.summary.succeeded == 0)
    throw InputError(Message("reports.no_answers", "{} has no answers to report", run.id));
  report.titles = titles_of(report, draft.experiment, catalog_);
  report.history = history_of(workspace_, catalog_, run, report.collected_at, report.partial);
  std::set<std::string> shown = runs_in_trends(report.history);

  const std::string date = day_text(day_in(draft.order.zone, report.collected_at));
  const Json params = draft.standard_params(phrase("report, {}", "报告（{}）", date));
  std::deque<ClientReporter> reporters;
  for (const Plugin* plugin : draft.plugins)
    reporters.emplace_back(workspace_, catalog_, *plugin, draft.experiment, params, report.judges);
  const bool shows_evidence = std::ranges::any_of(
      reporters, [](const ClientReporter& each) { return each.instance.traits.shows_evidence; });
  const CountedByMetric counts =
      shows_evidence ? counts_behind(workspace_, catalog_, run, report) : CountedByMetric();

  const Verdicts verdicts(workspace_, catalog_, run, draft.experiment.judges);
  Reading reading{run.expires_ms};
  HostCall::Query query = query_of(workspace_.ledger(), verdicts, reading);
  query.counted = [&counts](std::string_view metric, std::string_view output_id) {
    const auto found = counts.find(metric);
    return dump(found == counts.end() ? Json() : found->second.describe(output_id));
  };
  query.earlier = [&shown, earlier = query.earlier](const std::string& kind, std::int64_t since_ms,
                                                    const HostCall::Query::EarlierVisitor& visit) {
    earlier(kind, since_ms, [&](std::string_view run_id, const Record& record) {
      shown.emplace(run_id);
      return visit(run_id, record);
    });
  };
  Loop loop;
  Services services(loop, workspace_.root(), draft.experiment.browser);
  draft.show(run, report);
  write_times_in(draft.order.zone, report);
  const std::string text = json_text<Report>(report);
  for (const ClientReporter& reporter : reporters) {
    check_stop();
    draft.take(reporter.step,
               run_reporter(reporter.instance, text, draft.folder(), services.offered(), query));
  }
  draft.expire_by(reading.expires_ms);
  shown.erase("");
  draft.report.also_shows = {shown.begin(), shown.end()};
}

void ReportMaker::write_period(const Run& asked, Draft& draft) {
  const Period period(workspace_, asked, read_month(draft.order.month), draft.order.zone);
  for (const std::vector<Run>* side : {&period.before, &period.after}) {
    for (const Run& found : *side) {
      check_stop();
      refuse_expired_records(workspace_.ledger(), found);
      if (found.is_behind) catch_up(found);
      const Run run = workspace_.find_run(found.id);
      draft.show(run, workspace_.report_of(run));
      draft.expire_by(workspace_.ledger().first_expiry(run));
    }
  }
  Comparison comparison = period.compare(workspace_, catalog_);
  for (std::vector<ComparedRun>* side : {&comparison.before, &comparison.after}) {
    for (ComparedRun& run : *side) run.collected_at = time_in(draft.order.zone, run.collected_at);
  }
  draft.report.period = month_text(period.month);
  const Json params = draft.standard_params(occasion_of(period));
  for (const Plugin* plugin : draft.plugins) {
    check_stop();
    const ClientReporter reporter(workspace_, catalog_, *plugin, draft.experiment, params);
    if (reporter.instance.traits.compares) {
      draft.take(reporter.step, write_comparison_by(workspace_, catalog_, comparison, reporter.step,
                                                    draft.folder(), draft.experiment.browser));
    } else if (!draft.order.formats.empty()) {
      throw InputError(
          Message("reports.no_period", "'{}' cannot write the report of a month", plugin->name));
    }
  }
  if (draft.contents.empty())
    throw InputError(Message("reports.no_formats", "no reporter here can write a client's copy"));
}

/// A run's tables expire with any earlier record that they quote, while its own may last.
Run ReportMaker::with_whole_findings(const Run& run) {
  Ledger& ledger = workspace_.ledger();
  refuse_expired_records(ledger, run);
  catch_up(run);
  const Run now = workspace_.find_run(run.id);
  refuse_unended(now);
  const bool is_due = now.expires_ms != 0 && now.expires_ms <= unix_ms(wall_time());
  if (is_due || ledger.document(run.key, "findings").empty())
    Runner(workspace_, catalog_).refresh(run.id);
  return workspace_.find_run(run.id);
}

void ReportMaker::check_stop() const {
  if (is_stopped_) throw Failure(Status::cancelled, Message("app.stopped", "stopped"));
}

}  // namespace sounding
