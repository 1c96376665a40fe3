#include "options.hpp"

#include "../words/wording.hpp"

#include <bitset>

namespace sounding::brand {
namespace {

/// A slot holds a brand if its name's likeness and the evidence around it add up to this.
constexpr int enough = 4;

/// Lines of one form in different sections hold the same kind of thing.
std::size_t form_of(const Entry& entry) {
  return 4 * std::min(entry.level, 31U) + (entry.is_title ? 2 : 0) +
         (entry.value.size() > 0 ? 1 : 0);
}

class Chooser {
 public:
  Chooser(Layout& layout, const FieldTrades& trades)
      : layout_(layout), letters_(layout.letters), slots_(layout.slots), trades_(trades) {}

  std::vector<Option> choose() && {
    // What the first round finds vouches for its neighbours in the second.
    weigh_slots();
    if (!options_.empty()) weigh_slots();
    add_known_in_prose();
    return std::move(options_);
  }

 private:
  /// Goes in the order of the text, so that a heading is settled before what is under it.
  void weigh_slots() {
    for (Slot& slot : slots_) {
      const bool is_tracked = slot.known != nullptr && slot.known->is_tracked();
      if (slot.is_brand || (!is_tracked && score(slot) < enough)) continue;
      accept(slot);
      if (slot.known == nullptr) {
        options_.push_back({slot.shape.name, slot.shape.core});
      } else if (!is_tracked) {
        options_.push_back({slot.known->range, slot.known->range, slot.known->term});
      }
    }
  }

  void accept(Slot& slot) {
    Entry& entry = layout_.entries[slot.entry];
    slot.is_brand = true;
    ++layout_.groups[slot.group].brands;
    if (slot.is_in_text()) return;
    if (slot.known_brand() != nullptr) leading_trades_ |= slot.known_brand()->trades;
    if (slot.setting == Setting::value && !entry.is_title) return;
    entry.has_brand = true;
    if (!entry.is_row) forms_with_brands_.set(form_of(entry));
    has_bold_brands_ = has_bold_brands_ || letters_[slot.range.end].after_markup;
  }

  int score(const Slot& slot) const {
    if (slot.shape.likeness == Likeness::phrase || trades_.are_served(slot.known_brand())) return 0;
    int score = static_cast<int>(slot.shape.likeness) + own_points(slot) + neighbours_points(slot);
    if (score < enough - 1) return score;  // Nothing below could make up for that.

    if (slot.setting != Setting::lead && is_in_background(layout_, slot.range)) return 0;
    if (slot.is_in_text() && slot.known != nullptr && describes_other_trade(*slot.known)) return 0;
    score -= penalty(slot);
    return slot.known != nullptr || score < enough - 1 ? score : score + repeat_points(slot);
  }

  int own_points(const Slot& slot) const {
    int points = slot.is_announced ? 2 : 0;
    if (slot.content == Content::rival && !slot.is_in_text()) points += 4;
    if (slot.shape.has_model || has_translation(letters_, slot.range)) ++points;
    if (slot.setting == Setting::lead) points += lead_points(slot);
    // Where brands are in bold, so is one that only gets a sentence.
    if (slot.setting == Setting::emphasis && has_bold_brands_) points += 2;
    return points;
  }

  /// A brand that leads an item is described in it, under a title that announces options.
  int lead_points(const Slot& slot) const {
    static const prose::Words descriptions = word_list("descriptions");
    constexpr std::uint32_t reach = 60;
    const std::vector<Entry>& entries = layout_.entries;
    const Entry& entry = entries[slot.entry];
    std::uint32_t last = slot.entry;
    while (last + 1 < entries.size() && last < slot.entry + 3 &&
           entries[last + 1].level > entry.level)
      ++last;
    if (slot.known == nullptr && is_over_names(slot, last)) return -3;

    const Range text{slot.range.end, std::min(entries[last].range.end, slot.range.end + reach)};
    int points = descriptions.occur_in(letters_, text) ? 1 : 0;
    if (slot.content == Content::outsider) ++points;
    const bool has_cousins =
        layout_.groups[slot.group].rivals == 0 && forms_with_brands_[form_of(entry)];
    if (entry.section == Section::advice || (!has_cousins && entry.section != Section::options))
      return points;
    if (slot.shape.name != slot.shape.core && slot.shape.likeness >= Likeness::possible) ++points;
    return points + (has_cousins ? 2 : 1);
  }

  /// A title over names is their category: 普洱茶类.
  bool is_over_names(const Slot& title, std::uint32_t last_entry) const {
    for (const Slot* slot = &title; slot != &slots_.back() && (++slot)->entry <= last_entry;) {
      const bool is_child =
          slot->setting == Setting::lead && layout_.entries[slot->entry].parent == title.entry;
      if (is_child && slot->shape.likeness >= Likeness::likely &&
          layout_.groups[slot->group].votes > 0)
        return true;
    }
    return false;
  }

  /// What the slots that are written like this one say of it.
  int neighbours_points(const Slot& slot) const {
    const Group& group = layout_.groups[slot.group];
    const int others = group.size - 1;
    if (others <= 0) return 0;
    const int rivals = group.rivals - (slot.content == Content::rival ? 1 : 0);
    const int outsiders = group.outsiders - (slot.content == Content::outsider ? 1 : 0);
    const int votes = group.votes - slot.vote();
    if (rivals > 0 && 2 * votes >= others) return slot.setting == Setting::list ? 3 : 4;
    if (rivals > 0) return 2;
    if (2 * group.brands >= others) return 3;
    if (outsiders > 0 && slot.setting == Setting::list && !slot.is_announced) return -2;
    if (votes <= 0) return votes <= -others ? -1 : 0;
    // A list of labels nearly always has one that no name could be.
    const bool is_clean = others >= 2 && group.phrases == 0 && slot.setting <= Setting::value;
    return (votes >= others ? 2 : 1) + (is_clean ? 1 : 0);
  }

  /// For places where products, qualities and advice stand.
  int penalty(const Slot& slot) const {
    const Entry& entry = layout_.entries[slot.entry];
    const bool has_rivals = layout_.groups[slot.group].rivals > 0;
    int points = is_beside_product(slot) ? 4 : 0;
    if (layout_.is_under_brand(entry) && !(slot.is_in_text() && has_rivals))
      points += slot.is_in_text() ? 2 : 3;
    if (has_rivals) return points;
    if (entry.section == Section::advice) points += 2;
    if (entry.is_trait && slot.setting == Setting::lead) points += enough;
    if (slot.setting != Setting::cell) return points;
    // The other cells of a brand's row describe it.
    const Slot* previous = item_before(slot);
    if (entry.has_brand && (previous == nullptr || !previous->is_brand)) return points + 3;
    return points + (slot.is_announced ? 0 : 1);
  }

  /// The slot before this one in the same list, if any.
  const Slot* item_before(const Slot& slot) const {
    if (&slot == &slots_.front()) return nullptr;
    const Slot& previous = (&slot)[-1];
    return previous.entry == slot.entry && previous.group == slot.group ? &previous : nullptr;
  }

  /// Whether it is listed after a brand with its product, and so is another product: 比亚迪汉/唐.
  bool is_beside_product(const Slot& slot) const {
    constexpr int reach = 12;
    if (slot.known != nullptr || (slot.shape.has_model && slot.shape.likeness >= Likeness::likely))
      return false;
    const Slot* other = item_before(slot);
    for (int step = 0; step < reach && other != nullptr; ++step, other = item_before(*other)) {
      if (other->known == nullptr) continue;
      const bool is_model = other->known->is_tracked() && other->known->term->role != Role::name;
      return is_model ||
             parse_formal_name(letters_, other->range).core.end > other->known->range.end;
    }
    return false;
  }

  /// A name comes back in a summary, and a label comes back as a label.
  int repeat_points(const Slot& slot) const {
    constexpr std::uint32_t reach = 3'000;
    const Range around{slot.range.begin - std::min(slot.range.begin, reach),
                       std::min(letters_.size(), slot.range.end + reach)};
    int repeats = 0;
    int as_label = 0;
    for (const Range place : places_of(letters_, slot.shape.core, around)) {
      if (slot.range.contains(place)) continue;
      ++repeats;
      if (letters_[place.end].code == U':' && opens_clause(letters_, place.begin)) ++as_label;
    }
    if (as_label >= 2 && slot.shape.likeness < Likeness::likely) return -2 * enough;
    return repeats > 0 && slot.shape.likeness >= Likeness::possible ? 1 : 0;
  }

  /// Whether a known name is only in the description of an option of another trade.
  bool describes_other_trade(const Candidate& known) const {
    if (known.term->role != Role::known || known.term->known->is_users ||
        (known.term->known->trades & leading_trades_).any())
      return false;
    const Entry& entry = layout_.entry_at(known.range);
    return entry.has_brand || layout_.is_under_brand(entry);
  }

  void add_known_in_prose() {
    for (const Candidate& candidate : layout_.candidates) {
      if (!candidate.is_untracked() || !candidate.is_counted() || !trades_.include(*candidate.term))
        continue;
      // 华为问界 and 广汽丰田 each name one brand.
      const Candidate* next = &candidate == &layout_.candidates.back() ? nullptr : &candidate + 1;
      const bool is_prefix =
          next != nullptr && next->range.begin == candidate.range.end && next->is_brand();
      if (is_prefix || describes_other_trade(candidate) ||
          is_in_background(layout_, candidate.range))
        continue;
      options_.push_back({candidate.range, candidate.range, candidate.term});
    }
  }

  Layout& layout_;
  Letters letters_;
  std::span<Slot> slots_;
  const FieldTrades& trades_;
  std::vector<Option> options_;

  // What the brands found so far have in common.
  Trades leading_trades_;
  std::bitset<128> forms_with_brands_;
  bool has_bold_brands_ = false;
};

}  // namespace

std::vector<Option> choose_options(Layout& layout, const FieldTrades& trades) {
  return Chooser(layout, trades).choose();
}

std::vector<Range> places_of(Letters letters, Range name, Range passage) {
  std::vector<Range> places;
  const Letter& first = letters[name.begin];
  const std::span<const Letter> all = letters.all();
  for (std::uint32_t at = passage.begin; at < passage.end; ++at) {
    if (all[at].code != first.code) continue;
    std::uint32_t size = 1;
    while (size < name.size() && letters[at + size].code == letters[name.begin + size].code) ++size;
    const bool is_alike =
        size == name.size() && all[at].in_host == first.in_host && all[at].capital == first.capital;
    if (!is_alike || prose::is_inside_word(letters, at) ||
        prose::is_inside_word(letters, at + size))
      continue;
    places.push_back({at, at + size});
    at += size - 1;
  }
  return places;
}

}  // namespace sounding::brand
