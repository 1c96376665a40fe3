#include "models.hpp"

#include "../dimensions/dimensions.hpp"
#include "../words/dictionary.hpp"
#include "../words/wording.hpp"

#include <map>
#include <set>

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

bool is_model(const Candidate& candidate) {
  return candidate.term->role == Role::model || candidate.term->role == Role::short_model;
}

bool is_make(const Candidate& candidate) {
  const Term& term = *candidate.term;
  if (term.role == Role::known) return candidate.is_counted() && term.known->trades.any();
  return (term.role == Role::name || term.role == Role::make) && candidate.is_counted();
}

/// `no_index` for a make that has no tracked model.
std::uint32_t maker_of(const Candidate& make) { return make.term->bearers.front().maker; }

const Bearer* bearer_with(const Term& model, std::uint32_t maker) {
  const auto found = std::ranges::find(model.bearers, maker, &Bearer::maker);
  return found == model.bearers.end() ? nullptr : &*found;
}

/// Whether a word that looks like a name comes just before a position: 启境|G9, Zentro |G9.
bool follows_unknown_name(Letters letters, std::uint32_t at) {
  static const Words affixes = word_list("affixes");
  const Range last = word_before(letters, at);
  if (last.size() == 0 || letters[last.end - 1].is_digit()) return false;
  const Word word = look_up(letters, last);
  if (letters[last.begin].is_alphabetic())
    return letters[last.begin].capital && last.size() > 3 && !word.is_common();
  if (last.size() > 1) return word.kind == WordClass::proper;
  const Range first = word_before(letters, last.begin);
  const auto is_leftover = [&](Range one) {
    return one.size() == 1 && letters[one.begin].is_ideograph() && !affixes.has(letters, one) &&
           !is_one_of(letters[one.begin], U"新老台辆");
  };
  return is_leftover(last) && is_leftover(first);
}

class ModelReader {
 public:
  ModelReader(const prose::Prose& prose, std::span<Candidate> candidates)
      : prose_(prose), letters_(prose.letters()), candidates_(candidates) {}

  void read() {
    std::vector<Candidate*> apart;
    const Candidate* make = nullptr;
    for (Candidate& candidate : candidates_) {
      if (is_make(candidate)) make = &candidate;
      if (is_model(candidate) && !read_beside(make, candidate)) apart.push_back(&candidate);
    }
    // Each make's own headings, items and clauses are worked out once, and only if needed.
    for (std::size_t index = 0; index < apart.size(); ++index) read_apart(apart, index);
  }

 private:
  static void give(Candidate& model, const Bearer* bearer) {
    model.bearer = bearer;
    model.reading = bearer != nullptr ? Reading::brand : Reading::word;
  }

  /// Settles a model that is joined to a make, or that is no model here at all.
  bool read_beside(const Candidate* make, Candidate& model) {
    static const Words links("的, 全新, 新, 新款, 的新款, 旗下, 旗下的, 's");
    const Term& term = *model.term;
    const std::uint32_t begin = term.role == Role::model
                                    ? model.range.begin
                                    : *stem_before(letters_, model.range.begin, term.stem);
    if (term.role == Role::short_model) ++model.range.begin;
    const bool is_number =
        letters_.all_in(model.range, &Letter::is_digit) && term.role == Role::model;
    const bool is_implied = term.bearers.front().implies_make;
    if (make != nullptr) {
      const std::uint32_t end = letters_.skip_space(make->range.end);
      const bool touches =
          letters_.skip_space(end + links.after(letters_, end)) == begin || end == begin;
      const bool is_chained = !is_implied &&
                              letters_[letters_.skip_space_back(begin) - 1].code == U'/' &&
                              skip_model(letters_, make->range.end) + 2 >= begin;
      if ((touches || is_chained) && !(is_number && is_quantity(model.range))) {
        give(model, bearer_with(term, maker_of(*make)));
        (model.bearer != nullptr ? ours_ : others_).insert(&term);
        return true;
      }
    }
    if (!is_implied && !letters_[begin].is_ideograph() && follows_unknown_name(letters_, begin)) {
      others_.insert(&term);
    } else if (may_stand_apart(model, is_number)) {
      return false;
    }
    give(model, nullptr);
    return true;
  }

  bool is_quantity(Range number) const {
    const Range next = word_after(letters_, number.end);
    return is_one_of(letters_[next.begin], U"%万元年月个款天") ||
           letters_[number.begin - 1].code == U'的';
  }

  /// A number or an ordinary word is a model only where it looks like one.
  bool may_stand_apart(const Candidate& model, bool is_number) const {
    static const Words openings = word_list("list_openings");
    const Range range = model.range;
    if (is_number)
      return letters_[range.begin].code == U'0' || !model.term->bearers.front().needs_make;
    if (model.term->role == Role::short_model) return true;
    if (letters_[range.begin].is_alphabetic()) {
      return letters_.any_in(range, &Letter::capital) || letters_.any_in(range, &Letter::is_digit);
    }
    if (range.size() > 1) return !is_inside_longer_word(letters_, range);
    const bool opens =
        !letters_[range.begin - 1].is_wordlike() || openings.before(letters_, range.begin) > 0;
    const bool closes =
        !letters_[range.end].is_ideograph() || is_one_of(letters_[range.end], U"和与或等的系是");
    return opens && closes && !letters_[letters_.skip_space_back(range.begin) - 1].is_digit();
  }

  void read_apart(std::span<Candidate* const> apart, std::size_t index) {
    Candidate& model = *apart[index];
    const Term& term = *model.term;
    const Candidate* make = make_in_clause(model);
    const Bearer* bearer = make != nullptr ? bearer_with(term, maker_of(*make)) : nullptr;
    if (bearer != nullptr) return give(model, bearer);
    if (term.bearers.front().implies_make) return give(model, &term.bearers.front());

    bool is_anothers = make != nullptr;
    std::vector<const Bearer*> named;
    for (const Bearer& one : term.bearers) {
      if (!is_named(one.maker)) continue;
      named.push_back(&one);
      if (make == nullptr && scope_of(one.maker, apart).own[index]) return give(model, &one);
    }
    const bool is_code = letters_.any_in(model.range, &Letter::is_alphanumeric);
    if (named.size() == 1 && is_code && !others_.contains(&term) &&
        is_spelt_out(term, *named.front())) {
      return give(model, named.front());
    }
    const Bearer& likeliest = named.empty() ? term.bearers.front() : *named.front();
    is_anothers =
        is_anothers || others_.contains(&term) || scope_of(likeliest.maker, apart).others[index];
    if (is_anothers || !is_code) return give(model, nullptr);
    model.bearer = &likeliest;
    if (!likeliest.needs_make) {
      model.reading = Reading::brand;
    } else {
      model.reading = named.size() == 1 ? Reading::doubtful_brand : Reading::doubtful_word;
    }
  }

  /// The nearest make before a model in its clause.
  const Candidate* make_in_clause(const Candidate& model) const {
    const std::uint32_t begin = clause_around(letters_, model.range).begin;
    for (const Candidate* other = &model;
         other != candidates_.data() && (--other)->range.begin >= begin;) {
      if (is_make(*other) && !is_yardstick(letters_, other->range)) return other;
    }
    return nullptr;
  }

  bool is_named(std::uint32_t maker) {
    if (!makers_) {
      makers_.emplace();
      for (const Candidate& one : candidates_) {
        if (is_make(one)) makers_->insert(maker_of(one));
        if (is_make(one) && one.bearer != nullptr)
          names_.emplace(one.bearer->brand, one.bearer->product);
      }
    }
    return makers_->contains(maker);
  }

  /// Whether the answer also has this model with its make.
  bool is_spelt_out(const Term& term, const Bearer& bearer) const {
    return ours_.contains(&term) ||
           (bearer.needs_make && names_.contains({bearer.brand, bearer.product}));
  }

  /// Which of the models that stand apart are said of one make, and which of any other.
  struct Scope {
    std::vector<bool> own;
    std::vector<bool> others;
  };

  const Scope& scope_of(std::uint32_t maker, std::span<Candidate* const> apart) {
    const auto [found, is_new] = scopes_.try_emplace(maker);
    Scope& scope = found->second;
    if (!is_new) return scope;
    constexpr std::uint32_t own = 0;
    constexpr std::uint32_t others = 1;
    std::vector<Mention> makes;
    for (const Candidate& one : candidates_) {
      if (!is_make(one)) continue;
      if (maker_of(one) == maker) {
        // 华为（问界）is a heading about 问界.
        if (!makes.empty() && one.range.begin <= skip_model(letters_, makes.back().range.end))
          makes.back().brand = own;
        makes.push_back({one.range, own});
      } else if (sets_subject(one.range)) {
        makes.push_back({one.range, others});
      }
    }
    std::vector<Keyword> models;
    for (std::uint32_t index = 0; index < apart.size(); ++index)
      models.push_back({apart[index]->range, index});
    scope = {std::vector<bool>(apart.size()), std::vector<bool>(apart.size())};
    attribute(prose_, makes, own, models, scope.own);
    attribute(prose_, makes, others, models, scope.others);
    return scope;
  }

  /// Another make takes over only where it starts a sentence or a value, and not in passing.
  bool sets_subject(Range make) const {
    return opens_clause(letters_, make.begin) &&
           letters_[letters_.skip_space_back(make.begin) - 1].code != U',';
  }

  const prose::Prose& prose_;
  Letters letters_;
  std::span<Candidate> candidates_;
  std::set<const Term*> ours_;    ///< Models that somewhere follow their own make,
  std::set<const Term*> others_;  ///< and another make.
  std::optional<std::set<std::uint32_t>> makers_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> names_;  ///< By brand and product.
  std::map<std::uint32_t, Scope> scopes_;
};

}  // namespace

std::optional<std::uint32_t> stem_before(Letters letters, std::uint32_t slash,
                                         std::u32string_view stem) {
  constexpr std::uint32_t reach = 16;
  const std::uint32_t end = letters.skip_space_back(slash);
  for (std::uint32_t at = end; end - at < reach;) {
    const Letter& letter = letters[--at];
    if (!letter.is_alphanumeric() && !is_one_of(letter, U"/+ ")) break;
    const std::uint32_t stem_end = letters.skip_space_back(at);
    if (letter.is_alphanumeric() && !prose::is_inside_word(letters, at) &&
        prose::ends_at(letters, stem_end, stem)) {
      return stem_end - static_cast<std::uint32_t>(stem.size());
    }
  }
  return std::nullopt;
}

void read_models(const prose::Prose& prose, std::span<Candidate> candidates) {
  if (std::ranges::any_of(candidates, is_model)) ModelReader(prose, candidates).read();
}

void set_trims_apart(Letters letters, std::span<Candidate> candidates) {
  // English only: words to look for.
  static const Words trims("pro, max, ultra, mini, lite, air, se, fe, promax");
  static const Trades cars = KnownBrands::bundled().trades_in(Letters(prose::spell("cars")));
  static const Trades phones = KnownBrands::bundled().trades_in(Letters(prose::spell("phones")));
  for (Candidate& candidate : candidates) {
    const Term& term = *candidate.term;
    if (!candidate.is_tracked() || !candidate.is_counted() || term.known == nullptr ||
        !(term.is_model || is_model(candidate)))
      continue;
    if (trims.after(letters, letters.skip_space(candidate.range.end)) == 0) continue;
    // Of a maker of both, the phones are the ones with bare numbers: 小米15, but 小米SU7.
    const bool has_code =
        letters[letters.skip_back(candidate.range.end, &Letter::is_digit) - 1].is_alphabetic();
    const bool is_car =
        (term.known->trades & cars).any() && (has_code || (term.known->trades & phones).none());
    if (!is_car) candidate.reading = Reading::doubtful_word;
  }
}

}  // namespace sounding::brand
