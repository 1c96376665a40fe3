// The ledger's points, from which series are made.
#include "ledger/run_rows.hpp"

#define SELECT_POINTS                                                                 \
  "SELECT " RUN_COLUMNS ", p.metric, p.type, p.subject, p.settings, p.json" FROM_RUNS \
  " CROSS JOIN points p WHERE p.run = r.key"
#define SELECT_SERIES \
  SELECT_POINTS " AND r.experiment = ? AND r.client = ? AND p.type = ? AND p.subject = ?"

namespace sounding {
namespace {

Point point_in(sql::Rows& rows) {
  return {run_in(rows), rows.text(14), rows.text(15), rows.text(16), rows.text(17), rows.text(18)};
}

}  // namespace

void Ledger::put_points(const Run& run, const std::vector<Point>& points) {
  sql_->execute("UPDATE runs SET collected_ms = ? WHERE key = ?", run.collected_ms, run.key);
  sql_->execute("DELETE FROM points WHERE run = ?", run.key);
  int place = 0;
  for (const Point& point : points) {
    sql_->execute("INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?)", run.key, place++, point.metric,
                  point.type, point.subject, point.settings, point.json);
  }
}

std::vector<Point> Ledger::points_of(Key run) {
  std::vector<Point> points;
  const auto rows = sql_->query(SELECT_POINTS " AND r.key = ? ORDER BY p.place", run);
  while (rows->next()) points.push_back(point_in(*rows));
  return points;
}

std::vector<Run> Ledger::one_of_each_series() {
  return read_runs(
      *sql_->query(SELECT_RUNS
                   " WHERE r.key IN (SELECT max(key) FROM runs JOIN points ON run = key"
                   "  WHERE place = 0 AND json <> '' GROUP BY client, experiment, subject)"));
}

std::vector<Run> Ledger::runs_without_points() {
  return read_runs(
      *sql_->query(SELECT_RUNS " WHERE r.collected_ms IS NULL AND r.state <> 'running'"));
}

void Ledger::each_point(const Point& of_series, Towards direction, std::int64_t from_ms,
                        const std::function<bool(Point)>& visit) {
  const auto rows = sql_->stream(
      direction == Towards::earlier ? SELECT_SERIES
          " AND r.collected_ms <= ? ORDER BY r.collected_ms DESC, c.key DESC, r.key DESC, p.place"
                                    : SELECT_SERIES
          " AND r.collected_ms >= ? ORDER BY r.collected_ms, c.key, r.key, p.place",
      of_series.run.experiment, of_series.run.client, of_series.type, of_series.subject, from_ms);
  while (rows->next()) {
    if (!visit(point_in(*rows))) return;
  }
}

}  // namespace sounding
