#include "field_trades.hpp"

#include "../words/wording.hpp"

#include <array>
#include <set>

namespace sounding::brand {
namespace {

/// The well-known brands that are tracked or lead the answer. With no other sign of its trade, any.
std::set<const KnownBrand*> leading_brands(const Layout& layout, bool has_other_signs) {
  std::set<const KnownBrand*> brands;
  const auto add = [&brands](const Candidate& one) {
    if (one.term->known != nullptr && one.is_counted()) brands.insert(one.term->known);
  };
  for (const Candidate& candidate : layout.candidates) {
    if (candidate.term->role == Role::name) add(candidate);
  }
  for (const Slot& slot : layout.slots) {
    if (slot.known != nullptr && !slot.is_in_text() &&
        layout.entries[slot.entry].section != Section::advice)
      add(*slot.known);
  }
  if (!brands.empty() || has_other_signs) return brands;
  for (const Candidate& candidate : layout.candidates) {
    if (candidate.term->role == Role::known && !candidate.term->known->is_channel &&
        !is_in_background(layout, candidate.range))
      add(candidate);
  }
  return brands;
}

}  // namespace

/// They are the question's, and those that most of the leading brands share.
FieldTrades::FieldTrades(const Layout& layout, const Asked& asked, const Trades& usual)
    : served_(asked.served & ~usual), trades_(asked.trades) {
  const auto is_known = [](const Candidate& one) { return one.term->role == Role::known; };
  if (std::ranges::none_of(layout.candidates, is_known)) return;

  std::array<int, most_trades> votes{};
  for (const KnownBrand* brand : leading_brands(layout, (asked.trades | usual).any())) {
    for (std::size_t trade = 0; trade < most_trades; ++trade)
      votes[trade] += brand->trades[trade] ? 1 : 0;
  }
  const int most = std::ranges::max(votes);
  if (most < 2 && (asked.trades | usual).any()) {
    if (asked.trades.none()) trades_ = usual;
    return;
  }
  // Large companies share many trades, so one must outvote the question's to join it.
  int of_question = 0;
  for (std::size_t trade = 0; trade < most_trades; ++trade) {
    if (asked.trades[trade]) of_question = std::max(of_question, votes[trade]);
  }
  for (std::size_t trade = 0; trade < most_trades; ++trade) {
    const int least =
        asked.trades.any() ? std::max(of_question + 1, usual[trade] ? 2 : 3) : std::min(most, 2);
    if (votes[trade] >= least && 2 * votes[trade] > most) trades_.set(trade);
  }
}

bool FieldTrades::include(const Term& term) const {
  if (term.role != Role::known || term.known->is_users) return true;
  return (term.known->trades & trades_).any() && !are_served(term.known);
}

bool is_in_background(const Layout& layout, Range name) {
  static const prose::Words suppliers = word_list("supplier_words");
  static const prose::Words parents("旗下, 集团旗下");
  static const prose::Words with("与, 和, 跟");
  static const prose::Words partners("合作, 联合, 共同, 签");
  const Letters letters = layout.letters;
  const Range clause = clause_around(letters, name);
  const Range before{clause.begin, name.begin};
  if (suppliers.occur_in(letters, before) || parents.after(letters, name.end) > 0) return true;
  if (with.occur_in(letters, before) && partners.occur_in(letters, {name.end, clause.end}))
    return true;

  const Entry& entry = layout.entry_at(name);
  const auto is_channel = [](const Candidate& one) {
    return one.term->known != nullptr && one.term->known->is_channel;
  };
  const bool is_aside =
      entry.section == Section::advice || (entry.value.contains(name) && !entry.is_title);
  if (is_aside && std::ranges::any_of(overlapping(layout.candidates, name), is_channel))
    return true;
  // 五金：百隆, or a list under such a title.
  return !entry.lead.overlaps(name) &&
         (suppliers.occur_in(letters, entry.lead) ||
          (entry.parent != no_index &&
           suppliers.occur_in(letters, layout.entries[entry.parent].lead)));
}

}  // namespace sounding::brand
