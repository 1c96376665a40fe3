// The weights that a run gives its questions. They are a document of the run, so a rejudging can
// have others than its collection, and a run from before there were weights has none.
#pragma once

#include "ledger/ledger.hpp"

#include <sounding/json.hpp>

#include <map>
#include <optional>
#include <string>

namespace sounding {

class RunWeights {
 public:
  RunWeights(Ledger& ledger, const Run& run);

  /// Keeps those of the questions, unless they have none or equal ones. For a transaction.
  static void store(Ledger& ledger, const Run& run, const Json& questions);
  static void copy(Ledger& ledger, const Run& from, const Run& to);

  /// `[{query, weight}]`, or null.
  static Json document_of(Ledger& ledger, const Run& run);

  bool empty() const { return by_wording_.empty(); }

  /// From 0 to 1, of the question itself or of one that differs only in case or punctuation.
  std::optional<double> of(const std::string& question) const;

  /// Whether the questions that both have stand in the same proportions.
  bool agrees_with(const RunWeights& other) const;

 private:
  std::map<std::string, double> by_wording_;
  std::map<std::string, double> by_bare_wording_;
};

/// Weights come from a dataset. Says so if imported answers have a column that looks like them.
void warn_of_answers_weights(Ledger& ledger, const Run& run);

}  // namespace sounding
