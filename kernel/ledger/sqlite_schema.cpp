#include "ledger/sqlite_schema.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace sounding {
namespace {

// Entry N takes the format from version N to N + 1. A released entry never changes.
constexpr std::array migrations{R"(
  CREATE TABLE runs (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    rejudges INTEGER REFERENCES runs,
    experiment TEXT NOT NULL,
    directory TEXT NOT NULL,
    started_at TEXT NOT NULL,
    state TEXT NOT NULL
  );
  CREATE TABLE documents (
    run INTEGER NOT NULL REFERENCES runs,
    name TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (run, name)
  );
  CREATE TABLE samples (
    run INTEGER NOT NULL REFERENCES runs,
    position INTEGER NOT NULL,
    collector TEXT NOT NULL,
    question INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    attempt INTEGER REFERENCES attempts,
    PRIMARY KEY (run, position)
  ) WITHOUT ROWID;
  CREATE TABLE attempts (
    key INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    sample INTEGER NOT NULL,
    started_ms INTEGER NOT NULL,
    ended_ms INTEGER,
    status TEXT
  );
  CREATE TABLE records (
    key INTEGER PRIMARY KEY,
    attempt INTEGER NOT NULL REFERENCES attempts,
    output_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    error TEXT NOT NULL,
    id TEXT NOT NULL,
    platform TEXT NOT NULL,
    query TEXT NOT NULL,
    text TEXT NOT NULL,
    details TEXT NOT NULL
  );
  -- With all that counting needs, so that it reads no text.
  CREATE INDEX records_by_attempt ON records (attempt, key, status, platform);
  CREATE TABLE verdicts (
    key INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    judge TEXT NOT NULL,
    record INTEGER NOT NULL REFERENCES records,
    judged_ms INTEGER NOT NULL,
    error TEXT NOT NULL,
    result TEXT NOT NULL
  );
  CREATE INDEX verdicts_by_record ON verdicts (run, judge, record);
  CREATE TABLE evidence (
    run INTEGER NOT NULL REFERENCES runs,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run, name)
  );
  CREATE TABLE cached_results (
    hash TEXT PRIMARY KEY,
    result TEXT NOT NULL
  );
  CREATE TABLE charges (
    key INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    source TEXT NOT NULL,
    platform TEXT NOT NULL,
    model TEXT NOT NULL,
    output_id TEXT NOT NULL,
    status TEXT NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    searches INTEGER NOT NULL,
    search_requested INTEGER NOT NULL,
    cost REAL,
    reserved REAL NOT NULL
  );
  CREATE INDEX charges_by_run ON charges (run);
  CREATE TABLE pacing (
    key TEXT PRIMARY KEY,
    last_turn_us INTEGER NOT NULL
  ) WITHOUT ROWID;
)"};

}  // namespace

void migrate(SQLite::Database& database) {
  auto version = static_cast<std::size_t>(database.execAndGet("PRAGMA user_version").getInt());
  if (version > migrations.size()) {
    throw std::runtime_error(
        fmt::format("it has format {}, from a newer Sounding; this one reads up to {}", version,
                    migrations.size()));
  }
  if (version == 0) database.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
  for (; version < migrations.size(); ++version) {
    SQLite::Transaction transaction(database);
    database.exec(migrations.at(version));
    database.exec(fmt::format("PRAGMA user_version = {}", version + 1));
    transaction.commit();
  }
}

}  // namespace sounding
