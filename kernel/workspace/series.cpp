#include "workspace/series.hpp"

#include "base/text.hpp"
#include "host/record_details.hpp"
#include "workspace/run_report.hpp"
#include "workspace/run_weights.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace sounding {
namespace {

using Towards = Ledger::Towards;

constexpr std::int64_t longest_collection_ms = std::int64_t{3} * 86'400'000;

bool is_iso_date(std::string_view text) {
  return text.size() >= 10 && text[4] == '-' && text[7] == '-';
}

Json names_of(const std::vector<Group>& groups) {
  Json names = Json::array();
  for (const Group& group : groups) names.push_back(group.name);
  return names;
}

/// A total that lacks a platform is of other answers than one that has it.
Json counted_platforms(const MetricResult& metric) {
  Json counted = Json::array();
  for (const Group& platform : metric.by_platform) {
    if (platform.responses == 0) continue;
    Json& entry = counted.emplace_back(Json{{"name", bare_wording(platform.name)}});
    for (const Figure& figure : metric.figures) {
      if (figure.needs_records && figure.unit != Unit::count && !platform.values.of(figure.id))
        entry["lacks"].push_back(figure.id);
    }
  }
  return counted;
}

std::string figures_of(const Report& report, const MetricResult& metric,
                       const std::string& weights) {
  if (metric.total.responses == 0) return "";
  return dump(PointFigures{.collected_at = report.collected_at,
                           .partial = report.partial,
                           .subject = subject_of(metric, report.judges),
                           .mode = report.mode,
                           .questions = fingerprint(names_of(metric.by_question)),
                           .platforms = fingerprint(counted_platforms(metric)),
                           .weights = metric.is_weighted ? weights : "",
                           .corrections = metric.corrections,
                           .group = {metric.leading(), metric.leading_platforms()},
                           .memo = metric.memo});
}

std::vector<Point> points_in(Ledger& ledger, Run& run, const Report& report) {
  run.collected_ms = unix_ms_of(report.collected_at);
  const Basis basis = basis_of(ledger, run, report);
  const std::string weights = fingerprint(RunWeights::document_of(ledger, run));
  std::vector<Point> points;
  for (const MetricResult& metric : report.metrics)
    points.emplace_back(place_of(run, metric, basis)).json = figures_of(report, metric, weights);
  return points;
}

bool has_same_figures(const Point& one, const Point& other) {
  return one.settings == other.settings && one.json == other.json;
}

/// A run may have several metrics of one type and subject.
bool continues(const Point& one, const Point& other) {
  return one.metric == other.metric || one.settings == other.settings;
}

/// Of two judgings of one collection, the one with the greater value stands for it.
auto likeness(const Point& point, const Point& own) {
  return std::tuple(point.settings == own.settings, point.run.state == RunState::complete,
                    point.run.key, point.metric == own.metric);
}

void outdate_followers(Ledger& ledger, const std::vector<Point>& points) {
  for (const Key run : followers_of(ledger, points)) ledger.outdate(run, Outdated::files);
}

/// The newest judgings of the last two collections that counted a record.
std::vector<Run> last_two(Ledger& ledger, const Point& of_series) {
  std::vector<Run> runs;
  const std::string until = iso_time(unix_ms(latest_credible_time()));
  ledger.each_point(of_series, Towards::earlier, INT64_MAX, [&](const Point& point) {
    if (point.json.empty() || point.run.started_at > until) return true;
    if (runs.empty() || runs.back().collection != point.run.collection) runs.push_back(point.run);
    return runs.size() < 2;
  });
  return runs;
}

/// The first point of a run, or else of the first rejudging that has one.
std::optional<Point> leading_point(Ledger& ledger, const Run& run,
                                   const std::vector<Run>& judgings) {
  if (const auto points = ledger.points_of(run.key); !points.empty()) return points.front();
  for (const Run& other : judgings | std::views::reverse) {
    if (const auto points = ledger.points_of(other.key); !points.empty()) return points.front();
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> sampled_dates(Ledger& ledger, const Run& run) {
  constexpr std::int64_t enough = 201;
  std::multimap<std::int64_t, std::string> dates;
  ledger.each_record(run, "", {.status = "ok", .limit = enough}, [&](const JudgedRecord& each) {
    std::string date = read_text(each.record.details, "collected_at");
    if (is_iso_date(date)) dates.emplace(unix_ms_of(date), date);
    return true;
  });
  const auto texts = dates | std::views::values;
  return {texts.begin(), texts.end()};
}

std::string collection_time(Ledger& ledger, const Run& run) {
  const std::optional<StoredRecord> first = ledger.first_record(run.collection);
  std::string time = first ? read_text(first->details, "collected_at") : "";
  const bool is_imported = first && first->output_id.find('-') != std::string::npos;
  // One slip in a file's first row must not move the whole collection.
  if (const auto dates = is_imported ? sampled_dates(ledger, run) : std::vector<std::string>();
      !dates.empty()) {
    const std::string& median = dates[(dates.size() - 1) / 2];
    const bool is_near = is_iso_date(time) &&
                         std::abs(unix_ms_of(time) - unix_ms_of(median)) <= longest_collection_ms;
    return is_near ? time : median;
  }
  return is_iso_date(time) ? time : ledger.find_run(run.collection_id).value().started_at;
}

bool is_collected_before(const Run& first, const Run& second) {
  return std::pair(first.collected_ms, first.collection) <
         std::pair(second.collected_ms, second.collection);
}

Point place_of(const Run& run, const MetricDescription& metric, const Basis& basis) {
  return {run, metric.id, metric.type, bare_wording(subject_of(metric, basis.judges)),
          counting_of(metric, basis)};
}

bool store_points(Ledger& ledger, Run& run, const Report& report) {
  const std::vector<Point> points = points_in(ledger, run, report);
  const std::vector<Point> before = ledger.points_of(run.key);
  const bool is_same = std::ranges::equal(before, points, has_same_figures);
  ledger.transaction([&] {
    ledger.put_points(run, points);
    if (is_same) return;
    outdate_followers(ledger, before);
    outdate_followers(ledger, points);
  });
  return !is_same && !before.empty();
}

std::set<Key> followers_of(Ledger& ledger, const std::vector<Point>& points) {
  std::set<Key> followers;
  for (const Point& point : points) {
    if (point.json.empty()) continue;
    std::set<std::string> judged_otherwise;  // Whoever has these settings is shown that judging.
    std::set<Key> collections;
    ledger.each_point(point, Towards::later, point.run.collected_ms, [&](const Point& other) {
      if (other.run.collection == point.run.collection) {
        if (!other.json.empty() && other.settings != point.settings)
          judged_otherwise.insert(other.settings);
      } else if (is_collected_before(point.run, other.run) && continues(point, other)) {
        if (!other.json.empty()) collections.insert(other.run.collection);
        if (!judged_otherwise.contains(other.settings)) followers.insert(other.run.key);
      }
      return collections.size() <= longest_history;
    });
  }
  return followers;
}

void assign_client(Ledger& ledger, Run& collection, const std::string& client) {
  std::vector<Point> points;
  for (const Run& run : ledger.judgings_of(collection.key))
    std::ranges::copy(ledger.points_of(run.key), std::back_inserter(points));
  std::vector<Point> moved = points;
  for (Point& point : moved) point.run.client = client;
  ledger.transaction([&] {
    outdate_followers(ledger, points);
    outdate_followers(ledger, moved);
    ledger.assign(collection.key, client);
  });
  collection.client = client;
}

void complete_points(Ledger& ledger) {
  const std::vector<Run> runs = ledger.runs_without_points();
  if (runs.empty()) return;
  ledger.transaction([&] {
    for (Run run : runs) {
      const auto points = points_in(ledger, run, stored_report(ledger, run));
      ledger.put_points(run, points);
    }
  });
}

std::vector<Collected> series_up_to(Ledger& ledger, const Point& own) {
  std::vector<Collected> series{{own, own.settings}};
  std::map<Key, std::size_t> places{{own.run.collection, 0}};
  ledger.each_point(own, Towards::earlier, own.run.collected_ms, [&](const Point& point) {
    const bool is_later =
        point.run.collection != own.run.collection && is_collected_before(own.run, point.run);
    if (point.json.empty() || is_later || !continues(point, own)) return true;
    const auto [place, is_new] = places.emplace(point.run.collection, series.size());
    if (is_new && series.size() == longest_history) return false;
    Collected& collected = is_new ? series.emplace_back(Collected{point}) : series[place->second];
    collected.first_settings = point.settings;
    if (point.run.key == point.run.collection) collected.original_json = point.json;
    if (place->second > 0 && likeness(point, own) > likeness(collected.point, own))
      collected.point = point;
    return true;
  });
  std::ranges::reverse(series);
  return series;
}

Run newest_judging(Ledger& ledger, const std::vector<Run>& judgings) {
  const std::optional<Point> first = leading_point(ledger, judgings.back(), judgings);
  return *std::ranges::find_if(judgings, [&](const Run& run) {
    return !first ||
           std::ranges::count(ledger.points_of(run.key), first->subject, &Point::subject) > 0;
  });
}

Run previous_like(Ledger& ledger, const Run& previous, const Run& later) {
  const std::vector<Point> own = ledger.points_of(later.key);
  for (const Collected& each :
       own.empty() ? std::vector<Collected>() : series_up_to(ledger, own.front())) {
    if (each.point.run.collection == previous.collection) return each.point.run;
  }
  return previous;
}

Recent recent_of(Ledger& ledger, const Run& run) {
  const std::vector<Run> judgings = ledger.judgings_of(run.collection);
  const std::optional<Point> point = leading_point(ledger, run, judgings);
  Recent recent{judgings.front(), std::nullopt, point ? point->subject : ""};
  if (point && !point->json.empty()) recent.subject = PointFigures::of(*point).subject;
  std::vector<Run> runs = point ? last_two(ledger, *point) : std::vector<Run>();
  if (point && !point->json.empty() && !runs.empty()) {
    recent.latest = runs.front();
    if (runs.size() > 1) recent.previous = runs.back();
    return recent;
  }
  // One that has no figures yet is still the one to resume.
  for (const Run& other : point ? runs : ledger.runs_of(run.client, run.experiment)) {
    if (other.collection < run.collection &&
        (!recent.previous || other.collection > recent.previous->collection))
      recent.previous = other;
  }
  return recent;
}

std::vector<Recent> recent_of_all(Ledger& ledger) {
  // What a collection was made for comes before a rival that it was judged for afterwards.
  std::multimap<std::pair<Key, bool>, Recent, std::greater<>> ordered;
  for (const Run& run : ledger.one_of_each_series()) {
    const Recent recent = recent_of(ledger, run);
    const std::vector<Point> first = ledger.points_of(recent.latest.collection);
    ordered.emplace(
        std::pair(recent.latest.collection,
                  !first.empty() && first.front().subject == bare_wording(recent.subject)),
        recent);
  }
  std::vector<Recent> all;
  for (const auto& [place, recent] : ordered) all.push_back(recent);
  return all;
}

}  // namespace sounding
