#pragma once

#include "common/citing/findings.hpp"

#include <string>
#include <vector>

namespace sounding::report_page {

/// What the page shows of sources. It counts them itself where no metric has.
class Sources {
 public:
  /// `judge` is the one whose verdicts say which answers name the target.
  Sources(Call call, const Json& run, const citing::Publishers& publishers,
          const std::string& judge);

  /// The members `sources` and `citations_known` of an embedded answer.
  Json describe(const Record& record) const;

  /// These three do nothing where a metric has counted the sources.
  std::vector<std::string> facets_of(const Record& record) const;
  void count(const Record& record);
  void add_tables(Json& outline) const;

 private:
  citing::Coverage coverage_;
  citing::CitationCounts counts_;
  bool is_counted_elsewhere_;
};

}  // namespace sounding::report_page
