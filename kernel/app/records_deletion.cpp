#include "app/records_deletion.hpp"

#include "app/freshness.hpp"
#include "base/log.hpp"
#include "base/os.hpp"
#include "host/record_details.hpp"
#include "ledger/record_removal.hpp"
#include "ledger/remarks.hpp"
#include "review/posts.hpp"
#include "workspace/kept_reports.hpp"

#include <algorithm>
#include <ranges>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// A review follows a name that may have the first line of the post's parent in it.
std::vector<Review> renamed_reviews(Ledger& ledger, const Run& collection,
                                    const std::set<Key>& going) {
  std::vector<Review> reviews = ledger.reviews(collection.key);
  if (reviews.empty()) return reviews;
  const Posts before(ledger, collection);
  const Posts after = before.without(going);
  std::erase_if(reviews, [&](const Review& review) {
    const std::string former = before.name_of(review.record);
    return after.name_of(review.record) == former || read_text(review.json, "post") != former;
  });
  for (Review& review : reviews) {
    Json renamed = Json::parse(review.json);
    renamed["post"] = after.name_of(review.record);
    review.json = dump(renamed);
  }
  return reviews;
}

}  // namespace

RecordsDeletion::RecordsDeletion(Workspace& workspace, const Catalog& catalog, std::string client,
                                 const Json& removal)
    : workspace_(workspace),
      catalog_(catalog),
      client_(std::move(client)),
      keys_(removal.value("keys", std::vector<std::string>())) {
  for (const Json& record : removal.value("records", Json::array()))
    part_of(record.at("run")).going.insert(record.at("output_id").get<std::string>());
  for (const Json& record : removal.value("amended", Json::array()))
    part_of(record.at("run")).amendments[record.at("output_id")] = record.at("details");
}

RecordsDeletion::Part& RecordsDeletion::part_of(const std::string& collection_id) {
  if (const auto known = parts_.find(collection_id); known != parts_.end()) return known->second;
  const Run collection = workspace_.find_run(workspace_.find_run(collection_id).collection_id);
  const std::vector<Run> judgings = workspace_.ledger().judgings_of(collection.key);
  // A collection from before there were clients may have been judged for several.
  const bool is_own = std::ranges::count(judgings, client_, &Run::client) > 0;
  for (const Run& run : judgings) {
    if (run.client == client_ || (is_own && run.client.empty())) continue;
    throw InputError(Message("app.records_of_two_clients",
                             "nothing was deleted, since {} of the client '{}' has these records "
                             "too",
                             run.id, run.client));
  }
  return parts_[collection_id] = {collection, judgings};
}

Json RecordsDeletion::plan() const {
  Ledger& ledger = workspace_.ledger();
  std::size_t records = 0;
  std::size_t reviews = 0;
  std::size_t runs = 0;
  for (const Part& part : parts_ | std::views::values) {
    records += part.going.size();
    runs += part.judgings.size();
    for (const Review& review : ledger.reviews(part.collection.key)) {
      const std::optional<StoredRecord> record = ledger.record(review.record);
      reviews += record && part.going.contains(record->output_id) ? 1 : 0;
    }
  }
  return {{"records", records}, {"reviews", reviews}, {"runs", runs}};
}

RecordsDeletion::Edits RecordsDeletion::edits_of(const Part& part) const {
  Ledger& ledger = workspace_.ledger();
  Edits edits;
  std::set<Key> going;
  const std::vector<std::string> evidence = evidence_of(ledger, part.collection.key);
  std::set<std::string> still_needed;
  ledger.each_record(part.collection, "", [&](const JudgedRecord& each) {
    const Record& record = each.record;
    const bool goes = part.going.contains(record.output_id);
    if (goes) going.insert(each.key);
    for (const std::string& name : evidence) {
      if (record.details.find(name) != std::string_view::npos)
        (goes ? edits.evidence : still_needed).insert(name);
    }
    if (const auto more = part.amendments.find(record.output_id); more != part.amendments.end()) {
      Json details = Json::parse(record.details);
      details.merge_patch(more->second);
      edits.details.emplace_back(each.key, dump(details));
    }
    return true;
  });
  std::erase_if(edits.evidence,
                [&](const std::string& name) { return still_needed.contains(name); });
  for (const Key key : going) edits.records.push_back(ledger.record(key).value());
  edits.reviews = renamed_reviews(ledger, part.collection, going);
  return edits;
}

std::vector<std::unique_ptr<Lease>> RecordsDeletion::hold_runs() const {
  std::vector<std::unique_ptr<Lease>> leases;
  for (const Part& part : parts_ | std::views::values) {
    for (const Run& run : part.judgings) {
      // As a refresh holds it, so that one which is going on is waited for.
      leases.push_back(workspace_.lease(run.id, true));
      leases.push_back(workspace_.await_turn(run.id + "-files"));
      const fs::path folder = workspace_.directory_of(run);
      if (fs::exists(folder) && !os::is_writable(folder)) {
        throw InputError(Message("app.not_deletable", "nothing was deleted, since {} is read-only",
                                 folder.string()));
      }
    }
  }
  return leases;
}

/// Inside a transaction.
void RecordsDeletion::apply(const Part& part, const Edits& edits) const {
  Ledger& ledger = workspace_.ledger();
  const Key collection = part.collection.key;
  for (const Review& review : edits.reviews) rewrite_review(ledger, review);
  for (const auto& [record, details] : edits.details) ledger.set_details(record, details);
  for (const StoredRecord& record : edits.records) remove_record(ledger, collection, record);
  for (const std::string& name : edits.evidence) remove_evidence(ledger, collection, name);
  for (const Run& run : part.judgings) remove_replies_quoting(ledger, run.key, edits.records);
  ledger.outdate_judgings(collection);
  // They are frozen, and so would keep the records.
  if (!edits.records.empty()) KeptReports(workspace_).remove_showing(part.judgings);
}

void RecordsDeletion::carry_out() {
  Ledger& ledger = workspace_.ledger();
  std::vector<std::unique_ptr<Lease>> leases = hold_runs();
  std::vector<std::pair<const Part*, Edits>> all;
  for (const Part& part : parts_ | std::views::values) all.emplace_back(&part, edits_of(part));
  ledger.transaction([&] {
    for (const std::string& key : keys_) Remarks(ledger).remove(client_, key);
    for (const auto& [part, edits] : all) apply(*part, edits);
  });
  for (const auto& [part, edits] : all) {
    for (const Run& run : part->judgings) remove_reports(run, edits.evidence);
  }
  leases.clear();

  for (const Part& part : parts_ | std::views::values) {
    for (const Run& run : part.judgings) make_files_again(run);
  }
  refresh_outdated(workspace_, catalog_);
  ledger.sql().erase_history();
}

/// One that is not written again, as when its table is now empty, would keep the records.
void RecordsDeletion::remove_reports(const Run& run, const std::set<std::string>& evidence) const {
  const fs::path folder = workspace_.directory_of(run);
  for (const std::string name :
       object_of(workspace_.ledger(), run, "report").value("files", Json::array()))
    fs::remove(folder / fs::path(name).filename());
  for (const std::string& name : evidence)
    fs::remove(folder / "evidence" / fs::path(name).filename());
}

void RecordsDeletion::make_files_again(const Run& run) const {
  try {
    bring_up_to_date(workspace_, catalog_, run);
  } catch (const std::runtime_error& error) {
    log::debug("{} cannot be made again: {}", run.id, error.what());
    Ledger& ledger = workspace_.ledger();
    ledger.transaction([&] { remove_document(ledger, run.key, "findings"); });
    for (const char* name : {"outputs.json", "evals.json", "metrics.json", "DONE"})
      fs::remove(workspace_.directory_of(run) / name);
    log::warn(Message("app.removal_not_exported",
                      "the records are deleted, but the files of {0} could not be made again, and "
                      "are removed. To make them again: sounding resume {0}",
                      run.id));
  }
}

}  // namespace sounding
