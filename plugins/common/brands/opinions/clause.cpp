#include "clause.hpp"

#include "../words/wording.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

constexpr std::uint32_t beside = 2;     // 不是很好, not very good
constexpr std::uint32_t nearby = 5;     // 出色的智能座舱, 质量方面的问题
constexpr std::uint32_t farthest = 12;  // 空间对于家庭用户而言不够

/// A label decides what the words leave open, and puts its opposite in doubt: 缺点：续航不错，但….
Polarity under_tone(Polarity polarity, Polarity tone) {
  if (polarity == Polarity::unknown) return tone;
  return polarity == opposite(tone) ? Polarity::unknown : polarity;
}

}  // namespace

ClauseReader::Gap ClauseReader::gap(std::size_t first, std::size_t second) const {
  static const prose::Words links("、, /, 和, 与, 及, 且, and, with");
  Gap between;
  for (std::uint32_t at = cues_[first].range.end;
       at < cues_[second].range.begin && between.length <= farthest; ++at) {
    const Letter& letter = letters_[at];
    if (letter.is_alphanumeric() && letters_[at - 1].is_alphanumeric()) continue;
    between.length += letter.is_alphabetic() ? 2 : letter.is_wordlike() ? 1 : 0;
    between.has_english = between.has_english || letter.is_alphabetic();
    between.parts_items = between.parts_items || links.after(letters_, at) > 0;
  }
  return between;
}

/// As in 不像蔚来那么贵, where the denial may be far from its word.
bool ClauseReader::is_unlike(std::size_t index) const {
  static const prose::Words likenesses = word_list("likenesses");
  return index > 0 && cues_[index - 1].denies() &&
         likenesses.before(letters_, cues_[index].range.begin) > 0;
}

/// The 不 of 不锈钢 denies nothing, so a denial of one character must touch its word.
bool ClauseReader::is_denied(std::size_t index) const {
  // One denial serves a list of faults: 没有漏水、异响.
  while (index > 0 && cues_[index].is_bad() && cues_[index - 1].is_bad() &&
         gap(index - 1, index).length <= (gap(index - 1, index).parts_items ? beside : 0))
    --index;
  if (index == 0 || !cues_[index - 1].denies()) return false;
  if (is_unlike(index)) return true;
  const Cue& before = cues_[index - 1];
  // 无法解决 leaves the trouble there.
  if (before.part == Part::relief && index > 1 && cues_[index - 2].denies() &&
      cues_[index - 2].part != Part::relief && gap(index - 2, index - 1).length <= beside)
    return false;
  const Gap between = gap(index - 1, index);
  const std::uint32_t reach = cues_[index].is_noun() || between.has_english ? nearby : beside;
  return !between.parts_items && between.length <= (before.range.size() == 1 ? 0 : reach);
}

/// A denial that is near, but not near enough, leaves the word's sense in doubt: 不见得好.
bool ClauseReader::may_be_denied(std::size_t index) const {
  if (index == 0 || !cues_[index - 1].denies() || cues_[index - 1].part == Part::relief)
    return false;
  const Gap between = gap(index - 1, index);
  return !between.parts_items && between.length < nearby && !is_denied(index);
}

/// To lose in a fault is no loss: 不如蔚来贵, 噪音不如蔚来大.
bool ClauseReader::is_less_bad() const {
  const auto worse = std::ranges::find(cues_, Part::worse, &Cue::part);
  const bool measures_less = std::ranges::any_of(
      cues_, [](const Cue& cue) { return cue.part == Part::less || cue.part == Part::trouble; });
  return std::any_of(worse, cues_.end(), [&](const Cue& cue) {
    return (cue.is_bad() && cue.judges()) || (cue.part == Part::up && measures_less);
  });
}

/// As in 优势不大 and 优势正在减弱.
bool ClauseReader::fades(std::size_t merit) {
  static const prose::Words fadings = word_list("fadings");
  const Range word = cues_[merit].range;
  if (fadings.occur_in(letters_,
                       {word.end, std::min(clause_around(letters_, word).end, word.end + nearby)}))
    return true;
  std::size_t next = merit + 1;
  if (next < cues_.size() && cues_[next].denies()) ++next;
  if (next >= cues_.size() || !cues_[next].judges() || cues_[next].theme != no_index ||
      cues_[next].part == Part::merit || describes_next(next))
    return false;
  const Gap between = gap(merit, next);
  return !between.parts_items && between.length <= nearby &&
         polarity_of(next, Part::more) == Polarity::criticism;
}

/// As in 短板并不多.
bool ClauseReader::is_played_down(std::size_t fault) {
  const Cue& last = cues_.back();
  return cues_[fault].part == Part::fault && fault + 1 < cues_.size() &&
         (last.is_degree() || last.part == Part::stark) &&
         std::ranges::none_of(cues_.subspan(fault), &Cue::is_noun) &&
         gap(fault, cues_.size() - 1).length <= beside + 1 &&
         polarity_of(cues_.size() - 1, Part::more) == Polarity::criticism;
}

/// The number of cues if there is none. One that is denied relieves nothing.
std::size_t ClauseReader::first_relief() const {
  std::size_t index = 0;
  while (index < cues_.size() && (cues_[index].part != Part::relief || is_denied(index))) ++index;
  return index;
}

/// As in 出色的设计, but not in 续航长空间大.
bool ClauseReader::describes_next(std::size_t index) const {
  if (index + 1 == cues_.size() || !cues_[index + 1].is_noun()) return false;
  if (index > 0 && cues_[index - 1].is_noun()) {
    const Gap before = gap(index - 1, index);
    if (before.length <= beside && !before.has_english && !before.parts_items) return false;
  }
  const Gap after = gap(index, index + 1);
  const bool is_linked = letters_[cues_[index].range.end].code == U'的' || after.has_english;
  return !after.parts_items && after.length <= (is_linked ? nearby : 0);
}

/// What a cue that judges says of a thing of which more, or less, is better.
Polarity ClauseReader::polarity_of(std::size_t index, Part measured) {
  const Cue& cue = cues_[index];
  used_[index] = true;
  if (has_worse_) return Polarity::criticism;
  if (cue.part == Part::merit && fades(index)) return Polarity::criticism;
  if (may_be_denied(index) || is_played_down(index) ||
      (cue.is_degree() && measured == Part::thing) ||
      (cue.part == Part::stark && measured == Part::less))
    return Polarity::unknown;
  bool is_good = cue.part == Part::praise || cue.part == Part::merit || cue.part == Part::offer;
  if (cue.is_degree()) is_good = (cue.part == Part::up) == (measured == Part::more);
  if (cue.part == Part::stark) is_good = measured != Part::trouble;
  return is_good != is_denied(index) ? Polarity::praise : Polarity::criticism;
}

/// Whether a word that follows a noun is about something else.
bool ClauseReader::judges_another(std::size_t noun, std::size_t word, bool is_in_list) const {
  const Cue& cue = cues_[word];
  const bool has_other_theme = cue.theme != no_index && cue.theme != cues_[noun].theme;
  if (describes_next(word)) return true;
  if (is_in_list) return has_other_theme || cue.is_degree();
  return has_other_theme && gap(word - 1, word).length > beside;
}

/// What a denial after a noun says of it: 异味已去除, 问题没解决, 网点不够.
std::optional<Polarity> ClauseReader::settled_by(std::size_t index, Part measured) {
  const Cue& cue = cues_[index];
  if (cue.part == Part::relief && measured == Part::trouble)
    return is_denied(index) ? Polarity::criticism : Polarity::unknown;
  if (cue.part == Part::lack && index + 1 == cues_.size() && closes_clause(letters_, cue.range.end))
    return polarity_of(index, measured);
  return std::nullopt;
}

/// The word after a noun, which may be one of a compound or a list: 充电时间长, 设计、做工都好.
ClauseReader::Judged ClauseReader::judged_by_next(std::size_t noun) {
  Part measured = cues_[noun].part;
  bool is_in_list = false;
  for (std::size_t next = noun + 1; next < cues_.size(); ++next) {
    const Cue& cue = cues_[next];
    const Gap step = gap(next - 1, next);
    if (gap(noun, next).length > farthest) break;
    const bool may_be_listed = cue.is_noun() && step.length <= beside && measured != Part::trouble;
    if (step.parts_items && !may_be_listed) break;
    is_in_list = is_in_list || step.parts_items;
    if (cue.part == Part::trouble && step.length <= nearby && !step.parts_items) {
      used_[next] = true;
      return {judge_noun(next).polarity, next};
    }
    if (cue.is_noun() && is_denied(next)) break;  // 动力无里程焦虑
    if (cue.is_noun()) measured = cue.part;
    if (const auto polarity = settled_by(next, measured)) return {*polarity, next};
    if (!cue.judges()) continue;
    if (judges_another(noun, next, is_in_list)) break;
    return {polarity_of(next, measured), next};
  }
  return {Polarity::unknown, noun};
}

ClauseReader::Judged ClauseReader::judge_noun(std::size_t noun) {
  const Part part = cues_[noun].part;
  if (has_worse_) return {Polarity::criticism, noun};
  if (part == Part::trouble && is_denied(noun)) return {Polarity::praise, noun};
  const bool is_described = noun > 0 && cues_[noun - 1].judges() && describes_next(noun - 1);
  Judged judged = judged_by_next(noun);
  // In 优质服务不足, the last word counts.
  if (is_described && judged.polarity != Polarity::criticism)
    judged = {polarity_of(noun - 1, part), noun - 1};
  if (is_described) used_[noun - 1] = true;
  if (part == Part::trouble && may_be_denied(noun)) return {Polarity::unknown, noun};
  if (part == Part::trouble && judged.by == noun) judged.polarity = Polarity::criticism;
  if (!is_denied(noun)) {
    const bool is_offered = judged.polarity == Polarity::unknown && noun > 0 &&
                            cues_[noun - 1].part == Part::offer && !is_denied(noun - 1) &&
                            vocabulary_.is_key(cues_[noun].theme) &&
                            gap(noun - 1, noun).length <= nearby;
    return is_offered ? Judged{Polarity::praise, noun} : judged;
  }
  if (judged.polarity != Polarity::unknown) return {opposite(judged.polarity), judged.by};
  if (cues_[noun - 1].part != Part::lack || part == Part::less) return judged;
  return {Polarity::criticism, noun};
}

/// A noun such as 响应 or 时间 belongs to another noun's theme, or else to its label's.
std::uint32_t ClauseReader::theme_of(const Cue& noun, const Frame& frame) const {
  if (noun.theme != no_index || has_theme_) return noun.theme;
  if (frame.topic != nullptr) return frame.topic->theme;
  return noun.part == Part::more ? vocabulary_.general() : no_index;
}

/// As in 续航：较短, but not in 价格：区间跨度大, where the word has a subject of its own.
bool ClauseReader::judges_topic(std::size_t index, const Cue& topic) const {
  static const prose::Words adverbs = word_list("degree_adverbs, measures");
  const Cue& cue = cues_[index];
  if (!cue.judges()) return topic.part != Part::less && vocabulary_.is_key(topic.theme);
  if (has_theme_) return false;
  if (!letters_[cue.range.begin].is_ideograph() || cue.part == Part::worse) return true;
  return closes_clause(letters_, cue.range.end) &&
         (!cue.is_degree() || opens_clause(letters_, cue.range.begin) ||
          !letters_[cue.range.begin - 1].is_ideograph() ||
          adverbs.before(letters_, cue.range.begin) > 0);
}

/// A word that has judged no noun has its own theme, or its label's, or else the general one.
ClauseReader::Judged ClauseReader::judge_alone(std::size_t index, const Frame& frame,
                                               std::uint32_t& theme) {
  const Cue& cue = cues_[index];
  const bool is_yes_or_no =
      (cue.part == Part::lack || cue.part == Part::offer) && closes_clause(letters_, cue.range.end);
  if (!cue.judges() && !is_yes_or_no) return {};
  if (theme != no_index) return {polarity_of(index, Part::more), index};
  if (has_worse_ && has_theme_) return {};
  if (frame.topic != nullptr && judges_topic(index, *frame.topic)) {
    theme = frame.topic->theme;
    return {polarity_of(index, frame.topic->part), index};
  }
  // 气血不足的人 is no fault of the brand.
  const bool is_fault = (cue.part == Part::fault || cue.part == Part::worse) &&
                        letters_[cue.range.end].code != U'的' && !is_denied(index) &&
                        !may_be_denied(index) && !is_played_down(index);
  if (!is_fault) return {};
  theme = vocabulary_.general();
  return {Polarity::criticism, index};
}

void ClauseReader::read(Letters letters, Range clause, std::span<const Cue> cues,
                        const Frame& frame, std::vector<Remark>& remarks) {
  letters_ = letters;
  cues_ = cues;
  used_.assign(cues.size(), false);
  has_theme_ = std::ranges::any_of(cues, [](const Cue& cue) { return cue.theme != no_index; });
  has_worse_ = std::ranges::count(cues, Part::worse, &Cue::part) > 0;
  if (has_worse_ && is_less_bad()) return;
  const std::size_t relief = first_relief();
  const auto add = [&](std::uint32_t theme, Judged judged) {
    if (judged.by > relief && judged.polarity == Polarity::criticism && !is_unlike(judged.by))
      return;
    judged.polarity = under_tone(judged.polarity, frame.tone);
    if (judged.polarity != Polarity::unknown || vocabulary_.is_key(theme))
      remarks.push_back({theme, judged.polarity, cues[judged.by].range, clause});
  };
  for (std::size_t index = 0; index < cues.size(); ++index) {
    const Cue& cue = cues[index];
    if (!cue.is_noun() || (used_[index] && !vocabulary_.is_key(cue.theme))) continue;
    const Judged judged = judge_noun(index);
    if (const std::uint32_t theme = theme_of(cue, frame); theme != no_index) add(theme, judged);
  }
  for (std::size_t index = 0; index < cues.size(); ++index) {
    std::uint32_t theme = cues[index].theme;
    if (used_[index] && !vocabulary_.is_key(theme)) continue;
    const Judged judged = judge_alone(index, frame, theme);
    if (judged.polarity != Polarity::unknown) add(theme, judged);
  }
}

}  // namespace sounding::brand
