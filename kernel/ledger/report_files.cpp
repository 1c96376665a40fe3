#include "ledger/report_files.hpp"

namespace sounding {

void ReportFiles::put(Key run, const std::string& name, std::string_view bytes,
                      std::int64_t expires_ms) {
  // With no sample, it would be evidence.
  sql_.execute("INSERT INTO artifacts VALUES (?, ?, 0, nullif(?, 0), ?)", run, prefix_ + name,
               expires_ms, sql::Blob{bytes});
}

std::optional<std::string> ReportFiles::get(const std::string& name) {
  const std::string key = prefix_ + name;
  const auto rows = sql_.query("SELECT bytes FROM artifacts WHERE name = ?", key);
  return rows->next() ? std::optional(rows->text(0)) : std::nullopt;
}

void ReportFiles::remove(const std::string& name) {
  sql_.execute("DELETE FROM artifacts WHERE name = ?", prefix_ + name);
}

}  // namespace sounding
