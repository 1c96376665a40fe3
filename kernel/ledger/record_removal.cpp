#include "ledger/record_removal.hpp"

#include <sounding/json.hpp>

#include <algorithm>

namespace sounding {
namespace {

/// A cached value is a verdict, or a list that has it as a string.
void remove_cached_verdicts(sql::Connection& sql, Key record) {
  std::vector<std::pair<Key, std::string>> verdicts;
  for (const auto rows =
           sql.query("SELECT run, result FROM verdicts WHERE record = ? AND result <> ''", record);
       rows->next();)
    verdicts.emplace_back(rows->integer(0), rows->text(1));
  for (const auto& [run, result] : verdicts) {
    const std::string quoted = dump(Json(result));
    sql.execute("DELETE FROM cache WHERE run = ? AND (value = ? OR instr(value, ?) > 0)", run,
                result, quoted);
  }
}

/// Whether something that stands between quotation marks in the reply is a part of the text.
bool has_a_quote_from(std::string_view reply, std::string_view text) {
  constexpr std::size_t shortest_quote = 6;  // In bytes: two Chinese characters.
  for (std::size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
    end = reply.find_first_of("\"\\", begin);
    const std::string_view piece = reply.substr(begin, end - begin);
    if (piece.size() >= shortest_quote && text.find(piece) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

void remove_record(Ledger& ledger, Key collection, const StoredRecord& record) {
  sql::Connection& sql = ledger.sql();
  std::vector<Key> keys{record.key};
  for (const auto rows = sql.query(
           "SELECT r.key FROM attempts a JOIN records r ON r.attempt = a.key"
           " WHERE a.run = ?1 AND r.kind = ?2 AND r.id = ?3 AND r.text = ?4"
           " AND a.key NOT IN (SELECT attempt FROM samples WHERE run = ?1 AND attempt IS NOT NULL)",
           collection, record.kind, record.id, record.text);
       rows->next();)
    keys.push_back(rows->integer(0));
  for (const Key key : keys) {
    remove_cached_verdicts(sql, key);
    sql.execute("DELETE FROM verdicts WHERE record = ?", key);
    sql.execute("DELETE FROM reviews WHERE record = ?", key);
    sql.execute("DELETE FROM records WHERE key = ?", key);
  }
}

void remove_replies_quoting(Ledger& ledger, Key run, const std::vector<StoredRecord>& records) {
  std::vector<std::string> keys;
  for (const auto rows =
           ledger.sql().query("SELECT key, value FROM cache WHERE run = ?1"
                              " AND value NOT IN (SELECT result FROM verdicts WHERE run = ?1)",
                              run);
       rows->next();) {
    const auto is_quoted = [&](const StoredRecord& record) {
      return has_a_quote_from(rows->view(1), record.text);
    };
    if (std::ranges::any_of(records, is_quoted)) keys.push_back(rows->text(0));
  }
  for (const std::string& key : keys)
    ledger.sql().execute("DELETE FROM cache WHERE key = ? AND run = ?", key, run);
}

std::vector<std::string> evidence_of(Ledger& ledger, Key collection) {
  const auto rows =
      ledger.sql().query("SELECT name FROM artifacts WHERE run = ? AND sample IS NULL", collection);
  std::vector<std::string> names;
  while (rows->next()) names.push_back(rows->text(0));
  return names;
}

void remove_evidence(Ledger& ledger, Key collection, const std::string& name) {
  ledger.sql().execute("DELETE FROM artifacts WHERE run = ? AND name = ?", collection, name);
}

void rewrite_review(Ledger& ledger, const Review& review) {
  ledger.sql().execute(
      "UPDATE reviews SET json = ? WHERE record = ? AND subject = ? AND revision = ?", review.json,
      review.record, review.subject, review.revision);
}

void remove_document(Ledger& ledger, Key run, const std::string& name) {
  ledger.sql().execute("DELETE FROM documents WHERE run = ? AND name = ?", run, name);
}

}  // namespace sounding
