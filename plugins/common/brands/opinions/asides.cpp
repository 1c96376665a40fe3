#include "asides.hpp"

#include "../dimensions/table.hpp"
#include "../field/name_shape.hpp"
#include "../words/dictionary.hpp"
#include "../words/wording.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

/// A new subject may follow 而 or 但 with no comma.
Range first_clause_of(Letters letters, Range rest) {
  std::uint32_t end = rest.begin + 1;
  while (end < rest.end && !prose::is_one_of(letters[end], U"而但") &&
         (letters[end - 1].is_wordlike() || !ends_clause(letters, end - 1)))
    ++end;
  return {rest.begin, end};
}

/// From where its subject would stand: after 不过 or 目前市面上.
Range from_subject(Letters letters, Range clause) {
  static const prose::Words leads = word_list("before_subjects");
  while (clause.size() > 0) {
    const Letter& first = letters[clause.begin];
    const std::uint32_t lead =
        first.is_wordlike() && !first.is_digit() ? leads.after(letters, clause.begin) : 1;
    if (lead == 0) break;
    clause.begin = std::min(clause.begin + lead, clause.end);
  }
  return clause;
}

}  // namespace

const Mention* AsideFinder::subject_in(Range passage) const {
  for (const Mention& name : starting_in(names_, passage)) {
    if (!is_yardstick(letters_, name.range)) return &name;
  }
  return nullptr;
}

/// One item of a brand's description is about that brand, even if it is labelled 注意事项.
bool AsideFinder::is_general_advice(Range label, const Entry& entry, bool is_under_name) const {
  static const prose::Words titles = word_list("general_titles");
  static const prose::Words cons = word_list("cons");
  if (is_under_name && (entry.level >= item_level || !entry.is_title)) return false;
  return titles.occur_in(letters_, label) && !cons.occur_in(letters_, label);
}

/// As in 很多净水器售后差, but not in 很多用户说售后差, 其他功能少 or 传统老牌，口碑好.
bool AsideFinder::has_generic_subject(Range clause, bool is_label) const {
  static const prose::Words subjects = word_list("generic_subjects");
  static const prose::Words openings = word_list("generic_openings");
  static const prose::Words own = word_list("own_subjects");
  static const prose::Words among = word_list("among");
  static const prose::Words verbs = word_list("subject_verbs");
  static const prose::Words generalities = word_list("generalities");
  const std::uint32_t subject = subjects.after(letters_, clause.begin);
  const std::uint32_t opening = subject > 0 ? subject : openings.after(letters_, clause.begin);
  const Range rest{std::min(letters_.skip_space(clause.begin + opening), clause.end), clause.end};
  const auto cues = starting_in(cues_, rest);
  const Range head{rest.begin, cues.empty() ? rest.end : cues.front().range.begin};
  if (opening == 0) return generalities.occur_in(letters_, head) && !own.occur_in(letters_, head);
  if (own.occur_in(letters_, head) || among.occur_in(letters_, head)) return false;
  if (subject == 0 && (head.size() < 2 || !letters_[head.begin].is_wordlike())) return false;
  return is_label || !cues.empty() || verbs.occur_in(letters_, rest);
}

/// A name that was not found as a brand: 沁泽的售后差. Within a sentence or an item about a brand,
/// such a word is more likely the name of one of its parts.
bool AsideFinder::has_unknown_subject(Range clause) const {
  const auto cues = starting_in(cues_, clause);
  if (cues.empty()) return false;
  const Range name = name_from(letters_, clause.begin);
  if (name.size() < 2 || name.end > cues.front().range.begin) return false;
  if (shape_of(letters_, name).likeness < Likeness::likely) return false;
  return letters_[name.begin].is_ideograph() ? leaning_to_names(letters_, name) > 1
                                             : !letters_[name.begin + 1].capital;
}

/// What follows 不要买杂牌 gives the reasons.
bool AsideFinder::warns_of_another(Range clause) const {
  static const prose::Words warnings = word_list("warnings");
  static const prose::Words same = word_list("same_objects");
  const std::uint32_t warning = warnings.after(letters_, clause.begin);
  const std::uint32_t object = letters_.skip_space(clause.begin + warning);
  return warning > 0 && !closes_clause(letters_, object) && same.after(letters_, object) == 0;
}

/// It describes only what the brand is set against: 相比传统机型的高噪音，….
bool AsideFinder::is_foil(Range clause) const {
  static const prose::Words contrasts = word_list("contrasts");
  const std::uint32_t contrast = contrasts.after(letters_, clause.begin);
  if (contrast == 0) return false;
  const auto has = [&](char32_t code) {
    return letters_.any_in(clause, [code](const Letter& letter) { return letter.code == code; });
  };
  return !letters_[clause.begin].is_ideograph() || (has(U'的') && !has(U'更'));
}

/// Whether its sentence ends before any brand is named, and another follows on the line.
bool AsideFinder::is_preamble(Range clause) const {
  if (clause.end > names_.front().range.begin) return false;
  const std::uint32_t stop = sentence_around(letters_, {clause.begin, clause.begin}).end;
  return stop < names_.front().range.begin && letters_[stop].code == U'。' &&
         letters_[stop + 1].kind != Kind::newline;
}

/// Returns whether the line or cell ends in an aside.
bool AsideFinder::read_passage(Range rest, Range label, bool is_aside, bool is_paragraph) {
  static const prose::Words returns = word_list("own_references");
  while (rest.size() > 0) {
    const Range whole = first_clause_of(letters_, rest);
    rest.begin = whole.end;
    Range clause = from_subject(letters_, whole);
    if (const Mention* name = subject_in(whole)) {
      is_aside = false;
      clause.end = std::max(clause.begin, name->range.begin);
      if (has_generic_subject(clause, false)) asides_.push_back({{whole.begin, clause.end}});
      continue;
    }
    const bool starts_anew =
        ends_sentence(letters_, whole.begin - 1) || letters_[whole.begin].code == U'而';
    is_aside = (is_aside && returns.after(letters_, clause.begin) == 0) ||
               has_generic_subject(clause, clause.overlaps(label)) || warns_of_another(clause) ||
               (is_paragraph && starts_anew && has_unknown_subject(clause));
    if (is_aside || is_foil(clause) || is_preamble(whole)) asides_.push_back({whole});
  }
  return is_aside;
}

/// Only the first cell can be the subject of the others.
void AsideFinder::read_row(Range row) {
  split_cells(letters_, row, cells_);
  const bool is_aside = read_passage(cells_.front(), cells_.front(), false, false);
  for (const Range cell : std::span(cells_).subspan(1))
    read_passage(cell, {}, is_aside && subject_in(row) == nullptr, false);
}

void AsideFinder::read(const prose::Prose& prose, std::span<const Mention> names,
                       std::span<const Cue> cues) {
  letters_ = prose.letters();
  names_ = names;
  cues_ = cues;
  asides_.clear();
  heritages_.clear();
  read_outline(prose, entries_);
  for (const Entry& entry : entries_) {
    const Heritage above = entry.parent == no_index ? Heritage{} : heritages_[entry.parent];
    const bool has_name = subject_in(entry.range) != nullptr;
    heritages_.push_back({.has_name = has_name || above.has_name});
    if (entry.is_row) {
      read_row(entry.range);
      continue;
    }
    const Range label = entry.is_title || entry.value.size() > 0 ? entry.lead : Range{};
    heritages_.back().is_aside = read_passage(
        entry.range, label, above.is_aside || is_general_advice(label, entry, above.has_name),
        entry.level < item_level && entry.value.size() == 0);
    // A guide that has a brand for a title is no longer general.
    if (!has_name || !entry.is_title) continue;
    for (std::uint32_t at = entry.parent; at != no_index; at = entries_[at].parent)
      heritages_[at].is_aside = false;
  }
}

}  // namespace sounding::brand
