#include "outbox.hpp"

#include "hashes.hpp"

#include <sounding/time.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>

namespace sounding::webhook {
namespace {

/// No reporter's call lasts longer.
constexpr std::chrono::minutes claim_lasts{10};

std::int64_t ms_of(Call::Time time) { return time.time_since_epoch().count(); }

std::string in_beijing(Call::Time time) { return iso_time_in_zone(time, std::chrono::hours(8)); }

/// An outage this soon after a recovery is over only when the source has worked for this long.
constexpr std::chrono::minutes steady_after{60};

/// In place of an entry's expiry.
constexpr std::int64_t for_ever = -1;

std::string key_of(const std::string& scope, const std::string& subject) {
  return scope + "/alert/" + fingerprint(subject);
}

/// What was refused by itself goes last. Digests go first; then outages, findings and summaries as
/// they came; then the newest topics, by rank; then the newest leads, as their table has them.
auto place_of(const Outbox::Letter& letter) {
  const Json& type = letter.alert.at("type");
  const bool is_listed = type == "topic" || type == "lead";
  const Json rank = letter.alert.value(type == "topic" ? "rank" : "place", Json());
  return std::tuple(letter.refusals, type != "digest", is_listed, type == "lead",
                    is_listed ? -letter.queued_ms : letter.queued_ms,
                    rank.is_null() ? std::numeric_limits<double>::max() : rank.get<double>(),
                    type == "recovery");
}

}  // namespace

struct Outbox::Entry {
  static Entry read(std::string_view stored) {
    if (stored.empty()) return {};
    const Json json = Json::parse(stored);
    return {json.at("sent"),       json.at("due"),      json.at("alert"),     json.at("queued_ms"),
            json.at("claimed_ms"), json.at("refusals"), json.at("expires_ms")};
  }

  std::string text() const {
    return dump({{"sent", sent},
                 {"due", due},
                 {"alert", alert},
                 {"queued_ms", queued_ms},
                 {"claimed_ms", claimed_ms},
                 {"refusals", refusals},
                 {"expires_ms", expires_ms}});
  }

  Call::Time expires() const {
    return Call::Time(std::chrono::milliseconds(expires_ms == for_ever ? 0 : expires_ms));
  }

  Reasons sent;
  Reasons due;
  Json alert;  ///< Only while something is due.
  std::int64_t queued_ms = 0;
  std::int64_t claimed_ms = 0;
  int refusals = 0;
  std::int64_t expires_ms = 0;
};

Outbox::Outbox(Call call, const Report& run, std::string_view address)
    : call_(call), state_(call), opened_(call.now()) {
  std::string name = run.experiment;
  if (!run.client.empty()) name += '\n' + run.client;
  scope_ = fingerprint(fmt::format("{}\n{}", name, address));
  lead_scope_ = fingerprint(fmt::format("\nleads\n{}\n{}", run.client, address));
}

void Outbox::add(const News& news, const std::string& started_at) {
  if (news.troubles && news.troubles->empty()) add_recovery(started_at);
  if (news.troubles && !news.troubles->empty()) add_outage(*news.troubles, started_at);
  for (const Item& item : news.items) add(item);
  for (const Item& lead : news.leads) queue(lead_scope_, lead);
  for (const std::string& subject : news.handled_leads) withdraw(lead_scope_, subject);
  if (news.unused_edit) add_unused_edit(*news.unused_edit);
}

void Outbox::add(const Item& item) { queue(scope_, item); }

void Outbox::withdraw(const std::string& scope, const std::string& subject) {
  change(key_of(scope, subject), [](Entry& entry) {
    if (entry.claimed_ms != 0) return;
    entry.due.clear();
    entry.alert = nullptr;
  });
}

bool Outbox::add_course(const std::string& subject, const Json& course) {
  bool is_waiting = false;
  change(key_of(scope_, subject), [&](Entry& entry) {
    is_waiting = !entry.due.empty();
    if (is_waiting) entry.alert["course"] = course;
  });
  return is_waiting;
}

std::vector<Call::Time> Outbox::times(const std::string& name) const {
  const std::string stored = state_.get(scope_ + '/' + name);
  std::vector<Call::Time> noted;
  for (const Json& ms : stored.empty() ? Json::array() : Json::parse(stored))
    noted.emplace_back(std::chrono::milliseconds(ms.get<std::int64_t>()));
  return noted;
}

void Outbox::note_times(const std::string& name, const std::vector<Call::Time>& times) {
  Json stored = Json::array();
  for (const Call::Time time : times) stored.push_back(ms_of(time));
  state_.put(scope_ + '/' + name, dump(stored), opened_ + longest_memory);
}

void Outbox::queue(const std::string& scope, const Item& item) {
  change(key_of(scope, item.subject), [&](Entry& entry) {
    if (entry.expires_ms == for_ever) return;
    const std::size_t due_before = entry.due.size();
    for (const std::string& reason : item.reasons) {
      if (std::ranges::count(entry.sent, reason) + std::ranges::count(entry.due, reason) == 0) {
        entry.due.push_back(reason);
      }
    }
    if (entry.due.size() > due_before) {
      entry.alert = item.alert;
      entry.queued_ms = ms_of(opened_);
    } else if (due_before > 0) {
      return;  // It quotes an earlier sighting, and expires with that.
    }
    entry.expires_ms = ms_of(item.expires);
  });
}

// An outage is opened before its alert is queued, and closed after that of its recovery is. So a
// process may die between the two, and the next one loses nothing.
void Outbox::add_outage(const std::vector<Json>& troubles, const std::string& started_at) {
  const std::string key = scope_ + "/outage";
  const Call::Time expires = opened_ + longest_memory;
  Json opening = {{"run_started_at", started_at}, {"since", in_beijing(opened_)}};
  const std::vector<Call::Time> recovered = times("recovered");
  if (!recovered.empty() && std::chrono::abs(opened_ - recovered.front()) < steady_after)
    opening["unsteady"] = true;
  state_.replace(key, "", dump(opening), expires);
  note_times("working", {});
  const std::string outage = state_.get(key);
  if (outage.empty() || !state_.replace(key, outage, outage, expires)) return;
  const Json known = Json::parse(outage);
  Json alert = {{"type", "outage"}, {"since", known.at("since")}, {"troubles", troubles}};
  if (known.contains("unsteady")) alert["unsteady"] = true;
  add({"outage " + outage, {"began"}, alert, expires});
}

void Outbox::add_recovery(const std::string& started_at) {
  const std::string key = scope_ + "/outage";
  const std::string outage = state_.get(key);
  if (outage.empty()) return;
  const Json known = Json::parse(outage);
  const bool was_clock_ahead = known.at("since") > in_beijing(opened_);
  if (started_at < known.value("run_started_at", "") && !was_clock_ahead)
    return;  // An older run, resumed.
  Call::Time until = opened_;
  if (known.contains("unsteady")) {
    if (const auto working = times("working"); !working.empty())
      until = std::min(until, working.front());
    note_times("working", {until});
    // Rounded, since runs are a few seconds more or less than their interval apart.
    if (std::chrono::round<std::chrono::minutes>(opened_ - until) < steady_after) return;
  }
  const Json alert = {
      {"type", "recovery"}, {"since", known.at("since")}, {"until", in_beijing(until)}};
  note_times("recovered", {opened_});
  add({"recovery " + outage, {"ended"}, alert, opened_ + longest_memory});
  state_.replace(key, outage, "");
}

// Each mistake is told once, and again if it comes back after the file was mended.
void Outbox::add_unused_edit(const Phrase& why) {
  const std::vector<Call::Time> noted = times("unused_edit");
  if (why.empty() && noted.empty()) return;
  const Call::Time since = noted.empty() ? opened_ : noted.front();
  const std::string subject = fmt::format("edit {}", ms_of(since));
  if (why.empty()) {
    withdraw(scope_, subject);
    note_times("unused_edit", {});
    return;
  }
  note_times("unused_edit", {since});
  const Json alert = {{"type", "unused_edit"}, {"since", in_beijing(since)}, {"notice", why}};
  add({subject, {fingerprint(why.en)}, alert, opened_ + longest_memory});
}

std::vector<Outbox::Letter> Outbox::due() const {
  const std::int64_t abandoned_ms = ms_of(call_.now() - claim_lasts);
  std::vector<Letter> letters;
  const auto read = [&](std::string_view key, std::string_view stored) {
    // Most entries only remember what was sent, and are not worth parsing.
    if (stored.find(R"("due":[],"alert":null)") != std::string_view::npos) return true;
    Entry entry = Entry::read(stored);
    if (entry.claimed_ms > abandoned_ms) return true;
    if (entry.alert.at("type") == "topic") entry.alert["reasons"] = entry.due;
    // A chat that refuses one topic's words should still hear of the rest of the night.
    if (entry.alert.at("type") == "digest" && entry.refusals > 0) entry.alert["topics"].clear();
    letters.push_back({std::string(key), std::string(stored), entry.alert, entry.due,
                       entry.queued_ms, entry.refusals});
    return true;
  };
  for (const std::string& scope : {scope_, lead_scope_}) state_.each(scope + "/alert/", read);
  std::ranges::stable_sort(letters, {}, place_of);
  return letters;
}

bool Outbox::claim(const Letter& letter) {
  Entry entry = Entry::read(letter.stored);
  entry.claimed_ms = ms_of(call_.now());
  return state_.replace(letter.key, letter.stored, entry.text(), entry.expires());
}

void Outbox::settle(const Letter& letter, Delivery delivery) {
  change(letter.key, [&](Entry& entry) {
    entry.claimed_ms = 0;
    if (delivery == Delivery::refused) ++entry.refusals;
    if (delivery != Delivery::accepted) return;
    for (const std::string& reason : letter.reasons) {
      if (std::erase(entry.due, reason) > 0) entry.sent.push_back(reason);
    }
    entry.refusals = 0;
    if (entry.due.empty()) entry.alert = nullptr;
    if (letter.alert.at("type") == "lead" && entry.expires_ms != 0) entry.expires_ms = for_ever;
  });
}

void Outbox::change(const std::string& key, const std::function<void(Entry&)>& edit) {
  for (;;) {
    const std::string before = state_.get(key);
    Entry entry = Entry::read(before);
    edit(entry);
    const std::string after = entry.text();
    const bool has_expired = entry.expires_ms == 0;
    if (has_expired || after == before || state_.replace(key, before, after, entry.expires()))
      return;
  }
}

}  // namespace sounding::webhook
