// The ledger's runs, and what belongs to a run as a whole.
#include "ledger/run_rows.hpp"
#include "ledger/schema.hpp"

namespace sounding {

std::unique_ptr<Ledger> open_sqlite_ledger(const std::filesystem::path& folder) {
  return std::make_unique<Ledger>(sql::open_sqlite(folder));
}

std::unique_ptr<Ledger> open_postgres_ledger(const std::string& url) {
  auto connection = sql::open_postgres(url);
  if (!sql::is_current(*connection)) connection->transaction([&] { sql::migrate(*connection); });
  return std::make_unique<Ledger>(std::move(connection));
}

void Ledger::add_run(Run& run) {
  sql_->before_retry([&run, before = run] { run = before; });
  run.key = sql_->insert(
      "INSERT INTO runs (id, rejudges, experiment, directory, started_at, state, client)"
      " VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?)",
      run.id, run.collection, run.experiment, run.directory, run.started_at, run.state, run.client);
  if (run.collection != 0) return;
  run.collection = run.key;
  run.collection_id = run.id;
}

void Ledger::update_run(const Run& run) {
  sql_->execute("UPDATE runs SET state = ?, expires_ms = nullif(?, 0) WHERE key = ?", run.state,
                run.expires_ms, run.key);
}

std::optional<Run> Ledger::find_run(const std::string& id) {
  std::vector<Run> found = read_runs(*sql_->query(SELECT_RUNS " WHERE r.id = ?", id));
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Run> Ledger::runs() {
  return read_runs(*sql_->query(SELECT_RUNS " ORDER BY r.key DESC"));
}

std::vector<std::string> Ledger::clients() {
  std::vector<std::string> names;
  for (const auto rows = sql_->query("SELECT DISTINCT client FROM runs WHERE client <> ''");
       rows->next();)
    names.push_back(rows->text(0));
  return names;
}

std::vector<Run> Ledger::runs_of(const std::string& client, const std::string& experiment) {
  return read_runs(*sql_->query(SELECT_RUNS
                                " WHERE r.experiment = ? AND r.client = ? ORDER BY r.key DESC",
                                experiment, client));
}

std::vector<Run> Ledger::judgings_of(Key collection) {
  return read_runs(*sql_->query(
      SELECT_RUNS " WHERE r.key = ?1 OR r.key > ?1 AND r.rejudges = ?1 ORDER BY r.key DESC",
      collection));
}

std::vector<Run> Ledger::revised_runs() {
  return read_runs(
      *sql_->query(SELECT_RUNS " WHERE r.revision > 0 ORDER BY r.collected_ms, r.key"));
}

std::vector<Run> Ledger::runs_mentioning(const std::string& document, const std::string& text) {
  return read_runs(*sql_->query(
      SELECT_RUNS
      " CROSS JOIN documents d WHERE d.run = r.key AND d.name = ? AND instr(d.json, ?) > 0",
      document, text));
}

void Ledger::outdate(Key run, Outdated what) {
  sql_->execute(
      what == Outdated::files
          ? "UPDATE runs SET revision = revision + 1 WHERE key = ?"
          : "UPDATE runs SET revision = revision + 1, behind_since = revision + 1 WHERE key = ?",
      run);
}

void Ledger::outdate_judgings(Key collection) {
  for (const Run& run : judgings_of(collection)) outdate(run.key, Outdated::figures);
}

void Ledger::catch_up(const Run& run) {
  sql_->execute("UPDATE runs SET behind_since = 0 WHERE key = ? AND behind_since <= ?", run.key,
                run.revision);
}

void Ledger::assign(Key collection, const std::string& client) {
  sql_->execute(
      "UPDATE runs SET client = ?, revision = revision + 1"
      " WHERE coalesce(rejudges, key) = ? AND client = ''",
      client, collection);
}

std::unique_ptr<Lease> Ledger::try_lease(const std::string& run_id, bool shared) {
  return sql_->try_lease(run_id, shared);
}

void Ledger::put_document(Key run, const std::string& name, const std::string& json,
                          std::int64_t expires_ms) {
  sql_->execute(
      "INSERT INTO documents VALUES (?, ?, nullif(?, 0), ?)"
      " ON CONFLICT (run, name) DO UPDATE SET expires_ms = excluded.expires_ms, json = "
      "excluded.json",
      run, name, expires_ms, json);
}

bool Ledger::add_document(Key run, const std::string& name, const std::string& json) {
  return sql_->execute("INSERT INTO documents VALUES (?, ?, NULL, ?) ON CONFLICT DO NOTHING", run,
                       name, json) > 0;
}

std::string Ledger::document(Key run, const std::string& name) {
  const auto rows = sql_->query("SELECT json FROM documents WHERE run = ? AND name = ?", run, name);
  return rows->next() ? rows->text(0) : "";
}

bool Ledger::put_artifact(Key run, const Artifact& artifact) {
  return sql_->execute(
             "INSERT INTO artifacts VALUES (?, ?, ?, nullif(?, 0), ?) ON CONFLICT (name, run)"
             " DO UPDATE SET expires_ms = excluded.expires_ms, bytes = excluded.bytes"
             " WHERE artifacts.sample = excluded.sample",
             run, artifact.name, artifact.sample, artifact.expires_ms,
             sql::Blob{artifact.bytes}) > 0;
}

void Ledger::each_artifact(Key run, const std::function<void(const Artifact&)>& visit) {
  const auto rows = sql_->stream(
      "SELECT name, bytes, sample, expires_ms FROM artifacts WHERE run = ?"
      " AND name NOT LIKE 'report/%' ORDER BY name",  // Those are ReportFiles'.
      run);
  while (rows->next()) visit({rows->text(0), rows->text(1), rows->nullable(2), rows->integer(3)});
}

std::optional<std::string> Ledger::evidence(const std::string& name) {
  const auto rows =
      sql_->query("SELECT bytes FROM artifacts WHERE name = ? AND sample IS NULL LIMIT 1", name);
  return rows->next() ? std::optional(rows->text(0)) : std::nullopt;
}

void Ledger::put_charge(Key run, Charge& charge) {
  if (charge.key != 0) {
    sql_->execute(
        "UPDATE charges SET model = ?, status = ?, input_tokens = ?, output_tokens = ?,"
        " searches = ?, search_requested = ?, cost = ?, reserved = ? WHERE key = ?",
        charge.model, charge.status, charge.input_tokens, charge.output_tokens, charge.searches,
        charge.search_requested, charge.cost, charge.reserved, charge.key);
    return;
  }
  sql_->before_retry([&charge] { charge.key = 0; });
  charge.key = sql_->insert(
      "INSERT INTO charges (run, source, platform, model, output_id, status, input_tokens,"
      " output_tokens, searches, search_requested, cost, reserved)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      run, charge.source, charge.platform, charge.model, charge.output_id, charge.status,
      charge.input_tokens, charge.output_tokens, charge.searches, charge.search_requested,
      charge.cost, charge.reserved);
}

void Ledger::each_charge(Key run, const std::function<void(const Charge&)>& visit) {
  const auto rows = sql_->stream(
      "SELECT key, source, platform, model, output_id, status, input_tokens, output_tokens,"
      "  searches, search_requested, cost, reserved FROM charges WHERE run = ? ORDER BY key",
      run);
  while (rows->next()) {
    visit({rows->integer(0), rows->text(1), rows->text(2), rows->text(3), rows->text(4),
           rows->text(5), rows->nullable(6), rows->nullable(7), rows->integer(8),
           rows->integer(9) != 0, rows->is_null(10) ? std::nullopt : std::optional(rows->real(10)),
           rows->real(11)});
  }
}

std::vector<ChargeSum> Ledger::charge_sums(Key run) {
  const auto rows = sql_->query(
      "SELECT source, platform, model, count(*), sum(input_tokens), sum(output_tokens),"
      "  sum(searches), count(*) FILTER (WHERE input_tokens IS NULL OR output_tokens IS NULL),"
      "  count(*) - count(cost), count(*) FILTER (WHERE status = 'ok' AND search_requested = 1),"
      "  count(*) FILTER (WHERE status = 'ok' AND search_requested = 1 AND searches > 0),"
      "  sum(cost), sum(reserved) FILTER (WHERE cost IS NULL), max(coalesce(cost, reserved))"
      " FROM charges WHERE run = ? GROUP BY 1, 2, 3 ORDER BY min(key)",
      run);
  std::vector<ChargeSum> sums;
  while (rows->next()) {
    sums.push_back({rows->text(0), rows->text(1), rows->text(2), rows->integer(3), rows->integer(4),
                    rows->integer(5), rows->integer(6), rows->integer(7), rows->integer(8),
                    rows->integer(9), rows->integer(10), rows->real(11), rows->real(12),
                    rows->real(13)});
  }
  return sums;
}

std::optional<std::string> Ledger::cached(const std::string& key) {
  const auto rows = sql_->query("SELECT value FROM cache WHERE key = ? ORDER BY run LIMIT 1", key);
  return rows->next() ? std::optional(rows->text(0)) : std::nullopt;
}

void Ledger::put_cached(Key run, const std::string& key, const std::string& value,
                        std::int64_t expires_ms) {
  sql_->execute("INSERT INTO cache VALUES (?, ?, nullif(?, 0), ?) ON CONFLICT DO NOTHING", key, run,
                expires_ms, value);
}

void Ledger::drop_cached(const std::string& key) {
  sql_->execute("DELETE FROM cache WHERE key = ?", key);
}

}  // namespace sounding
