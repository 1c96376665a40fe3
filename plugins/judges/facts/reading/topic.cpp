#include "topic.hpp"

#include "common/facts/quantities/numbers.hpp"

namespace sounding::facts {
namespace {

std::uint32_t opening_product(const Reading& reading) {
  if (reading.subjects.empty()) return Owner::other;
  const Subject& first = reading.subjects.front();
  const bool opens = !reading.letters().any_in({0, first.range.begin}, &Letter::is_wordlike);
  return opens ? first.owner.product : Owner::other;
}

/// An unknown word in passing is more often a technology than what the answer turns to.
bool may_be_a_topic(Letters letters, const brand::Entry& entry, const Subject& name) {
  static const Words introducers(words_of("introducers"));
  if (brand::is_yardstick(letters, name.range)) return false;
  if (name.is_known || letters.any_in(name.range, &Letter::is_digit) ||
      introducers.before(letters, letters.skip_space_back(name.range.begin)) > 0)
    return true;
  const bool opens_sentence =
      letters.skip_space(brand::sentence_around(letters, name.range).begin) == name.range.begin;
  return entry.level < brand::item_level && (entry.is_title || opens_sentence);
}

}  // namespace

bool is_section_title(const Reading& reading, Range title) {
  // English only: the names of lists.
  static const Words plain(words_of("neutral, pronouns, section_words"));
  static const Words parts(words_of("parts"));
  const Letters letters = reading.letters();
  for (std::uint32_t at = title.begin; at < title.end;) {
    const Letter& letter = letters[at];
    const bool is_mark = !letter.is_wordlike() || letter.is_digit() || numeral_value(letter) > 0;
    std::uint32_t end = at + std::max(plain.after(letters, at), is_mark ? 1U : 0U);
    for (const Cue& cue : overlapping(reading.cues, {at, at + 1})) {
      if (!parts.has(letters, cue.range)) end = std::max(end, cue.range.end);
    }
    if (end == at) return false;
    at = end;
  }
  return true;
}

AnswerTopic::AnswerTopic(const Reading& reading)
    : reading_(reading), product_(reading.asked_of.value_or(opening_product(reading))) {}

void AnswerTopic::follow(const brand::Entry& entry) {
  static const Words model_labels(words_of("model_labels"));
  const Letters letters = reading_.letters();
  // The names in `滤芯：陶氏RO膜` are details.
  const bool is_detail = entry.value.size() > 0 && entry.level >= brand::item_level &&
                         model_labels.before(letters, entry.lead.end) == 0;
  std::optional<Owner> named;
  for (const Subject& name : starting_in(reading_.subjects, is_detail ? entry.lead : entry.range)) {
    if (!may_be_a_topic(letters, entry, name)) continue;
    const bool is_alone = name.owner.product == product_ && (!named || named->is_ours());
    named = is_alone ? name.owner : Owner();
  }
  current_ = named.value_or(current_);
}

Owner AnswerTopic::owner_of(std::span<const brand::Entry> entries, std::size_t index) const {
  const brand::Entry& entry = entries[index];
  const bool has_label = entry.value.size() > 0 && is_section_title(reading_, entry.lead);
  if (!current_.is_ours() || (entry.parent == brand::no_index && !has_label)) return {};
  for (std::uint32_t at = entry.parent; at != brand::no_index; at = entries[at].parent) {
    const brand::Entry& above = entries[at];
    if (!is_section_title(reading_, above.value.size() > 0 ? above.lead : above.range)) return {};
  }
  return {.product = current_.product, .is_variant = current_.is_variant, .is_implied = true};
}

}  // namespace sounding::facts
