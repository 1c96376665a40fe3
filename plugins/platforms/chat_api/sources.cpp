#include "sources.hpp"

#include "text.hpp"

#include <algorithm>
#include <charconv>

namespace sounding::chat_api {
namespace {

/// A citation may end in a tracking tag that the same page lacks in the search results.
std::string_view without_tracking(std::string_view url) {
  const std::size_t last = url.find_last_of("?&");
  const bool is_tag =
      last != std::string_view::npos && url.substr(last + 1).starts_with("utm_source=");
  return is_tag ? url.substr(0, last) : url;
}

}  // namespace

void SourceList::add_retrieved(std::string_view url, std::string_view title,
                               std::optional<std::int64_t> number) {
  if (url.empty()) return;
  const std::size_t place = place_of(url, title);
  if (number) place_by_number_.try_emplace(*number, place);
}

void SourceList::add_cited(std::string_view url, std::string_view title) {
  if (url.empty()) return;
  const std::size_t place = place_of(url, title);
  sources_[place].cited = true;
}

std::vector<Source> SourceList::take(std::string_view text) {
  if (place_by_number_.empty()) return std::move(sources_);
  for (std::size_t open = text.find('['); open != std::string_view::npos;) {
    const std::size_t close = text.find_first_of("[]", open + 1);
    if (close != std::string_view::npos && text[close] == ']') {
      for (const std::int64_t number : marker_numbers(text.substr(open + 1, close - open - 1))) {
        const auto found = place_by_number_.find(number);
        if (found != place_by_number_.end()) sources_[found->second].cited = true;
      }
    }
    open = text.find('[', close);
  }
  return std::move(sources_);
}

std::size_t SourceList::place_of(std::string_view url, std::string_view title) {
  auto found = place_by_url_.find(without_tracking(url));
  if (found == place_by_url_.end()) {
    found = place_by_url_.emplace(without_tracking(url), sources_.size()).first;
    sources_.push_back({.url = std::string(url)});
  }
  // A service may give the address in place of a title that it does not know.
  Source& source = sources_[found->second];
  if (source.title.empty() && title != url) source.title = title;
  return found->second;
}

std::vector<std::int64_t> marker_numbers(std::string_view marker) {
  std::vector<std::int64_t> numbers;
  while (!marker.empty()) {
    const std::size_t comma = std::min(marker.find(','), marker.size());
    std::string_view digits = trimmed(marker.substr(0, comma));
    marker.remove_prefix(std::min(comma + 1, marker.size()));
    for (const std::string_view prefix : {"^", "ref_"}) {
      if (digits.starts_with(prefix)) digits.remove_prefix(prefix.size());
    }
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), numbers.emplace_back());
    if (error != std::errc() || end != digits.end()) return {};
  }
  return numbers;
}

}  // namespace sounding::chat_api
