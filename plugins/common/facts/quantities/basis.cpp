#include "basis.hpp"

#include "numbers.hpp"

#include <cmath>

namespace sounding::facts {
namespace {

std::string measure_of(const Measure& unit, double amount) {
  return unit.dimension + ' ' + std::to_string(std::round(amount * unit.scale * 1e6));
}

/// Adds the amount at a position, as in 100ml. Returns its end, or `at`.
std::uint32_t add_portion(Letters letters, std::uint32_t at, const Units& units, bool is_any_size,
                          Basis& basis) {
  static const std::vector<std::string_view> dimensions = words_of("portion_dimensions");
  const std::optional<Number> amount = read_number(letters, at);
  if (!amount || (!is_any_size && amount->value != 100)) return at;
  const std::uint32_t begin = letters.skip_space(amount->end);
  const Measure* unit = units.after(letters, begin);
  if (unit == nullptr || std::ranges::count(dimensions, unit->dimension) == 0) return at;
  basis.measure += measure_of(*unit, amount->value);
  return begin + unit->size();
}

/// The same for a word.
std::uint32_t add_word(Letters letters, std::uint32_t at, const Units& units, Basis& basis) {
  static const Words pieces(words_of("pieces"));
  static const Words lots(words_of("lots"));
  const Measure* unit = units.after(letters, at);
  const std::uint32_t piece = pieces.after(letters, at);
  const std::uint32_t lot = lots.after(letters, at);
  const std::uint32_t size = std::max({piece, lot, unit == nullptr ? 0 : unit->size()});
  if (size > piece && size > lot) {
    basis.measure += measure_of(*unit, 1);
    return at + size;
  }
  for (std::uint32_t place = at; place < at + size; ++place) {
    if (size == piece) basis.piece += letters[place].code;
    if (size > piece) basis.measure += std::to_string(letters[place].code);
  }
  return at + size;
}

Basis read_parts(Letters letters, std::uint32_t& at, const Units& units, bool is_any_size) {
  static const Words links(words_of("per_words"));
  constexpr int most_parts = 3;
  Basis basis;
  for (int part = 0; part < most_parts; ++part) {
    const std::uint32_t link = letters.skip_space(at);
    const std::uint32_t begin = letters.skip_space(link + links.after(letters, link));
    if (begin == link) break;
    std::uint32_t end = add_word(letters, begin, units, basis);
    if (end == begin) end = add_portion(letters, begin, units, is_any_size, basis);
    if (end == begin) break;
    at = end;
  }
  return basis;
}

}  // namespace

Basis read_basis(Letters letters, std::uint32_t& at, const Units& units, const Measure* unit) {
  // 400g/800g are two sizes, but nothing is sold by the milligram.
  const bool is_trace = unit != nullptr && unit->dimension == "mass" && unit->scale < 1;
  return read_parts(letters, at, units, is_trace);
}

Basis basis_in(Letters letters, Range range, const Units& units) {
  static const Words openers(words_of("each_words"));
  Basis last;
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (openers.after(letters, at) == 0 || prose::is_inside_word(letters, at)) continue;
    if (Basis basis = read_parts(letters, at, units, true); !basis.empty()) last = std::move(basis);
  }
  return last;
}

}  // namespace sounding::facts
