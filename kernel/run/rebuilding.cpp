#include "run/rebuilding.hpp"

#include "base/text.hpp"
#include "files/whole_file.hpp"
#include "review/reviewed_judge.hpp"
#include "run/freshness.hpp"
#include "run/ledger_upkeep.hpp"
#include "run/plan.hpp"
#include "run/runner.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// Gives the objects at one depth of a file one at a time, since there may be millions.
void each_object(const fs::path& file, int depth, const std::function<void(Json&)>& visit) {
  if (!fs::exists(file)) return;
  const Json::parser_callback_t on_event = [&](int at, Json::parse_event_t event, Json& parsed) {
    if (at != depth || event != Json::parse_event_t::object_end) return true;
    visit(parsed);
    return false;
  };
  [[maybe_unused]] const Json rest = Json::parse(std::ifstream(file), on_event);
}

/// Takes a member out of an object. Empty where it is absent or null.
std::string take_text(Json& object, const char* name) {
  const Json value = object.value(name, Json());
  object.erase(name);
  return value.is_null() ? "" : value.get<std::string>();
}

StoredRecord record_from(Json& output) {
  StoredRecord record{.output_id = take_text(output, "output_id"),
                      .kind = take_text(output, "kind"),
                      .status = take_text(output, "status"),
                      .error = take_text(output, "error"),
                      .id = take_text(output, "id"),
                      .query = take_text(output, "query"),
                      .platform = take_text(output, "platform")};
  record.text = take_text(output, record.kind == "answer" ? "final_answer" : "text");
  const std::string expires = take_text(output, "expires_at");
  record.expires_ms = expires.empty() ? 0 : unix_ms_of(expires);
  record.details = dump(output);
  return record;
}

/// One run, from its directory into the ledger.
class DirectoryReader {
 public:
  DirectoryReader(Workspace& workspace, const Catalog& catalog, fs::path folder)
      : workspace_(workspace),
        catalog_(catalog),
        ledger_(workspace.ledger()),
        folder_(std::move(folder)),
        manifest_(Json::parse(read_whole_file(folder_ / "manifest.json"))),
        experiment_(Experiment::from_json(manifest_.at("config"),
                                          Json::parse(read_whole_file(folder_ / "inputs.json")))) {
    if (manifest_.at("run_id") != folder_.filename().string())
      throw InputError("it has another run's manifest");
    if (manifest_.at("format_version") != 1) throw InputError("it is from a newer Sounding");
  }

  void add_to_ledger() {
    std::map<std::string, std::string> subjects;  // Making a judge may read the ledger.
    for (const Step& judge : experiment_.judges)
      subjects[judge.id] = ReviewedJudge(catalog_, workspace_.store(), judge).subject();
    ledger_.transaction([&] {
      add_run();
      if (run_.collection == run_.key) add_collection();
      add_verdicts(subjects);
      add_charges();
    });
  }

  /// One that had ended gets its figures again, and any other stays to be resumed.
  void conclude() const {
    if (fs::exists(folder_ / "summary.json")) Runner(workspace_, catalog_).refresh(run_.id);
  }

 private:
  void add_run() {
    Json names = manifest_;
    run_ = {.id = manifest_["run_id"],
            .experiment = experiment_.id,
            .directory = workspace_.short_name(folder_).string(),
            .started_at = manifest_.at("started_at"),
            .client = take_text(names, "client")};
    // A rejudging's directory has the records too, so it can do without its collection's.
    if (const auto collection = ledger_.find_run(take_text(names, "rejudge_of"))) {
      run_.collection = collection->key;
      run_.collection_id = collection->id;
    }
    ledger_.add_run(run_);
    ledger_.put_document(run_.key, "config", dump(manifest_["config"]));
    ledger_.put_document(run_.key, "plugins", dump(manifest_.at("plugins")));
    if (manifest_.contains("methods"))
      ledger_.put_document(run_.key, "methods", dump(manifest_["methods"]));
  }

  void add_collection() {
    ledger_.put_document(run_.key, "questions", dump(experiment_.questions));
    write_plan(ledger_, run_, experiment_);
    const std::int64_t planned = ledger_.next_position(run_.key);
    const Step* follower = nullptr;
    for (const Step& source : experiment_.sources) {
      if (source.from.is_null()) continue;
      if (follower == nullptr) follower = &source;
      ledger_.end_choosing(run_.key, source.id);
    }
    const std::int64_t time = unix_ms_of(run_.started_at);
    std::map<std::int64_t, std::pair<Key, bool>> attempts;  // By sample, with whether it failed.
    each_object(folder_ / "outputs.json", 1, [&](Json& output) {
      const StoredRecord record = record_from(output);
      const std::int64_t sample = std::stoll(record.output_id.substr(1)) - 1;
      // A source's own records are numbered after their sample, and its failure is not.
      const bool has_failed =
          record.status == "failed" && record.output_id.find('-') == std::string::npos;
      if (!attempts.contains(sample)) {
        if (sample >= planned && follower != nullptr)
          ledger_.add_sample(run_.key, follower->id, {sample});
        attempts[sample].first = ledger_.begin_attempt(run_.key, sample, time);
      }
      attempts[sample].second = has_failed;
      ledger_.add_record(attempts[sample].first, record);
    });
    for (const auto& [sample, attempt] : attempts) {
      // Which record a followed sample was for is not exported, so it cannot be tried again.
      const bool is_open = attempt.second && sample < planned;
      ledger_.end_attempt(run_.key, sample, attempt.first,
                          {is_open ? "transient" : "ok", time, time});
    }
    for (const fs::path& file : entries_of(folder_ / "evidence"))
      ledger_.put_artifact(run_.key,
                           {"evidence/" + file.filename().string(), read_whole_file(file)});
  }

  void add_verdicts(const std::map<std::string, std::string>& subjects) {
    std::map<std::string, Key> keys;
    ledger_.each_record(run_, "", [&](const JudgedRecord& each) {
      keys.emplace(each.record.output_id, each.key);
      return true;
    });
    each_object(folder_ / "evals.json", 1, [&](Json& eval) {
      const auto record = keys.find(take_text(eval, "output_id"));
      const std::string time = take_text(eval, "timestamp");
      if (record == keys.end() || time.empty()) return;
      const std::string judge = eval.at("judge_id");
      ledger_.add_verdict(run_.key, judge,
                          {record->second, eval["result"].is_null() ? "" : dump(eval["result"]),
                           take_text(eval, "error"), unix_ms_of(time)});
      if (!eval.contains("review")) return;
      Json& review = eval["review"];
      review["result"] = review.value("is_of_this_result", true) ? eval["result"] : Json();
      review.erase("is_of_this_result");
      review["revision"] = 1;
      ledger_.add_review(run_.collection, {record->second, subjects.at(judge), 1, dump(review)});
    });
  }

  void add_charges() {
    each_object(folder_ / "costs.json", 2, [&](Json& entry) {
      if (!entry.contains("output_id")) return;  // A sum.
      const auto count = [&](const char* name) {
        return entry.at(name).is_null() ? std::nullopt : std::optional<std::int64_t>(entry[name]);
      };
      Charge charge{.source = entry.at("source"),
                    .platform = entry.at("platform"),
                    .model = entry.at("model"),
                    .output_id = entry.at("output_id"),
                    .status = entry.at("status"),
                    .input_tokens = count("prompt_tokens"),
                    .output_tokens = count("completion_tokens"),
                    .searches = entry.at("searches"),
                    .cost = number_at(entry, "cost_rmb"),
                    .reserved = number_at(entry, "reserved_rmb").value_or(0)};
      ledger_.put_charge(run_.key, charge);
    });
  }

  Workspace& workspace_;
  const Catalog& catalog_;
  Ledger& ledger_;
  fs::path folder_;
  Json manifest_;
  Experiment experiment_;
  Run run_;
};

/// Collections before their rejudgings, each in the order in which they began.
std::vector<fs::path> in_order_of_making(const std::vector<fs::path>& folders) {
  std::map<std::tuple<std::string, bool, fs::file_time_type, fs::path>, fs::path> ordered;
  for (const fs::path& folder : folders) {
    const Json manifest = Json::parse(std::ifstream(folder / "manifest.json"), nullptr, false);
    const bool is_rejudging = manifest.contains("rejudge_of") && !manifest["rejudge_of"].is_null();
    ordered[{manifest.contains("started_at") ? dump(manifest["started_at"]) : "", is_rejudging,
             fs::last_write_time(folder / "manifest.json"), folder}] = folder;
  }
  std::vector<fs::path> sorted;
  for (const auto& [place, folder] : ordered) sorted.push_back(folder);
  return sorted;
}

}  // namespace

Json rebuild_ledger(const fs::path& root, const fs::path& out, const Catalog& catalog) {
  Workspace workspace(root);
  const std::vector<fs::path> folders = in_order_of_making(workspace.run_directories(out));
  if (folders.empty()) {
    throw InputError(fmt::format("{} has no run directories. --out names the folder that has them.",
                                 workspace.root().string()));
  }
  const fs::path former = set_aside_if_damaged(workspace);
  if (!workspace.is_shared()) open_sqlite_ledger(workspace.ledger_file().parent_path());
  Json result = {{"added", Json::array()},
                 {"left", Json::array()},
                 {"former_ledger", former.empty() ? Json() : Json(former.string())}};
  for (const fs::path& folder : folders) {
    if (workspace.ledger().find_run(folder.filename().string())) continue;
    try {
      DirectoryReader reader(workspace, catalog, folder);
      reader.add_to_ledger();
      fs::remove(revision_file(workspace, folder.filename()));
      result["added"].push_back(folder.filename().string());
      reader.conclude();
    } catch (const std::exception& error) {
      result["left"].push_back({{"directory", folder.string()}, {"reason", error.what()}});
    }
  }
  refresh_outdated(workspace, catalog);
  return result;
}

}  // namespace sounding
