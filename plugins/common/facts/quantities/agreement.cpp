#include "agreement.hpp"

#include <cmath>
#include <limits>

namespace sounding::facts {
namespace {

using enum Agreement;

// Shares of the true value.
constexpr double round_figure = 0.02;  // 1400 for 1412.
constexpr double rounding = 0.05;      // 3秒 for 2.95秒, but not for 3.4秒.
constexpr double about = 0.08;
constexpr double barely_about = 0.12;
constexpr double barely_in_band = 0.2;

constexpr double vacuous = 2;  // "Over 100" says nothing of a value that is more times as large.
constexpr double slack = 1e-9;

double error_of(double stated, double value) {
  return stated == value ? 0 : std::abs(stated - value) / std::abs(value);
}

/// What the last digit other than a zero is worth: 100 in 1400.
double grain_of(double number, double step) {
  while (step < std::abs(number) && std::abs(std::remainder(number, step * 10)) < step / 2)
    step *= 10;
  return step;
}

/// The next round number: 90 for 80多, and 200 for 100多.
double top_of(const Quantity& figure) { return figure.low + grain_of(figure.low, figure.step); }

/// Of two numbers, each with what its last digit is worth.
Agreement as_written(double stated, double step, double value, double value_step) {
  const double gap = std::abs(stated - value) * (1 + slack);
  const double error = error_of(stated, value);
  if (gap <= step / 2 * (1 + 2 * slack) && error <= rounding) return exactly;
  const bool is_rounded = gap <= grain_of(stated, step) / 2;
  if (is_rounded && error <= round_figure) return roughly;
  const bool is_cut = stated < value && gap < step;  // 45万 for 45.98万.
  if ((is_rounded || is_cut) && error <= rounding) return unsure;
  return gap < std::max(step, value_step) / 2 ? unsure : differs;
}

class Comparison {
 public:
  Comparison(const Quantity& stated, std::span<const Quantity> values)
      : stated_(stated),
        values_(values),
        least_(std::ranges::min(values, {}, &Quantity::low)),
        most_(std::ranges::max(values, {}, &Quantity::high)) {}

  Agreement result() const {
    if (stated_.is_range()) return of_range();
    switch (stated_.bound) {
      case Bound::exact: return of_point(stated_.low);
      case Bound::from: return of_extreme(least_.low, least_.step);
      case Bound::up_to: return of_extreme(most_.high, most_.step);
      case Bound::at_least: return of_limit(most_.high, most_.high >= stated_.low);
      case Bound::and_some: return of_and_some();
      case Bound::at_most: return of_limit(least_.low, least_.low <= stated_.low);
      case Bound::band: break;
    }
    return of_band();
  }

 private:
  Agreement with(double number, double value, double value_step) const {
    const Agreement plain = as_written(number, stated_.step, value, value_step);
    if (!stated_.is_about) return plain;
    const double error = error_of(number, value);
    return std::max(plain, error <= about ? roughly : error <= barely_about ? unsure : differs);
  }

  /// Whether a number lies where the sheet gives only one end: above 21.59万起.
  bool is_beyond_known(double number) const {
    return std::ranges::any_of(values_, [number](const Quantity& value) {
      const bool is_floor = value.bound == Bound::from || value.bound == Bound::at_least ||
                            (value.bound == Bound::and_some && number < top_of(value));
      const bool is_ceiling = value.bound == Bound::up_to || value.bound == Bound::at_most;
      return (is_floor && number > value.high) || (is_ceiling && number < value.low) ||
             ((value.is_about || value.bound == Bound::band) &&
              error_of(number, value.low) <= barely_about);
    });
  }

  Agreement with_any_end(double number) const {
    Agreement best = differs;
    for (const Quantity& value : values_)
      best = std::max(
          {best, with(number, value.low, value.step), with(number, value.high, value.step)});
    return best;
  }

  Agreement of_point(double number) const {
    const auto holds = [number](const Quantity& value) {
      return value.low <= number && number <= value.high;
    };
    const bool is_within = std::ranges::any_of(values_, holds) ||
                           (stated_.is_about && least_.low <= number && number <= most_.high);
    return std::max(with_any_end(number), is_within                 ? roughly
                                          : is_beyond_known(number) ? unsure
                                                                    : differs);
  }

  Agreement of_extreme(double extreme, double step) const {
    const Agreement direct = with(stated_.low, extreme, step);
    const bool is_from = stated_.bound == Bound::from;
    if (direct >= roughly || (is_from && least_.bound == Bound::from)) return direct;
    // It may be the extreme of one version, or of one way of use.
    if (with_any_end(stated_.low) >= roughly) return is_from ? unsure : roughly;
    return is_beyond_known(stated_.low) ? unsure : direct;
  }

  Agreement of_limit(double value, bool holds) const {
    if (holds) return factor_between(stated_, values_) <= vacuous ? roughly : unsure;
    const bool is_close =
        error_of(stated_.low, value) <= (stated_.is_about ? barely_about : round_figure);
    return is_close || is_beyond_known(stated_.low) ? unsure : differs;
  }

  Agreement of_and_some() const {
    const auto meets = [this](double share) {
      return std::ranges::any_of(values_, [&](const Quantity& value) {
        const double margin = std::abs(value.high) * share;
        return value.high + margin >= stated_.low && value.low - margin < top_of(stated_);
      });
    };
    if (meets(0)) return roughly;
    const bool is_close = meets(stated_.is_about ? barely_about : round_figure);
    return is_close || is_beyond_known(stated_.low) ? unsure : differs;
  }

  /// 20万级 runs from a little under 20万 to 30万.
  Agreement of_band() const {
    const double top = top_of(stated_);
    const auto meets = [&](double share) {
      const double margin = std::abs(stated_.low) * share;
      return most_.high >= stated_.low - margin && least_.low < std::max(top, stated_.low + margin);
    };
    if (meets(about)) return roughly;
    return meets(barely_in_band) || is_beyond_known(stated_.low) ? unsure : differs;
  }

  Agreement of_range() const {
    const Agreement ends = std::min(with(stated_.low, least_.low, least_.step),
                                    with(stated_.high, most_.high, most_.step));
    if (ends >= roughly) return ends;
    if (is_next_stage()) return differs;
    const auto is_inside = [](double low, double high, double from, double to) {
      return low >= from * (1 - round_figure) && high <= to * (1 + round_figure);
    };
    const bool covers = is_inside(least_.low, most_.high, stated_.low, stated_.high);
    const bool is_part = is_inside(stated_.low, stated_.high, least_.low, most_.high);
    const bool is_apart = stated_.low > most_.high || stated_.high < least_.low;
    if (is_quoted()) {
      if (least_.low == most_.high && with_any_end(stated_.low) == exactly) return roughly;
      if (least_.low < most_.high && !is_part) return ends;
    } else if (covers || is_part) {
      return roughly;
    }
    const bool is_close =
        factor_between(stated_, values_) <= 1 + (stated_.is_about ? rounding : round_figure);
    const bool may_be_a_version = is_beyond_known(stated_.low) && !is_quoted();
    return !is_apart || is_close || may_be_a_version ? unsure : differs;
  }

  /// 6-12个月 has only an end in common with 12-36个月.
  bool is_next_stage() const {
    return !stated_.is_about && ((least_.is_range() && stated_.high == least_.low) ||
                                 (most_.is_range() && stated_.low == most_.high));
  }

  /// Whether a range has the figures of a price list, as 27.98-38.98万 has and 30-40万 has not.
  bool is_quoted() const {
    constexpr double three_digits = 100;
    return !stated_.is_about && stated_.low / grain_of(stated_.low, stated_.step) >= three_digits;
  }

  const Quantity& stated_;
  std::span<const Quantity> values_;
  Quantity least_;
  Quantity most_;
};

Agreement agreement_of_dates(const Quantity& stated, const Quantity& value) {
  if (stated.low <= value.high && value.low <= stated.high) return exactly;
  // A spreadsheet keeps a month as its first day.
  const bool may_be_a_month =
      std::fmod(value.low, 100) == 1 && stated.low > value.low && stated.high < value.low + 31;
  return stated.is_hedged() || may_be_a_month ? unsure : differs;
}

}  // namespace

Agreement agreement_of(const Quantity& stated, std::span<const Quantity> values) {
  if (!stated.is_date()) return Comparison(stated, values).result();
  Agreement best = differs;
  for (const Quantity& value : values) best = std::max(best, agreement_of_dates(stated, value));
  return best;
}

double factor_between(const Quantity& stated, std::span<const Quantity> values) {
  double least = std::numeric_limits<double>::infinity();
  for (const Quantity& value : values) {
    const double larger = std::max(stated.low, value.low);
    const double smaller = std::min(stated.high, value.high);
    // Nothing is some times as large as zero.
    least = std::min(least, larger <= smaller || smaller <= 0 ? 1 : larger / smaller);
  }
  return least;
}

}  // namespace sounding::facts
