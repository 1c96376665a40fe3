#include "ledger/state_table.hpp"

#include <algorithm>

namespace sounding {
namespace {

/// Processes read the clock at slightly different moments. More than this is a clock set back.
constexpr std::int64_t clock_slack_us = 600'000'000;

}  // namespace

std::string StateTable::get(const std::string& owner, const std::string& key, std::int64_t now_ms) {
  const auto rows = sql_.query(
      "SELECT value FROM state WHERE owner = ? AND key = ? AND (expires_ms IS NULL OR expires_ms > "
      "?)",
      owner, key, now_ms);
  return rows->next() ? rows->text(0) : "";
}

void StateTable::put(const std::string& owner, const std::string& key, const std::string& value,
                     std::int64_t expires_ms, Key run) {
  if (value.empty()) {
    sql_.execute("DELETE FROM state WHERE owner = ? AND key = ?", owner, key);
    return;
  }
  sql_.execute(
      "INSERT INTO state VALUES (?, ?, nullif(?, 0), ?) ON CONFLICT (owner, key)"
      " DO UPDATE SET expires_ms = excluded.expires_ms, value = excluded.value",
      owner, key, expires_ms, value);
  if (run == 0 || expires_ms == 0) return;
  sql_.execute(
      "INSERT INTO state_writers VALUES (?, ?, ?) ON CONFLICT (owner, key) DO UPDATE SET run = "
      "excluded.run",
      owner, key, run);
}

std::vector<StateTable::Entry> StateTable::entries(const std::string& owner,
                                                   const std::string& prefix, std::int64_t now_ms) {
  const auto rows = sql_.query(
      "SELECT key, value FROM state WHERE owner = ? AND key >= ? AND key < ?"
      " AND (expires_ms IS NULL OR expires_ms > ?) ORDER BY key",
      owner, prefix, prefix + "\U0010FFFF", now_ms);
  std::vector<Entry> entries;
  while (rows->next()) entries.emplace_back(rows->text(0), rows->text(1));
  return entries;
}

std::int64_t StateTable::reserve_time(const std::string& key, std::int64_t now_us,
                                      std::int64_t interval_us, std::int64_t span_us) {
  const std::int64_t now = begin_pacing(now_us);
  const std::int64_t last = paced_until("lane " + key, now);
  const std::int64_t start = last == 0 ? now : std::max(last + interval_us, now);
  pace_until("lane " + key, now, start + span_us - interval_us);
  return start - now + now_us;
}

std::int64_t StateTable::take_turn(const std::vector<Pace>& paces, std::int64_t now_us) {
  const std::int64_t now = begin_pacing(now_us);
  std::int64_t free = now;
  for (const auto& [key, busy] : paces) free = std::max(free, paced_until("turn " + key, now));
  if (free > now) return free - now;
  for (const auto& [key, busy] : paces) pace_until("turn " + key, now, now + busy);
  return 0;
}

void StateTable::rest(const Pace& pace, std::int64_t now_us) {
  const std::int64_t now = begin_pacing(now_us);
  pace_until("turn " + pace.first, now, now + pace.second);
}

std::int64_t StateTable::begin_pacing(std::int64_t now_us) {
  const std::int64_t shared_now = now_us + sql_.clock_offset_us(now_us);
  sql_.lock("pacing");
  return shared_now;
}

std::int64_t StateTable::paced_until(const std::string& key, std::int64_t now_us) {
  std::int64_t span = 0;
  {
    const auto rows = sql_.query("SELECT set_us, until_us FROM pacing WHERE key = ?", key);
    if (!rows->next()) return 0;
    if (rows->integer(0) <= now_us + clock_slack_us) return rows->integer(1);
    span = rows->integer(1) - rows->integer(0);
  }
  pace_until(key, now_us, now_us + span);
  return now_us + span;
}

void StateTable::pace_until(const std::string& key, std::int64_t now_us, std::int64_t until_us) {
  sql_.execute(
      "INSERT INTO pacing VALUES (?, ?, ?) ON CONFLICT (key)"
      " DO UPDATE SET set_us = excluded.set_us, until_us = excluded.until_us",
      key, now_us, until_us);
}

}  // namespace sounding
