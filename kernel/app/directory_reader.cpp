#include "app/directory_reader.hpp"

#include "base/text.hpp"
#include "collect/plan.hpp"
#include "formats/whole_file.hpp"
#include "review/reviewed_judge.hpp"
#include "workspace/directories.hpp"

#include <fstream>
#include <map>
#include <set>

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
  if (Json::parse(std::ifstream(file), on_event, false).is_discarded())
    throw InputError(Message("app.file_damaged", "its {} is damaged", file.filename().string()));
}

Json whole_json(const fs::path& file) {
  Json json = Json::parse(std::ifstream(file), nullptr, false);
  if (json.is_discarded())
    throw InputError(
        Message("app.file_missing", "its {} is missing or damaged", file.filename().string()));
  return json;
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
                      .status = read_as<RecordStatus>(take_text(output, "status")),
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

Charge charge_from(const Json& entry) {
  const auto count = [&](const char* name) {
    return entry.at(name).is_null() ? std::nullopt : std::optional<std::int64_t>(entry[name]);
  };
  return {.source = entry.at("source"),
          .platform = entry.at("platform"),
          .model = entry.at("model"),
          .output_id = entry.at("output_id"),
          .status = entry.at("status"),
          .input_tokens = count("prompt_tokens"),
          .output_tokens = count("completion_tokens"),
          .searches = entry.at("searches"),
          .cost = number_at(entry, "cost_rmb"),
          .reserved = number_at(entry, "reserved_rmb").value_or(0)};
}

class DirectoryReader {
 public:
  DirectoryReader(Workspace& workspace, const Catalog& catalog, fs::path folder)
      : workspace_(workspace),
        ledger_(workspace.ledger()),
        folder_(std::move(folder)),
        manifest_(whole_json(folder_ / "manifest.json")),
        experiment_(
            Experiment::from_json(manifest_.at("config"), whole_json(folder_ / "inputs.json"))) {
    if (manifest_.at("format_version") != 1)
      throw InputError(Message("app.newer_directory", "it is from a newer Sounding"));
    if (manifest_.at("run_id") != folder_.filename().string())
      throw InputError(Message("app.misnamed_directory", "it must have its run's id for a name: {}",
                               manifest_.value("run_id", "")));
    if (fs::exists(folder_ / "summary.json") && !fs::exists(folder_ / "outputs.json"))
      throw InputError(Message("app.no_outputs", "its outputs.json is missing"));
    for (const Step& judge : experiment_.judges)
      subjects_[judge.id] = ReviewedJudge(catalog, workspace.shared_state(), judge).subject();
  }

  bool add_to_ledger() {
    ledger_.transaction([&] {
      const std::optional<Run> known = ledger_.find_run(manifest_["run_id"]);
      has_added_ = !known;
      known ? void(run_ = *known) : add_run();
      if (run_.collection == run_.key) add_records();
      add_verdicts();
      if (!has_added_) return;
      add_charges(!known);
      for (const Run& run : ledger_.judgings_of(run_.collection)) {
        if (known || run.key == run_.key) ledger_.outdate(run.key, Outdated::figures);
      }
    });
    return has_added_;
  }

 private:
  void add_run() {
    const Manifested names = manifested(folder_);
    run_ = {.id = names.id,
            .experiment = experiment_.id,
            .directory = workspace_.short_name(folder_).string(),
            .started_at = names.started_at,
            .client = names.client};
    // A rejudging's directory has the records too, so it can do without its collection's.
    if (const auto collection = ledger_.find_run(names.rejudge_of)) {
      run_.collection = collection->key;
      run_.collection_id = collection->id;
    }
    ledger_.add_run(run_);
    for (const char* name : {"config", "plugins", "methods", "weights"}) {
      if (manifest_.contains(name)) ledger_.put_document(run_.key, name, dump(manifest_[name]));
    }
    if (run_.collection != run_.key) return;
    ledger_.put_document(run_.key, "questions", dump(experiment_.questions));
    write_plan(ledger_, run_, experiment_);
  }

  void add_records() {
    const std::int64_t planned = ledger_.next_position(run_.key);
    std::set<std::int64_t> answered;
    std::set<std::int64_t> tried;
    ledger_.each_record(run_, "", [&](const JudgedRecord& each) {
      (has_failed(each.record) ? tried : answered).insert(each.sample);
      return true;
    });
    const auto follower = std::ranges::find_if(
        experiment_.sources, [](const Step& source) { return !source.from.is_null(); });
    const std::int64_t time = unix_ms_of(run_.started_at);
    std::map<std::int64_t, std::pair<Key, bool>> attempts;  // By sample, with whether it failed.
    each_object(folder_ / "outputs.json", 1, [&](Json& output) {
      const StoredRecord record = record_from(output);
      const std::int64_t sample = std::stoll(record.output_id.substr(1)) - 1;
      if (answered.contains(sample) || (has_failed(record.view()) && tried.contains(sample)))
        return;
      if (!attempts.contains(sample)) {
        if (sample >= planned && follower != experiment_.sources.end()) {
          ledger_.add_sample(run_.key, follower->id, {sample});
          ledger_.end_choosing(run_.key, follower->id);
        }
        attempts[sample] = {ledger_.begin_attempt(run_.key, sample, time),
                            has_failed(record.view())};
      }
      ledger_.add_record(attempts[sample].first, record);
    });
    for (const auto& [sample, attempt] : attempts) {
      // Which record a followed sample was for is not exported, so it cannot be tried again.
      const bool is_open = attempt.second && sample < planned;
      ledger_.end_attempt(run_.key, sample, attempt.first,
                          {is_open ? Status::transient : Status::ok, time, time});
    }
    if (attempts.empty()) return;
    has_added_ = true;
    for (const fs::path& file : entries_of(folder_ / "evidence"))
      ledger_.put_artifact(run_.key,
                           {"evidence/" + file.filename().string(), read_whole_file(file)});
  }

  /// A source's own records are numbered after their sample, and its failure is not.
  static bool has_failed(const Record& record) {
    return record.has_status(RecordStatus::failed) &&
           record.output_id.find('-') == std::string::npos;
  }

  void add_verdicts() {
    std::map<std::string, Key> keys;
    ledger_.each_record(run_, "", [&](const JudgedRecord& each) {
      keys.emplace(each.record.output_id, each.key);
      return true;
    });
    reviews_.clear();
    for (const Review& review : ledger_.reviews(run_.collection))
      reviews_[{review.record, review.subject}] = review;
    each_object(folder_ / "evals.json", 1, [&](Json& eval) {
      const auto record = keys.find(take_text(eval, "output_id"));
      if (record != keys.end() && !eval.at("timestamp").is_null())
        add_verdict(record->second, eval);
    });
  }

  void add_verdict(Key record, Json& eval) {
    const std::string judge = eval.at("judge_id");
    const Json result = eval.at("result");
    if (result.is_null() ? !ledger_.has_verdict(run_.key, judge, record)
                         : ledger_.result_of(run_.key, judge, record).empty()) {
      ledger_.add_verdict(run_.key, judge,
                          {record, result.is_null() ? "" : dump(result), take_text(eval, "error"),
                           unix_ms_of(eval["timestamp"])});
      has_added_ = true;
    }
    if (!eval.contains("review")) return;
    Json& review = eval["review"];
    const Review& latest = reviews_[{record, subjects_.at(judge)}];
    if (latest.revision > 0) {
      const Json known = Json::parse(latest.json);
      const auto time_of = [](const Json& each) { return each.value("reviewed_at", ""); };
      if (time_of(review) < time_of(known) ||
          (time_of(review) == time_of(known) && review["labels"] == known["labels"] &&
           review["decision"] == known["decision"]))
        return;
    }
    review["result"] = review.value("is_of_this_result", true) ? result : Json();
    review.erase("is_of_this_result");
    review["revision"] = latest.revision + 1;
    ledger_.add_review(run_.collection,
                       {record, subjects_.at(judge), latest.revision + 1, dump(review)});
    has_added_ = true;
  }

  /// Both lists are in the order of booking, so the directory's goes on where the ledger's ends.
  void add_charges(bool is_new) {
    std::deque<Key> booked;
    ledger_.each_charge(run_.key, [&](const Charge& charge) { booked.push_back(charge.key); });
    each_object(folder_ / "costs.json", 2, [&](Json& entry) {
      if (!entry.contains("output_id")) return;  // A sum.
      Charge charge = charge_from(entry);
      if (!booked.empty()) {
        charge.key = booked.front();
        booked.pop_front();
        if (charge.status == "lost") return;
      }
      ledger_.put_charge(run_.key, charge);
    });
    const bool may_have_paid = !experiment_.models.empty() ||
                               (!experiment_.platforms.empty() && run_.collection == run_.key);
    Charge unknown{.source = "query"};
    if (is_new && may_have_paid && !fs::exists(folder_ / "costs.json"))
      ledger_.put_charge(run_.key, unknown);
  }

  Workspace& workspace_;
  Ledger& ledger_;
  fs::path folder_;
  Json manifest_;
  Experiment experiment_;
  std::map<std::string, std::string> subjects_;            ///< By judge.
  std::map<std::pair<Key, std::string>, Review> reviews_;  ///< The latest, by record and subject.
  Run run_;
  bool has_added_ = false;
};

}  // namespace

bool read_directory(Workspace& workspace, const Catalog& catalog, const fs::path& folder) {
  return DirectoryReader(workspace, catalog, folder).add_to_ledger();
}

}  // namespace sounding
