#include "values.hpp"

#include "../quantities/dates.hpp"

namespace sounding::facts {
namespace {

/// Whether a cell has nothing but its quantities, and what parts them.
bool is_only_figures(Letters letters, std::span<const Quantity> values) {
  static const Words separators(words_of("value_separators"));
  for (std::uint32_t at = 0; at < letters.size();) {
    if (!values.empty() && values.front().range.begin == at) {
      at = values.front().range.end;
      values = values.subspan(1);
    } else if (letters[at].code == U'(') {
      at = letters.skip(at, [](const Letter& letter) { return !is_one_of(letter, U")\n"); });
    } else {
      const std::uint32_t size = letters[at].is_wordlike() ? separators.after(letters, at) : 1;
      if (size == 0) return false;
      at += size;
    }
  }
  return true;
}

/// 45,98 may be one number or two, and 45..98 is a slip.
bool has_odd_number(Letters letters, std::span<const Quantity> values) {
  const auto is_odd = [&](const Quantity& value) {
    const std::uint32_t end = value.range.end;
    const std::uint32_t next =
        letters.skip(end, [](const Letter& letter) { return is_one_of(letter, U",.。' "); });
    const bool is_list = letters[end].code == U',' && next > end + 1;
    return letters[end - 1].is_digit() && next > end && letters[next].is_digit() && !is_list;
  };
  return std::ranges::any_of(values, is_odd);
}

/// 4.98E+01 and 1.2.3 are no words, and yet no quantities.
bool is_unread_number(Letters letters, std::span<const Quantity> values) {
  const auto is_numeric = [](const Letter& one) {
    return one.is_digit() || is_one_of(one, U".,+-e");
  };
  return letters[0].is_digit() && std::ranges::all_of(letters.all(), is_numeric) &&
         (values.empty() || values.front().range.begin > 0);
}

/// 45.98-40.98万, whose ends were read as two numbers.
bool has_backward_range(Letters letters, std::span<const Quantity> values) {
  return std::ranges::adjacent_find(values, [&](const Quantity& one, const Quantity& next) {
           return next.range.begin == one.range.end + 1 &&
                  is_one_of(letters[one.range.end], U"-–—~");
         }) != values.end();
}

/// 9点-18点.
bool has_clock_time(Letters letters) {
  static const Words clock(words_of("clock_words"));
  for (std::uint32_t at = 1; at < letters.size(); ++at) {
    if (letters[at - 1].is_digit() && clock.after(letters, letters.skip_space(at)) > 0) return true;
  }
  return false;
}

/// Whether the words beside a figure at most say which version it is of.
bool is_version_label(Letters letters, Range label) {
  // English only: the names of lists.
  static const Words versions(words_of("trims, variants, standards"));
  static const Words fillers(words_of("neutral, value_separators"));
  if (versions.occur_in(letters, label)) return true;
  for (std::uint32_t at = label.begin; at < label.end;) {
    const std::uint32_t size =
        letters[at].is_ideograph() || letters[at].is_alphabetic() ? fillers.after(letters, at) : 1;
    if (size == 0) return false;
    at += size;
  }
  return true;
}

/// Whether figures are parts of one value, and no alternatives: 整机1年，滤芯3年, 8+256GB, 24/7.
bool is_compound(Letters letters, std::span<const Quantity> values) {
  const auto has_its_like = [&](const Quantity& value) {
    return std::ranges::count(values, value.dimension(), &Quantity::dimension) > 1;
  };
  const auto joins = [](const Letter& letter) { return is_one_of(letter, U"+×*="); };
  if (values.size() < 2) return false;
  const bool has_rivals = std::ranges::any_of(values, has_its_like);
  std::uint32_t at = 0;
  for (const Quantity& value : values) {
    const Range gap{at, value.range.begin};
    const bool is_ratio = at > 0 && gap.size() == 1 && letters[at].code == U':';
    if ((value.unit == nullptr && value.multiplier == 1) || is_ratio ||
        (at > 0 && letters.any_in({at - 1, gap.end}, joins)) ||
        (has_rivals && !is_version_label(letters, gap)))
      return true;
    at = value.range.end;
  }
  return has_rivals && !is_version_label(letters, {at, letters.size()});
}

Error not_a_date(const std::string& text) {
  return Error(Message("common_facts.not_a_date",
                       "\"{}\" is not a date that can be read in one way. Write it as "
                       "2024-03-28, 2024-03 or 2024",
                       text));
}

}  // namespace

ValueReader::ValueReader(Units& units, const Entry& entry, Kinship kinship)
    : units_(units), entry_(entry), kinship_(kinship) {
  const Cell unit(entry.unit);
  if (!unit.letters().any_in(unit.whole(), [](const Letter& letter) {
        return !letter.is_joiner() && !is_one_of(letter, U"—/");
      }))
    return;
  if (!read_scale(unit.letters(), unit.whole(), units)) units.add_own(entry.unit);
  scale_ = read_scale(unit.letters(), unit.whole(), units).value_or(Scale());
}

bool ValueReader::is_code() const {
  static const Words codes(words_of("code_attributes"));
  const Cell name(entry_.attribute);
  const auto end = std::ranges::find(name.spelt, U'(', &Letter::code) - name.spelt.begin();
  return codes.before(name.letters(),
                      name.letters().skip_space_back(static_cast<std::uint32_t>(end))) > 0;
}

void ValueReader::learn_alike_units() const {
  if (kinship_.common == nullptr) return;
  for (const std::string_view spelling : kinship_.common->alike) {
    const Cell unit{std::string(spelling)};
    if (!read_scale(unit.letters(), unit.whole(), units_)) units_.add_own(spelling);
  }
}

bool ValueReader::expects(std::string_view dimension) const {
  return kinship_.common != nullptr && kinship_.common->dimensions.front() == dimension;
}

/// A short word after the last number is a unit, though it is not a known one: 800G, 5级.
std::vector<Quantity> ValueReader::find_with_own_unit(const Cell& cell) const {
  constexpr std::uint32_t longest_latin = 6;
  constexpr std::uint32_t longest_chinese = 2;
  const Letters letters = cell.letters();
  const std::uint32_t end = letters.size();
  const bool is_latin = letters[end - 1].is_alphabetic();
  const Range tail{
      letters.skip_back(end, is_latin ? &Letter::is_alphabetic : &Letter::is_ideograph), end};
  const std::uint32_t number_end = letters.skip_space_back(tail.begin);
  std::vector<Quantity> values = find_quantities(letters, cell.whole(), units_);
  const bool is_read = !values.empty() && values.back().range.end > tail.begin &&
                       (values.back().unit != nullptr || values.back().bound != Bound::band);
  if (is_read || tail.size() == 0 || tail.size() > (is_latin ? longest_latin : longest_chinese) ||
      !letters[0].is_digit() || !letters[number_end - 1].is_digit())
    return values;
  units_.add_own(cell.text(tail));
  return find_quantities(letters, cell.whole(), units_);
}

void ValueReader::settle_unit(Quantity& value, const Cell& cell) const {
  if (expects("date") && !value.is_date()) {
    const std::optional<Quantity> year = as_year(value);
    if (!year) throw not_a_date(cell.written);
    value = *year;
    return;
  }
  value.adopt(scale_);
  if (value.unit != nullptr || kinship_.common == nullptr) return;
  // A price in Chinese is in yuan, but 45.98 may well be 万.
  const bool is_yuan =
      expects("cny") && (value.multiplier == 10'000 || first_code_point(entry_.attribute) > 0x7F);
  const bool may_lack_wan = is_yuan && value.multiplier == 1 && value.low < 200 && value.step < 1;
  if (kinship_.common->dimensions.size() == 1 || (is_yuan && !may_lack_wan))
    value.adopt({units_.only_unit_of(kinship_.common->dimensions.front())});
  if (value.unit != nullptr || !kinship_.is_same) return;
  throw Error(Message(
      "common_facts.no_unit",
      "\"{}\" of \"{}\" has no unit. Write it after the number, or in brackets after the attribute",
      cell.written, entry_.attribute));
}

std::vector<Quantity> ValueReader::read(const std::string& text) const {
  static const Words starting(words_of("starting_words"));
  const Cell cell(text);
  const Letters letters = cell.letters();
  if (letters.size() == 0 || is_code() || has_clock_time(letters)) return {};
  learn_alike_units();
  std::vector<Quantity> values = find_with_own_unit(cell);
  const bool is_only = is_only_figures(letters, values);
  const bool is_unread = is_unread_number(letters, values);
  if (is_unread && expects("date")) throw not_a_date(text);
  const bool is_odd =
      has_odd_number(letters, values) || (has_backward_range(letters, values) && !expects("date"));
  // Nothing says that 400-820-1234 or 010-12345678 is meant as a quantity.
  const bool may_be_a_code = kinship_.common == nullptr && scale_.unit == nullptr &&
                             std::ranges::none_of(values, [](const Quantity& value) {
                               return value.unit != nullptr || value.multiplier > 1;
                             });
  const bool is_padded = letters[0].code == U'0' && letters[1].is_digit();
  if (may_be_a_code && (is_unread || is_odd || is_padded)) return {};
  if (is_unread || (is_odd && (is_only || kinship_.is_same))) {
    throw Error(Message("common_facts.odd_number",
                        "\"{}\" can be read in more than one way. Write decimals with a dot, a "
                        "range from low to high, and / between values",
                        text));
  }
  // Among words, a bare number is part of a name: 骁龙8 Gen 3.
  if (!is_only && scale_.unit == nullptr) {
    std::erase_if(values, [&](const Quantity& value) {
      return value.unit == nullptr && (!kinship_.is_same || value.multiplier == 1);
    });
  }
  const Cell name(entry_.attribute);
  for (Quantity& value : values) {
    settle_unit(value, cell);
    if (!value.is_range() && starting.occur_in(name.letters(), name.whole()))
      value.bound = Bound::from;
  }
  if (is_compound(letters, values)) values.clear();
  return values;
}

}  // namespace sounding::facts
