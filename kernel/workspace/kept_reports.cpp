#include "workspace/kept_reports.hpp"

#include "base/loop.hpp"
#include "base/text.hpp"
#include "ledger/report_files.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

#include <random>
#include <set>

namespace sounding {
namespace {

constexpr const char* reports_owner = "kernel/reports";

std::string kept_report_key(const std::string& id) { return "report/" + id; }
std::string report_link_key(const std::string& id) { return "link/" + id; }

/// One that Windows, macOS and Linux all take.
std::string file_stem_of(std::string title) {
  constexpr std::size_t most_bytes = 180;
  const auto is_unfit = [](char letter) {
    return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(title, is_unfit, '_');
  std::size_t end = std::min(title.size(), most_bytes);
  while (end < title.size() && (static_cast<unsigned char>(title[end]) & 0xC0U) == 0x80U) --end;
  title.resize(end);
  if (title.starts_with('.')) title.front() = '_';
  return title;
}

}  // namespace

KeptReport::Figures KeptReport::Figures::of(const Run& run, const Report& report) {
  Json all = Json::array();
  for (const MetricResult& metric : report.metrics) {
    all.push_back(Json::array(
        {metric.total, metric.by_platform, metric.by_question_type, metric.corrections}));
  }
  return {run.revision, sha256(dump(Json::array({all, report.summary}))).substr(0, 16)};
}

std::string KeptReport::name_for(const File& file) const {
  const auto ending_of = [](const File& each) {
    return std::filesystem::path(each.name).extension().string();
  };
  const bool is_alone = std::ranges::count(files, ending_of(file), ending_of) == 1;
  return file_stem_of(title) + (is_alone ? ending_of(file) : ' ' + file.name);
}

Json json_to_show(const KeptReport& report) {
  Json json = report;
  json.erase("figures");
  json.erase("also_shows");
  return json;
}

KeptReport as_archived_in(const Archive& archive, KeptReport report) {
  report.archived = report.archived || archive.covers(report.client, report.experiment);
  return report;
}

std::vector<KeptReport> KeptReports::all() {
  std::vector<KeptReport> reports;
  for (const auto& [key, stored] :
       state_.entries(reports_owner, kept_report_key(""), unix_ms(wall_time())))
    reports.push_back(read(stored));
  std::ranges::reverse(reports);
  return reports;
}

std::optional<KeptReport> KeptReports::find(const std::string& id) {
  const std::string stored = state_.get(reports_owner, kept_report_key(id), unix_ms(wall_time()));
  return stored.empty() ? std::nullopt : std::optional(read(stored));
}

std::optional<std::string> KeptReports::content_of(const KeptReport& report,
                                                   const KeptReport::File& file) {
  return ReportFiles(ledger_, report.id).get(file.name);
}

bool KeptReports::is_outdated(const KeptReport& report) {
  for (std::size_t at = 0; at < report.runs.size(); ++at) {
    const std::optional<Run>& run = run_named(report.runs[at]);
    const KeptReport::Figures& then = report.figures.at(at);
    // A resume raises no revision.
    if (!run || !has_ended(*run) || (run->revision == then.revision && !report.partial)) continue;
    std::string& now = fingerprints_[run->id];
    if (now.empty()) now = KeptReport::Figures::of(*run, stored_report(ledger_, *run)).fingerprint;
    if (now != then.fingerprint) return true;
  }
  return false;
}

void KeptReports::add(KeptReport& report, const std::map<std::string, std::string>& contents) {
  // Ids are in the order of making.
  report.id =
      fmt::format("report-{:011x}{:04x}", unix_ms(wall_time()), std::random_device()() & 0xFFFFU);
  for (const auto& [name, bytes] : contents) report.files.push_back({name, std::ssize(bytes)});
  const auto key_of = [this](const std::string& id) {
    if (const std::optional<Run> run = ledger_.find_run(id)) return run->key;
    throw InputError(Message("reports.run_deleted", "{} was deleted meanwhile", id));
  };
  ledger_.transaction([&] {
    state_.lock(reports_owner);
    for (const std::string& id : report.runs) key_of(id);
    for (const std::string& id : report.also_shows) key_of(id);
    ReportFiles files(ledger_, report.id);
    for (const auto& [name, bytes] : contents)
      files.put(key_of(report.runs.back()), name, bytes, unix_ms_of(report.expires_at));
    put(report);
  });
}

void KeptReports::set_archived(const std::string& id, bool is_archived) {
  ledger_.transaction([&] {
    state_.lock(reports_owner);
    std::optional<KeptReport> report = find(id);
    if (!report) return;
    report->archived = is_archived;
    put(*report);
  });
}

void KeptReports::remove(const KeptReport& report) {
  ledger_.transaction([&] {
    state_.lock(reports_owner);
    drop(report);
  });
  ledger_.sql().erase_history();
}

std::vector<KeptReport> KeptReports::showing(const std::vector<Run>& runs) {
  std::vector<KeptReport> reports = all();
  if (reports.empty()) return reports;
  std::set<std::string> ids;
  std::set<std::string> readers;
  for (const Run& run : runs) {
    ids.insert(run.id);
    if (run.collection != run.key) continue;
    for (const Run& reader : ledger_.readers_of(run)) readers.insert(reader.id);
  }
  const auto goes = [&](const std::string& id) { return ids.contains(id); };
  std::erase_if(reports, [&](const KeptReport& report) {
    const bool quotes = report.period.empty() && readers.contains(report.runs.back());
    return !quotes && std::ranges::none_of(report.runs, goes) &&
           std::ranges::none_of(report.also_shows, goes);
  });
  return reports;
}

void KeptReports::remove_showing(const std::vector<Run>& runs) {
  state_.lock(reports_owner);
  for (const KeptReport& report : showing(runs)) drop(report);
}

std::vector<ReportLink> KeptReports::links() {
  std::vector<ReportLink> found;
  for (const auto& [key, stored] :
       state_.entries(reports_owner, report_link_key(""), unix_ms(wall_time())))
    found.push_back(read_as<ReportLink>(Json::parse(stored)));
  std::ranges::stable_sort(found, {}, &ReportLink::created_at);
  return found;
}

std::optional<ReportLink> KeptReports::find_link(const std::string& id) {
  const std::string stored = state_.get(reports_owner, report_link_key(id), unix_ms(wall_time()));
  return stored.empty() ? std::nullopt : std::optional(read_as<ReportLink>(Json::parse(stored)));
}

void KeptReports::add_link(const ReportLink& link) {
  ledger_.transaction([&] {
    state_.put(reports_owner, report_link_key(link.id), dump(Json(link)),
               unix_ms_of(link.expires_at));
  });
}

void KeptReports::remove_link(const std::string& id) {
  ledger_.transaction([&] { state_.put(reports_owner, report_link_key(id), "", 0); });
}

const std::optional<Run>& KeptReports::run_named(const std::string& id) {
  const auto [known, is_new] = runs_.try_emplace(id);
  if (is_new) known->second = ledger_.find_run(id);
  return known->second;
}

KeptReport KeptReports::read(const std::string& stored) {
  auto report = read_as<KeptReport>(Json::parse(stored));
  // A run that had no client may have been given one.
  if (report.client.empty()) report.client = run_named(report.runs.back()).value_or(Run()).client;
  return report;
}

void KeptReports::put(const KeptReport& report) {
  state_.put(reports_owner, kept_report_key(report.id), dump(Json(report)),
             unix_ms_of(report.expires_at));
}

void KeptReports::drop(const KeptReport& report) {
  for (const KeptReport::File& file : report.files)
    ReportFiles(ledger_, report.id).remove(file.name);
  for (const ReportLink& link : links()) {
    if (link.report == report.id) state_.put(reports_owner, report_link_key(link.id), "", 0);
  }
  state_.put(reports_owner, kept_report_key(report.id), "", 0);
}

}  // namespace sounding
