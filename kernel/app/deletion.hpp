#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <set>

namespace sounding {

/// Takes runs out of a workspace, with all that was made from them.
class Deletion {
 public:
  using Chooser = std::function<bool(const std::string& id, const std::string& client,
                                     const std::string& experiment)>;

  /// A collection's rejudgings go with it, and so do directories of the chosen runs that the ledger
  /// does not know.
  Deletion(Workspace& workspace, const Catalog& catalog, const Chooser& is_chosen);

  /// `{runs: [{run_id, client, experiment, rejudge_of, records, run_dir}], reviews,
  /// reports: [{id, title, created_at}], other_directories, former_ledgers}`.
  Json plan() const;

  /// Throws InputError, before anything goes, if one of the runs is in use. Gives the ids of the
  /// other runs whose files were made again.
  std::vector<std::string> carry_out();

 private:
  bool goes(Key run) const { return keys_.contains(run); }
  bool mentions_one(const std::filesystem::path& file) const;
  std::vector<Run> runs_that_show_them() const;
  void refuse_what_cannot_be_removed() const;
  void remove_files() const;
  void remove_from_logs() const;
  std::vector<std::pair<Key, std::string>> reviews_left_unused() const;

  Workspace& workspace_;
  const Catalog& catalog_;
  std::vector<Run> runs_;
  std::vector<std::filesystem::path> strays_;
  std::set<Key> keys_;
  std::set<std::string, std::less<>> ids_;
};

}  // namespace sounding
