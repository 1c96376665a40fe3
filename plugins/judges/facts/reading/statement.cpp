#include "statement.hpp"

#include "clauses.hpp"
#include "owners.hpp"

namespace sounding::facts {
namespace {

/// The words before a figure, from the last one that has a basis of its own.
Range words_before(const Statement& statement) {
  Range words{statement.clause.begin, statement.figure.range.begin};
  for (const Quantity& earlier : starting_in(statement.reading.quantities, words)) {
    if (!earlier.per.empty()) words.begin = std::min(earlier.range.end, words.end);
  }
  return words;
}

/// 每100ml含17mg is 17mg/100ml. False if the figure is itself the basis of another.
bool settle_basis(Statement& statement, const Units& units) {
  static const Words each(words_of("each_words"));
  const Letters letters = statement.reading.letters();
  const Range figure = statement.figure.range;
  const std::uint32_t lead = letters.skip_space_back(figure.begin);
  if (!basis_in(letters, {lead - each.before(letters, lead), lead}, units).empty()) return false;
  Basis& per = statement.figure.per;
  if (per.empty()) per = basis_in(letters, words_before(statement), units);
  Basis& wider = statement.wider_basis;
  const Range sentence = brand::sentence_around(letters, figure);
  wider = basis_in(letters,
                   {std::max(sentence.begin, statement.passage.range.begin), statement.clause.end},
                   units);
  for (const Range label : statement.passage.labels) {
    if (wider.empty()) wider = basis_in(letters, label, units);
  }
  return true;
}

/// 售价39w is in 万, unless a word for power is beside it.
void settle_w(Statement& statement) {
  const Quantity& watts = statement.figure;
  if (watts.unit == nullptr || watts.unit->codes != U"w" || statement.tie.is_direct) return;
  Quantity wan = watts;
  wan.unit = nullptr;
  wan.adopt({.multiplier = 10'000});
  const Tie tie =
      tie_of(statement.reading, statement.passage, statement.clause, wan, statement.is_bare);
  if (!tie.is_direct) return;
  statement.figure = wan;
  statement.tie = tie;
}

/// The unit in a heading such as 续航(km).
std::optional<Scale> scale_in(Letters letters, Range label, const Units& units) {
  const std::uint32_t end =
      letters.skip_back(label.end, [](const Letter& one) { return is_one_of(one, U" :"); }) - 1;
  const auto open = letters[end].code == U')' ? opening_bracket(letters, label, end) : std::nullopt;
  return open ? read_scale(letters, {*open + 1, end}, units) : std::nullopt;
}

/// 起售价20.99万 is 20.99万起.
bool is_starting_figure(const Statement& statement) {
  static const Words starting(words_of("starting_words"));
  const Cue* cue = statement.tie.cue;
  return statement.tie.is_direct && statement.figure.bound == Bound::exact &&
         starting.occur_in(statement.reading.letters(), cue->range);
}

}  // namespace

std::optional<Statement> statement_of(const Reading& reading, const Passage& passage,
                                      const Quantity& figure, const Units& units) {
  const Range clause = clause_of(reading, passage.range, figure.range);
  Statement statement{reading, passage, figure, clause,
                      owner_of(reading, passage, clause, figure.range)};
  if (!statement.owner.is_ours() || !is_asserted(reading, clause, figure.range) ||
      goes_with_minutes(reading, clause, figure))
    return std::nullopt;
  statement.is_bare = is_bare(reading, clause, figure.range);
  for (const Range label : passage.labels) {
    if (const auto scale =
            statement.is_bare ? scale_in(reading.letters(), label, units) : std::nullopt)
      statement.figure.adopt(*scale);
  }
  if (!settle_basis(statement, units)) return std::nullopt;
  statement.tie = tie_of(reading, passage, clause, statement.figure, statement.is_bare);
  settle_w(statement);
  if (is_starting_figure(statement)) statement.figure.bound = Bound::from;
  return statement;
}

}  // namespace sounding::facts
