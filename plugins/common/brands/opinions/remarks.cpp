#include "remarks.hpp"

#include "../dimensions/table.hpp"
#include "../words/wording.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

/// Without the spaces and signs at its ends, nor a list's number.
Range words_of(Letters letters, Range range) {
  const std::uint32_t number = letters.skip(range.begin, &Letter::is_digit);
  if (prose::is_one_of(letters[number], U".、") && !letters[number + 1].is_digit())
    range.begin = std::min(number, range.end);
  while (range.size() > 0 && !letters[range.begin].is_wordlike()) ++range.begin;
  while (range.size() > 0 && !letters[range.end - 1].is_wordlike() &&
         !prose::is_one_of(letters[range.end - 1], U")%+\"”」"))
    --range.end;
  return range;
}

std::uint32_t end_of_clause(Letters letters, Range rest) {
  std::uint32_t at = rest.begin;
  while (at < rest.end && (letters[at].is_wordlike() || !ends_clause(letters, at))) ++at;
  return at;
}

bool is_short_label(Letters letters, Range words) {
  return words.size() <= (letters[words.end - 1].is_ideograph() ? 12U : 20U);
}

/// Without the words that only announce a list: 主要问题有以下几点.
Range without_announcement(Letters letters, Range label) {
  static const prose::Words endings = word_list("label_endings");
  for (std::uint32_t ending = 0; (ending = endings.before(letters, label.end)) > 0;) {
    if (ending >= label.size()) break;
    label.end = letters.skip_space_back(label.end - ending);
  }
  return label;
}

/// As in 暂无 and 目前没有明显短板.
bool has_nothing(Letters letters, Range words) {
  static const prose::Words blanks = word_list("nothing");
  static const prose::Words hedges = word_list("before_nothing");
  static const prose::Words faults = word_list("cons, more_cons, vague_faults");
  words.end = std::min(words.end, clause_around(letters, {words.begin, words.begin}).end);
  while (words.size() > 0 && blanks.after(letters, words.begin) == 0) {
    const std::uint32_t hedge = hedges.after(letters, words.begin);
    if (hedge == 0) return false;
    words.begin = std::min(words.end, letters.skip_space(words.begin + hedge));
  }
  return blanks.after(letters, words.begin) >= words.size() || faults.occur_in(letters, words);
}

/// A heading or a bold line that stands for an item: ### 1. 售后.
bool is_numbered_title(Letters letters, const prose::Line& line) {
  using Form = prose::Line::Form;
  if (line.form == Form::numbered) return line.bold;
  return (line.form == Form::heading || (line.form == Form::plain && line.bold)) &&
         letters[line.range.begin].is_digit();
}

}  // namespace

/// The items under it, or else one paragraph.
bool RemarkFinder::covers(const Title& title, const prose::Line& next) const {
  using Form = prose::Line::Form;
  static const prose::Words closings = word_list("closing_titles");
  const prose::Line& line = *title.line;
  const prose::Line* first = title.first_item;
  if (next.form == Form::bullet || next.form == Form::numbered) {
    // After a list of bullets, a number starts the next brand.
    if (first != nullptr && first->form == Form::bullet && next.form == Form::numbered &&
        next.depth <= first->depth)
      return false;
    return (line.form != Form::bullet && line.form != next.form) || next.depth > line.depth;
  }
  if (is_numbered_title(letters_, next)) {
    const bool is_below = line.form == Form::heading
                              ? next.form != Form::heading || next.depth > line.depth
                              : line.form == Form::plain && !is_numbered_title(letters_, line);
    return is_below && (first == nullptr || is_numbered_title(letters_, *first)) &&
           !closings.occur_in(letters_, next.range);
  }
  if (next.form != Form::plain || next.bold) return false;
  return first == nullptr ? line.form != Form::bullet
                          : first->form != Form::plain && next.depth > first->depth + 1;
}

/// Leaves the titles that the line is not under.
Frame RemarkFinder::frame_over(const prose::Line& line) {
  std::size_t count = 0;
  for (; count < titles_.size(); ++count) {
    const Title* inner = count + 1 < titles_.size() ? &titles_[count + 1] : nullptr;
    const bool is_in_item =
        inner != nullptr && is_numbered_title(letters_, *inner->line) && covers(*inner, line);
    if (!is_in_item && !covers(titles_[count], line)) break;
  }
  titles_.resize(count);
  if (titles_.empty()) return {};
  if (titles_.back().first_item == nullptr) titles_.back().first_item = &line;
  return titles_.back().frame;
}

/// Adds what a label says to a frame, and returns whether it says anything.
bool RemarkFinder::take_label(Range label, Frame& frame) const {
  static const prose::Words cons = word_list("cons, more_cons");
  static const prose::Words pros = word_list("pros");
  static const prose::Words audiences = word_list("audiences");
  label = without_announcement(letters_, words_of(letters_, label));
  if (label.size() == 0) return false;
  const std::uint32_t con = cons.before(letters_, label.end);
  constexpr std::uint32_t longest_cons = 24;
  if (!is_short_label(letters_, label) && (con == 0 || label.size() > longest_cons)) return false;
  const auto cues = starting_in(cues_, label);
  const auto noun = std::ranges::find_if(
      cues, [](const Cue& cue) { return cue.part <= Part::less && cue.theme != no_index; });
  const bool is_pro = pros.before(letters_, label.end) > 0;
  const bool is_audience = audiences.occur_in(letters_, label);
  if (con > 0 || is_pro || is_audience) {
    // 优缺点 has both, and 无明显短板 neither.
    const bool is_mixed = pros.occur_in(letters_, label) != is_pro ||
                          prose::is_one_of(letters_[label.end - con - 1], U"优与和及/") ||
                          std::ranges::any_of(cues, &Cue::denies);
    frame.tone = con > 0 && !is_mixed ? Polarity::criticism
                 : is_pro             ? Polarity::praise
                                      : Polarity::unknown;
    frame.is_about_buyers = is_audience;
  } else if (noun == cues.end()) {
    return false;
  }
  if (noun != cues.end()) frame.topic = &*noun;
  return true;
}

/// What stands under 缺点 is criticism, and what stands under a key dimension raises it, even in
/// words that the vocabulary lacks.
void RemarkFinder::add_unsaid(Range words, const Frame& frame, std::size_t first_remark) {
  const bool is_cons = frame.tone == Polarity::criticism;
  const bool is_key = frame.topic != nullptr && vocabulary_.is_key(frame.topic->theme);
  if (frame.is_about_buyers || (!is_cons && !is_key)) return;
  words = words_of(letters_, words);
  const auto is_said = [&](const Remark& remark) {
    return is_cons ? remark.polarity == Polarity::criticism : remark.theme == frame.topic->theme;
  };
  if (has_nothing(letters_, words) ||
      std::ranges::any_of(std::span(remarks_).subspan(first_remark), is_said))
    return;
  remarks_.push_back({frame.topic != nullptr ? frame.topic->theme : vocabulary_.general(),
                      frame.tone,
                      {words.begin, words.begin + 1},
                      words});
}

/// Takes back what is reported only to be denied: 网传质量差，但这是谣言.
void RemarkFinder::drop_refuted(Range passage, std::size_t first_remark) {
  const auto drop = [&](std::uint32_t begin, std::uint32_t end) {
    const auto rest = std::ranges::remove_if(
        remarks_.begin() + static_cast<std::ptrdiff_t>(first_remark), remarks_.end(),
        [&](const Remark& remark) { return remark.anchor.overlaps({begin, end}); });
    remarks_.erase(rest.begin(), rest.end());
    return !rest.empty();
  };
  const Cue* hearsay = nullptr;
  const Cue* previous = nullptr;
  for (const Cue& cue : starting_in(cues_, passage)) {
    const bool is_denied =
        previous != nullptr && previous->denies() && previous->range.end == cue.range.begin;
    previous = &cue;
    if (cue.part == Part::hearsay) hearsay = &cue;
    const bool rebuts = cue.part == Part::rebuttal && !is_denied;
    if (!rebuts && (cue.part != Part::turn || hearsay == nullptr)) continue;
    const Range clause = clause_around(letters_, cue.range);
    if (hearsay != nullptr) drop(clause_around(letters_, hearsay->range).begin, cue.range.begin);
    if (rebuts && !drop(clause.begin, clause.end) && hearsay == nullptr)
      drop(sentence_around(letters_, cue.range).begin, cue.range.begin);
    hearsay = nullptr;
  }
}

/// Reads each part between its turns, up to a wish.
void RemarkFinder::read_clause(Range clause, std::span<const Cue> cues, Frame& frame) {
  const auto wish = std::ranges::find(cues, Part::wish, &Cue::part);
  if (wish != cues.end()) {
    clause.end = wish->range.begin;
    cues = {cues.begin(), wish};
  }
  if (frame.is_about_buyers || std::ranges::count(cues, Part::buyer, &Cue::part) > 0) return;
  while (!cues.empty()) {
    const auto turn = std::ranges::find(cues.subspan(1), Part::turn, &Cue::part);
    const Range part{clause.begin, turn == cues.end() ? clause.end : turn->range.begin};
    if (cues.front().part == Part::turn && frame.tone == Polarity::praise)
      frame.tone = Polarity::unknown;
    const auto cons = std::ranges::find(cues.begin(), turn, Part::cons, &Cue::part);
    if (cons != turn) frame.tone = Polarity::criticism;
    const std::size_t first_remark = remarks_.size();
    clause_.read(letters_, words_of(letters_, part), {cues.begin(), turn}, frame, remarks_);
    if (cons != turn) add_unsaid(part, frame, first_remark);
    clause.begin = part.end;
    cues = {turn, cues.end()};
  }
}

/// Reads a line or a cell. A label holds to the end of its sentence.
void RemarkFinder::read_passage(Range passage, const Frame& above) {
  static const prose::Words topic_endings = word_list("topic_endings");
  static const prose::Words advice = word_list("advice_openings");
  Frame frame = above;
  Range framed = passage;  // From the last label to the end of its sentence.
  std::size_t first_remark = remarks_.size();
  bool is_open = true;
  std::span<const Cue> rest = starting_in(cues_, passage);
  for (Range clause{passage.begin, passage.begin}; clause.begin < passage.end;
       clause.begin = ++clause.end) {
    clause.end = end_of_clause(letters_, {clause.begin, passage.end});
    std::size_t count = 0;
    while (count < rest.size() && rest[count].range.begin < clause.end) ++count;
    const std::span<const Cue> cues = rest.first(count);
    rest = rest.subspan(count);

    const char32_t stop = letters_[clause.end].code;
    Frame next = above;
    const bool leads = stop == U':' || topic_endings.before(letters_, clause.end) > 0;
    if (leads && take_label(clause, next)) {
      if (is_open) add_unsaid({framed.begin, clause.begin}, frame, first_remark);
      // A label may be an opinion too, unless advice follows: 有续航焦虑：可选….
      frame = above;
      if (next.topic != above.topic && cues.size() > 1 &&
          advice.after(letters_, letters_.skip_space(clause.end + 1)) == 0)
        read_clause(clause, cues, frame);
      frame = next;
      framed.begin = std::min(clause.end + 1, passage.end);
      first_remark = remarks_.size();
      is_open = true;
      continue;
    }
    if (stop != U'?') read_clause(clause, cues, frame);
    if (clause.end + 1 < passage.end && (stop == U';' || !ends_sentence(letters_, clause.end)))
      continue;
    if (std::exchange(is_open, false)) add_unsaid({framed.begin, clause.end}, frame, first_remark);
    frame = {.is_about_buyers = above.is_about_buyers};
  }
}

/// Reads a line if it labels those under it, and returns whether it does.
bool RemarkFinder::take_title(const prose::Line& line, const Frame& above) {
  const bool has_colon = letters_[line.range.end - 1].code == U':';
  const bool may_lead =
      has_colon || line.bold ||
      (line.form != prose::Line::Form::bullet && !ends_sentence(letters_, line.range.end - 1));
  const Range words = words_of(letters_, line.range);
  if (!may_lead || words.size() == 0) return false;
  const Range label{
      std::max(words.begin, clause_around(letters_, {words.end - 1, words.end}).begin), words.end};
  Frame own;
  if (!take_label(label, own)) return false;
  // A short line that judges, such as 空间不足, is no title, and nor is a sentence that does not
  // announce faults.
  const auto cues = starting_in(cues_, words);
  const bool judges = std::ranges::any_of(cues, &Cue::is_noun) && cues.size() > 1;
  const bool announces_faults = has_colon && own.tone == Polarity::criticism;
  if ((judges || label != words) && !announces_faults) return false;
  if (own.topic != nullptr || label != words) read_passage(words, above);
  own = above;
  take_label(label, own);
  titles_.push_back({&line, own});
  return true;
}

void RemarkFinder::read_line(const prose::Line& line) {
  const Frame above = frame_over(line);
  if (take_title(line, above)) return;
  read_passage(line.range, above);
  if (!titles_.empty() && is_numbered_title(letters_, line)) titles_.push_back({&line, above});
}

/// A cell is under the titles of its column and its row.
void RemarkFinder::read_row(const prose::Line& line, bool may_be_header) {
  split_cells(letters_, line.range, cells_);
  if (may_be_header) {
    header_ = cells_;
    return;
  }
  Frame of_row;
  const bool has_label =
      starting_in(cues_, cells_.front()).size() <= 2 && take_label(cells_.front(), of_row);
  for (std::size_t column = has_label ? 1 : 0; column < cells_.size(); ++column) {
    Frame frame = of_row;
    if (column > 0 && column < header_.size()) take_label(header_[column], frame);
    read_passage(cells_[column], frame);
  }
}

std::span<const Remark> RemarkFinder::find(const prose::Prose& prose, std::span<const Cue> cues) {
  letters_ = prose.letters();
  cues_ = cues;
  titles_.clear();
  remarks_.clear();
  bool in_table = false;
  const std::span<const prose::Line> lines = prose.lines();
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const prose::Line& line = lines[index];
    if (line.form == prose::Line::Form::table_rule) continue;
    const bool goes_on =
        index + 1 < lines.size() && (lines[index + 1].form == prose::Line::Form::table_rule ||
                                     has_cells(letters_, lines[index + 1]));
    const bool is_row = has_cells(letters_, line) && (in_table || goes_on);
    const std::size_t first_remark = remarks_.size();
    if (is_row) {
      titles_.clear();
      read_row(line, !in_table);
    } else if (line.range.size() > 0) {
      read_line(line);
    }
    drop_refuted(line.range, first_remark);
    in_table = is_row;
  }
  return remarks_;
}

}  // namespace sounding::brand
