#include "slot_contents.hpp"

#include "../words/dictionary.hpp"
#include "common/prose/words.hpp"

namespace sounding::brand {
namespace {

/// Whether a cell or an item starts with a name only to say something of it: 华为技术深度赋能.
bool goes_on_after(Letters letters, const Slot& slot, Range name) {
  const std::uint32_t longest_tail = slot.is_announced ? 4 : 2;
  const Range tail{name.end, name.end + longest_tail + 1};
  return slot.setting != Setting::lead && tail.end <= slot.range.end &&
         letters.all_in(tail, &Letter::is_ideograph) &&
         !parse_formal_name(letters, slot.range).is_registered;
}

/// 北京同仁堂 and 小罐茶·养生系列 are the known brand, but 佳美华为配件 is not.
bool is_about(Letters letters, const Slot& slot, const Candidate& known) {
  if (known.range == slot.range) return true;
  return known.is_counted() &&
         (known.range.begin == slot.range.begin || letters[known.range.begin].is_alphabetic() ||
          letters[slot.range.begin].is_alphabetic() ||
          parse_formal_name(letters, slot.range).core.begin == known.range.begin);
}

/// Most lists and cells are of common words, and the dictionary need not be asked about those.
bool is_worth_weighing(const Layout& layout, const Slot& slot) {
  constexpr std::uint32_t longest_cell = 8;
  const Entry& entry = layout.entries[slot.entry];
  const Group& group = layout.groups[slot.group];
  if (slot.is_announced || group.rivals > 0) return true;
  switch (slot.setting) {
    case Setting::lead: return entry.section != Section::advice;
    case Setting::emphasis: return entry.section != Section::advice && entry.level < item_level;
    case Setting::cell:
      return group.size > 1 && slot.range.size() <= longest_cell && !entry.has_brand;
    default: return slot.setting == Setting::phrase;
  }
}

/// The thing that was asked about is no name of one, nor is a sort of it: 金银花茶 for 养生茶.
bool is_kind_asked_for(Letters letters, const Shape& shape, std::u32string_view question) {
  const Range core = shape.core;
  if (shape.likeness == Likeness::phrase || shape.likeness == Likeness::registered) return false;
  if (shape.likeness < Likeness::likely &&
      question.find(prose::key_of(letters, core)) != question.npos)
    return true;
  const Letter& last = letters[core.end - 1];
  return core.size() > 2 && last.is_ideograph() && question.find(last.code) != question.npos &&
         !prose::is_one_of(last, U"家好的") && look_up(letters, {core.begin, core.end - 1});
}

Shape shape_in(const Layout& layout, const Slot& slot, std::u32string_view question) {
  if (slot.known != nullptr) {
    const bool is_channel = slot.known_brand() != nullptr && slot.known_brand()->is_channel;
    return {.likeness =
                slot.content == Content::words || is_channel ? Likeness::word : Likeness::likely};
  }
  if (!is_worth_weighing(layout, slot)) return {};
  Shape shape = shape_of(layout.letters, slot.range);
  const auto inside = overlapping(layout.candidates, shape.core);
  if (!inside.empty() && inside.front().range == shape.core && inside.front().is_brand()) return {};
  if (is_kind_asked_for(layout.letters, shape, question)) shape.likeness = Likeness::plain;
  return shape;
}

/// Whether a slot is no peer of the names beside it: the label in 首选：X, or a closing 其他品牌.
bool stands_apart(const Layout& layout, const Slot& slot) {
  static const prose::Words rest("其他, 其它, other, others");
  const Entry& entry = layout.entries[slot.entry];
  if (slot.shape.likeness >= Likeness::word) return false;
  return (slot.setting == Setting::lead && entry.is_title && entry.value.size() > 0) ||
         rest.after(layout.letters, slot.range.begin) > 0;
}

}  // namespace

void find_known_names(Layout& layout) {
  for (Slot& slot : layout.slots) {
    for (const Candidate& candidate : overlapping(layout.candidates, slot.range)) {
      if (candidate.term->role > Role::known ||
          goes_on_after(layout.letters, slot, candidate.range))
        continue;
      if (candidate.is_tracked() && candidate.is_counted()) {
        slot.known = &candidate;
        break;
      }
      if (candidate.is_untracked() && slot.known == nullptr &&
          is_about(layout.letters, slot, candidate))
        slot.known = &candidate;
    }
  }
}

void read_slots(Layout& layout, const FieldTrades& trades, std::u32string_view question) {
  for (Slot& slot : layout.slots) {
    Group& group = layout.groups[slot.group];
    ++group.size;
    if (slot.known == nullptr) continue;
    if (slot.known->is_counted() && trades.include(*slot.known->term)) {
      slot.content = Content::rival;
      ++group.rivals;
      if (slot.setting == Setting::cell) layout.entries[slot.entry].has_brand = true;
    } else if (slot.known->term->ordinary == nullptr) {
      slot.content = Content::outsider;
      ++group.outsiders;
    }
  }
  for (Slot& slot : layout.slots) {
    Group& group = layout.groups[slot.group];
    slot.shape = shape_in(layout, slot, question);
    if (stands_apart(layout, slot)) {
      --group.size;
      continue;
    }
    group.votes += slot.vote();
    if (slot.shape.likeness == Likeness::phrase) ++group.phrases;
  }
}

}  // namespace sounding::brand
