#include "spellings.hpp"

#include "common/prose/lexicon.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <tuple>

namespace sounding::brand {
namespace {

constexpr std::size_t most_spellings = 64;

std::uint64_t pair_of(std::size_t first, std::size_t second) {
  return std::uint64_t{std::min(first, second)} << 32 | std::max(first, second);
}

}  // namespace

void Spellings::add(std::size_t place, std::string_view name,
                    std::span<const std::string_view> spellings) {
  names_.resize(std::max(names_.size(), place + 1));
  Name& known = names_[place];
  if (known.answers++ == 0) known.key = prose::key_of(name);
  if (const auto form = std::ranges::find(known.forms, name, &Count::text);
      form != known.forms.end()) {
    ++form->answers;
  } else if (known.forms.size() < most_spellings) {
    known.forms.push_back({std::string(name), 1});
  }
  std::set<std::u32string> seen;
  for (const std::string_view spelling : spellings) {
    const std::u32string key = prose::key_of(spelling);
    const bool has_room = known.spellings.size() < most_spellings || known.spellings.contains(key);
    if (!has_room || !seen.insert(key).second) continue;
    ++known.spellings.try_emplace(key, Count{std::string(spelling)}).first->second.answers;
  }
}

void Spellings::keep_apart(std::span<const std::size_t> places) {
  for (std::size_t index = 0; index < places.size(); ++index) {
    for (const std::size_t other : places.first(index))
      apart_.insert(pair_of(other, places[index]));
  }
}

bool Spellings::are_apart(std::size_t first, std::size_t second) const {
  return std::min(first, second) == 0 || std::max(first, second) < tracked_ ||
         apart_.contains(pair_of(first, second));
}

std::uint64_t Spellings::answers_using(const Name& name, const std::u32string& key) {
  if (key == name.key) return name.answers;
  const auto found = name.spellings.find(key);
  return found == name.spellings.end() ? 0 : found->second.answers;
}

/// For the spelling that they share best, the answers on the side that has fewer.
std::uint64_t Spellings::support(std::size_t first, std::size_t second) const {
  if (std::max(first, second) >= names_.size()) return 0;  // Not added yet.
  const Name& one = names_[first];
  const Name& other = names_[second];
  std::uint64_t best = std::min(one.answers, answers_using(other, one.key));
  for (const auto& [key, count] : one.spellings) {
    best = std::max(best, std::min(count.answers, answers_using(other, key)));
  }
  return best;
}

/// One answer's word can move only a name that no other answer has.
bool Spellings::are_tied(std::size_t first, std::size_t second) const {
  const std::uint64_t shared = support(first, second);
  if (shared == 0) return false;
  const std::uint64_t rarer = std::min(names_[first].answers, names_[second].answers);
  return shared == rarer || (shared >= 2 && 10 * shared >= rarer);
}

bool Spellings::are_surely_one(std::size_t first, std::size_t second) const {
  return !are_apart(first, second) && support(first, second) >= 2 && are_tied(first, second);
}

std::vector<std::vector<std::size_t>> Spellings::groups() const {
  std::vector<std::size_t> order(names_.size());
  std::iota(order.begin(), order.end(), 0);
  // Of names equally common, one with many spellings comes last, so that it cannot gather others.
  std::ranges::sort(std::span(order).subspan(tracked_), [this](std::size_t one, std::size_t other) {
    return std::tuple(names_[other].answers, names_[one].spellings.size(), one) <
           std::tuple(names_[one].answers, names_[other].spellings.size(), other);
  });

  std::vector<std::vector<std::size_t>> groups;
  std::map<std::u32string, std::set<std::size_t>> led_by_spelling;
  for (const std::size_t place : order) {
    std::vector<std::u32string> keys{names_[place].key};
    for (const auto& [key, count] : names_[place].spellings) keys.push_back(key);
    std::set<std::size_t> candidates;
    for (const std::u32string& key : keys) {
      candidates.insert(led_by_spelling[key].begin(), led_by_spelling[key].end());
    }
    // A name joins a group through its leader alone, so ties never form a chain.
    std::erase_if(candidates, [&](std::size_t group) {
      return !are_tied(place, groups[group].front()) ||
             std::ranges::any_of(groups[group],
                                 [&](std::size_t member) { return are_apart(place, member); });
    });
    if (candidates.empty()) {
      for (const std::u32string& key : keys) led_by_spelling[key].insert(groups.size());
      groups.push_back({place});
    } else {
      const auto strength = [&](std::size_t group) {
        return support(place, groups[group].front());
      };
      groups[*std::ranges::max_element(candidates, {}, strength)].push_back(place);
    }
  }
  return groups;
}

std::string Spellings::commonest_name(std::size_t place) const {
  return std::ranges::max_element(names_[place].forms, {}, &Count::answers)->text;
}

std::vector<Spellings::Count> Spellings::spellings_of(std::span<const std::size_t> group) const {
  Counts merged;
  for (const std::size_t place : group) {
    for (const auto& [key, count] : names_[place].spellings) {
      merged.try_emplace(key, Count{count.text}).first->second.answers += count.answers;
    }
  }
  std::vector<Count> counts;
  for (auto& [key, count] : merged) counts.push_back(std::move(count));
  std::ranges::stable_sort(counts, std::greater(), &Count::answers);
  return counts;
}

}  // namespace sounding::brand
