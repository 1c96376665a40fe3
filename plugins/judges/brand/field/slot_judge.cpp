#include "slot_judge.hpp"

#include "../words/data_file.hpp"
#include "../words/dictionary.hpp"

#include <array>

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

/// A slot holds a brand if its name's likeness and the evidence around it add up to this.
constexpr int enough = 4;

bool is_untracked(const Candidate& candidate) {
  return candidate.term->role == Role::known || candidate.term->role == Role::make;
}

/// Lines of one form in different sections hold the same kind of thing.
std::size_t form_of(const Entry& entry) {
  return 4 * std::min(entry.level, 31U) + (entry.is_title ? 2 : 0) +
         (entry.value.size() > 0 ? 1 : 0);
}

/// Whether Latin letters in brackets translate a name: 木邻（MULIN）.
bool has_translation(Letters letters, Range name) {
  const std::uint32_t open = letters.skip_space(name.end);
  return letters[name.begin].is_ideograph() && letters[open].code == U'(' &&
         letters[open + 1].capital && letters[open + 2].is_alphabetic();
}

}  // namespace

std::vector<Range> places_of(Letters letters, Range name) {
  std::vector<Range> places;
  const char32_t first = letters[name.begin].code;
  for (std::uint32_t at = 0; at < letters.size(); ++at) {
    if (letters[at].code != first) continue;
    std::uint32_t size = 1;
    while (size < name.size() && letters[at + size].code == letters[name.begin + size].code) ++size;
    if (size < name.size() || prose::is_inside_word(letters, at) ||
        prose::is_inside_word(letters, at + size) ||
        letters[at].in_host != letters[name.begin].in_host ||
        letters[at].capital != letters[name.begin].capital) {
      continue;
    }
    places.push_back({at, at + size});
    at += size - 1;
  }
  return places;
}

std::span<const Option> SlotJudge::judge(const prose::Prose& prose,
                                         std::span<const Candidate> candidates, const Asked& asked,
                                         const Trades& usual) {
  letters_ = prose.letters();
  candidates_ = candidates;
  question_ = asked.key;
  options_.clear();
  read_outline(prose, entries_);
  const std::uint32_t group_count = find_slots(letters_, entries_, candidates_, slots_);
  weighed_.assign(slots_.size(), {});
  for (std::size_t index = 0; index < slots_.size(); ++index)
    weighed_[index].known = known_in(slots_[index]);
  trades_ = field_trades(asked, usual);
  sort_slots(group_count);

  // What the first round finds vouches for its neighbours in the second.
  if (weigh_slots()) weigh_slots();
  add_known_in_prose();
  return options_;
}

/// Goes in the order of the text, so that a heading is settled before what is under it. Returns
/// whether it found a new brand.
bool SlotJudge::weigh_slots() {
  const std::size_t before = options_.size();
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    Weighed& weighed = weighed_[index];
    const bool is_tracked = weighed.known != nullptr && weighed.known->term->role < Role::make;
    if (weighed.is_brand || (!is_tracked && score(index) < enough)) continue;
    weighed.is_brand = true;
    ++groups_[slot.group].brands;
    const Entry& entry = entries_[slot.entry];
    if (slot.setting == Setting::lead || slot.setting == Setting::cell ||
        (slot.setting == Setting::value && entry.is_title)) {
      leads_brand_[slot.entry] = true;
      if (!entry.is_row) forms_with_brands_.set(form_of(entry));
    }
    if (weighed.known == nullptr) {
      options_.push_back({weighed.shape.name, weighed.shape.core});
    } else if (!is_tracked) {
      options_.push_back({weighed.known->range, weighed.known->range, weighed.known->term});
    }
  }
  return options_.size() > before;
}

/// The known name that a slot is about. An ordinary word must be all of it, or be read as a brand.
const Candidate* SlotJudge::known_in(const Slot& slot) const {
  const Candidate* found = nullptr;
  for (const Candidate& candidate : overlapping(candidates_, slot.range)) {
    const Term& term = *candidate.term;
    // A cell may just as well start with a name and say something of it: 华为技术深度赋能.
    const std::uint32_t longest_tail = slot.is_announced ? 4 : 2;
    const bool goes_on =
        slot.setting != Setting::lead &&
        std::min(slot.range.end, letters_.skip(candidate.range.end, &Letter::is_ideograph)) >
            candidate.range.end + longest_tail &&
        !parse_formal_name(letters_, slot.range).is_registered;
    if (term.role > Role::known || goes_on) continue;
    if (term.role < Role::make && candidate.is_counted()) return &candidate;
    if (!is_untracked(candidate) || found != nullptr) continue;
    const bool is_whole = candidate.range == slot.range;
    if (!is_whole && !candidate.is_counted()) continue;
    // 北京同仁堂 and 小罐茶·养生系列 are the known brand, but 佳美华为配件 is not.
    const bool starts = candidate.range.begin == slot.range.begin ||
                        parse_formal_name(letters_, slot.range).core.begin == candidate.range.begin;
    if (starts || letters_[candidate.range.begin].is_alphabetic() ||
        letters_[slot.range.begin].is_alphabetic())
      found = &candidate;
  }
  return found;
}

/// The trades that most of the brands in the leading places share, and those of the question.
Trades SlotJudge::field_trades(const Asked& asked, const Trades& usual) const {
  if (std::ranges::none_of(candidates_, is_untracked)) return {};
  std::vector<const KnownBrand*> leading;
  const auto add = [&](const Candidate& one) {
    const KnownBrand* brand = one.term->known;
    if (brand != nullptr && one.is_counted() && std::ranges::count(leading, brand) == 0)
      leading.push_back(brand);
  };
  for (const Candidate& candidate : candidates_) {
    if (candidate.term->role == Role::name) add(candidate);
  }
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    const bool leads =
        slot.setting < Setting::list && entries_[slot.entry].section != Section::advice;
    if (leads && weighed_[index].known != nullptr) add(*weighed_[index].known);
  }
  if (leading.empty() && asked.trades.none() && usual.none()) {
    for (const Candidate& candidate : candidates_) {
      if (is_untracked(candidate) && !candidate.term->known->is_channel &&
          !is_in_background(candidate.range))
        add(candidate);
    }
  }
  std::array<int, most_trades> votes{};
  for (const KnownBrand* brand : leading) {
    for (std::size_t trade = 0; trade < most_trades; ++trade)
      votes[trade] += brand->trades[trade] ? 1 : 0;
  }
  const int most = std::ranges::max(votes);
  if (most < 2 && (asked.trades | usual).any()) return asked.trades.any() ? asked.trades : usual;
  Trades trades = asked.trades;
  const int least = asked.trades.any() ? 3 : std::min(most, 2);
  for (std::size_t trade = 0; trade < most_trades; ++trade) {
    if (votes[trade] >= (usual[trade] ? std::min(least, 2) : least) && 2 * votes[trade] > most)
      trades.set(trade);
  }
  return trades;
}

/// Whether a name is only a supplier, a parent or a partner here: 搭载华为, 广药旗下, 与X合作.
bool SlotJudge::is_in_background(Range name) const {
  static const Words suppliers = word_list("supplier_words");
  static const Words parents("旗下, 集团旗下");
  static const Words with("与, 和, 跟");
  static const Words partners("合作, 联合, 共同, 签");
  const Range clause = clause_around(letters_, name);
  const Range before{clause.begin, name.begin};
  if (suppliers.occur_in(letters_, before) || parents.after(letters_, name.end) > 0) return true;
  if (with.occur_in(letters_, before) && partners.occur_in(letters_, {name.end, clause.end}))
    return true;
  const Entry& entry = overlapping(entries_, name).front();
  const bool is_channel =
      std::ranges::any_of(overlapping(candidates_, name), [](const Candidate& one) {
        return one.term->known != nullptr && one.term->known->is_channel;
      });
  if (is_channel && (entry.section == Section::advice || entry.value.contains(name))) return true;
  if (entry.lead.overlaps(name)) return false;
  return suppliers.occur_in(letters_, entry.lead) ||
         (entry.parent != no_index && suppliers.occur_in(letters_, entries_[entry.parent].lead));
}

/// The thing that was asked about is no name of one, nor is a sort of it: 金银花茶 for 养生茶.
bool SlotJudge::is_kind_asked_for(const Shape& shape) const {
  const Range core = shape.core;
  if (shape.likeness == Likeness::phrase || shape.likeness == Likeness::registered) return false;
  if (shape.likeness < Likeness::likely &&
      question_.find(prose::key_of(letters_, core)) != question_.npos)
    return true;
  return core.size() > 2 && letters_[core.end - 1].is_ideograph() &&
         question_.find(letters_[core.end - 1].code) != question_.npos &&
         !is_one_of(letters_[core.end - 1], U"家好的") &&
         look_up(letters_, {core.begin, core.end - 1});
}

/// Whether it follows a brand with its product in one list, and so is another product: 比亚迪汉/唐.
bool SlotJudge::is_beside_product(std::size_t index) const {
  const Slot& slot = slots_[index];
  if (weighed_[index].known != nullptr) return false;
  for (std::size_t other = index;
       other-- > 0 && slots_[other].entry == slot.entry && slots_[other].group == slot.group;) {
    const Candidate* known = weighed_[other].known;
    if (known == nullptr) continue;
    const bool has_product = known->bearer != nullptr
                                 ? known->bearer->needs_make || known->term->role != Role::name
                                 : false;
    const Range words = slots_[other].range;
    const bool goes_on = parse_formal_name(letters_, words).core.end > known->range.end;
    const Shape& shape = weighed_[index].shape;
    return (has_product || goes_on) && !(shape.has_model && shape.likeness >= Likeness::likely);
  }
  return false;
}

bool SlotJudge::is_in_field(const Term& term) const {
  return term.role != Role::known || term.known->is_users || (term.known->trades & trades_).any();
}

void SlotJudge::sort_slots(std::uint32_t group_count) {
  groups_.assign(group_count, {});
  forms_with_brands_.reset();
  leads_brand_.assign(entries_.size(), false);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Weighed& weighed = weighed_[index];
    Group& group = groups_[slots_[index].group];
    ++group.size;
    if (weighed.known == nullptr) continue;
    const Term& term = *weighed.known->term;
    if (is_in_field(term) && weighed.known->is_counted()) {
      weighed.content = Content::rival;
      ++group.rivals;
      if (slots_[index].setting == Setting::cell) leads_brand_[slots_[index].entry] = true;
    } else if (term.ordinary == nullptr) {
      weighed.content = Content::outsider;
      ++group.outsiders;
    }
  }
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    Weighed& weighed = weighed_[index];
    Group& group = groups_[slot.group];
    if (weighed.known != nullptr) {
      const bool is_channel =
          weighed.known->term->known != nullptr && weighed.known->term->known->is_channel;
      weighed.shape.likeness =
          weighed.content == Content::words || is_channel ? Likeness::word : Likeness::likely;
    } else if (is_worth_weighing(slot)) {
      weighed.shape = shape_of(letters_, slot.range);
      const auto is_known = [](const Candidate& one) {
        return one.term->role <= Role::known && one.is_counted();
      };
      const auto inside = overlapping(candidates_, weighed.shape.core);
      if (!inside.empty() && inside.front().range == weighed.shape.core && is_known(inside.front()))
        weighed.shape = {};
      if (is_kind_asked_for(weighed.shape)) weighed.shape.likeness = Likeness::plain;
    }
    // A label beside a value is not its peer: 首选：X.
    const bool is_label = slot.setting == Setting::lead && entries_[slot.entry].is_title &&
                          entries_[slot.entry].value.size() > 0 &&
                          weighed.shape.likeness < Likeness::word;
    if (is_label) {
      --group.size;
      continue;
    }
    group.likeness += std::clamp(static_cast<int>(weighed.shape.likeness), -2, 2);
    if (weighed.shape.likeness == Likeness::phrase) ++group.phrases;
  }
}

/// Most lists and cells are of common words, and the dictionary need not be asked about those.
bool SlotJudge::is_worth_weighing(const Slot& slot) const {
  const Group& group = groups_[slot.group];
  return (slot.setting == Setting::lead && entries_[slot.entry].section != Section::advice) ||
         slot.setting == Setting::phrase || slot.is_announced || group.rivals > 0 ||
         (slot.setting == Setting::cell && group.size > 1 && slot.range.size() <= 8 &&
          !leads_brand_[slot.entry]);
}

bool SlotJudge::is_under_brand(std::uint32_t entry) const {
  while ((entry = entries_[entry].parent) != no_index) {
    if (leads_brand_[entry]) return true;
  }
  return false;
}

/// Whether a cell's row has its brand in another column.
bool SlotJudge::describes_row(std::size_t index) const {
  const Slot& slot = slots_[index];
  const bool follows_brand = index > 0 && slots_[index - 1].group == slot.group &&
                             slots_[index - 1].entry == slot.entry && weighed_[index - 1].is_brand;
  return leads_brand_[slot.entry] && !follows_brand;
}

int SlotJudge::score(std::size_t index) const {
  const Slot& slot = slots_[index];
  const Weighed& weighed = weighed_[index];
  if (weighed.shape.likeness == Likeness::phrase) return 0;
  const bool in_text = slot.setting >= Setting::list;
  const bool has_rivals = groups_[slot.group].rivals > 0;
  int score = static_cast<int>(weighed.shape.likeness) + neighbours_score(index);
  if (weighed.content == Content::rival && !in_text) score += 4;
  if (weighed.content == Content::outsider && slot.setting == Setting::lead) ++score;
  if (weighed.shape.has_model || has_translation(letters_, slot.range)) ++score;
  if (slot.is_announced) score += 2;
  if (slot.setting == Setting::lead) score += lead_score(index);
  if (score < enough - 1) return score;

  if (is_beside_product(index)) score -= 4;
  // The other cells of a brand's row describe it.
  if (slot.setting == Setting::cell && !has_rivals)
    score -= describes_row(index) ? 3 : slot.is_announced ? 0 : 1;
  if (is_under_brand(slot.entry) && !(in_text && has_rivals)) score -= in_text ? 2 : 3;
  if (entries_[slot.entry].section == Section::advice && !has_rivals) score -= 2;
  if (slot.setting != Setting::lead && is_in_background(slot.range)) return 0;
  if (weighed.known != nullptr) return score;
  // A name comes back in a summary. A label comes back as a label.
  int repeats = 0;
  int as_label = 0;
  for (const Range place : places_of(letters_, weighed.shape.core)) {
    if (slot.range.contains(place)) continue;
    ++repeats;
    if (letters_[place.end].code == U':' && opens_clause(letters_, place.begin)) ++as_label;
  }
  if (as_label >= 2) return 0;
  return score + (repeats > 0 && weighed.shape.likeness >= Likeness::possible ? 1 : 0);
}

/// What the slots that are written like this one say of it.
int SlotJudge::neighbours_score(std::size_t index) const {
  const Weighed& weighed = weighed_[index];
  const Group& group = groups_[slots_[index].group];
  const int others = group.size - 1;
  if (others <= 0) return 0;
  const int rivals = group.rivals - (weighed.content == Content::rival ? 1 : 0);
  const int outsiders = group.outsiders - (weighed.content == Content::outsider ? 1 : 0);
  const int likeness = group.likeness - std::clamp(static_cast<int>(weighed.shape.likeness), -2, 2);
  if (rivals > 0 && 2 * likeness >= others) return slots_[index].setting == Setting::list ? 3 : 4;
  if (rivals > 0) return 2;
  if (group.brands > 0 && 2 * group.brands >= others) return 3;
  if (outsiders > 0 && slots_[index].setting == Setting::list && !slots_[index].is_announced)
    return -2;
  // A list of labels nearly always has one that no name could be.
  const int is_clean =
      others >= 2 && group.phrases == 0 && slots_[index].setting <= Setting::value ? 1 : 0;
  if (likeness >= others) return 2 + is_clean;
  if (likeness > 0) return 1 + is_clean;
  return likeness <= -others ? -1 : 0;
}

/// A brand that leads an item is described in it, under a title that announces options.
int SlotJudge::lead_score(std::size_t index) const {
  static const Words descriptions = word_list("descriptions");
  constexpr std::uint32_t reach = 60;
  const Slot& slot = slots_[index];
  const Entry& entry = entries_[slot.entry];
  std::uint32_t last = slot.entry;
  while (last + 1 < entries_.size() && last < slot.entry + 3 &&
         entries_[last + 1].level > entry.level)
    ++last;
  // A title over brands is their category: 普洱茶类.
  for (std::size_t next = index + 1; next < slots_.size() && slots_[next].entry <= last; ++next) {
    const bool is_child = slots_[next].entry > slot.entry && slots_[next].setting == Setting::lead;
    if (is_child && weighed_[next].shape.likeness >= Likeness::likely &&
        weighed_[index].known == nullptr && groups_[slots_[next].group].likeness > 0 &&
        entries_[slots_[next].entry].parent == slot.entry)
      return -3;
  }
  const Range text{slot.range.end, std::min(entries_[last].range.end, slot.range.end + reach)};
  if (entry.section == Section::advice) return 0;
  const bool is_announced = entry.section == Section::options;
  const bool has_cousins = groups_[slot.group].rivals == 0 && forms_with_brands_[form_of(entry)];
  return (descriptions.occur_in(letters_, text) ? 1 : 0) + (has_cousins ? 2 : is_announced ? 1 : 0);
}

void SlotJudge::add_known_in_prose() {
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    const Candidate& candidate = candidates_[index];
    if (!is_untracked(candidate) || !candidate.is_counted() || !is_in_field(*candidate.term))
      continue;
    // 华为问界 and 广汽丰田 each name one brand.
    const Candidate* next = index + 1 < candidates_.size() ? &candidates_[index + 1] : nullptr;
    const bool is_prefix = next != nullptr && next->range.begin == candidate.range.end &&
                           next->term->role <= Role::known && next->is_counted();
    const auto is_same = [&](const Option& option) { return option.term == candidate.term; };
    if (is_prefix || std::ranges::any_of(options_, is_same) || is_in_background(candidate.range))
      continue;
    options_.push_back({candidate.range, candidate.range, candidate.term});
  }
}

}  // namespace sounding::brand
