#include "config/schedule.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"

#include <ctime>
#include <random>
#include <set>

using namespace sounding;
using namespace std::chrono_literals;

namespace {

Schedule cron(const std::string& expression, const std::string& zone = "UTC") {
  return Schedule(parse_yaml(dump({{"cron", expression}, {"zone", zone}}), "a.yaml"));
}

Instant at(const std::string& iso) { return Instant(std::chrono::milliseconds(unix_ms_of(iso))); }

/// The next three, to the minute.
std::string times(const Schedule& schedule, const std::string& from) {
  std::string text;
  Instant time = at(from);
  for (int count = 0; count < 3; ++count)
    text += format_time(unix_ms(time = schedule.next_after(time)), "%m-%d %H:%M;");
  return text;
}

/// A field's text, made together with the values that it means.
struct RandomField {
  RandomField(std::mt19937& random, int least, int most, unsigned stars_in_ten) {
    const auto between = [&](int low, int high) {
      return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
    };
    const auto add = [&](const std::string& range, int first, int last) {
      const int step = first == last || random() % 3 > 0 ? 1 : between(2, 7);
      text += (text.empty() ? "" : ",") + range + (step > 1 ? '/' + std::to_string(step) : "");
      for (int value = first; value <= last; value += step) values.insert(value);
    };
    if (random() % 10 < stars_in_ten) add("*", least, most);
    for (int items = text.empty() ? between(1, 3) : 0; items > 0; --items) {
      const int first = random() % 2 == 0 ? between(least, least + 3) : between(least, most);
      const int last = random() % 2 == 0 ? first : between(first, most);
      add(std::to_string(first) + (first == last ? "" : '-' + std::to_string(last)), first, last);
    }
  }

  bool has(int value) const { return values.contains(value); }

  std::string text;
  std::set<int> values;
};

struct RandomCron {
  std::string text() const {
    return minute.text + ' ' + hour.text + ' ' + day.text + ' ' + month.text + ' ' + weekday.text;
  }

  /// `face` is what the clocks show, as if it were UTC.
  bool names(std::time_t face) const {
    std::tm time{};
    gmtime_r(&face, &time);
    const bool by_date = day.has(time.tm_mday);
    const bool by_weekday = weekday.has(time.tm_wday) || (time.tm_wday == 0 && weekday.has(7));
    const bool has_star = day.text[0] == '*' || weekday.text[0] == '*';
    return minute.has(time.tm_min) && hour.has(time.tm_hour) && month.has(time.tm_mon + 1) &&
           (has_star ? by_date && by_weekday : by_date || by_weekday);
  }

  RandomField minute, hour, day, month, weekday;
};

/// A zone around one change of its clocks, with its offsets in minutes.
struct ClockChange {
  const char* zone;
  const char* when;
  int before;
  int after;
};

/// Watches the clocks minute by minute.
std::vector<Instant> by_brute_force(const RandomCron& rule, const ClockChange& change, Instant from,
                                    Instant until) {
  const Instant moment = at(change.when);
  const auto face_at = [&](Instant time) -> std::time_t {
    return unix_ms(time) / 1000 + 60L * (time < moment ? change.before : change.after);
  };
  std::vector<Instant> fired;
  std::time_t latest = face_at(from);
  for (Instant time = from + 1min; time <= until; time += 1min) {
    bool fires = false;
    for (; latest < face_at(time); latest += 60) fires = fires || rule.names(latest + 60);
    if (rule.hour.values.size() == 24 ? rule.names(face_at(time)) : fires) fired.push_back(time);
  }
  return fired;
}

}  // namespace

TEST_CASE("a cron expression fires when someone who watches the clocks would") {
  const ClockChange change =
      GENERATE(values<ClockChange>({{"Asia/Shanghai", "2028-02-29T00:00:00Z", 480, 480},
                                    {"Asia/Kathmandu", "2026-12-31T18:15:00Z", 345, 345},
                                    {"America/New_York", "2021-03-14T07:00:00Z", -300, -240},
                                    {"America/New_York", "2021-11-07T06:00:00Z", -240, -300},
                                    {"America/Sao_Paulo", "2017-10-15T03:00:00Z", -180, -120},
                                    {"America/Sao_Paulo", "2018-02-18T02:00:00Z", -120, -180},
                                    {"Australia/Lord_Howe", "2021-04-03T15:00:00Z", 660, 630},
                                    {"Australia/Lord_Howe", "2021-10-02T15:30:00Z", 630, 660}}));
  std::mt19937 random(static_cast<unsigned>(1000 + change.before));
  const Instant from = at(change.when) - 30h;
  const Instant until = from + 60h;
  std::size_t compared = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const RandomCron rule{{random, 0, 59, 1},
                          {random, 0, 23, 3},
                          {random, 1, 31, 6},
                          {random, 1, 12, 9},
                          {random, 0, 7, 6}};
    CAPTURE(rule.text(), change.zone, change.when);
    const Schedule schedule = cron(rule.text(), change.zone);
    const std::vector<Instant> expected = by_brute_force(rule, change, from, until);
    std::vector<Instant> fired;
    for (Instant time = from; (time = schedule.next_after(time)) <= until;) fired.push_back(time);
    REQUIRE((fired == expected));
    compared += fired.size();

    const Instant near = at(change.when) + std::chrono::seconds(random() % 14'400) - 2h;
    const auto next = std::ranges::upper_bound(expected, near);
    REQUIRE((next == expected.end() || schedule.next_after(near) == *next));
  }
  CHECK(compared > 300);
}

TEST_CASE("daylight saving neither skips nor doubles a daily run") {
  CHECK(times(cron("30 2 * * *", "America/New_York"), "2021-03-13T00:00:00Z") ==
        "03-13 07:30;03-14 07:00;03-15 06:30;");
  CHECK(times(cron("30 1 * * *", "America/New_York"), "2021-11-06T00:00:00Z") ==
        "11-06 05:30;11-07 05:30;11-08 06:30;");
}

TEST_CASE("a cron expression may be typed as people type it") {
  const auto [typed, clean] =
      GENERATE(table<const char*, const char*>({{"０　９　＊　＊　１，３", "0 9 * * 1,3"},
                                                {" 0  9 ? * MON、wed ", "0 9 * * 1,3"},
                                                {"0 9 1 Feb-March ?", "0 9 1 2,3 *"},
                                                {"0 9 * * fri-mon", "0 9 * * 0,1,5,6"},
                                                {"0 9 * * sat–sun", "0 9 * * 6-7"},
                                                {"0 23-1 * * *", "0 0,1,23 * * *"},
                                                {"5/20 * * * *", "5, 25, 45 * * * *"},
                                                {"@weekly", "0 0 * * 7"}}));
  CHECK(times(cron(typed), "2026-04-13T00:00:00Z") == times(cron(clean), "2026-04-13T00:00:00Z"));
}

TEST_CASE("a zone is Beijing's unless another is named") {
  const std::string expected = "04-13 01:00;04-20 01:00;04-27 01:00;";
  CHECK(times(Schedule(parse_yaml("cron: 0 9 * * 1", "")), "2026-04-13T00:00:00Z") == expected);
  for (const char* zone : {"asia/shanghai", "UTC+8", "GMT+08:00", "Asia/Hong Kong"})
    CHECK(times(cron("0 9 * * 1", zone), "2026-04-13T00:00:00Z") == expected);
}

TEST_CASE("rare and frequent schedules are counted and found") {
  const Instant now = at("2026-04-13T00:00:00Z");
  CHECK(cron("0 0 29 2 *").next_after(now) == at("2028-02-29T00:00:00Z"));
  CHECK(cron("0 9,21 1 * *").runs_a_month(now) == 2);
  CHECK(Schedule(parse_yaml("every: １０ 分钟", "")).runs_a_month(now) == 4380);
}

TEST_CASE("a wrong schedule is refused with its line and its cause") {
  const auto [yaml, cause] = GENERATE(
      table<const char*, const char*>({{"cron: 0 0 9 * * ?", "Leave out the seconds"},
                                       {"cron: 0 9 * *", "five fields, not 4"},
                                       {"cron: 0 24 * * *", "hour of a cron"},
                                       {"cron: 0 9 L * *", "cannot be 'l'"},
                                       {"cron: 0 9 1,,2 * *", "cannot be ''"},
                                       {"cron: 0 9 * * 99999999999", "0 to 7"},
                                       {"cron: 0 9 30,31 2 *", "never fire"},
                                       {"cron: '*/90 * * * *'", "every: 90m"},
                                       {"cron: '*/0 * * * *'", "from 1 to 60"},
                                       {"{cron: 0 9 * * *, zone: CST}", "not a time zone"},
                                       {"{cron: 0 9 * * *, zone: UTC+99}", "not a time zone"},
                                       {"{cron: 0 9 * * *, every: 1h}", "either"},
                                       {"{}", "either"},
                                       {"every: 10", "1s to 366d"},
                                       {"every: 0m", "1s to 366d"},
                                       {"every: 1M", "1s to 366d"},
                                       {"every: nanh", "1s to 366d"},
                                       {"every: 400d", "1s to 366d"}}));
  CHECK_THROWS_WITH(Schedule(parse_yaml(std::string("\n") + yaml, "a.yaml")),
                    mentions("a.yaml:2") && mentions(cause));
}
