#include "census.hpp"

#include <sounding/failure.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sounding::citing {
namespace {

constexpr std::size_t longest_title = 300;  // In bytes.
constexpr std::size_t most_competitors_of_a_page = 16;

std::string shortened(std::string_view title) {
  if (title.size() <= longest_title) return std::string(title);
  std::size_t end = longest_title;
  while ((title[end] & 0xC0) == 0x80) --end;
  return std::string(title.substr(0, end)) + "…";
}

void count(Entry& entry, std::size_t platform, bool cited) {
  entry.total.add(cited);
  if (entry.by_platform.size() <= platform) entry.by_platform.resize(platform + 1);
  entry.by_platform[platform].add(cited);
}

}  // namespace

Census::Census(const Study& study) : target_(study.target) {
  for (const auto& [brand, domains] : study.domains) {
    for (const std::string& domain : domains) {
      const std::optional<Address> address = read_address(domain);
      // Models of one maker share its site, which is then the target's own too.
      if (address && (brand == target_ || !owners_.contains(address->host))) {
        owners_[address->host] = brand;
      }
    }
  }
  for (std::size_t index = 0; index < study.watch_urls.size(); ++index) {
    const std::string& url = study.watch_urls[index];
    const Use use = locate({.url = url});
    if (!use.address) {
      throw bad_param(
          fmt::format("/watch_urls/{}", index),
          fmt::format("\"{}\" is not a page's address such as https://example.com/a", url));
    }
    watched.try_emplace(use.address->page, Page{{use.owner}, url, "", use.address->site});
  }
}

bool Census::knows_own_domains() const {
  return std::ranges::any_of(owners_, [&](const auto& owner) { return owner.second == target_; });
}

std::optional<Citations> Census::add(const Answer& answer) {
  if (answer.has_only_text_references) {
    ++unknown_answers;
    return std::nullopt;
  }
  const std::size_t platform = place_of(answer.platform);
  ++answers;
  ++platforms[platform].answers;

  Citations citations;
  std::map<std::string_view, const Use*> best_of_site;
  const std::map<std::string, Use> uses = distinct_uses(answer);
  for (const auto& [name, use] : uses) {
    platforms[platform].sources.add(use.source.cited);
    if (use.source.cited) count_citation(use, citations);
    if (!use.address) {
      ++without_address;
      continue;
    }
    const Use*& best = best_of_site[use.address->site];
    if (best == nullptr || use.source.cited) best = &use;
    if (use.address->page.empty()) {
      ++without_page;
      continue;
    }
    count_page(pages[name], use, answer, platform);
    if (const auto page = watched.find(name); page != watched.end()) {
      count_page(page->second, use, answer, platform);
    }
  }
  for (const auto& [name, use] : best_of_site) {
    Entry& site = sites[use->address->site];
    site.owner = use->owner;
    count(site, platform, use->source.cited);
  }
  return citations;
}

/// The longest domain decides, and a brand's shop on another's domain is a site of its own.
Census::Use Census::locate(const Answer::Source& source) const {
  Use use{source, address_of_source(source.url, source.title)};
  if (!use.address) return use;
  for (std::string_view domain = use.address->host;; domain.remove_prefix(domain.find('.') + 1)) {
    if (const auto owner = owners_.find(domain); owner != owners_.end()) {
      use.owner = owner->second;
      if (domain.size() > use.address->site.size()) use.address->site = domain;
      return use;
    }
    if (domain.find('.') == std::string_view::npos) return use;
  }
}

std::map<std::string, Census::Use> Census::distinct_uses(const Answer& answer) const {
  std::map<std::string, Use> uses;
  for (const Answer::Source& source : answer.sources) {
    Use use = locate(source);
    std::string name = use.address ? use.address->page : "";
    if (name.empty()) name = fmt::format(" {}", source.url.empty() ? source.title : source.url);
    Answer::Source& first = uses.try_emplace(std::move(name), std::move(use)).first->second.source;
    first.cited = first.cited || source.cited;
    if (first.title.empty()) first.title = source.title;
  }
  return uses;
}

std::size_t Census::place_of(std::string_view platform) {
  const auto found = std::ranges::find(platforms, platform, &Platform::name);
  if (found != platforms.end()) return static_cast<std::size_t>(found - platforms.begin());
  platforms.push_back({std::string(platform)});
  return platforms.size() - 1;
}

void Census::count_page(Page& page, const Use& use, const Answer& answer,
                        std::size_t platform) const {
  if (page.url.empty()) page = {{use.owner}, std::string(use.source.url), "", use.address->site};
  if (page.title.empty()) page.title = shortened(use.source.title);
  count(page, platform, use.source.cited);
  if (!use.source.cited || answer.brands.empty()) return;
  if (std::ranges::find(answer.brands, target_) != answer.brands.end()) {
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

void Census::count_citation(const Use& use, Citations& citations) const {
  ++citations.all;
  if (!use.address) return;
  ++citations.with_site;
  if (!use.address->page.empty()) ++citations.with_page;
  if (!use.owner.empty() && use.owner == target_) ++citations.own;
  if (watched.contains(use.address->page)) ++citations.watched;
}

}  // namespace sounding::citing
