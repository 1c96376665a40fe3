#include "app/deletion.hpp"

#include "app/comparison_page.hpp"
#include "app/freshness.hpp"
#include "base/json_values.hpp"
#include "base/log.hpp"
#include "base/os.hpp"
#include "base/system_errors.hpp"
#include "formats/whole_file.hpp"
#include "host/record_details.hpp"
#include "review/review_history.hpp"
#include "workspace/archive.hpp"
#include "workspace/directories.hpp"
#include "workspace/kept_reports.hpp"
#include "workspace/ledger_upkeep.hpp"
#include "workspace/series.hpp"

#include <fstream>
#include <ranges>
#include <sstream>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// Each takes a file or a lock of the server. The other runs are only seen to be free.
constexpr std::size_t most_leases_held = 500;

/// The first run's id in a text that is one of these.
std::string_view first_of(const std::set<std::string, std::less<>>& ids, std::string_view text) {
  constexpr std::size_t length = std::string_view("run-20260101-000000-abcdef").size();
  for (std::size_t at = 0; (at = text.find("run-", at)) != std::string_view::npos; ++at) {
    if (ids.contains(text.substr(at, length))) return text.substr(at, length);
  }
  return {};
}

/// Without the messages that name one of the runs, and those that a process gave while it worked on
/// one.
std::string log_without(const std::set<std::string, std::less<>>& ids, const std::string& log) {
  std::set<std::string> working;  // Processes, as in "[123]".
  std::string kept;
  bool is_dropped = false;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    std::string time;
    std::string process;
    std::string level;
    std::string word;
    std::istringstream(line) >> time >> process >> level >> word;
    const bool names_one = !first_of(ids, line).empty();
    if (time.ends_with('Z') && process.starts_with('[')) {
      if (word == "Running")  // The log file is English in every language.

        names_one ? void(working.insert(process)) : void(working.erase(process));
      is_dropped = working.contains(process);
    }
    if (!is_dropped && !names_one) (kept += line) += '\n';
  }
  return kept;
}

/// The runs that show a review which is handed on, and so name the run that it was made in.
std::set<Key> heirs_among(const std::vector<ReviewHistory::Bequest>& bequests, Ledger& ledger,
                          ReviewHistory& history) {
  std::set<Key> keys;
  for (const auto& [before, after] : bequests) {
    const auto record = ledger.record(after.record);
    const auto heir = record ? ledger.find_run(read_text(after.json, "run_id")) : std::nullopt;
    if (!heir) continue;
    const std::string type = after.subject.substr(0, after.subject.find(' '));
    for (const Run& run : history.runs_with(*record, heir->client, type)) keys.insert(run.key);
  }
  return keys;
}

/// The runs whose files were made again. The others lose their reports, which show what has gone.
std::vector<std::string> remade_among(Workspace& workspace, const std::vector<Run>& showing) {
  std::vector<std::string> remade;
  for (const Run& shown : showing) {
    const Run run = workspace.find_run(shown.id);
    if (!has_outdated_files(workspace, run)) {
      if (fs::exists(workspace.directory_of(run))) remade.push_back(run.id);
      continue;
    }
    for (const std::string name :
         object_of(workspace.ledger(), run, "report").value("files", Json::array()))
      fs::remove(workspace.directory_of(run) / fs::path(name).filename());
    log::warn(Message("app.reports_removed",
                      "the reports of {0} showed what was deleted, and are removed. To make them "
                      "again: sounding resume {0}",
                      run.id));
  }
  return remade;
}

}  // namespace

Deletion::Deletion(Workspace& workspace, const Catalog& catalog, const Chooser& is_chosen)
    : workspace_(workspace), catalog_(catalog) {
  std::set<std::string> staying;
  std::set<fs::path> own_folders;
  const std::vector<Run> newest_first = workspace.runs();
  for (const Run& run : newest_first | std::views::reverse) {
    own_folders.insert(workspace.directory_of(run).lexically_normal());
    if (!goes(run.collection) && !is_chosen(run.id, run.client, run.experiment)) {
      staying.insert(run.id);
      continue;
    }
    runs_.push_back(run);
    keys_.insert(run.key);
    ids_.insert(run.id);
  }
  for (const fs::path& folder : run_directories(workspace.root())) {
    if (own_folders.contains(folder)) continue;
    const Manifested stray = manifested(folder);
    if (staying.contains(stray.id)) continue;
    if (ids_.contains(stray.id) || ids_.contains(stray.rejudge_of) ||
        is_chosen(stray.id, stray.client, stray.experiment)) {
      strays_.push_back(folder);
      ids_.insert(stray.id);
    }
  }
}

Json Deletion::plan() const {
  Json plan = {
      {"runs", Json::array()}, {"reviews", 0}, {"former_ledgers", former_ledgers(workspace_)}};
  std::size_t reviews = 0;
  for (const Run& run : runs_) {
    const RunReport report = workspace_.report_of(run);
    const bool collects = run.collection == run.key;
    plan["runs"].push_back(
        {{"run_id", report.run_id},
         {"client", text_or_null(report.client)},
         {"experiment", report.experiment},
         {"rejudge_of", text_or_null(report.rejudge_of)},
         {"run_dir", report.run_dir},
         {"records", collects ? report.summary.planned - report.summary.pending : 0}});
    reviews += collects ? workspace_.ledger().reviews(run.key).size() : 0;
  }
  for (const auto& [before, after] : ReviewHistory(workspace_, catalog_).bequests_of(runs_)) {
    if (goes(before.collection) && after.record != 0) --reviews;
    if (!goes(before.collection) && after.record == 0) ++reviews;
  }
  plan["reviews"] = reviews;
  plan["other_directories"] = strays_;
  plan["reports"] = Json::array();
  for (const KeptReport& report : KeptReports(workspace_).showing(runs_)) {
    plan["reports"].push_back(
        {{"id", report.id}, {"title", report.title}, {"created_at", report.created_at}});
  }
  return plan;
}

std::vector<std::string> Deletion::carry_out() {
  std::vector<std::unique_ptr<Lease>> leases;
  for (const Run& run : runs_) {
    auto lease = workspace_.lease(run.id, false);
    if (leases.size() < most_leases_held) leases.push_back(std::move(lease));
  }
  refuse_what_cannot_be_removed();
  const std::vector<Run> showing = runs_that_show_them();
  const auto unused_reviews = reviews_left_unused();
  ReviewHistory history(workspace_, catalog_);
  const auto bequests = history.bequests_of(runs_);
  const std::set<Key> heirs = heirs_among(bequests, workspace_.ledger(), history);
  // The files first: while the ledger has the runs, a deletion that was cut short can be repeated.
  remove_files();
  remove_from_logs();
  Ledger& ledger = workspace_.ledger();
  ledger.transaction([&] {
    // The stored tables of a run that read the records may quote them too.
    for (const Run& run : showing)
      ledger.outdate(run.key, run.reads_earlier ? Outdated::figures : Outdated::files);
    for (const auto& [collection, subject] : unused_reviews)
      ledger.remove_reviews(collection, subject);
    for (const auto& bequest : bequests) ReviewTable(ledger).remove(bequest.before);
    for (const auto& bequest : bequests) {
      if (bequest.after.record != 0) ReviewTable(ledger).append(bequest.after);
    }
    for (const Key heir : heirs) ledger.outdate(heir, Outdated::files);
    for (const Run& run : runs_) forget_comparisons_with(ledger, run);
    KeptReports(workspace_).remove_showing(runs_);
    ledger.remove_runs(runs_);
  });
  Archive archive(workspace_.shared_state());
  for (const Run& run : runs_) archive.set(Archive::Item::run(run.id), false);

  refresh_outdated(workspace_, catalog_);
  std::vector<std::string> remade = remade_among(workspace_, showing);
  try {
    workspace_.ledger().sql().give_back_space();
  } catch (const std::runtime_error& error) {
    log::warn(Message("app.space_kept",
                      "the runs are deleted, but the database keeps their space for now: {}",
                      reason_of(error)));
  }
  return remade;
}

bool Deletion::mentions_one(const fs::path& file) const {
  return fs::is_regular_file(file) && !first_of(ids_, read_whole_file(file)).empty();
}

std::vector<Run> Deletion::runs_that_show_them() const {
  Ledger& ledger = workspace_.ledger();
  std::set<Key> keys;
  std::set<std::string> experiments;
  for (const Run& run : runs_) {
    experiments.insert(run.experiment);
    keys.merge(followers_of(ledger, ledger.points_of(run.key)));

    if (run.collection != run.key) continue;
    for (const Run& other : ledger.readers_of(run)) keys.insert(other.key);
  }
  std::vector<Run> showing = ledger.runs();
  // A report may also have been made while the series were other ones.
  const auto names_one = [&](const Run& run) {
    const Json files = object_of(ledger, run, "report").value("files", Json::array());
    return std::ranges::any_of(files, [&](const std::string& name) {
      return mentions_one(workspace_.directory_of(run) / fs::path(name).filename());
    });
  };
  std::erase_if(showing, [&](const Run& run) {
    return goes(run.key) ||
           !(keys.contains(run.key) || (experiments.contains(run.experiment) && names_one(run)));
  });
  return showing;
}

void Deletion::refuse_what_cannot_be_removed() const {
  std::vector<fs::path> folders = strays_;
  for (const Run& run : runs_) folders.push_back(workspace_.directory_of(run));
  for (const fs::path& folder : folders) {
    if (fs::exists(folder) && !(os::is_writable(folder) && os::is_writable(folder.parent_path())))
      throw InputError(Message("app.not_deletable", "nothing was deleted, since {} is read-only",
                               folder.string()));
  }
}

void Deletion::remove_files() const {
  for (const fs::path& folder : strays_) fs::remove_all(folder);
  for (const Run& run : workspace_.ledger().runs()) {
    const fs::path folder = workspace_.directory_of(run);
    if (goes(run.key)) {
      fs::remove(revision_file(workspace_, run.id));
      // Where it is a link, also what it leads to.
      for (const fs::path& each : {fs::weakly_canonical(folder), folder}) {
        if (each.filename() == run.id) fs::remove_all(each);
      }
      continue;
    }
    for (const fs::path& file : entries_of(folder)) {
      if (file.stem() == "compare" && mentions_one(file)) fs::remove(file);
    }
  }
  for (const fs::path& file : former_ledgers(workspace_)) fs::remove(file);
  for (const fs::path& lock : entries_of(workspace_.ledger_file().parent_path() / "locks")) {
    if (!first_of(ids_, lock.filename().string()).empty()) fs::remove(lock);
  }
}

void Deletion::remove_from_logs() const {
  for (const fs::path& file : entries_of(log_file_in(workspace_.root()).parent_path())) {
    if (file.extension() != ".log" || !mentions_one(file)) continue;
    const std::string kept = log_without(ids_, read_whole_file(file));
    std::ofstream(file, std::ios::binary) << kept;  // In place, since others may have it open.
  }
}

/// Reviews belong to a collection. Those for a subject that only deleted rejudgings had go too.
std::vector<std::pair<Key, std::string>> Deletion::reviews_left_unused() const {
  Ledger& ledger = workspace_.ledger();
  std::vector<std::pair<Key, std::string>> unused;
  for (const Run& run : runs_) {
    if (goes(run.collection)) continue;
    std::set<std::string> subjects;
    const std::vector<Review> reviews = ledger.reviews(run.collection);
    for (const Review& review : reviews) subjects.insert(review.subject);
    for (const Review& review : reviews) {
      if (!read_text(review.json, "post").empty()) subjects.erase(review.subject);  // A bequest.
    }
    for (const Run& other : ledger.judgings_of(run.collection)) {
      if (goes(other.key) || subjects.empty()) continue;
      for (const Step& judge : workspace_.experiment_of(other).judges)
        subjects.erase(ReviewedJudge(catalog_, workspace_.shared_state(), judge).subject());
    }
    for (const std::string& subject : subjects) unused.emplace_back(run.collection, subject);
  }
  return unused;
}

}  // namespace sounding
