// A series is one client's experiment and one subject, in the order of collection. Trends,
// comparisons, `latest` and `previous` all come from here.
#pragma once

#include "base/loop.hpp"
#include "ledger/ledger.hpp"
#include "workspace/settings_fingerprint.hpp"

#include <optional>
#include <set>
#include <vector>

namespace sounding {

inline constexpr std::size_t longest_history = 104;

/// What a Point's `json` holds.
struct PointFigures {
  static PointFigures of(const Point& point) {
    return read_as<PointFigures>(Json::parse(point.json));
  }

  std::string collected_at;
  bool partial = false;
  std::string subject;
  std::string mode;
  std::string questions;  ///< A fingerprint.
  std::string platforms;  ///< The same.
  std::string weights;    ///< The same, where the figures are weighted.
  std::int64_t corrections = 0;
  WithPlatforms<Group> group;  ///< The leading one.
  Json memo;

  static void members(auto& self, auto& member) {
    member("collected_at", self.collected_at);
    member("partial", self.partial);
    member("subject", self.subject);
    member("mode", self.mode);
    member("questions", self.questions);
    member("platforms", self.platforms);
    member("weights", self.weights, Written::unless_empty);
    member("corrections", self.corrections);
    member("group", self.group);
    member("memo", self.memo, Written::unless_empty);
  }
};

/// A run that began later was made with a wrong clock, and is nobody's latest or history.
inline Instant latest_credible_time() { return wall_time() + std::chrono::days(2); }

/// Those that the run's first records give, in order of time.
std::vector<std::string> sampled_dates(Ledger& ledger, const Run& run);

/// When the run's first record was collected or, if no record says, when its collection began. An
/// imported first record that is far from the others gives way to their median.
std::string collection_time(Ledger& ledger, const Run& run);

/// For runs that have ended. Collections of the same moment keep the order in which they began.
bool is_collected_before(const Run& first, const Run& second);

/// Where a metric's point would go in a run with this client and experiment. It has no figures.
Point place_of(const Run& run, const MetricDescription& metric, const Basis& basis);

/// Sets the run's `collected_ms`, stores the points of its report, and outdates the later runs that
/// show them. Says whether they replace other points.
bool store_points(Ledger& ledger, Run& run, const Report& report);

/// The later runs that show these points.
std::set<Key> followers_of(Ledger& ledger, const std::vector<Point>& points);

/// Moves a collection that has no client, with its rejudgings, into a client's series.
void assign_client(Ledger& ledger, Run& collection, const std::string& client);

/// Gives the runs of ledger format 1 their points.
void complete_points(Ledger& ledger);

/// One collection of a series.
struct Collected {
  Point point;
  std::string first_settings;  ///< Those that it was first judged with.
  std::string original_json;   ///< That of the point of the run that collected it, if any.
};

/// The series as a point sees it, oldest first and itself last. Of each earlier collection it has
/// the judging that is most like its own, and none that counted no record.
std::vector<Collected> series_up_to(Ledger& ledger, const Point& own);

/// Of a collection's runs, newest first: the newest with the subject that it was collected for.
Run newest_judging(Ledger& ledger, const std::vector<Run>& judgings);

/// The judging of an earlier collection that a later run's trend shows.
Run previous_like(Ledger& ledger, const Run& previous, const Run& later);

/// What `latest` and `previous` stand for in a series.
struct Recent {
  Run latest;
  std::optional<Run> previous;
  std::string subject;
};

/// Of the series that a run, with its client and experiment, belongs to.
Recent recent_of(Ledger& ledger, const Run& run);

/// Of every series, those that were collected for last coming first.
std::vector<Recent> recent_of_all(Ledger& ledger);

}  // namespace sounding
