#include "quantity.hpp"

#include "dates.hpp"
#include "numbers.hpp"

#include <array>

namespace sounding::facts {
namespace {

struct Hedge {
  Words words;
  Bound bound;  ///< `exact` for the words that mean "about".
};

/// Applies the longest hedge that `length` finds, and returns its length.
template <class Length>
std::uint32_t apply_hedge(std::span<const Hedge> hedges, Quantity& quantity, Length length) {
  const Hedge& best =
      *std::ranges::max_element(hedges, {}, [&](const Hedge& one) { return length(one.words); });
  const std::uint32_t size = length(best.words);
  if (size > 0 && best.bound == Bound::exact) quantity.is_about = true;
  if (size > 0 && best.bound != Bound::exact) {
    quantity.is_about = quantity.is_about || quantity.bound == Bound::band;  // 50万级以上
    quantity.bound = best.bound;
  }
  return size;
}

void take_hedges(Letters letters, Range limits, Quantity& quantity) {
  const auto hedge = [](const char* list, Bound bound) {
    return Hedge{Words(words_of(list)), bound};
  };
  static const std::array before{
      hedge("about_before", Bound::exact), hedge("at_least_before", Bound::at_least),
      hedge("at_most_before", Bound::at_most), hedge("from_before", Bound::from),
      hedge("up_to_before", Bound::up_to)};
  static const std::array after{
      hedge("about_after", Bound::exact),       hedge("at_least_after", Bound::at_least),
      hedge("and_some_after", Bound::and_some), hedge("at_most_after", Bound::at_most),
      hedge("from_after", Bound::from),         hedge("band_after", Bound::band)};
  Range& range = quantity.range;
  for (int turn = 0; turn < 2; ++turn) {
    const std::uint32_t begin = letters.skip_space_back(range.begin);
    const std::uint32_t leading = apply_hedge(before, quantity, [&](const Words& words) {
      const std::uint32_t size = words.before(letters, begin);
      return begin >= limits.begin + size ? size : 0;
    });
    if (leading > 0) range.begin = begin - leading;
    // In `800V + 5C`, the sign joins two things.
    const std::uint32_t end =
        letters[range.end + 1].is_wordlike() ? letters.skip_space(range.end) : range.end;
    const std::uint32_t trailing = apply_hedge(after, quantity, [&](const Words& words) {
      const std::uint32_t size = words.after(letters, end);
      const bool joins = letters[end].code == U'+' && letters[end + 1].is_alphanumeric();
      return end + size <= limits.end && !joins ? size : 0;
    });
    if (trailing > 0) range.end = end + trailing;
  }
}

class Scanner {
 public:
  Scanner(Letters letters, const Units& units) : letters_(letters), units_(units) {}

  /// The unit at a position, and what it is per. Moves `at` past them.
  Scale read_unit(std::uint32_t& at) const {
    const bool is_joined = letters_[at].code == U'-' && letters_[at + 1].is_alphabetic();
    const std::uint32_t begin = is_joined ? at + 1 : letters_.skip_space(at);
    Scale scale{units_.after(letters_, begin)};
    if (scale.unit != nullptr) at = begin + scale.unit->size();
    scale.per = read_basis(letters_, at, units_, scale.unit);
    return scale;
  }

  std::optional<Quantity> read(std::uint32_t at) const {
    if (prose::starts_at(letters_, at, U"百分之")) return read_percent(at);
    if (!may_start(at)) return std::nullopt;
    if (units_.before(letters_, at) == nullptr) {
      if (std::optional<Quantity> date = read_date(letters_, at)) return date;
    }
    if (is_in_phone_or_clock(at)) return std::nullopt;
    std::optional<Quantity> quantity = read_amount(at);
    if (!quantity) return std::nullopt;
    take_ratio(*quantity);
    take_upper_end(*quantity);
    const bool is_in_words = !letters_[at].is_digit();
    if (quantity->unit == nullptr && is_in_words && quantity->low < 1000) return std::nullopt;
    return is_part_of_a_code(*quantity) ? std::nullopt : quantity;
  }

 private:
  std::optional<Quantity> read_percent(std::uint32_t at) const {
    std::optional<Quantity> share = read_amount(at + 3);
    if (!share || share->unit != nullptr) return std::nullopt;
    share->unit = units_.only_unit_of("percent");
    share->range.begin = at;
    return share;
  }

  bool may_start(std::uint32_t at) const {
    static const Words ordinals(words_of("not_before_numbers"));
    const Letter& letter = letters_[at];
    const Letter& last = letters_[at - 1];
    if (!may_start_number(letter) && !letter.capital) return false;
    if (letter.is_alphabetic()) return !last.is_alphanumeric();
    if (letter.is_ideograph() && numeral_value(last) >= 0) return false;
    if (letter.after_markup || units_.before(letters_, at) != nullptr) return true;
    if (last.is_alphanumeric() || (last.kind == Kind::dot && letters_[at - 2].is_digit()))
      return false;
    if (last.code == U'-' && letters_[at - 2].is_alphabetic() && letters_[at - 2].capital)
      return false;
    // 目前 and 指数 only end like 前 and 数.
    const std::uint32_t size = ordinals.before(letters_, at);
    return size == 0 ||
           (last.code != U'第' && letter.is_digit() && letters_[at - size - 1].is_ideograph());
  }

  /// 400-820-1234, 9:00.
  bool is_in_phone_or_clock(std::uint32_t at) const {
    constexpr std::uint32_t reach = 16;
    if (!letters_[at].is_digit()) return false;
    const std::uint32_t end = letters_.skip(at, &Letter::is_digit);
    if (is_clock_colon(end) || is_clock_colon(at - 1)) return true;
    const auto is_in_code = [](const Letter& one) { return one.is_digit() || one.code == U'-'; };
    std::uint32_t begin = at;
    while (at - begin < reach && is_in_code(letters_[begin - 1])) --begin;
    int hyphens = 0;
    for (; begin < at + reach && is_in_code(letters_[begin]); ++begin)
      hyphens += letters_[begin - 1].is_digit() && letters_[begin].code == U'-' &&
                         letters_[begin + 1].is_digit()
                     ? 1
                     : 0;
    return hyphens > 1;
  }

  bool is_clock_colon(std::uint32_t at) const {
    if (letters_[at].code != U':') return false;
    const std::uint32_t hour = letters_.skip_back(at, &Letter::is_digit);
    if (hour == at || hour + 2 < at || letters_[hour - 1].is_alphabetic()) return false;
    // In 方案1：45万, the colon ends a label.
    const std::optional<Quantity> minutes = read_amount(at + 1);
    return minutes && minutes->range.end == at + 3 && letters_[at + 2].is_digit();
  }

  /// 3:1 is one figure.
  void take_ratio(Quantity& first) const {
    const auto is_plain = [](const Quantity& one) {
      return one.unit == nullptr && one.multiplier == 1 && one.low > 0 && one.low < 1000;
    };
    const std::uint32_t link = letters_.skip_space(first.range.end);
    if (!is_one_of(letters_[link], U":∶比") || !is_plain(first)) return;
    const std::optional<Quantity> second = read_amount(letters_.skip_space(link + 1));
    if (!second || !is_plain(*second) || is_one_of(letters_[second->range.end], U"-~")) return;
    first.low = first.high = first.low / second->low;
    first.step = first.low / 100;
    first.unit = &ratio;
    first.range.end = second->range.end;
  }

  /// 7a, 1.2.3, [120], or one side of 5218×1998×1800mm.
  bool is_part_of_a_code(const Quantity& quantity) const {
    const auto [begin, end] = quantity.range;
    const Letter& next = letters_[end];
    if (letters_[end - 1].is_alphanumeric() && next.is_alphabetic() && !next.after_markup)
      return true;
    if (next.kind == Kind::dot && letters_[end + 1].is_digit() && letters_[end - 1].is_digit())
      return true;
    if (letters_[begin - 1].code == U'[' && next.code == U']' && quantity.unit == nullptr)
      return true;
    const std::uint32_t before = letters_.skip_space_back(begin);
    return letters_[letters_.skip_space(end)].code == U'×' || letters_[before - 1].code == U'×';
  }

  std::optional<Quantity> read_amount(std::uint32_t at) const {
    const std::optional<Number> number = read_number(letters_, at);
    if (!number) return std::nullopt;
    Quantity amount{.range = {at, number->end},
                    .low = number->value,
                    .high = number->value,
                    .step = number->step,
                    .multiplier = number->multiplier,
                    .bound = number->is_open ? Bound::at_least : Bound::exact};
    if (number->has_more) amount.bound = Bound::and_some;
    const std::uint32_t begin = letters_.skip_space_back(at);
    const Measure* prefix = units_.before(letters_, begin);
    std::uint32_t end = number->end;
    Scale scale = read_unit(end);
    if (prefix != nullptr && (scale.unit == nullptr || begin == at)) {
      if (scale.unit != nullptr && scale.unit->dimension != prefix->dimension) {
        end = number->end;
        scale.per = {};
      }
      scale.unit = prefix;
      amount.range.begin = begin - prefix->size();
    }
    amount.range.end = end;
    amount.adopt(scale);
    if (amount.dimension() == "time") take_rest_of_time(amount);
    if (amount.dimension() == "temperature" && is_minus(at - 1)) {
      amount.low = amount.high = -amount.low;
      --amount.range.begin;
    }
    return amount;
  }

  bool is_minus(std::uint32_t at) const {
    return is_one_of(letters_[at], U"-−") && !letters_[at - 1].is_alphanumeric() &&
           letters_[at - 1].code != U'℃';
  }

  /// 两年半, 1年6个月.
  void take_rest_of_time(Quantity& time) const {
    const std::uint32_t at = time.range.end;
    if (letters_[at].code == U'半') {
      time.low = time.high = time.low + time.unit->scale / 2;
      time.step /= 10;
      ++time.range.end;
      return;
    }
    const auto rest = read_number(letters_, letters_[at].code == U'零' ? at + 1 : at);
    const Measure* unit = rest ? units_.after(letters_, rest->end) : nullptr;
    if (unit == nullptr || unit->dimension != "time" ||
        rest->value * unit->scale >= time.unit->scale)
      return;
    time.low = time.high = time.low + rest->value * unit->scale;
    time.step = unit->scale;
    time.range.end = rest->end + unit->size();
  }

  void take_upper_end(Quantity& lower) const {
    static const Words links(words_of("range_links"));
    const std::uint32_t link = letters_.skip_space(lower.range.end);
    std::uint32_t at = letters_.skip_space(link + links.after(letters_, link));
    if (at == link) return;
    if (is_one_of(letters_[at], U"$¥€£")) ++at;
    std::optional<Quantity> upper = read_amount(at);
    if (!upper) return;
    Quantity whole = lower;
    // The 万 of 8000-1.2万 is the upper end's alone.
    Scale shared = upper->scale();
    const double size = shared.unit == nullptr ? 1 : shared.unit->scale;
    if (lower.low >= 1000 && lower.low * shared.multiplier * size >= upper->low)
      shared.multiplier = 1;
    whole.adopt(shared);
    upper->adopt({lower.unit, lower.per});
    if (whole.dimension() != upper->dimension() || whole.low >= upper->low) return;
    whole.high = upper->low;
    whole.per = upper->per;
    whole.step = std::min(whole.step, upper->step);
    whole.range.end = upper->range.end;
    lower = whole;
  }

  Letters letters_;
  const Units& units_;
};

/// In 602/725km, the last unit is that of both.
void share_units(Letters letters, std::vector<Quantity>& all) {
  for (std::size_t index = all.size(); index-- > 1;) {
    Quantity& earlier = all[index - 1];
    const std::uint32_t link = letters.skip_space(earlier.range.end);
    if (is_one_of(letters[link], U"/、或和") &&
        letters.skip_space(link + 1) == all[index].range.begin && !all[index].is_date())
      earlier.adopt(all[index].scale());
  }
}

}  // namespace

void Quantity::adopt(const Scale& given) {
  if (unit != nullptr) return;
  double factor = given.unit == nullptr ? 1 : given.unit->scale;
  if (multiplier == 1) factor *= multiplier = given.multiplier;
  low *= factor;
  high *= factor;
  step *= factor;
  unit = given.unit;
  if (per.empty()) per = given.per;
}

void Quantity::respell(const Measure& other) {
  for (double* number : {&low, &high, &step}) *number = *number / unit->scale * other.scale;
  unit = &other;
}

std::vector<Quantity> find_quantities(Letters letters, Range passage, const Units& units,
                                      std::span<const Range> names) {
  const Scanner scanner(letters, units);
  std::vector<Quantity> all;
  std::uint32_t free_from = passage.begin;
  for (std::uint32_t at = passage.begin; at < passage.end; ++at) {
    for (; !names.empty() && names.front().begin <= at; names = names.subspan(1))
      free_from = at = std::max(at, names.front().end);
    std::optional<Quantity> quantity = scanner.read(at);
    const Range limits{free_from, names.empty() ? passage.end : names.front().begin};
    if (!quantity || !limits.contains(quantity->range)) continue;
    take_hedges(letters, limits, *quantity);
    free_from = quantity->range.end;
    at = free_from - 1;
    all.push_back(*quantity);
  }
  share_units(letters, all);
  return all;
}

std::optional<Scale> read_scale(Letters letters, Range range, const Units& units) {
  if (range.size() == 0) return std::nullopt;
  if (const Measure* prefix = units.before(letters, range.end);
      prefix != nullptr && prefix->size() == range.size())
    return Scale{prefix};
  Number one{.end = range.begin};
  take_multiplier(letters, one);
  Scale scale = Scanner(letters, units).read_unit(one.end);
  scale.multiplier = one.multiplier;
  return one.end == range.end ? std::optional(scale) : std::nullopt;
}

}  // namespace sounding::facts
