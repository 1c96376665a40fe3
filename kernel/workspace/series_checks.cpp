#include "workspace/series_checks.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "workspace/series.hpp"

namespace sounding {
namespace {

constexpr std::int64_t week_ms = std::int64_t{7} * 86'400'000;

void warn_of_dates(Ledger& ledger, const Run& run) {
  const std::vector<std::string> dates = sampled_dates(ledger, run);
  if (dates.empty()) return;
  if (run.collected_ms > unix_ms(latest_credible_time()))
    log::warn(Message("workspace.future_dates",
                      "the records are dated {}, in the future, so they come after all others",
                      collection_time(ledger, run)));
  if (unix_ms_of(dates.back()) - unix_ms_of(dates.front()) < week_ms) return;
  log::warn(Message("workspace.spread_dates",
                    "the records' dates range from {} to {}, but a run is one point of a trend, "
                    "and this one is at {}",
                    dates.front(), dates.back(), collection_time(ledger, run)));
}

}  // namespace

void check_client_of_rejudging(const Run& earlier, const std::string& client) {
  if (earlier.client.empty() || client.empty() || earlier.client == client) return;
  throw InputError(Message("workspace.other_client",
                           "{} is for the client '{}', and the config is for '{}'", earlier.id,
                           earlier.client, client));
}

void warn_of_slips(Ledger& ledger, const Run& run) {
  std::vector<Point> points = ledger.points_of(run.key);
  if (points.empty() || points.front().json.empty() || run.expires_ms != 0) return;
  warn_of_dates(ledger, run);
  Point& own = points.front();
  const std::vector<Collected> series = series_up_to(ledger, own);
  if (series.size() > 1) {
    const Point& before = series[series.size() - 2].point;
    if (before.json == own.json && run.collected_ms != unix_ms_of(run.started_at)) {
      log::warn(Message(
          "workspace.same_figures",
          "{} has the same date and figures. If this was the same file again: sounding delete {}",
          before.run.id, run.id));
    }
    return;
  }
  own.run.client.clear();
  if (run.client.empty() || series_up_to(ledger, own).size() < 2) return;
  log::warn(Message("workspace.trend_begins_anew",
                    "earlier runs of '{}' have no client, so its trend begins anew. If they are "
                    "for '{}': sounding rejudge --all --config {}",
                    run.experiment, run.client, run.id));
}

}  // namespace sounding
