#include "base/os.hpp"
#include "ledger/ledger.hpp"
#include "ledger/sqlite_connection.hpp"
#include "ledger/sqlite_schema.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <map>

namespace sounding {
namespace fs = std::filesystem;
namespace {

struct FileLease : Lease {
  explicit FileLease(const fs::path& path) : lock(path) {}
  os::FileLock lock;
};

class SqliteLedger : public Ledger {
 public:
  explicit SqliteLedger(fs::path folder) : folder_(std::move(folder)), sql_(folder_ / "ledger.db") {
    os::FileLock opening(folder_ / "locks/ledger");
    opening.lock();
    migrate(sql_.database);
    sql_.database.exec("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864");
  }

  std::unique_ptr<Ledger> connect() const override {
    return std::make_unique<SqliteLedger>(folder_);
  }

  void transaction(const std::function<void()>& work) override {
    try {
      sql_.execute("BEGIN IMMEDIATE");
      work();
      sql_.execute("COMMIT");
    } catch (const std::exception& error) {
      sql_.database.tryExec("ROLLBACK");
      throw std::runtime_error(
          fmt::format("cannot write {}: {}", sql_.database.getFilename(), error.what()));
    }
  }

  void add_run(Run& run) override {
    sql_.execute(
        "INSERT INTO runs (id, rejudges, experiment, directory, started_at, state)"
        " VALUES (?, nullif(?, 0), ?, ?, ?, ?)",
        run.id, run.collection, run.experiment, run.directory, run.started_at, run.state);
    run.key = sql_.database.getLastInsertRowid();
    if (run.collection != 0) return;
    run.collection = run.key;
    run.collection_id = run.id;
  }

  void set_state(const Run& run) override {
    sql_.execute("UPDATE runs SET state = ? WHERE key = ?", run.state, run.key);
  }

  std::optional<Run> find_run(const std::string& id) override {
    std::vector<Run> found = select_runs(id);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
  }

  std::vector<Run> runs() override { return select_runs(std::nullopt); }

  std::unique_ptr<Lease> try_lease(const std::string& run_id, bool shared) override {
    auto lease = std::make_unique<FileLease>(folder_ / "locks" / run_id);
    const auto mode = shared ? os::FileLock::Mode::shared : os::FileLock::Mode::exclusive;
    return lease->lock.try_lock(mode) ? std::move(lease) : nullptr;
  }

  void put_document(Key run, const std::string& name, const std::string& json) override {
    sql_.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", run, name, json);
  }

  std::string document(Key run, const std::string& name) override {
    auto rows = sql_.query("SELECT json FROM documents WHERE run = ? AND name = ?", run, name);
    return rows.next() ? rows.text(0) : "";
  }

  void add_sample(Key run, const std::string& collector, const Sample& sample) override {
    sql_.execute(
        "INSERT INTO samples (run, position, collector, question, repeat) VALUES (?, ?, ?, ?, ?)",
        run, sample.position, collector, sample.question, sample.repeat);
  }

  std::vector<Sample> open_samples(Key run, const std::string& collector, std::int64_t from,
                                   int limit) override {
    auto rows = sql_.query(
        "SELECT position, question, repeat, attempt FROM samples"
        " WHERE run = ? AND position >= ? AND collector = ? AND NOT finished"
        " ORDER BY position LIMIT ?",
        run, from, collector, limit);
    std::vector<Sample> samples;
    while (rows.next()) {
      samples.push_back({rows.integer(0), static_cast<int>(rows.integer(1)),
                         static_cast<int>(rows.integer(2)), !rows.is_null(3)});
    }
    return samples;
  }

  std::int64_t count_open_samples(Key run, const std::string& collector) override {
    auto rows =
        sql_.query("SELECT count(*) FROM samples WHERE run = ? AND collector = ? AND NOT finished",
                   run, collector);
    rows.next();
    return rows.integer(0);
  }

  std::vector<std::int64_t> finished_samples(Key run) override {
    auto rows = sql_.query(
        "SELECT position FROM samples WHERE run = ? AND finished ORDER BY position", run);
    std::vector<std::int64_t> positions;
    while (rows.next()) positions.push_back(rows.integer(0));
    return positions;
  }

  Key begin_attempt(Key run, std::int64_t sample, std::int64_t started_ms) override {
    sql_.execute("INSERT INTO attempts (run, sample, started_ms) VALUES (?, ?, ?)", run, sample,
                 started_ms);
    return sql_.database.getLastInsertRowid();
  }

  void add_record(Key attempt, const StoredRecord& record) override {
    sql_.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", attempt,
                 record.output_id, record.kind, record.status, record.error, record.id,
                 record.platform, record.query, record.text, record.details);
  }

  void end_attempt(Key attempt, std::string_view status, std::int64_t ended_ms) override {
    sql_.execute("UPDATE attempts SET status = ?, ended_ms = ? WHERE key = ?", status, ended_ms,
                 attempt);
    if (status == "cancelled") return;
    sql_.execute(
        "UPDATE samples SET attempt = ?1, finished = ?2 WHERE NOT finished"
        " AND (run, position) = (SELECT run, sample FROM attempts WHERE key = ?1)",
        attempt, status == "ok" ? 1 : 0);
  }

  void drop_unfinished_attempts(Key run, std::int64_t sample) override {
    sql_.execute(
        "DELETE FROM records WHERE attempt IN"
        " (SELECT key FROM attempts WHERE run = ? AND sample = ? AND status IS NULL)",
        run, sample);
    sql_.execute("DELETE FROM attempts WHERE run = ? AND sample = ? AND status IS NULL", run,
                 sample);
  }

  std::vector<StoredRecord> unjudged(const Run& run, const std::string& judge, Backlog& backlog,
                                     std::size_t limit) override {
    std::vector<StoredRecord> records;
    const SQLite::Transaction one_lock_for_all(sql_.database);
    for (; !backlog.samples.empty(); backlog.samples.pop_front(), backlog.taken_up_to = 0) {
      auto rows = sql_.query(
          "SELECT key, output_id, kind, status, error, id, query, platform, text, details"
          " FROM records r"
          " WHERE attempt = (SELECT attempt FROM samples WHERE run = ? AND position = ?)"
          " AND key > ? AND status = 'ok' AND NOT EXISTS (SELECT 1 FROM verdicts"
          "   WHERE run = ? AND judge = ? AND record = r.key AND error = '')"
          " ORDER BY key",
          run.collection, backlog.samples.front(), backlog.taken_up_to, run.key, judge);
      while (rows.next()) {
        records.push_back({rows.integer(0), rows.text(1), rows.text(2), rows.text(3), rows.text(4),
                           rows.text(5), rows.text(6), rows.text(7), rows.text(8), rows.text(9)});
        backlog.taken_up_to = records.back().key;
        if (records.size() == limit) return records;
      }
    }
    return records;
  }

  void add_verdict(Key run, const std::string& judge, const Verdict& verdict) override {
    sql_.execute("INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?)", run, judge, verdict.record,
                 verdict.judged_ms, verdict.error, verdict.result);
  }

  void each_record(const Run& run, std::string_view judge,
                   const std::function<bool(const JudgedRecord&)>& visit) override {
    auto rows = sql_.query(
        "SELECT r.kind, r.status, r.error, r.id, r.query, r.platform, r.text, r.details,"
        "  r.output_id, v.result, v.error, v.judged_ms"
        " FROM samples s CROSS JOIN records r ON r.attempt = s.attempt"
        " LEFT JOIN verdicts v ON v.key ="
        "  (SELECT max(key) FROM verdicts WHERE run = ? AND judge = ? AND record = r.key)"
        " WHERE s.run = ? ORDER BY s.position, r.key",
        run.key, judge, run.collection);
    while (rows.next()) {
      const JudgedRecord judged{
          {rows.view(0), rows.view(1), rows.view(2), rows.view(3), rows.view(4), rows.view(5),
           rows.view(6), rows.view(7), rows.view(8), rows.view(9)},
          rows.view(10),
          rows.nullable<std::int64_t>(11)};
      if (!visit(judged)) return;
    }
  }

  std::vector<Count> counts(const Run& run) override {
    // Counted here, since GROUP BY would first sort every record.
    auto rows = sql_.query(
        "SELECT coalesce(r.platform, s.collector), coalesce(r.status, 'pending')"
        " FROM samples s LEFT JOIN records r ON r.attempt = s.attempt"
        " WHERE s.run = ? AND (r.key IS NOT NULL OR s.attempt IS NULL)"
        " ORDER BY s.position, r.key",
        run.collection);
    std::vector<Count> counts;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    while (rows.next()) {
      const auto [place, is_new] = places.try_emplace({rows.text(0), rows.text(1)}, counts.size());
      if (is_new) counts.push_back({place->first.first, place->first.second});
      ++counts[place->second].count;
    }
    return counts;
  }

  void add_evidence(Key run, const std::string& name, const std::string& bytes) override {
    sql_.execute("INSERT OR IGNORE INTO evidence VALUES (?, ?, CAST(? AS BLOB))", run, name, bytes);
  }

  void each_evidence(
      Key run, const std::function<void(std::string_view, std::string_view)>& visit) override {
    auto rows = sql_.query("SELECT name, bytes FROM evidence WHERE run = ?", run);
    while (rows.next()) visit(rows.view(0), rows.view(1));
  }

  void put_charge(Key run, Charge& charge) override {
    sql_.execute(
        "INSERT OR REPLACE INTO charges VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        charge.key, run, charge.source, charge.platform, charge.model, charge.output_id,
        charge.status, charge.input_tokens, charge.output_tokens, charge.searches,
        charge.search_requested ? 1 : 0, charge.cost, charge.reserved);
    charge.key = sql_.database.getLastInsertRowid();
  }

  void each_charge(Key run, const std::function<void(const Charge&)>& visit) override {
    auto rows = sql_.query(
        "SELECT key, source, platform, model, output_id, status, input_tokens, output_tokens,"
        "  searches, search_requested, cost, reserved FROM charges WHERE run = ? ORDER BY key",
        run);
    while (rows.next()) {
      visit({rows.integer(0), rows.text(1), rows.text(2), rows.text(3), rows.text(4), rows.text(5),
             rows.nullable<std::int64_t>(6), rows.nullable<std::int64_t>(7), rows.integer(8),
             rows.integer(9) != 0, rows.nullable<double>(10), rows.real(11)});
    }
  }

  std::vector<ChargeSum> charge_sums(Key run) override {
    auto rows = sql_.query(
        "SELECT source, platform, model, count(*), total(input_tokens), total(output_tokens),"
        "  total(searches), sum(input_tokens IS NULL OR output_tokens IS NULL), sum(cost IS NULL),"
        "  sum(status = 'ok' AND search_requested),"
        "  sum(status = 'ok' AND search_requested AND searches > 0),"
        "  total(cost), total(reserved) FILTER (WHERE cost IS NULL), max(cost)"
        " FROM charges WHERE run = ? GROUP BY 1, 2, 3 ORDER BY min(key)",
        run);
    std::vector<ChargeSum> sums;
    while (rows.next()) {
      sums.push_back({rows.text(0), rows.text(1), rows.text(2), rows.integer(3), rows.integer(4),
                      rows.integer(5), rows.integer(6), rows.integer(7), rows.integer(8),
                      rows.integer(9), rows.integer(10), rows.real(11), rows.real(12),
                      rows.real(13)});
    }
    return sums;
  }

  std::string cached_result(const std::string& hash) override {
    auto rows = sql_.query("SELECT result FROM cached_results WHERE hash = ?", hash);
    return rows.next() ? rows.text(0) : "";
  }

  void cache_result(const std::string& hash, const std::string& result) override {
    sql_.execute("INSERT OR IGNORE INTO cached_results VALUES (?, ?)", hash, result);
  }

  std::int64_t reserve_time(const std::string& key, std::int64_t now_us, std::int64_t interval_us,
                            std::int64_t span_us) override {
    auto rows = sql_.query(
        "INSERT INTO pacing VALUES (?1, ?2 + ?4)"
        " ON CONFLICT DO UPDATE SET last_turn_us = max(last_turn_us + ?3, ?2) + ?4"
        " RETURNING last_turn_us - ?4",
        key, now_us, interval_us, span_us - interval_us);
    rows.next();
    return rows.integer(0);
  }

 private:
  std::vector<Run> select_runs(const std::optional<std::string>& id) {
    auto rows = sql_.query(
        "SELECT r.key, c.key, r.id, c.id, r.experiment, r.directory, r.started_at, r.state"
        " FROM runs r JOIN runs c ON c.key = coalesce(r.rejudges, r.key)"
        " WHERE ?1 IS NULL OR r.id = ?1 ORDER BY r.key DESC",
        id);
    std::vector<Run> runs;
    while (rows.next()) {
      runs.push_back({rows.integer(0), rows.integer(1), rows.text(2), rows.text(3), rows.text(4),
                      rows.text(5), rows.text(6), rows.text(7)});
    }
    return runs;
  }

  fs::path folder_;
  SqliteConnection sql_;
};

}  // namespace

std::unique_ptr<Ledger> open_sqlite_ledger(const fs::path& folder) {
  // Memory statistics put one mutex around every allocation of every connection.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  try {
    fs::create_directories(folder / "locks");
    return std::make_unique<SqliteLedger>(folder);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("cannot open {}: {}", (folder / "ledger.db").string(), error.what()));
  }
}

}  // namespace sounding
