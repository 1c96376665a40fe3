#include "stats/statistics_service.hpp"

#include "stats/paired.hpp"

#include <algorithm>
#include <cmath>

namespace sounding {
namespace {

constexpr sounding_estimate no_estimate{NAN, NAN, NAN, NAN};

bool are_counts(std::span<const sounding_ratio> questions) {
  return std::ranges::all_of(questions, [](const sounding_ratio& ratio) {
    return ratio.numerator >= 0 && ratio.numerator <= ratio.denominator && ratio.denominator < 1e15;
  });
}

sounding_status rate_of(sounding_call* /*call*/, const sounding_ratio* ratios, std::size_t count,
                        sounding_estimate* estimate) noexcept {
  *estimate = no_estimate;
  if (!are_counts({ratios, count})) return SOUNDING_INVALID_INPUT;
  std::vector<Moments> questions;
  Moments all;
  for (const auto [counted, records] : std::span(ratios, count))
    all.add(questions.emplace_back(
        Moments{{counted, records}, counted, counted, records, std::llround(records)}));
  if (const auto interval = interval_of(questions, true))
    *estimate = {all.sum.numerator / all.sum.denominator, interval->low, interval->high, NAN};
  return SOUNDING_OK;
}

sounding_status difference_of(sounding_call* /*call*/, const sounding_ratio* first,
                              const sounding_ratio* second, std::size_t count,
                              sounding_estimate* estimate) noexcept {
  *estimate = no_estimate;
  if (!are_counts({first, count}) || !are_counts({second, count})) return SOUNDING_INVALID_INPUT;
  std::vector<Pair> questions(count);
  for (std::size_t at = 0; at < count; ++at) questions[at] = {first[at], second[at]};
  const PairedChange change = change_of(questions, true);
  if (!change.before || !change.after || !change.p_value) return SOUNDING_OK;
  estimate->value = *change.after - *change.before;
  estimate->p_value = *change.p_value;
  if (!change.interval) return SOUNDING_OK;
  estimate->low = std::max(-1.0, change.interval->low);
  estimate->high = std::min(1.0, change.interval->high);
  return SOUNDING_OK;
}

}  // namespace

const sounding_statistics statistics_service{sizeof(sounding_statistics), rate_of, difference_of};

}  // namespace sounding
