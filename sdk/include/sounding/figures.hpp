// What a metric gives: each record's tally, and its findings at the end.
#pragma once

#include <sounding/abi.h>
#include <sounding/failure.hpp>
#include <sounding/figure.hpp>
#include <sounding/table.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// One record's part of each figure. A record that adds to none is not counted.
class Tally {
 public:
  explicit Tally(const std::vector<Figure>& figures, bool wants_facets = false)
      : figures_(figures), ratios_(figures.size()), wants_facets_(wants_facets) {}

  void add(std::string_view figure, double numerator, double denominator = 1) {
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      if (figures_[index].id != figure) continue;
      ratios_[index].numerator += numerator;
      ratios_[index].denominator += denominator;
      counted_ = true;
      return;
    }
    throw Failure(Status::internal,
                  Message("sdk.no_figure", "the metric declares no figure {}", figure));
  }

  void set_question_type(std::string_view type) { question_type_ = type; }

  /// Says something of the record that a table's `Evidence` can ask for, such as "names:" + brand.
  void add_facet(std::string_view name, std::string_view key = {}) {
    if (wants_facets_) facets_.append(name).append(key) += '\0';
  }

  bool counted() const { return counted_; }
  bool has_facets() const { return !facets_.empty(); }

  sounding_tally abi() const {
    return {sizeof(sounding_tally),
            ratios_.data(),
            counted_ ? ratios_.size() : 0,
            {question_type_.data(), question_type_.size()},
            {facets_.data(), facets_.size()}};
  }

 private:
  const std::vector<Figure>& figures_;
  std::vector<sounding_ratio> ratios_;
  std::string question_type_;
  std::string facets_;
  bool wants_facets_;
  bool counted_ = false;
};

/// Something new that people should be told of without opening the report.
struct Alert {
  std::string kind;
  std::string key;  ///< Tells it from the others of its kind.
  Phrase text;
  std::string quote;  ///< A record's own words.
  Json details;       ///< For programs.

  static void members(auto& self, auto& member) {
    member("kind", self.kind);
    member("key", self.key);
    member("text", self.text);
    member("quote", self.quote, Written::unless_empty);
    member("details", self.details, Written::unless_empty);
  }
};

/// Something that happened on a day, to be marked on trends.
struct Event {
  std::string date;  ///< As in 2026-12-15.
  Phrase label;

  static void members(auto& self, auto& member) {
    member("date", self.date);
    member("label", self.label);
  }
};

/// What a metric has to say beyond its figures.
struct Findings {
  std::vector<Table> tables;
  std::vector<Phrase> notices;
  /// The sentence that opens a report. `{FIGURE}` stands for its value in the leading group.
  Phrase gist;
  /// `{total, by_platform}` for metrics.json, from a metric whose results are no ratios of sums.
  Json values;
  /// Plain sentences for the report's opening, the most telling first. `{FIGURE}` stands for its
  /// value in the leading group, with its interval.
  std::vector<Phrase> key_findings;
  std::vector<Alert> alerts;
  std::vector<Event> events;
  /// For the later collections of the series; see memos.hpp. It never expires, so it must quote no
  /// record.
  Json memo;
};

}  // namespace sounding
