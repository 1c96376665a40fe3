#include "counts.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace sounding::reputation {
namespace {

constexpr BySide<const char*> known_facets{"|knows praise", "|knows criticism"};
constexpr BySide<const char*> said_facets{"|praises ", "|criticises "};
constexpr const char* unclear_facet = "|raises ";

/// One of about a line's length says most. The order of the answers does not matter.
bool reads_better(std::string_view quote, std::string_view kept) {
  constexpr std::ptrdiff_t best_bytes = 54;
  const auto rank = [](std::string_view one) {
    return std::pair(std::abs(std::ssize(one) - best_bytes), one);
  };
  return kept.empty() || rank(quote) < rank(kept);
}

}  // namespace

void Answers::add(std::size_t question) {
  if (question >= counts_.size()) counts_.resize(question + 1);
  ++counts_[question];
  ++total_;
}

QuestionCounts Answers::by_question() const {
  QuestionCounts counts;
  for (std::size_t question = 0; question < counts_.size(); ++question) {
    if (counts_[question] > 0) counts.add(question, counts_[question]);
  }
  return counts;
}

const ThemeCounts& BrandCounts::of(ThemeId theme) const {
  static const ThemeCounts none;
  const auto found = themes.find(theme);
  return found == themes.end() ? none : found->second;
}

std::vector<ThemeId> BrandCounts::commonest(Side side) const {
  std::vector<ThemeId> found;
  for (const auto& [theme, counts] : themes) {
    if (counts.said[side].total() > 0) found.push_back(theme);
  }
  std::ranges::stable_sort(found, std::greater(),
                           [&](ThemeId theme) { return of(theme).said[side].total(); });
  return found;
}

Evidence BrandCounts::evidence(Side side) const {
  return {.among = {facet + known_facets[side]}, .counted = facet + said_facets[side] + "{}"};
}

Evidence BrandCounts::unclear_evidence() const { return {.among = {facet + unclear_facet + "{}"}}; }

Counts::Counts(std::string target_name, std::vector<std::string> tracked, Themes all_themes)
    : themes(std::move(all_themes)),
      target{.name = std::move(target_name), .facet = "target"},
      tracked_(std::move(tracked)) {
  tracked_.push_back(target.name);
  std::ranges::sort(tracked_);
}

std::size_t Counts::place_of_question(const Record& record) {
  const QuestionCounts::Question question = QuestionCounts::question_of(record);
  if (const auto found = questions_.find(question); found != questions_.end()) return found->second;
  if (questions_.size() == most_questions) return question % most_questions;
  return questions_.emplace(question, questions_.size()).first->second;
}

BrandCounts* Counts::entry_in(Field& field, std::string_view name) {
  if (const auto found = field.brands.find(name); found != field.brands.end())
    return &found->second;
  const bool is_tracked = std::ranges::binary_search(tracked_, name);
  if (!is_tracked && field.untracked == Field::most_untracked) {
    field.is_full = true;
    return nullptr;
  }
  field.untracked += is_tracked ? 0 : 1;
  BrandCounts& brand = field.brands[std::string(name)];
  brand = {.name = std::string(name),
           .facet = field.type + ':' + std::string(name),
           .is_tracked = is_tracked};
  return &brand;
}

void Counts::gather(const Verdict& verdict, std::string_view brand) {
  said_.clear();
  for (const Opinion& opinion : verdict.opinions) {
    if (opinion.brand != brand) continue;
    const ThemeId theme = themes.enter(opinion.theme);
    const auto same = std::ranges::find_if(said_, [&](const Said& one) {
      return one.theme == theme &&
             (one.opinion->side == opinion.side || !one.opinion->side || !opinion.side);
    });
    if (same == said_.end()) {
      said_.push_back({theme, &opinion});
    } else if (!same->opinion->side) {
      same->opinion = &opinion;
    }
  }
}

void Counts::count(BrandCounts& brand, const Verdict::Named& named, std::size_t question,
                   Tally& tally) {
  ++brand.named;
  BySide<bool> has{};
  std::string facet;
  for (const auto& [theme, opinion] : said_) {
    ThemeCounts& counts = brand.themes[theme];
    if (opinion->side) {
      counts.said[*opinion->side].add(question);
      has[*opinion->side] = true;
    } else {
      ++counts.unclear;
    }
    facet.assign(brand.facet).append(opinion->side ? said_facets[*opinion->side] : unclear_facet);
    tally.add_facet(facet, themes.name(theme));
  }
  for (const Side side : sides) {
    if (!named.is_known[side] && !has[side]) continue;
    brand.known[side].add(question);
    brand.said[side] += has[side] ? 1 : 0;
    tally.add_facet(brand.facet, known_facets[side]);
  }
}

void Counts::keep_quotes() {
  for (const auto& [theme, opinion] : said_) {
    if (!opinion->side) continue;
    std::string& kept = target.themes[theme].quotes[*opinion->side];
    if (reads_better(opinion->quote, kept)) kept = opinion->quote;
  }
}

const std::vector<Said>& Counts::add(const Record& record, const Verdict& verdict, Tally& tally) {
  ++answers;
  said_.clear();
  if (!verdict.has_opinions) {
    ++outdated;
    return said_;
  }
  const std::size_t question = place_of_question(record);
  Field& field = verdict.branded ? branded_ : unbranded_;
  ++field.answers;
  for (const Verdict::Named& named : verdict.brands) {
    BrandCounts* brand = entry_in(field, named.name);
    if (brand == nullptr) continue;
    gather(verdict, named.name);
    count(*brand, named, question, tally);
  }
  said_.clear();
  if (const Verdict::Named* named = verdict.find(target.name)) {
    gather(verdict, target.name);
    count(target, *named, question, tally);
    keep_quotes();
  }
  return said_;
}

const BrandCounts* Counts::compared_target() const {
  const auto found = compared().brands.find(target.name);
  return found == compared().brands.end() ? nullptr : &found->second;
}

std::vector<const BrandCounts*> Counts::rivals() const {
  std::vector<const BrandCounts*> found;
  for (const auto& [name, brand] : compared().brands) {
    if (name != target.name) found.push_back(&brand);
  }
  std::ranges::stable_sort(found, std::greater(), &BrandCounts::named);
  const auto leader = std::ranges::find(found, true, &BrandCounts::is_tracked);
  if (leader != found.end()) std::rotate(found.begin(), leader, leader + 1);
  return found;
}

}  // namespace sounding::reputation
