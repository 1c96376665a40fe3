// Error bars for a metric's own tables. docs/plugins/metrics.md has an example.
#pragma once

#include <sounding/abi/statistics.h>
#include <sounding/call.hpp>
#include <sounding/groups.hpp>

#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace sounding {

/// A count of records that remembers their questions, since repeats of one are not independent.
class QuestionCounts {
 public:
  using Question = std::size_t;

  /// A record with no question stands alone.
  static Question question_of(const Record& record) {
    return std::hash<std::string_view>()(record.query.empty() ? record.output_id : record.query);
  }

  void add(Question question, std::int64_t records = 1) {
    counts_[question] += records;
    total_ += records;
  }

  void add(const QuestionCounts& other) {
    for (const auto& [question, records] : other.counts_) add(question, records);
  }

  std::int64_t total() const { return total_; }
  const std::map<Question, std::int64_t>& by_question() const { return counts_; }

  std::int64_t of(Question question) const {
    const auto found = counts_.find(question);
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  std::map<Question, std::int64_t> counts_;
  std::int64_t total_ = 0;
};

/// What cannot be known is absent.
struct Estimate {
  std::optional<double> value;
  std::optional<Interval> interval;
  std::optional<double> p_value;  ///< Of a difference, with no correction for other tests.

  /// Adds three cells to a row: for a column, and for those of the roles `low` and `high`.
  void add_to(Json& row) const {
    row.push_back(value ? Json(*value) : Json());
    row.push_back(interval ? Json(interval->low) : Json());
    row.push_back(interval ? Json(interval->high) : Json());
  }
};

namespace detail {

inline Estimate estimate_from(const sounding_estimate& raw) {
  Estimate estimate;
  if (!std::isnan(raw.value)) estimate.value = raw.value;
  if (!std::isnan(raw.low)) estimate.interval = Interval{raw.low, raw.high};
  if (!std::isnan(raw.p_value)) estimate.p_value = raw.p_value;
  return estimate;
}

inline std::vector<sounding_ratio> ratios_of(const QuestionCounts& part,
                                             const QuestionCounts& whole,
                                             const QuestionCounts& questions) {
  std::vector<sounding_ratio> ratios;
  ratios.reserve(questions.by_question().size());
  for (const auto& [question, records] : questions.by_question()) {
    ratios.push_back({static_cast<double>(part.of(question)),
                      static_cast<double>(&whole == &questions ? records : whole.of(question))});
  }
  return ratios;
}

}  // namespace detail

/// The rate of some records, `part`, among those of `whole`.
inline Estimate estimate_rate(Call call, const QuestionCounts& part, const QuestionCounts& whole) {
  if (call.is_on_first_release()) throw too_new(SOUNDING_STATISTICS);
  const std::vector<sounding_ratio> ratios = detail::ratios_of(part, whole, whole);
  sounding_estimate raw{};
  call.check(call.function(SOUNDING_STATISTICS, &sounding_statistics::rate)(
      call.abi(), ratios.data(), ratios.size(), &raw));
  return detail::estimate_from(raw);
}

/// The rate of `part` in `whole`, less that of `base_part` in `base_whole`, paired by question.
inline Estimate estimate_difference(Call call, const QuestionCounts& part,
                                    const QuestionCounts& whole, const QuestionCounts& base_part,
                                    const QuestionCounts& base_whole) {
  if (call.is_on_first_release()) throw too_new(SOUNDING_STATISTICS);
  QuestionCounts questions = whole;
  questions.add(base_whole);
  const std::vector<sounding_ratio> first = detail::ratios_of(base_part, base_whole, questions);
  const std::vector<sounding_ratio> second = detail::ratios_of(part, whole, questions);
  sounding_estimate raw{};
  call.check(call.function(SOUNDING_STATISTICS, &sounding_statistics::difference)(
      call.abi(), first.data(), second.data(), first.size(), &raw));
  return detail::estimate_from(raw);
}

}  // namespace sounding
