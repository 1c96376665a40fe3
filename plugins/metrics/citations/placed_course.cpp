// A memo is {platforms: [name], pages: {digest: [cited, [platform], rate, low, high]}, first:
// {digest: [day, [platform]]}}, with platforms by their places and rates in ten-thousandths.
#include "placed_course.hpp"

#include <sounding/time.hpp>

#include <cmath>

namespace sounding::citing {
namespace {

constexpr double rate_scale = 10'000;
constexpr std::size_t most_platforms_of_a_page = 5;
constexpr std::size_t most_platforms_of_a_memo = 40;

class MemoWriter {
 public:
  void add(const std::string& key, const Course& course) {
    if (const std::optional<Sighting>& now = course.sightings.back()) {
      Json rates = Json::array();
      now->rate.add_to(rates);
      Json& entry = memo["pages"][key] = Json::array({now->cited, places_of(now->platforms)});
      for (const Json& rate : rates) {
        entry.push_back(rate.is_null() ? rate : Json(std::lround(rate.get<double>() * rate_scale)));
      }
    }
    if (const std::optional<FirstCitation>& first = course.first) {
      memo["first"][key] =
          Json::array({first->date.time_since_epoch().count(), places_of(first->platforms)});
    }
  }

  Json memo = {{"platforms", Json::array()}, {"pages", Json::object()}, {"first", Json::object()}};

 private:
  Json places_of(const Texts& platforms) {
    Json& names = memo["platforms"];
    Json places = Json::array();
    for (const std::string& platform : platforms) {
      const std::string name = shortened(platform);
      const auto place =
          static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
      if (place == most_platforms_of_a_memo || places.size() == most_platforms_of_a_page) break;
      if (place == names.size()) names.push_back(name);
      places.push_back(place);
    }
    return places;
  }
};

const Json* entry_in(const Json& memo, const char* part, const std::string& key) {
  return memo.contains(part) && memo[part].contains(key) ? &memo[part][key] : nullptr;
}

Texts platforms_in(const Json& memo, const Json& places) {
  Texts names;
  for (const Json& place : places)
    names.push_back(memo.at("platforms").at(place.get<std::size_t>()));
  return names;
}

std::optional<Sighting> sighting_in(const Json& memo, const std::string& key) {
  const Json* entry = entry_in(memo, "pages", key);
  if (entry == nullptr) return {};
  Sighting sighting{entry->at(0), {}, platforms_in(memo, entry->at(1))};
  const auto rate = [&](std::size_t at) { return entry->at(at).get<double>() / rate_scale; };
  if (!entry->at(2).is_null()) sighting.rate.value = rate(2);
  if (!entry->at(3).is_null()) sighting.rate.interval = Interval{rate(3), rate(4)};
  return sighting;
}

std::optional<Sighting> sighting_now(Call call, const PlacedCounts::OfArticle& article,
                                     const QuestionCounts& answers, const Askings& askings) {
  if (answers.total() == 0 && article.cited.total() == 0) return {};
  Sighting sighting{article.cited.total(), {}, article.cited.platforms(askings)};
  QuestionCounts cited = article.in_rates.on_target;
  cited.add(article.in_rates.off_target);
  // What only the answers outside the rate cite has none, rather than one of 0.
  if (cited.total() > 0 || sighting.cited == 0) sighting.rate = estimate_rate(call, cited, answers);
  return sighting;
}

/// A series shows only so many collections, so each memo hands on the first citation.
std::optional<FirstCitation> first_before(const Json& oldest, const std::string& key,
                                          std::chrono::sys_days its_date) {
  const Json* entry = entry_in(oldest, "first", key);
  if (entry == nullptr) return {};
  const std::chrono::sys_days date{std::chrono::days(entry->at(0).get<int>())};
  if (date >= its_date) return {};
  return FirstCitation{date, platforms_in(oldest, entry->at(1))};
}

std::optional<FirstCitation> first_among(const std::vector<std::optional<Sighting>>& sightings,
                                         const std::vector<std::chrono::sys_days>& dates,
                                         std::chrono::sys_days placed) {
  bool may_be_earlier = false;
  for (std::size_t at = 0; at < dates.size(); ++at) {
    const std::optional<Sighting>& sighting = sightings[at];
    if (sighting && sighting->cited > 0)
      return FirstCitation{dates[at], sighting->platforms, at + 1 == dates.size(), may_be_earlier};
    may_be_earlier = may_be_earlier || (!sighting && dates[at] >= placed);
  }
  return {};
}

}  // namespace

Courses::Courses(Call call, const PlacedCounts& counts, const Askings& askings) {
  std::vector<Memo> memos = read_memos(call);
  for (const Memo& each : memos) {
    const WrittenTime time = read_iso_time(each.collected_at).value_or(WrittenTime());
    dates.push_back(std::chrono::floor<std::chrono::days>(time.clock));
  }
  std::erase_if(memos, std::mem_fn(&Memo::is_own));
  MemoWriter writer;
  for (const PlacedCounts::OfArticle& article : counts.articles) {
    const std::string key = short_digest(article.article->page);
    Course& course = of_articles.emplace_back();
    for (const Memo& earlier : memos) course.sightings.push_back(sighting_in(earlier.value, key));
    course.sightings.push_back(sighting_now(call, article, counts.answers, askings));
    if (!memos.empty()) course.first = first_before(memos.front().value, key, dates.front());
    if (!course.first) course.first = first_among(course.sightings, dates, article.article->date);
    writer.add(key, course);
  }
  memo = std::move(writer.memo);
}

}  // namespace sounding::citing
