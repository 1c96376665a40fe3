#include "opinions.hpp"

#include "../words/wording.hpp"
#include "references.hpp"

#include <algorithm>
#include <bit>

namespace sounding::brand {
namespace {

/// A long clause is cut to the words around those that judge.
Range quoted_part(Letters letters, const Remark& remark) {
  const std::uint32_t reach = letters[remark.anchor.begin].is_ideograph() ? 40 : 80;
  Range quote = remark.quote;
  if (remark.anchor.begin > quote.begin + reach) quote.begin = remark.anchor.begin - reach;
  quote.end = std::min(quote.end, remark.anchor.end + reach);
  return {std::max(remark.quote.begin, letters.skip_back(quote.begin, &Letter::is_alphanumeric)),
          std::min(remark.quote.end, letters.skip(quote.end, &Letter::is_alphanumeric))};
}

/// Whether a name wins what its clause's subject loses, and the reverse: 不如蔚来, 比蔚来好.
bool is_other_side(Letters letters, Range name) {
  static const prose::Words than = word_list("than");
  static const prose::Words not_than = word_list("not_than");
  const std::uint32_t before = letters.skip_space_back(name.begin);
  return than.before(letters, before) > 0 && not_than.before(letters, before) == 0 &&
         letters[before - 3].code != U'不' && is_yardstick(letters, name);
}

}  // namespace

void add_opinion(std::vector<Opinion>& opinions, const Opinion& opinion) {
  for (Opinion& known : opinions) {
    if (known.brand != opinion.brand || known.theme != opinion.theme) continue;
    if (known.polarity == opinion.polarity || opinion.polarity == Polarity::unknown) return;
    if (known.polarity != Polarity::unknown) continue;
    known = opinion;
    return;
  }
  opinions.push_back(opinion);
}

void OpinionFinder::number_brands(std::span<const Mention> names) {
  brands_.clear();
  names_.assign(names.begin(), names.end());
  for (Mention& name : names_) {
    if (name.brand == no_index) continue;
    auto place = std::ranges::find(brands_, name.brand);
    if (place == brands_.end()) place = brands_.insert(place, name.brand);
    name.brand = static_cast<std::uint32_t>(place - brands_.begin());
  }
}

/// Advice is about its object, whoever was named before: 不建议买蔚来. That may be no known name.
std::optional<Range> OpinionFinder::anchor_of(Letters letters, const Remark& remark) const {
  static const prose::Words advice = word_list("advice_endings");
  static const prose::Words same = word_list("same_objects");
  const Range words = remark.anchor;
  if (remark.theme != vocabulary_.general() || advice.before(letters, words.end) == 0) return words;
  const std::uint32_t next = letters.skip_space(words.end);
  constexpr std::uint32_t article = 4;
  const auto object = starting_in(
      names_, {next, next + 1 + (prose::starts_at(letters, next, U"the") ? article : 0)});
  if (!object.empty()) return Range{object.front().range.end - 1, object.front().range.end};
  if (closes_clause(letters, next) || same.after(letters, next) > 0) return words;
  return std::nullopt;
}

void OpinionFinder::place_remarks(Letters letters, std::span<const Remark> remarks) {
  anchors_.clear();
  for (std::uint32_t index = 0; index < remarks.size(); ++index) {
    const auto anchor = anchor_of(letters, remarks[index]);
    if (anchor && !aside_finder_.is_in_aside(*anchor)) anchors_.push_back({*anchor, index});
  }
  std::ranges::sort(anchors_, {}, [](const Keyword& anchor) { return anchor.range.begin; });
}

void OpinionFinder::add(const prose::Prose& prose, const Remark& remark, Owner owner,
                        std::uint32_t first) {
  const Letters letters = prose.letters();
  Opinion opinion{.theme = vocabulary_.themes()[remark.theme].name,
                  .polarity = remark.polarity,
                  .quote = prose.span_of(quoted_part(letters, remark))};
  auto subjects = static_cast<std::uint64_t>(owner);
  for (const Mention& name : starting_in(names_, remark.quote)) {
    const std::uint32_t place = name.brand - first;
    if (place >= most_owners || !is_other_side(letters, name.range)) continue;
    const auto bit = static_cast<std::uint64_t>(owner_at(place));
    if ((subjects & bit) == 0) {
      add_opinion(opinions_,
                  {brands_[name.brand], opinion.theme, opposite(opinion.polarity), opinion.quote});
    } else if (skip_model(letters, name.range.end) == name.range.end) {
      subjects &= ~bit;  // No brand is measured against itself, so the subject is one not known.
    }
  }
  for (std::uint64_t bits = subjects >> 1U; bits != 0; bits &= bits - 1) {
    opinion.brand = brands_[first + static_cast<std::uint32_t>(std::countr_zero(bits))];
    add_opinion(opinions_, opinion);
  }
}

/// An answer about one brand does not name it again in each section. So what is nobody's is that
/// brand's, as long as it was the last to be spoken of. But in a table that names it, a cell that
/// is nobody's is in another's row or column.
void OpinionFinder::give_rest_to(const prose::Prose& prose, std::uint32_t place, Owner owner) {
  const auto is_in_row = [&prose](Range words) {
    return std::ranges::any_of(overlapping(prose.lines(), words), &prose::Line::has_cell_edge);
  };
  auto name = names_.begin();
  const Mention* last = nullptr;
  for (const Keyword& anchor : anchors_) {
    for (; name != names_.end() && name->range.begin < anchor.range.begin; ++name) {
      if (!is_yardstick(prose.letters(), name->range)) last = &*name;
    }
    if (last == nullptr || last->brand != place || owners_[anchor.dimension] != Owner::nobody)
      continue;
    if (!is_in_row(last->range) || !is_in_row(anchor.range)) owners_[anchor.dimension] = owner;
  }
}

std::span<const Opinion> OpinionFinder::find(const prose::Prose& prose,
                                             std::span<const Mention> names,
                                             std::uint32_t asked_of) {
  opinions_.clear();
  number_brands(names);
  if (brands_.empty()) return opinions_;
  vocabulary_.find(prose.letters(), names, cues_);
  const std::span<const Remark> remarks = remark_finder_.find(prose, cues_);
  if (remarks.empty()) return opinions_;
  add_references(prose.letters(), cues_, names_);
  aside_finder_.read(prose, names_, cues_);
  place_remarks(prose.letters(), remarks);
  const auto asked =
      static_cast<std::uint32_t>(std::ranges::find(brands_, asked_of) - brands_.begin());
  for (std::uint32_t first = 0; first < brands_.size(); first += most_owners) {
    owners_.assign(remarks.size(), Owner::nobody);
    attribute_to_all(prose, names_, first, anchors_, owners_);
    if (asked < brands_.size() && asked - first < most_owners)
      give_rest_to(prose, asked, owner_at(asked - first));
    for (std::size_t index = 0; index < remarks.size(); ++index)
      add(prose, remarks[index], owners_[index], first);
  }
  return opinions_;
}

}  // namespace sounding::brand
