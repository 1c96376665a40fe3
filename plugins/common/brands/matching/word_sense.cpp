#include "word_sense.hpp"

#include "../words/dictionary.hpp"
#include "../words/wording.hpp"

#include <utility>

namespace sounding::brand {
namespace {

using prose::is_one_of;

/// Whether each word has a capital in it.
bool is_capitalised(Letters letters, Range name) {
  bool seen = false;
  for (std::uint32_t at = name.begin; at < name.end; ++at) {
    if (letters[at].kind == Kind::space && !std::exchange(seen, false)) return false;
    seen = seen || letters[at].capital;
  }
  return seen;
}

/// In Chinese prose an English word is a name, whatever its case.
bool is_among_ideographs(Letters letters, Range name) {
  return letters[letters.skip_space_back(name.begin) - 1].is_ideograph() ||
         letters[letters.skip_space(name.end)].is_ideograph();
}

/// One place of an ordinary word, and the rules that weigh it.
class Use {
 public:
  Use(Letters letters, std::span<const Candidate> candidates, std::size_t index, Topic& topic)
      : letters_(letters),
        candidates_(candidates),
        index_(index),
        name_(candidates[index].range),
        term_(*candidates[index].term),
        word_(*term_.ordinary),
        topic_(topic) {}

  /// The rules run from the firmest to the weakest.
  Reading in_chinese() const {
    const auto cues = word_.cues_at(letters_, name_);
    if (cues.sense == Sense::brand) return Reading::brand;
    if (cues.sense != Sense::word && has_trade_word()) return Reading::brand;
    if (is_inside_longer_word(letters_, name_)) return Reading::doubtful_word;
    if (is_listed_with(index_ + 1) || is_before_model(letters_, name_)) return Reading::brand;
    if (cues.sense == Sense::word) return Reading::doubtful_word;
    if (is_listed_with(index_ - 1) && !may_describe_next()) return Reading::brand;
    if (has_model() || (has_translation(letters_, name_) && opens_clause(letters_, name_.begin)))
      return Reading::brand;
    if (word_.is_in_own_topic(letters_, name_) || is_listed_with_word())
      return Reading::doubtful_word;
    // 交通： may head an item about 交通银行, or one about transport.
    if (leads_line() && (is_usual_name() || !word_.is_everyday() || topic_.suits(nullptr)))
      return Reading::brand;
    return topic_.is_foreign_to(term_.known) ? Reading::brand_if_named_elsewhere : by_place(cues);
  }

  Reading in_english() const {
    const auto cues = word_.cues_at(letters_, name_);
    if (is_in_compound()) return Reading::word;
    if (!is_capitalised(letters_, name_)) {
      if (cues.sense == Sense::brand) return Reading::brand;
      const bool is_run_together = term_.text.find(' ') != term_.text.npos && !has_several_words();
      return is_run_together || is_among_ideographs(letters_, name_) ? Reading::doubtful_brand
                                                                     : Reading::word;
    }
    if (cues.sense == Sense::brand || is_listed_with(index_ + 1)) return Reading::brand;
    if (cues.sense == Sense::word) return Reading::doubtful_word;
    if (is_listed_with(index_ - 1) || is_among_ideographs(letters_, name_)) return Reading::brand;
    if (describes_product()) return Reading::brand_if_named_elsewhere;
    if (!cues.hint_before && is_inside_title())
      return word_.is_adjective() ? Reading::brand_if_named_elsewhere : Reading::doubtful_brand;
    if (has_model() || stands_alone()) return Reading::brand;
    const bool after_comma = letters_[letters_.skip_space_back(name_.begin) - 1].code == U',';
    if (!opens_clause(letters_, name_.begin) || after_comma)
      return Reading::brand;  // Only a name has a capital here.
    return at_sentence_start(cues);
  }

 private:
  /// Here any English word has a capital, so the words after it decide.
  Reading at_sentence_start(OrdinaryWord::Cues cues) const {
    // English only: words to look for.
    static const prose::Words objects(
        "the, a, an, your, my, our, it, them, this, these, into, up, out, back, of, at, to");
    // English only: words to look for.
    static const prose::Words plural_verbs(
        "are, were, have, tend, can, will, may, do, don't, often, usually");
    if (has_several_words() || !word_.is_everyday())
      return Reading::doubtful_brand;  // Made In pans last.
    const Range next = word_after(letters_, name_.end);
    const bool ends_in_s = next.size() > 3 && letters_[next.end - 1].code == U's';
    const bool describes_plural =
        ends_in_s && plural_verbs.after(letters_, letters_.skip_space(next.end)) > 0;
    const bool is_subject = cues.hint_after || (ends_in_s && !describes_plural);
    if (word_.is_adjective()) {
      return cues.hint_after || (is_subject && topic_.suits(term_.known))
                 ? Reading::doubtful_brand
                 : Reading::brand_if_named_elsewhere;
    }
    if (describes_plural || objects.has(letters_, next) || topic_.is_foreign_to(term_.known))
      return Reading::brand_if_named_elsewhere;
    return is_subject ? Reading::brand : Reading::doubtful_brand;
  }

  /// With no firm cue, only its place in the clause is left.
  Reading by_place(OrdinaryWord::Cues cues) const {
    if (!word_.is_everyday()) return stands_alone() ? Reading::brand : Reading::doubtful_brand;
    if (leads_line()) return Reading::brand_if_named_elsewhere;
    if (stands_alone() && !is_clause_of_sentence()) return Reading::brand;
    const bool is_bold = letters_[name_.begin].after_markup && letters_[name_.end].after_markup;
    const bool is_noun = is_bold || is_item_of_list() || is_subject(cues) || is_object(cues);
    // Where the brand is expected, a noun is the brand wherever it stands.
    const bool is_likely = is_noun || (name_.size() > 1 && is_usual_name() &&
                                       !word_.is_adjective() && topic_.suits(term_.known));
    return is_likely ? Reading::doubtful_brand : Reading::brand_if_named_elsewhere;
  }

  /// 现代在…, 理想的优势是…, 德系里大众保值率最高; but not 理想的家用车.
  bool is_subject(OrdinaryWord::Cues cues) const {
    static const prose::Words openings = word_list("subject_openings");
    static const prose::Words aspects = word_list("aspects");
    const bool is_expected = topic_.suits(term_.known);
    const bool opens = opens_clause(letters_, name_.begin);
    if (!opens && (!is_expected || openings.before(letters_, name_.begin) == 0)) return false;
    const bool has_particle = letters_[name_.end].code == U'的';
    if (aspects.after(letters_, name_.end + (has_particle ? 1 : 0)) > 0)
      return is_expected || !has_particle;
    return has_particle ? opens && is_expected : cues.hint_after;
  }

  /// 可以考虑现代。 and 首选还是理想。; but not 考虑现代家具.
  bool is_object(OrdinaryWord::Cues cues) const {
    if (letters_[name_.end].code == U'的' || may_describe_next()) return false;
    return cues.hint_before ||
           (letters_[name_.begin - 1].code == U'是' && topic_.suits(term_.known));
  }

  /// Whether people call the brand so, as they do 老板电器 but not 工商银行.
  bool is_usual_name() const {
    return !term_.is_derived ||
           (term_.known != nullptr && term_.known->spellings.front() == term_.text);
  }

  bool has_several_words() const {
    return letters_.any_in(name_, [](const Letter& letter) { return letter.kind == Kind::space; });
  }

  /// 美的空调 and 全家便利店; but 现代家具 only if the brand is known to sell furniture.
  bool has_trade_word() const {
    static const prose::Words trades =
        word_list("trades, licensed_trades, registered_forms, company_words");
    if (term_.known != nullptr &&
        KnownBrands::bundled().has_trade_word(letters_, name_.end, term_.known->trades)) {
      return true;
    }
    if (word_.is_adjective()) return false;
    const Range next{name_.end, name_.end + trades.after(letters_, name_.end)};
    // Many of these words are verbs too: 全家旅行.
    return next.size() > 0 &&
           (!word_.is_everyday() || look_up(letters_, next).kind != WordClass::verb);
  }

  /// Whether a model follows: 小米 14, Ring Stick Up Cam; but not 小米100克 or 全家5口.
  bool has_model() const {
    static const prose::Words units(
        "克, 斤, 公斤, 千克, 个, 只, 颗, 勺, 碗, 杯, 口, 人, 天, 小时, 元, 万, 年, g, kg, %");
    const std::uint32_t at = letters_.skip_space(name_.end);
    const bool is_chinese = letters_[name_.begin].is_ideograph();
    if (!letters_[at].is_alphanumeric() || (is_chinese && topic_.is_foreign_to(term_.known)))
      return false;
    if (letters_[at].is_alphabetic()) return letters_[at].capital || is_chinese;
    return units.after(letters_, letters_.skip_space(letters_.skip(at, &Letter::is_digit))) == 0;
  }

  /// Whether it is part of a hyphenated word: Multi-Step, Smart-home; but not Ring-compatible.
  bool is_in_compound() const {
    const auto joins = [&](std::uint32_t hyphen, std::uint32_t other) {
      return letters_[hyphen].code == U'-' && letters_[other].is_alphabetic();
    };
    return joins(name_.begin - 1, name_.begin - 2) ||
           (joins(name_.end, name_.end + 1) &&
            (word_.is_adjective() || !letters_[name_.begin].capital));
  }

  /// Whether it follows another common word with a capital, as in a title: Best Value Pick.
  bool is_inside_title() const {
    const Range previous = word_before(letters_, name_.begin);
    // A sentence has a capital at its start, and a stop at its end: Buy Aster.
    const bool is_title = !opens_clause(letters_, previous.begin) ||
                          letters_[sentence_around(letters_, name_).end].kind >= Kind::cell_edge;
    return is_title && word_.is_everyday() && previous.size() > 2 &&
           letters_[previous.begin].capital &&
           !prose::starts_at(letters_, previous.begin, U"the") &&
           look_up(letters_, previous).is_common() &&
           (index_ == 0 || candidates_[index_ - 1].range.end != previous.end);
  }

  /// An adjective has its capital in the name of another brand's product too: Acme X2 Smart Vacuum.
  bool describes_product() const {
    const Range next = word_after(letters_, name_.end);
    return word_.is_adjective() && !opens_clause(letters_, name_.begin) &&
           letters_[next.begin].capital && !topic_.suits(term_.known);
  }

  /// Whether a noun or an adjective follows at once: 现代家具.
  bool may_describe_next() const {
    if (!word_.is_everyday() || !letters_[name_.end].is_ideograph() ||
        letters_[name_.end].after_markup)
      return false;
    const WordClass next = look_up(letters_, word_after(letters_, name_.end)).kind;
    return next != WordClass::function && (next != WordClass::verb || word_.is_adjective()) &&
           !word_.cues_at(letters_, name_).hint_after;
  }

  /// Whether it stands in a list next to another candidate that may well be a brand.
  bool is_listed_with(std::size_t other) const {
    if (other >= candidates_.size()) return false;
    const Term& term = *candidates_[other].term;
    const bool is_kin = term.known != nullptr && term_.known != nullptr &&
                        (term.known->trades & term_.known->trades).any();
    const bool is_brand =
        term.role == Role::name || (term.role < Role::part && term.ordinary == nullptr) || is_kin;
    const auto [first, second] = std::minmax(index_, other);
    return is_brand && link_between(letters_, candidates_[first].range,
                                    candidates_[second].range) == Link::conjunction;
  }

  /// 现代、简约 and 传统与现代.
  bool is_listed_with_word() const {
    if (!word_.is_everyday() && topic_.suits(term_.known)) return false;
    const auto is_word = [&](Range range) {
      return range.size() > 1 && look_up(letters_, range).is_common();
    };
    if (is_one_of(letters_[name_.begin - 1], U"、/与和或") &&
        is_word(word_before(letters_, name_.begin - 1)))
      return true;
    return is_one_of(letters_[name_.end], U"、/与和或") &&
           is_word(word_after(letters_, name_.end + 1));
  }

  /// Whether it is all of a clause, a cell or a label.
  bool stands_alone() const {
    const std::uint32_t next = letters_.skip_space(name_.end);
    if (!opens_clause(letters_, name_.begin) && letters_[name_.begin - 1].code != U'(')
      return false;
    // A comma after an English word may end an opening remark: "Indeed, ...".
    if (letters_[next].code == U',') return letters_[name_.begin].is_ideograph();
    return closes_clause(letters_, next) || letters_[next].kind == Kind::hyphen ||
           is_one_of(letters_[next], U"()—");
  }

  bool is_item_of_list() const {
    const bool starts = letters_[name_.begin - 1].code == U'、';
    const bool ends = letters_[name_.end].code == U'、';
    return (starts || ends) && !letters_[name_.begin - 1].is_wordlike() &&
           (!letters_[name_.end].is_wordlike() || letters_[name_.end].code == U'等');
  }

  /// 设计简洁，现代，耐看。
  bool is_clause_of_sentence() const { return letters_[name_.begin - 1].code == U','; }

  /// Whether it is all of a heading, or of the label that starts an item.
  bool leads_line() const {
    const auto is_mark = [](const Letter& letter) {
      return letter.kind < Kind::cell_edge && !letter.is_ideograph() && !letter.is_alphabetic();
    };
    const std::uint32_t begin = letters_.skip_back(name_.begin, is_mark);
    const Letter& next = letters_[letters_.skip_space(name_.end)];
    return letters_[begin - 1].kind == Kind::newline && is_one_of(next, U"\n:(-—");
  }

  Letters letters_;
  std::span<const Candidate> candidates_;
  std::size_t index_;
  Range name_;
  const Term& term_;
  const OrdinaryWord& word_;
  Topic& topic_;
};

}  // namespace

const Trades& Topic::spoken_of() {
  if (!spoken_of_) spoken_of_ = asked_ | KnownBrands::bundled().trades_in(letters_);
  return *spoken_of_;
}

bool Topic::suits(const KnownBrand* brand) {
  if (brand == nullptr || brand->trades.none()) return has_tracked_name_;
  return plainly_has(*brand) || (brand->trades & spoken_of()).any();
}

bool Topic::is_foreign_to(const KnownBrand* brand) {
  return brand != nullptr && brand->trades.any() && !suits(brand) && (named_ | spoken_of()).any();
}

Reading read_name(Letters letters, std::span<const Candidate> candidates, std::size_t index,
                  Topic& topic) {
  const Range name = candidates[index].range;
  const Term& term = *candidates[index].term;
  const bool has_case = letters[name.begin].is_alphabetic();
  if (term.ordinary != nullptr) {
    const Use use(letters, candidates, index, topic);
    return has_case ? use.in_english() : use.in_chinese();
  }
  // In small letters it may be an ordinary word that the dictionary lacks.
  const bool lost_capitals =
      term.has_capital && has_case && letters[name.end - 1].is_alphabetic() &&
      !letters.any_in(name, &Letter::capital) && !is_among_ideographs(letters, name);
  return lost_capitals ? Reading::doubtful_brand : Reading::brand;
}

}  // namespace sounding::brand
