#include "citation_counts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sounding::citing {
namespace {

constexpr std::size_t most_competitors_of_a_page = 16;

constexpr std::string_view own_rate = "own_citation_rate";

void count(Entry& entry, std::size_t platform, bool is_cited, bool is_known, bool is_in_share) {
  entry.total.add(is_cited, is_known, is_in_share);
  if (entry.by_platform.size() <= platform) entry.by_platform.resize(platform + 1);
  entry.by_platform[platform].add(is_cited, is_known, is_in_share);
}

}  // namespace

void Uses::add(bool is_cited, bool is_known, bool is_in_share) {
  if (!is_cited) {
    ++(is_known ? only_retrieved : maybe_cited);
    return;
  }
  ++cited;
  if (is_in_share) ++cited_in_share;
}

CitationCounts::CitationCounts(const Publishers& publishers, const Coverage& coverage,
                               const Study& study)
    : locator(publishers, study), coverage_(coverage), target_(study.target) {
  for (const auto& [name, page] : locator.watched()) {
    watched.try_emplace(name, Page{{page.place.owner}, page.url, "", page.place.site});
  }
}

Counted CitationCounts::add(const Answer& answer, const FacetSink& facets) {
  Reading reading = read(answer);
  const std::size_t index = index_of(answer.platform);
  not_sources += reading.not_sources;
  count_uses(reading, answer, index);
  if (facets) give_facets(reading, answer, facets);

  const Counted& counted = reading.counted;
  const bool in_own = std::ranges::count(counted.parts, own_rate, &Part::figure) > 0;
  Platform& platform = platforms[index];
  ++platform.answers;
  if (!counted.is_known) ++platform.unknown;
  if (counted.is_known && locator.knows_own_domains() && !in_own) ++platform.own_unknown;
  if (counted.is_known && !watched.empty() && !counted.in_watched) ++platform.watched_unknown;
  if (counted.in_domains) ++platform.in_domains;
  if (counted.in_pages) ++platform.in_pages;
  if (counted.in_watched) ++platform.in_watched;
  for (auto& [name, use] : reading.uses) {
    if (!use.cited) continue;
    reading.counted.citations.push_back({std::move(use.place), use.source->url, use.title,
                                         use.source->publisher, std::move(use.positions)});
  }
  return std::move(reading.counted);
}

CitationCounts::Reading CitationCounts::read(const Answer& answer) const {
  Reading reading;
  for (const Answer::Source& source : answer.sources) {
    std::optional<Place> place = locator.locate(source);
    if (!place) {
      ++reading.not_sources;
      continue;
    }
    std::string name = place->page;
    if (name.empty()) {
      name = fmt::format(" {} {}", place->site, source.url.empty() ? source.title : source.url);
    }
    Use& use =
        reading.uses.try_emplace(std::move(name), Use{&source, *std::move(place)}).first->second;
    use.cited = use.cited || source.cited;
    use.positions.insert(use.positions.end(), source.positions.begin(), source.positions.end());
    if (use.title.empty()) use.title = source.title;
  }
  if (!coverage_.knows_citations(answer)) return reading;
  reading.counted = {.is_known = true,
                     .in_domains = !coverage_.hides_domains(answer.platform),
                     .in_pages = !coverage_.hides_pages(answer.platform)};
  add_parts(reading);
  return reading;
}

/// An answer with an undecided citation is outside a rate even if another citation makes it a yes.
/// Else a platform that hides most of its pages would be counted only where it does well.
void CitationCounts::add_parts(Reading& reading) const {
  const auto cited = [&](const auto& is) {
    return static_cast<int>(std::ranges::count_if(reading.uses, [&](const auto& named) {
      return named.second.cited && std::invoke(is, named.second.place);
    }));
  };
  const int all = cited([](const Place&) { return true; });
  Counted& counted = reading.counted;
  std::vector<Part>& parts = counted.parts;
  parts = {{"citation_rate", std::min(all, 1)}, {"citations_per_answer", all}};
  if (locator.knows_own_domains() && counted.in_domains) {
    const int own = cited(&Place::is_own);
    const int undecided = cited(&Place::may_be_own);
    if (undecided == 0) parts.push_back({own_rate, std::min(own, 1)});
    if (all > undecided) parts.push_back({"own_citation_share", own, all - undecided});
  }
  counted.in_watched = !watched.empty() && counted.in_pages && cited(&Place::may_be_watched) == 0;
  if (counted.in_watched) {
    parts.push_back({"watched_citation_rate", std::min(cited(&Place::is_watched), 1)});
  }
}

/// A site counts once: as cited, if any of its pages is.
std::map<std::string_view, const CitationCounts::Use*> CitationCounts::best_of_sites(
    const Reading& reading) {
  std::map<std::string_view, const Use*> sites;
  for (const auto& [name, use] : reading.uses) {
    if (use.place.site.empty()) continue;
    const Use*& best = sites[use.place.site];
    if (best == nullptr || use.cited) best = &use;
  }
  return sites;
}

bool CitationCounts::names_target(const Answer& answer) const {
  return std::ranges::find(answer.brands, target_) != answer.brands.end();
}

void CitationCounts::give_facets(const Reading& reading, const Answer& answer,
                                 const FacetSink& facets) const {
  const Counted& counted = reading.counted;
  if (counted.in_domains) facets(facet::in_domains, "");
  if (counted.in_pages) facets(facet::in_pages, "");
  if (counted.in_watched) facets(facet::in_watched, "");
  if (!answer.brands.empty())
    facets(names_target(answer) ? facet::with_target : facet::without_target, "");
  const auto give = [&](const facet::OfUse& of, const Use& use, std::string_view key) {
    const char* const uncited = counted.is_known ? of.only_retrieved : of.maybe_cited;
    facets(use.cited ? of.cited : uncited, key);
  };
  for (const auto& [site, use] : best_of_sites(reading)) give(facet::site, *use, site);
  for (const auto& [page, use] : reading.uses) {
    if (!use.place.page.empty()) give(facet::page, use, page);
  }
}

void CitationCounts::count_uses(const Reading& reading, const Answer& answer,
                                std::size_t platform) {
  const Counted& counted = reading.counted;
  const auto count_page = [&](Page& page, const Use& use, bool is_in_share) {
    if (page.title.empty()) page.title = shortened(use.title);
    count(page, platform, use.cited, counted.is_known, is_in_share);
    if (use.cited) count_brands(page, answer);
  };
  for (const auto& [name, use] : reading.uses) {
    const Place& place = use.place;
    platforms[platform].sources.add(use.cited, counted.is_known, false);
    if (place.page.empty()) {
      ++(place.site.empty() ? without_site : without_page);
      continue;
    }
    Page& page = pages[name];
    if (page.weight() == 0) page = {{place.owner}, std::string(use.source->url), "", place.site};
    count_page(page, use, counted.in_pages);
    if (place.is_watched) count_page(watched.at(name), use, counted.in_watched);
  }
  for (const auto& [name, use] : best_of_sites(reading)) {
    Entry& site = sites[use->place.site];
    site.owner = use->place.owner;
    count(site, platform, use->cited, counted.is_known, counted.in_domains);
  }
}

void CitationCounts::count_brands(Page& page, const Answer& answer) const {
  if (answer.brands.empty()) return;
  if (names_target(answer)) {
    ++page.with_target;
    return;
  }
  ++page.gaps;
  for (const std::string_view brand : answer.brands) {
    if (page.competitors.size() < most_competitors_of_a_page || page.competitors.contains(brand)) {
      ++page.competitors[std::string(brand)];
    }
  }
}

std::size_t CitationCounts::index_of(std::string_view platform) {
  const auto found = std::ranges::find(platforms, platform, &Platform::name);
  if (found != platforms.end()) return static_cast<std::size_t>(found - platforms.begin());
  platforms.push_back({std::string(platform)});
  return platforms.size() - 1;
}

}  // namespace sounding::citing
