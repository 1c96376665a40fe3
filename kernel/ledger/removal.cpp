// What leaves the ledger: runs that are deleted, and records that expire.
#include "ledger/run_rows.hpp"

namespace sounding {

void Ledger::note_reading(Key run, const std::string& started_since) {
  sql_->execute("UPDATE runs SET reads_since = ? WHERE key = ?", started_since, run);
}

std::vector<Run> Ledger::readers_of(const Run& collection) {
  return read_runs(
      *sql_->query(SELECT_RUNS
                   " WHERE r.reads_since <= ?1 AND (?2 = '' OR r.client = ?2) AND (c.key > ?3"
                   " OR (SELECT max(attempt) FROM samples WHERE run = c.key) >"
                   "    (SELECT min(attempt) FROM samples WHERE run = ?3))",
                   collection.started_at, collection.client, collection.key));
}

// Most of these tables have no index by run, so each is gone through once for all of the runs.
#define OF_NO_RUN " WHERE run NOT IN (SELECT key FROM runs)"

void Ledger::remove_runs(const std::vector<Run>& runs) {
  for (const Run& run : runs) sql_->execute("DELETE FROM runs WHERE key = ?", run.key);
  sql_->execute("DELETE FROM records WHERE attempt IN (SELECT key FROM attempts" OF_NO_RUN ")");
  // What a plugin keeps for ever is its knowledge, and the rest is a copy of what it saw.
  sql_->execute(
      "DELETE FROM state WHERE expires_ms IS NOT NULL"
      " AND (owner, key) IN (SELECT owner, key FROM state_writers" OF_NO_RUN ")");
  for (const std::string table :
       {"verdicts", "attempts", "samples", "reviews", "artifacts", "charges", "documents", "points",
        "cache", "queue", "stances", "purses", "state_writers"}) {
    sql_->script("DELETE FROM " + table + OF_NO_RUN);
  }
  sql_->execute("DELETE FROM documents WHERE name LIKE 'step of %'");
}

std::vector<Run> Ledger::expired_runs(std::int64_t now_ms) {
  return read_runs(
      *sql_->query(SELECT_RUNS " WHERE r.expires_ms <= ? ORDER BY r.key DESC", now_ms));
}

std::vector<std::string> Ledger::last_starts(const std::string& until, int count) {
  const auto rows = sql_->query(
      "SELECT DISTINCT started_at FROM runs WHERE rejudges IS NULL AND started_at <= ? ORDER BY 1 "
      "DESC LIMIT ?",
      until, count);
  std::vector<std::string> starts;
  while (rows->next()) starts.push_back(rows->text(0));
  return starts;
}

void Ledger::remove_reviews(Key collection, const std::string& subject) {
  sql_->execute("DELETE FROM reviews WHERE run = ? AND subject = ?", collection, subject);
}

std::int64_t Ledger::expire(std::int64_t now_ms) {
  sql_->execute(
      "UPDATE attempts SET expired = 1 WHERE key IN (SELECT attempt FROM records WHERE expires_ms "
      "<= ?)",
      now_ms);
  for (const char* statement :
       {"DELETE FROM verdicts WHERE record IN (SELECT key FROM records WHERE expires_ms <= ?)",
        "DELETE FROM reviews WHERE record IN (SELECT key FROM records WHERE expires_ms <= ?)",
        "DELETE FROM documents WHERE expires_ms <= ?", "DELETE FROM cache WHERE expires_ms <= ?",
        ("DELETE FROM state_writers WHERE (owner, key) IN"
         " (SELECT owner, key FROM state WHERE expires_ms <= ?)"),
        "DELETE FROM artifacts WHERE expires_ms <= ?", "DELETE FROM state WHERE expires_ms <= ?"}) {
    sql_->execute(statement, now_ms);
  }
  return sql_->execute("DELETE FROM records WHERE expires_ms <= ?", now_ms);
}

}  // namespace sounding
