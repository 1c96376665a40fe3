// The figures in an answer or in a cell of a fact sheet.
#include "common/facts/quantities/agreement.hpp"
#include "common/prose/prose.hpp"
#include "fuzzing.hpp"

#include <cmath>

using namespace sounding;
using namespace sounding::facts;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Units units;
  prose::Prose prose;
  prose.read(fuzzing::Input(data, size).whole);
  const Letters letters = prose.letters();
  const std::vector<Quantity> all = find_quantities(letters, {0, letters.size()}, units);
  std::uint32_t end = 0;
  for (const Quantity& one : all) {
    fuzzing::require(end <= one.range.begin && one.range.begin < one.range.end &&
                         one.range.end <= letters.size(),
                     "quantities are in order, and within the text");
    end = one.range.end;
    fuzzing::require(std::isfinite(one.high) && one.low <= one.high && one.step > 0,
                     "a quantity has a size");
    fuzzing::require(agreement_of(one, {&one, 1}) >= Agreement::roughly,
                     "a quantity agrees with itself");
    if (one.dimension() == all.front().dimension()) agreement_of(one, {all.data(), 1});
  }
  read_scale(letters, {0, letters.size()}, units);
  return 0;
}
