#pragma once

#include "review/reviewed_judge.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// Someone else has reviewed the verdict since the revision that a review is based on.
struct StaleRevision : InputError {
  using InputError::InputError;
};

/// Where one judge's verdicts on a run are reviewed. Every mistake is an InputError.
class ReviewService {
 public:
  /// `judge` may be empty where the run has only one.
  ReviewService(Workspace& workspace, const Catalog& catalog, Run run, const std::string& judge);

  /// `{output_id, judge_id, text, parent_text, result, labels, revision, reviews}`: the model's
  /// result, the schema of its labels, and every revision, oldest first.
  Json show(const std::string& output_id) const;

  /// Appends `{decision, based_on, labels, reason, quote, background, reviewer}` and gives it as it
  /// is kept. `based_on` is the latest revision that the reviewer has seen, or 0. It outdates
  /// the runs over these records.
  Json add(const std::string& output_id, const Json& request) const;

 private:
  struct Case {
    StoredRecord record;
    std::string result;
    std::optional<std::string> parent_text;
    Json reviews = Json::array();
  };

  Case open(const std::string& output_id) const;
  void check_correction(const Case& reviewed, const Json& review) const;

  Ledger& ledger_;
  Run run_;
  Step step_;
  ReviewedJudge judge_;
};

}  // namespace sounding
