#include "owners.hpp"

#include "clauses.hpp"

namespace sounding::facts {
namespace {

using Subjects = std::span<const Subject>;

/// The name in 售价45万的理想L9, the $499 Pixel 7a, or $499 for the Pixel 7a.
const Subject* named_after(const Reading& reading, Range clause, Range words) {
  static const Words links(words_of("owners_after"));
  const Letters letters = reading.letters();
  std::uint32_t at = words.end;
  if (const auto cues = starting_in(reading.cues, {at, at + 1}); !cues.empty())
    at = cues.front().range.end;
  at = letters.skip_space(at);
  const std::uint32_t link = links.after(letters, at);
  if (link == 0 && !prose::ends_at(letters, letters.skip_space_back(words.begin), U"the"))
    return nullptr;
  at = letters.skip_space(at + link);
  const Subjects next = starting_in(reading.subjects, {at, std::min(at + 3, clause.end)});
  return next.empty() || next.front().range.begin < at ? nullptr : &next.front();
}

bool has_relative_clause(Letters letters, Range names) {
  static const Words relatives(words_of("relatives"));
  const std::uint32_t end = brand::skip_model(letters, names.end);
  return letters[end].code == U',' && relatives.after(letters, letters.skip_space(end + 1)) > 0;
}

/// The names that stand in one list with the last.
Subjects list_ending(Letters letters, Subjects subjects) {
  std::size_t first = subjects.size() - 1;
  while (first > 0 && brand::link_between(letters, subjects[first - 1].range,
                                          subjects[first].range) == brand::Link::conjunction)
    --first;
  return subjects.subspan(first);
}

/// A和B的售价分别为45万和47万. Without that word, a figure of several products is nobody's.
Owner owner_in_list(const Reading& reading, const Passage& passage, Subjects list, Range words) {
  static const Words respectively(words_of("respectively"));
  const Letters letters = reading.letters();
  const Range rest{list.back().range.end,
                   std::min(brand::sentence_around(letters, words).end, passage.range.end)};
  const auto figures = starting_in(reading.quantities, rest);
  const auto own = std::ranges::find(figures, words, &Quantity::range);
  if (figures.size() != list.size() || own == figures.end() ||
      !respectively.occur_in(letters, rest))
    return {};
  return list[own - figures.begin()].owner;
}

}  // namespace

std::optional<Owner> topic_of(const Reading& reading, Range range) {
  const Letters letters = reading.letters();
  std::optional<Owner> topic;
  for (const Subject& subject : starting_in(reading.subjects, range)) {
    if (topic && (opening_bracket(letters, range, subject.range.begin) ||
                  subject.owner.product == topic->product))
      continue;
    if (topic || brand::is_yardstick(letters, subject.range)) return Owner();
    topic = subject.owner;
  }
  return topic;
}

Owner owner_of(const Reading& reading, const Passage& passage, Range clause, Range words) {
  const Letters letters = reading.letters();
  if (const Subject* next = named_after(reading, clause, words)) return next->owner;
  const std::optional<std::uint32_t> bracket = opening_bracket(letters, passage.range, words.begin);
  Subjects earlier = starting_in(reading.subjects, {passage.range.begin, words.begin + 1});
  while (!earlier.empty()) {
    const Subject& last = earlier.back();
    if (bracket && *bracket <= brand::skip_model(letters, last.range.end) + 1 &&
        *bracket >= last.range.end)
      return last.owner;
    const Subjects list = list_ending(letters, earlier);
    const Range names{list.front().range.begin, last.range.end};
    const auto own_bracket = opening_bracket(letters, passage.range, last.range.begin);
    const bool is_aside = (own_bracket && own_bracket != bracket &&
                           (earlier.size() > 1 || passage.inherited.is_ours())) ||
                          (names.end <= clause.begin && brand::is_yardstick(letters, names) &&
                           !has_relative_clause(letters, names));
    if (!is_aside)
      return list.size() == 1 ? last.owner : owner_in_list(reading, passage, list, words);
    earlier = earlier.first(earlier.size() - list.size());
  }
  // A name later in the clause may be meant: 20万可以买到小鹏G6.
  const std::optional<Owner> later = topic_of(reading, {words.end, clause.end});
  return later && later->product != passage.inherited.product && !bracket ? Owner()
                                                                          : passage.inherited;
}

}  // namespace sounding::facts
