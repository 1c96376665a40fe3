#include "lexicon.hpp"

#include "prose.hpp"
#include "words.hpp"

#include <algorithm>

namespace sounding::prose {
namespace {

constexpr std::uint32_t longest_gap = 3;  // " - "

std::uint16_t hash_of(char32_t first, char32_t second) {
  return static_cast<std::uint16_t>(first * 509 + second);
}

bool is_digit(const Letter& letter) { return letter.kind == Kind::digit; }
bool is_alphabetic(const Letter& letter) { return letter.kind == Kind::alphabetic; }

bool is_in_key(const Letter& letter) { return !letter.is_joiner() && letter.kind != Kind::newline; }

/// Whether a position lies inside a number: L9|0, 3|.5 or 3.|5.
bool is_inside_number(Letters letters, std::uint32_t at) {
  if (letters[at].after_markup) return false;
  if (letters[at].kind == Kind::dot) return is_digit(letters[at - 1]) && is_digit(letters[at + 1]);
  return is_digit(letters[at]) && is_digit(letters[at - 1]);
}

bool is_inside_host(Letters letters, std::uint32_t at) {
  return letters[at].in_host && letters[at - 1].in_host;
}

bool may_begin(Letters letters, std::uint32_t at) {
  if (is_inside_word(letters, at) || is_inside_host(letters, at)) return false;
  if (!is_digit(letters[at]) || letters[at].after_markup) return true;
  return !letters[at - 1].is_alphanumeric() && !is_inside_number(letters, at - 1);
}

bool may_end(Letters letters, std::uint32_t at) {
  if (is_inside_word(letters, at) || is_inside_number(letters, at) || is_inside_host(letters, at)) {
    return false;
  }
  // One letter makes another model (ET5T, Pixel 7a); more are a trim of this one (L9Max).
  return !is_digit(letters[at - 1]) || !is_alphabetic(letters[at]) || letters[at].after_markup ||
         is_alphabetic(letters[at + 1]);
}

bool is_plural_ending(Letters letters, Range stem) {
  const Letter& ending = letters[stem.end];
  return stem.size() >= 4 && ending.code == U's' && !ending.capital &&
         is_alphabetic(letters[stem.end - 1]) && is_alphabetic(letters[stem.end - 2]) &&
         may_end(letters, stem.end + 1);
}

}  // namespace

std::u32string key_of(std::string_view term) {
  std::u32string key;
  for (const Letter& letter : spell(term)) {
    if (is_in_key(letter)) key += letter.code;
  }
  return key;
}

void Lexicon::add(std::string_view term) {
  std::vector<Seam>& seams = seams_.emplace_back();
  std::uint32_t node = 0;
  Seam seam = Seam::none;
  bool after_small = false;
  for (const Letter& letter : spell(term)) {
    if (!is_in_key(letter)) {
      seam = std::max(seam, letter.kind == Kind::dot          ? Seam::dot
                            : letter.kind == Kind::apostrophe ? Seam::apostrophe
                            : letter.kind == Kind::hyphen     ? Seam::hyphen
                                                              : Seam::space);
      continue;
    }
    seams.push_back(seam == Seam::none && after_small && letter.capital ? Seam::capital : seam);
    seam = Seam::none;
    after_small = !letter.capital;

    std::vector<Edge>& edges = nodes_[node].edges;
    const auto edge = std::ranges::lower_bound(edges, letter.code, {}, &Edge::code);
    if (edge != edges.end() && edge->code == letter.code) {
      node = edge->node;
    } else {
      node = static_cast<std::uint32_t>(nodes_.size());
      edges.insert(edge, {letter.code, node});
      nodes_.emplace_back();
    }
  }
  nodes_[node].terms.push_back(static_cast<std::uint32_t>(seams_.size() - 1));

  const std::u32string key = key_of(term);
  if (key.size() == 1) {
    single_letters_ += key;
  } else {
    first_pairs_.set(hash_of(key[0], key[1]));
  }
}

void Lexicon::find(Letters letters, std::vector<Hit>& hits) const {
  hits.clear();
  const bool has_singles = !single_letters_.empty();
  Letter first = letters[0];
  for (std::uint32_t at = 0, next = 1; at < letters.size(); at = next++) {
    while (letters[next].is_joiner()) ++next;
    const Letter& second = letters[next];
    const bool may_start = first_pairs_[hash_of(first.code, second.code)] ||
                           (has_singles && is_one_of(first, single_letters_));
    if (may_start && may_begin(letters, at)) find_from(letters, at, hits);
    first = second;
  }
}

const Lexicon::Node* Lexicon::follow(const Node& node, char32_t code) const {
  const auto edge = std::ranges::lower_bound(node.edges, code, {}, &Edge::code);
  return edge != node.edges.end() && edge->code == code ? &nodes_[edge->node] : nullptr;
}

void Lexicon::find_from(Letters letters, std::uint32_t begin, std::vector<Hit>& hits) const {
  const auto first_hit = static_cast<std::ptrdiff_t>(hits.size());
  const Node* node = nodes_.data();
  for (std::uint32_t at = begin; (node = follow(*node, letters[at].code)) != nullptr;) {
    const Range range{begin, ++at};
    for (const std::uint32_t term : node->terms) {
      const bool whole = may_end(letters, at);
      if ((whole || is_plural_ending(letters, range)) && is_spaced_like(letters, range, term)) {
        hits.push_back({{begin, whole ? at : at + 1}, term, !whole});
      }
    }
    while (letters[at].is_joiner() && at - range.end < longest_gap) ++at;
  }
  std::reverse(hits.begin() + first_hit, hits.end());
}

bool Lexicon::is_spaced_like(Letters letters, Range range, std::uint32_t term) const {
  const std::vector<Seam>& seams = seams_[term];
  std::uint32_t at = range.begin + 1;
  for (std::size_t index = 1; index < seams.size(); ++index, ++at) {
    const std::uint32_t gap = at;
    while (letters[at].is_joiner()) ++at;
    const bool fits = gap == at ? may_close(letters, at, seams[index], seams.size() - index)
                                : may_open(letters, {gap, at}, seams[index], index);
    if (!fits) return false;
  }
  return true;
}

/// The text has no gap here. DeLonghi is De'Longhi, but "models" is not Model S, nor 35 3.5.
bool Lexicon::may_close(Letters letters, std::uint32_t at, Seam seam, std::size_t remaining) {
  if (seam <= Seam::capital) return true;
  if (is_digit(letters[at - 1]) && is_digit(letters[at])) return seam != Seam::dot;
  if (seam != Seam::space || !is_inside_word(letters, at)) return true;
  return remaining >= 3 || (letters[at].capital && !letters[at - 1].capital);
}

/// The text has a gap here. 理想 L9 is 理想L9, but "a way" is not Away, nor "model's" Model S.
bool Lexicon::may_open(Letters letters, Range gap, Seam seam, std::size_t preceding) {
  const Letter& left = letters[gap.begin - 1];
  const Letter& right = letters[gap.end];
  const auto has = [&](Kind kind) {
    for (std::uint32_t at = gap.begin; at < gap.end; ++at) {
      if (letters[at].kind == kind) return true;
    }
    return false;
  };
  if (has(Kind::dot)) {
    return seam == Seam::dot || (gap.size() == 1 && is_alphabetic(left) && left.capital);
  }
  if (has(Kind::apostrophe)) {
    return seam == Seam::apostrophe ||
           (gap.size() == 1 && (right.capital || (seam == Seam::none && right.code == U's')));
  }
  if (is_digit(left) && is_digit(right)) return seam == Seam::space || seam == Seam::hyphen;
  if (seam != Seam::none || left.kind != right.kind) return true;
  if (left.kind == Kind::ideograph) return preceding >= 2;
  return !has(Kind::space) || (right.capital && preceding >= 2);
}

}  // namespace sounding::prose
