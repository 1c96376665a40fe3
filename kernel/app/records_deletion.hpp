#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <map>
#include <set>

namespace sounding {

/// Takes some records and remarks out of one client's runs, and out of those runs' files.
class RecordsDeletion {
 public:
  /// `removal` is a command's, as docs/plugins/metrics.md describes it. Throws InputError if it
  /// would touch another client.
  RecordsDeletion(Workspace& workspace, const Catalog& catalog, std::string client,
                  const Json& removal);

  /// `{records, reviews, runs}`: how many go, and how many runs have them.
  Json plan() const;

  /// Throws InputError, before anything goes, if one of the runs is in use.
  void carry_out();

 private:
  /// What is to be done in one collection.
  struct Part {
    Run collection;
    std::vector<Run> judgings;
    std::set<std::string, std::less<>> going;  ///< By output id, as are the next.
    std::map<std::string, Json, std::less<>> amendments;
  };

  /// The same as rows of the ledger.
  struct Edits {
    std::vector<StoredRecord> records;
    std::set<std::string> evidence;  ///< What only those records had.
    std::vector<std::pair<Key, std::string>> details;
    std::vector<Review> reviews;
  };

  Part& part_of(const std::string& collection_id);
  Edits edits_of(const Part& part) const;
  void apply(const Part& part, const Edits& edits) const;
  std::vector<std::unique_ptr<Lease>> hold_runs() const;
  void remove_reports(const Run& run, const std::set<std::string>& evidence) const;
  void make_files_again(const Run& run) const;

  Workspace& workspace_;
  const Catalog& catalog_;
  std::string client_;
  std::vector<std::string> keys_;
  std::map<std::string, Part> parts_;
};

}  // namespace sounding
