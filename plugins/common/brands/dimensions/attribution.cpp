#include "attribution.hpp"

#include "common/prose/words.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

using prose::Words;

bool is_in_brackets(Letters letters, std::uint32_t at) {
  constexpr std::uint32_t reach = 8;
  for (std::uint32_t back = 1; back <= reach; ++back) {
    if (letters[at - back].code == U'(') return true;
    if (letters[at - back].code == U')' || ends_sentence(letters, at - back)) break;
  }
  return false;
}

/// Whether a clause leads up to a name that is still to come: 如果看重续航，...
bool is_condition(Letters letters, Range clause) {
  static const Words openings(
      "如果, 若, 要是, 假如, 想, 要, 追求, 看重, 注重, 在意, 更看重, 最看重, 喜欢, 需要, 希望, "
      "担心, 对于, "
      "至于, 论, 说到, 作为, 而, 但如果, if, for, when, as for, want, need, looking for, with");
  return openings.after(letters, letters.skip_space(clause.begin)) > 0;
}

/// Whether a clause sets the topic for the names that follow: 续航：... or 续航方面，...
bool is_topic(Letters letters, Range clause) {
  static const Words endings("方面, 上, 来看, 而言, 来说");
  return letters[clause.end].code == U':' || endings.before(letters, clause.end) > 0;
}

/// Whether a sentence asks the reader something, and so says nothing of the brand before it.
bool asks_reader(Letters letters, Range sentence) {
  static const Words invitations("告诉我, let me know, tell me");
  return letters[sentence.end].code == U'?' || invitations.occur_in(letters, sentence);
}

Owner owner_of(std::span<const Mention> list, std::uint32_t first_brand, std::uint32_t brands) {
  Owner owner = Owner::others;
  for (const Mention& mention : list) {
    const std::uint32_t place = mention.brand - first_brand;
    if (mention.brand >= first_brand && place < brands) owner = joined(owner, owner_at(place));
  }
  return owner;
}

Owner last_subject(std::span<const Subject> subjects, Owner current) {
  for (const Subject& subject : subjects) {
    if (!subject.in_brackets || current == Owner::nobody) current = subject.owner;
  }
  return current;
}

}  // namespace

Attribution::Attribution(Letters letters, std::span<const Mention> mentions, std::uint32_t brand,
                         std::span<const Keyword> keywords, std::vector<bool>& said)
    : letters_(letters), keywords_(keywords), said_(&said) {
  find_subjects(mentions, brand, 1);
}

Attribution::Attribution(Letters letters, std::span<const Mention> mentions,
                         std::uint32_t first_brand, std::span<const Keyword> keywords,
                         std::span<Owner> owners)
    : letters_(letters), keywords_(keywords), owners_(owners) {
  find_subjects(mentions, first_brand, most_owners);
}

void Attribution::find_subjects(std::span<const Mention> mentions, std::uint32_t first_brand,
                                std::uint32_t brands) {
  const auto link_after = [&](std::size_t index) {
    return index + 1 < mentions.size()
               ? link_between(letters_, mentions[index].range, mentions[index + 1].range)
               : Link::none;
  };
  // A comma may also part two clauses: 空间大的是理想，蔚来续航长.
  const auto list_goes_on = [&](std::size_t first, std::size_t last) {
    const Link link = link_after(last);
    if (link != Link::comma) return link == Link::conjunction;
    const bool is_english = letters_[mentions[last + 1].range.begin - 1].kind == Kind::space;
    return opens_clause(letters_, mentions[first].range.begin) ||
           (is_english && (last > first || link_after(last + 1) != Link::none));
  };
  subjects_.reserve(mentions.size());
  for (std::size_t first = 0, last = 0; first < mentions.size(); first = ++last) {
    while (list_goes_on(first, last)) ++last;
    const Range range{mentions[first].range.begin, mentions[last].range.end};
    if (is_yardstick(letters_, range)) continue;
    const Owner owner = owner_of(mentions.subspan(first, last + 1 - first), first_brand, brands);
    if (has_brand(owner)) brand_end_ = range.end;
    subjects_.push_back({range, owner, is_in_brackets(letters_, range.begin)});
  }
}

std::span<const Subject> Attribution::subjects_in(Range passage) const {
  if (passage != last_asked_.first) last_asked_ = {passage, starting_in(subjects_, passage)};
  return last_asked_.second;
}

std::span<const Keyword> Attribution::keywords_in(Range passage) const {
  return starting_in(keywords_, passage);
}

Owner Attribution::named_in(Range passage) const {
  Owner outside = Owner::nobody;
  Owner bracketed = Owner::nobody;
  for (const Subject& subject : subjects_in(passage)) {
    Owner& owner = subject.in_brackets ? bracketed : outside;
    owner = joined(owner, subject.owner);
  }
  return outside != Owner::nobody ? outside : bracketed;
}

void Attribution::credit_label(Range label, Owner owner) {
  constexpr std::uint32_t longest_label = 80;
  if (label.size() <= longest_label) credit(label, owner);
}

void Attribution::credit(Range words, Owner owner) {
  if (!has_brand(owner)) return;
  for (const Keyword& keyword : keywords_in(words)) {
    if (said_ == nullptr) {
      owners_[keyword.dimension] = joined(owners_[keyword.dimension], owner);
    } else if (!(*said_)[keyword.dimension]) {
      (*said_)[keyword.dimension] = true;
      ++found_;
    }
  }
}

/// Where the first sentence or clause ends. Punctuation inside a subject ends nothing.
std::uint32_t Attribution::end_of(Range rest, bool (*ends)(Letters, std::uint32_t)) const {
  auto subjects = subjects_in(rest);
  std::uint32_t at = rest.begin;
  while (at < rest.end) {
    if (!subjects.empty() && subjects.front().range.begin <= at) {
      at = subjects.front().range.end;
      subjects = subjects.subspan(1);
    } else if (letters_[at].is_wordlike() || !ends(letters_, at)) {
      ++at;
    } else {
      break;
    }
  }
  return std::min(at, rest.end);
}

bool Attribution::may_credit(Range passage, Owner inherited) const {
  const bool concerns_brand =
      has_brand(inherited) || std::ranges::any_of(subjects_in(passage), has_brand, &Subject::owner);
  return concerns_brand && !keywords_in(passage).empty();
}

Owner Attribution::read(Range passage, Owner inherited) {
  if (!may_credit(passage, inherited)) return last_subject(subjects_in(passage), inherited);

  Owner current = inherited;
  for (std::uint32_t at = passage.begin; at < passage.end;) {
    const Range sentence{at, end_of({at, passage.end}, ends_sentence)};
    current = read_sentence(sentence, current, passage.end);
    at = sentence.end + 1;
  }
  return current;
}

Owner Attribution::read_sentence(Range sentence, Owner current, std::uint32_t passage_end) {
  if (keywords_in(sentence).empty()) return last_subject(subjects_in(sentence), current);
  if (subjects_in(sentence).empty()) {
    if (has_brand(current) && !asks_reader(letters_, sentence)) credit(sentence, current);
    return current;
  }
  bool leading_in = false;
  Range clause;
  for (clause.begin = sentence.begin; clause.begin < sentence.end; clause.begin = clause.end + 1) {
    clause.end = end_of({clause.begin, sentence.end}, ends_clause);
    if (const auto subjects = subjects_in(clause); !subjects.empty()) {
      for (const Keyword& keyword : keywords_in(clause)) {
        credit(keyword.range, owner_in_clause(keyword.range, subjects));
      }
      current = last_subject(subjects, current);
      leading_in = false;
      continue;
    }
    const auto later = subjects_in({clause.end, sentence.end});
    if (later.empty()) {
      credit(clause, current);
    } else if (is_topic(letters_, clause)) {
      credit_topic(clause, passage_end);
      const std::uint32_t next_end = end_of({clause.end + 1, sentence.end}, ends_clause);
      if (later.front().range.begin > next_end && !leading_in) credit(clause, current);
    } else {
      leading_in = leading_in || current == Owner::nobody || is_condition(letters_, clause);
      credit(clause, leading_in ? later.front().owner : current);
    }
  }
  return current;
}

/// A topic holds for every name up to the next full stop or the next topic.
void Attribution::credit_topic(Range label, std::uint32_t passage_end) {
  constexpr std::uint32_t reach = 400;
  if (keywords_in(label).empty()) return;
  Range rest{label.end + 1, std::min(passage_end, label.end + reach)};
  for (bool first = true; rest.begin < rest.end; first = false) {
    const Range clause{rest.begin, end_of(rest, ends_clause)};
    const Owner owner = named_in(clause);
    const bool new_topic = is_topic(letters_, clause) || is_condition(letters_, clause);
    if (!first && owner == Owner::nobody && new_topic) return;
    credit(label, owner);
    if (ends_sentence(letters_, clause.end) && letters_[clause.end].code != U';') return;
    rest.begin = clause.end + 1;
  }
}

/// The subject before a keyword, unless the keyword describes the one after: 续航长的蔚来.
Owner Attribution::owner_in_clause(Range keyword, std::span<const Subject> subjects) const {
  const auto next = std::ranges::lower_bound(
      subjects, keyword.begin, {}, [](const Subject& subject) { return subject.range.begin; });
  if (next == subjects.begin()) return next->owner;
  const Subject& previous = *(next - 1);
  if (next != subjects.end()) {
    const bool describes_next =
        letters_[next->range.begin - 1].code == U'的' && next->range.begin <= keyword.end + 4;
    if (describes_next || (previous.in_brackets && next->in_brackets)) return next->owner;
  }
  // A name in brackets owns what is said inside them; after them the subject before resumes.
  const bool resumes = previous.in_brackets && next - 1 != subjects.begin() &&
                       !is_in_brackets(letters_, keyword.begin);
  return resumes ? (next - 2)->owner : previous.owner;
}

}  // namespace sounding::brand
