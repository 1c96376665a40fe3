#pragma once

#include "common/citing/findings.hpp"

#include <map>
#include <string>

namespace sounding::html {

/// Empty unless `judge` is a brand judge of the run.
citing::Study study_of(const Json& run, const std::string& judge);

/// What the page shows of sources. It is told how each answer was counted, by the code that counted
/// it, so that the answers behind a figure cannot disagree with the figure.
class Sources {
 public:
  /// `judge` is the one to count by where the run has no `citations` metric.
  Sources(Call call, const Json& run, const citing::Publishers& publishers,
          const std::string& judge);

  /// The members `sources` and `counted` of an embedded answer.
  Json describe(const Record& record) const;

  /// These two do nothing where a metric has counted the sources.
  void count(const Record& record);
  void add_tables(Json& outline) const;

 private:
  citing::Coverage coverage_;
  std::map<std::string, citing::CitationCounts>
      counts_;  ///< By metric. The page's own has no name.
};

}  // namespace sounding::html
