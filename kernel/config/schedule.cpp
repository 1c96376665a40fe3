#include "config/schedule.hpp"

#include "base/terms.hpp"
#include "base/text.hpp"
#include "config/experiment_schema.hpp"
#include "config/usual_width.hpp"
#include "formats/schema.hpp"

#include <unicode/strenum.h>
#include <unicode/timezone.h>

#include <charconv>
#include <map>

namespace sounding {
namespace {

/// Not the machine's own, so that all the servers of a team read a schedule alike.
constexpr const char* usual_zone = "Asia/Shanghai";

/// ICU's spelling of a zone. An abbreviation has none, since CST may be China's or Chicago's.
std::string zone_id_of(const std::string& typed) {
  std::string wanted = ascii_lower(trimmed(in_usual_width(typed)));
  if (wanted.starts_with("utc") || wanted.starts_with("gmt")) return "GMT" + wanted.substr(3);
  if (wanted.size() <= 3 && wanted != "prc") return "";
  std::ranges::replace(wanted, ' ', '_');
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::StringEnumeration> ids(
      icu::TimeZone::createTimeZoneIDEnumeration(UCAL_ZONE_TYPE_ANY, nullptr, nullptr, status));
  while (const char* id = ids ? ids->next(nullptr, status) : nullptr) {
    if (ascii_lower(id) == wanted) return id;
  }
  return "";
}

}  // namespace

class Schedule::Zone {
 public:
  explicit Zone(const Node& name)
      : rules_(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(zone_id_of(name.text)))) {
    if (*rules_ != icu::TimeZone::getUnknown()) return;
    throw InputError(name.origin,
                     Message("config.no_such_zone",
                             "'{}' is not a time zone. Write one such as Asia/Shanghai, which is "
                             "Beijing time, Europe/London or UTC+8",
                             name.text));
  }

  Duration offset_at(Instant time) const {
    std::int32_t standard_ms = 0;
    std::int32_t saving_ms = 0;
    UErrorCode status = U_ZERO_ERROR;
    rules_->getOffset(static_cast<UDate>(unix_ms(time)), 0, standard_ms, saving_ms, status);
    return std::chrono::milliseconds(standard_ms + saving_ms);
  }

  /// The first and the last time that the clocks show this minute. Where they skip it, both are the
  /// moment after the leap.
  struct Showings {
    Instant first;
    Instant last;
    bool is_skipped = false;
  };

  Showings showings_of(Cron::Minute minute) const {
    const Instant face(minute.time_since_epoch());
    const Duration before = offset_at(face - std::chrono::days(1));
    const Duration after = offset_at(face + std::chrono::days(1));
    const bool is_before = offset_at(face - before) == before;
    const bool is_after = offset_at(face - after) == after;
    if (is_before || is_after)
      return {face - (is_before ? before : after), face - (is_after ? after : before)};
    Instant leap = face - after;
    while (offset_at(leap) == before) leap += std::chrono::minutes(1);
    return {leap, leap, true};
  }

 private:
  std::unique_ptr<icu::TimeZone> rules_;
};

std::optional<Duration> interval_in(std::string_view text) {
  const std::map<std::string_view, double> seconds_in{{"s", 1},     {"m", 60},      {"min", 60},
                                                      {"h", 3600},  {"d", 86400},   {"秒", 1},
                                                      {"分钟", 60}, {"小时", 3600}, {"天", 86400}};
  const std::string plain(trimmed(in_usual_width(text)));
  double count = 0;
  const char* end = plain.data() + plain.size();
  const auto unit = seconds_in.find(trimmed({std::from_chars(plain.data(), end, count).ptr, end}));
  const double total = unit == seconds_in.end() ? 0 : count * unit->second;
  return total >= 1 && total <= 366 * 86400 ? std::optional(seconds(total)) : std::nullopt;
}

Schedule::Schedule(const Node& written)
    : json_(
          conform(written, experiment_schema()["properties"]["schedule"], in_quotes("schedule"))) {
  const Node* cron = written.find("cron");
  const Node* every = written.find("every");
  if ((cron == nullptr) == (every == nullptr)) {
    throw InputError(written.origin,
                     Message("config.cron_or_every",
                             "a schedule has either 'cron' or 'every', as in {{cron: \"0 9 * * "
                             "1\", zone: Asia/Shanghai}} or {{every: 10m}}"));
  }
  const Node* zone = written.find("zone");
  zone_ = std::make_shared<const Zone>(zone != nullptr ? *zone : Node::scalar(usual_zone, {}));
  if (every != nullptr) {
    interval_ = interval_in(every->text).value_or(Duration::zero());
    if (interval_ != Duration::zero()) return;
    throw InputError(
        every->origin,
        Message("config.bad_interval",
                "'every' takes a time from 1s to 366d, such as 10m, 6h or 1d, not '{}'",
                every->text));
  }
  try {
    cron_.emplace(cron->text);
  } catch (const InputError& error) {
    throw InputError(cron->origin, error.message);
  }
}

Instant Schedule::next_after(Instant time) const {
  if (!cron_) return time + interval_;
  // If the clocks are about to go back, a minute that they have shown may come again.
  const Duration offset =
      std::min(zone_->offset_at(time), zone_->offset_at(time + std::chrono::days(1)));
  auto minute =
      Cron::Minute(std::chrono::floor<std::chrono::minutes>(time.time_since_epoch() + offset));
  const bool keeps_pace = cron_->has_every_hour();
  for (Instant repeated = Instant::max();; minute += std::chrono::minutes(1)) {
    minute = cron_->first_from(minute);
    const auto [first, last, is_skipped] = zone_->showings_of(minute);
    if (keeps_pace && is_skipped) continue;
    if (first > time) return std::min(first, repeated);
    if (keeps_pace && last > time) repeated = std::min(repeated, last);
  }
}

double Schedule::runs_a_month(Instant time) const {
  constexpr std::chrono::days year(365);
  if (!cron_) return in_seconds(year) / in_seconds(interval_) / 12;
  const std::chrono::local_days today(
      std::chrono::floor<std::chrono::days>(time.time_since_epoch()));
  std::size_t runs = 0;
  for (auto day = today; day < today + year; ++day)
    runs += cron_->has_day(day) ? cron_->times_a_day() : 0;
  return static_cast<double>(runs) / 12;
}

}  // namespace sounding
