#include "standings.hpp"

#include "common/prose/span.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

/// The hit between 【】, with the words around it, on one line.
std::string context_of(std::string_view text, const Verdict::Doubt& doubt) {
  constexpr std::uint32_t reach = 20;
  const auto begin = static_cast<std::uint32_t>(doubt.begin);
  const auto end = static_cast<std::uint32_t>(doubt.end);
  std::string context(prose::slice(text, {begin - std::min(begin, reach), begin}));
  context.append("【").append(prose::slice(text, {begin, end})).append("】");
  context.append(prose::slice(text, {end, end + reach}));
  std::ranges::replace_if(
      context, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  return context;
}

}  // namespace

template <class Sums>
std::size_t Standings::place_of(std::string_view name, Index& index, std::vector<Sums>& list) {
  if (const auto found = index.find(name); found != index.end()) return found->second;
  index.emplace(name, list.size());
  list.push_back({.name = std::string(name)});
  return list.size() - 1;
}

Standings::Standings(Study measured) : study(std::move(measured)) {
  place_of(study.target, brand_index_, brands);
  for (const std::string& name : study.brands) place_of(name, brand_index_, brands);
}

void Standings::add(const Record& record, const Verdict& verdict) {
  const std::size_t platform = place_of(record.platform, platform_index_, platforms);
  platforms[platform].by_dimension.resize(study.dimensions.size());
  ++platforms[platform].answers;
  ++answers;
  if (!verdict.brands.empty()) ++naming_any;

  std::uint64_t rank = 0;
  for (const Verdict::Named& named : verdict.brands) {
    const std::size_t place = place_of(named.name, brand_index_, brands);
    BrandSums& sums = brands[place];
    ++sums.answers;
    sums.mentions += named.count;
    sums.ranks += ++rank;
    if (rank == 1) ++sums.firsts;
    sums.answers_by_platform.resize(platforms.size());
    ++sums.answers_by_platform[platform];
    mentions += named.count;
    if (place == 0) add_target(verdict, platforms[platform]);
  }
  for (const Verdict::Doubt& doubt : verdict.doubtful) add_doubt(record, doubt);
  if (brands.front().answers > 0) return;
  for (const std::string_view name : verdict.near_matches) ++near_matches[std::string(name)];
}

void Standings::add_target(const Verdict& verdict, PlatformSums& platform) const {
  ++platform.naming_target;
  for (std::size_t index = 0; index < study.dimensions.size(); ++index) {
    if (std::ranges::find(verdict.dimensions, study.dimensions[index]) !=
        verdict.dimensions.end()) {
      ++platform.by_dimension[index];
    }
  }
}

void Standings::add_doubt(const Record& record, const Verdict::Doubt& doubt) {
  ++doubt_count;
  if (doubt.counted) ++counted_doubts;
  std::size_t& kept = doubt.name == study.target ? target_doubts_ : other_doubts_;
  if (kept == most_doubts) return;
  ++kept;
  doubts.push_back({std::string(doubt.name), context_of(record.text, doubt), doubt.counted,
                    std::string(record.platform), std::string(record.output_id)});
}

}  // namespace sounding::brand
