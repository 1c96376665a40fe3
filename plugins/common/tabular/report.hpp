// A report as tables need it: laid out, and with its words in one language.
#pragma once

#include "grid.hpp"

#include <sounding/report.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::tabular {

inline Value count_cell(std::int64_t count) { return static_cast<double>(count); }

/// A figure's value and the ends of its 95% interval.
struct Estimate {
  Value value;
  Value low;
  Value high;
};

/// Unknown where the group has no responses.
Estimate estimate_in(const Group& group, std::string_view figure);

/// Its platforms are all of the run's. Those with no answer that counts are last.
using DividedGroup = WithPlatforms<Group>;

struct FigureInfo {
  Heading column;
  std::string definition;
};

/// A metric's table, with what it and the metric's trait `sheets` say of its sheet.
struct MetricTable : Grid {
  std::string tab;
  std::string note;
  std::string questions;  ///< Words for the type that it is over, as in "the … questions".
  std::string beside;     ///< The table whose columns follow its own.
  std::string chart_title;
  std::vector<std::string> hidden_columns;
  bool is_hidden = false;
  bool is_placed_first = false;
};

/// The trait `scorecard`: a metric's figures by platform, on the first sheet.
struct Scorecard {
  struct Fact {
    std::string label;
    Value value;
  };

  struct Column {
    Heading heading;  ///< Its id is the figure's.
    std::string english_label;
    bool is_over_all_platforms = false;
    bool is_charted = false;
  };

  std::string tab;
  std::string title;
  std::vector<Fact> facts;
  std::vector<Column> columns;
  std::string note;
  std::string further_heading;
  std::vector<Heading> further_figures;
  std::string total_note;
};

struct Metric {
  std::string id;
  std::string judge;
  std::string title;  ///< Its id, where it has none, and with its id where another has the same.
  bool has_twin = false;  ///< Another metric has the same headline, so only titles tell them apart.
  bool counts_sources = false;
  bool is_list = false;  ///< Its tables are what the run is for, and its figures estimate nothing.
  std::optional<Scorecard> scorecard;
  std::vector<FigureInfo> figures;
  DividedGroup total;
  std::optional<DividedGroup> lead;  ///< The question type to read first.
  std::span<const Group> by_question;
  std::vector<Grouping<Group>>
      groupings;  ///< The question types if there are several, then the tags.
  std::vector<MetricTable> tables;
  std::vector<std::string> notices;
  /// Whether the groups differ in the first figure: the platforms, and then the others.
  std::string platform_difference;
  std::vector<std::string> other_differences;

  const DividedGroup& leading() const { return lead ? *lead : total; }
};

/// A member of a judge's result that the judge has words for.
struct Label {
  std::string id;
  std::string title;
  std::map<std::string, std::string> choices;
};

struct Judge {
  std::string id;
  bool gives_brands = false;  ///< Its verdicts have the form `brand`.
  bool has_marks = false;     ///< Its verdicts are largely places in the text, for a page to mark.
  std::string target_brand;
  std::vector<std::string> brands;
  std::vector<Label> labels;
};

/// The kinds of record that a run holds.
struct Kinds {
  bool answers = true;
  bool topics = false;
  bool posts = false;    ///< Notes, comments and any other kind.
  bool samples = false;  ///< Some are marked as written samples.
};

struct WordedReport : RunOverview {
  Language language;
  std::string collected_on;  ///< The day, in UTC.
  bool partial = false;
  bool is_for_client = false;

  std::vector<std::string> notices;
  std::vector<std::string> key_findings;
  std::vector<Judge> judges;
  std::vector<Metric> metrics;
  Kinds kinds;
};

/// The result borrows from `run`.
WordedReport read_report(const Report& run, Language language);

/// Adds the tables and notices to the metric's, as its traits lay them out.
void read_findings(const Findings& findings, const Traits& traits, Language language,
                   Metric& metric);

std::string partial_warning(const WordedReport& report);

/// Ends text that is too long for a cell.
inline const char* cut_mark(Language say) {
  return say("… [cut: too long for a cell]", "……［超出单元格上限，已截断］");
}

}  // namespace sounding::tabular
