#pragma once

#include "host/abi_records.hpp"
#include "measure/counted_records.hpp"
#include "review/verdicts.hpp"
#include "stats/figures.hpp"
#include "workspace/run_weights.hpp"

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace sounding {

/// Streams runs through a fresh metric. It throws if the metric fails, since figures over part of
/// the records would be wrong.
class Measurement {
 public:
  /// Without a list of `tags`, it groups by each tag that has a few values.
  Measurement(const Instance& metric, const std::optional<std::vector<std::string>>& tags);

  /// `judge` is that run's id for the judge that the metric reads.
  void add_run(Ledger& ledger, const Verdicts& verdicts, const std::string& judge,
               const HostCall::Query& query);

  void add_stored_run(Workspace& workspace, const Catalog& catalog, const Run& run,
                      const std::string& judge);

  /// For the earlier side of a comparison, before its runs are added. Its questions and platforms
  /// take the later side's spelling where only case or punctuation differs, and the tags that they
  /// lack.
  void align_with(const Measurement& later);

  /// The metric's entry in a report's `metrics`.
  MetricResult conclude(const HostCall::Query& query);

  Sums sums;                              ///< Labelled by question type.
  std::map<std::string, Sums> by_tag;     ///< Labelled by the tag's value.
  std::optional<CountedRecords> counted;  ///< Only for a metric that was made to give evidence.
  /// The counted questions that have no weight although others have, so that none is weighted.
  std::vector<std::string> lacking_weights;

 private:
  /// The later side's spelling of a name, else its own.
  class Spellings {
   public:
    void learn(const Names& names);
    std::string_view of(std::string_view name);

   private:
    std::map<std::string, std::string, std::less<>> known_;  ///< By own and by bare wording.
  };

  void tally(std::span<const Record> records);
  void add_tally(const Record& record, const sounding_tally& tally);
  void add_to_tags(const Record& record, std::span<const sounding_ratio> ratios);
  std::optional<double> weight_of(const std::string& question) const;
  void weigh_questions();

  const Instance& metric_;
  AbiRecords views_;
  bool finds_tags_;
  std::int64_t corrections_ = 0;
  std::int64_t corrections_unfit_ = 0;
  std::set<std::string, std::less<>> too_varied_;
  std::map<std::pair<std::int64_t, Key>, RunWeights, std::greater<>> weights_;  ///< Newest first.
  Spellings questions_;
  Spellings platforms_;
  /// By question and tag. Empty where the question's answers have several values.
  std::map<std::string, std::map<std::string, std::string>, std::less<>> later_tags_;
};

/// A metric's figures without those that its trait `hidden` keeps out of reports. `is_zero` says
/// whether a figure's total is 0 or unknown, in a run or on both sides of a comparison.
std::vector<Figure> shown_figures(const Traits& traits,
                                  const std::function<bool(const Figure&)>& is_zero);

}  // namespace sounding
