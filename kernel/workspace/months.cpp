#include "workspace/months.hpp"

#include "base/text.hpp"
#include "workspace/archive.hpp"
#include "workspace/series.hpp"

#include <sounding/time.hpp>

#include <fmt/format.h>
#include <unicode/timezone.h>

#include <ranges>

namespace sounding {
namespace {

std::chrono::milliseconds offset_in_zone(const std::string& name, std::int64_t time_ms) {
  const std::unique_ptr<icu::TimeZone> zone(
      name.empty() ? icu::TimeZone::createDefault()
                   : icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
  if (!name.empty() && *zone == icu::TimeZone::getUnknown()) {
    throw InputError(
        Message("reports.bad_zone", "'{}' is not a time zone, such as Asia/Shanghai", name));
  }
  std::int32_t usual = 0;
  std::int32_t summer = 0;
  UErrorCode status = U_ZERO_ERROR;
  zone->getOffset(static_cast<UDate>(time_ms), 0, usual, summer, status);
  return std::chrono::milliseconds(usual + summer);
}

/// As a point sees them, but with the later ones too, and newest first.
std::vector<Point> whole_series_of(Ledger& ledger, Point own) {
  std::vector<Point> points;
  own.run.collected_ms = own.run.collection = INT64_MAX;
  while (true) {
    std::vector<Collected> part = series_up_to(ledger, own);
    part.pop_back();
    if (part.empty()) return points;
    own.run = part.front().point.run;
    for (Collected& each : part | std::views::reverse) points.push_back(std::move(each.point));
  }
}

/// The point's run or, if that is archived or has not ended, another judging of its collection.
std::optional<Run> usable_judging(Ledger& ledger, const Archive& archive, const Point& point) {
  const auto is_usable = [&](const Run& run) {
    return has_ended(run) && !archive.has(Archive::Item::run(run.id)) &&
           !archive.has(Archive::Item::run(run.collection_id));
  };
  if (is_usable(point.run)) return point.run;
  std::optional<Run> unlike;
  for (const Run& other : ledger.judgings_of(point.run.collection)) {
    if (!is_usable(other) || other.experiment != point.run.experiment) continue;
    for (const Point& its : ledger.points_of(other.key)) {
      if (its.json.empty() || its.type != point.type || its.subject != point.subject) continue;
      if (its.settings == point.settings) return other;
      if (!unlike) unlike = other;
    }
  }
  return unlike;
}

}  // namespace

Month read_month(const std::string& typed) {
  std::string text = bare_wording(typed);
  if (text.ends_with("月")) text.resize(text.size() - std::string_view("月").size());
  for (const char* mark : {"年", "/", "."}) replace_all(text, mark, "-");
  const bool has_form = (text.size() == 6 || text.size() == 7) && text[4] == '-' &&
                        std::ranges::count(text, '-') == 1 &&
                        text.find_first_not_of("0123456789-") == std::string::npos;
  const std::optional<WrittenTime> first = has_form ? read_iso_time(text + "-01") : std::nullopt;
  if (!first)
    throw InputError(Message("reports.bad_month", "'{}' is not a month, such as 2026-12", typed));
  const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(first->clock));
  return day.year() / day.month();
}

std::string month_text(Month month) {
  return fmt::format("{:04}-{:02}", static_cast<int>(month.year()),
                     static_cast<unsigned>(month.month()));
}

Phrase month_name(Month month) {
  return {format_time(unix_ms(std::chrono::sys_days(month / 1)), "%B %Y"),
          fmt::format("{}年{}月", static_cast<int>(month.year()),
                      static_cast<unsigned>(month.month()))};
}

std::chrono::year_month_day day_in(const std::string& zone, const std::string& time) {
  const WrittenTime written = read_iso_time(time).value_or(WrittenTime());
  const std::chrono::milliseconds offset = offset_in_zone(zone, unix_ms_of(time));
  using std::chrono::days;
  if (!written.offset) return std::chrono::floor<days>(written.clock);
  return std::chrono::floor<days>(written.clock - *written.offset + offset);
}

std::string time_in(const std::string& zone, const std::string& time) {
  const WrittenTime written = read_iso_time(time).value_or(WrittenTime());
  if (!written.offset) return time;
  const std::chrono::milliseconds offset = offset_in_zone(zone, unix_ms_of(time));
  return iso_time_in_zone(written.clock - *written.offset,
                          std::chrono::floor<std::chrono::minutes>(offset));
}

std::string day_text(std::chrono::year_month_day day) {
  return format_time(unix_ms(std::chrono::sys_days(day)), "%Y-%m-%d");
}

std::map<Month, std::vector<Run>> collections_by_month(Workspace& workspace, const Run& run,
                                                       const std::string& zone) {
  Ledger& ledger = workspace.ledger();
  std::map<Month, std::vector<Run>> months;
  const std::vector<Point> own = ledger.points_of(run.key);
  if (own.empty()) return months;
  const Archive archive(workspace.shared_state());
  const std::vector<Point> newest_first = whole_series_of(ledger, own.front());
  for (const Point& point : newest_first | std::views::reverse) {
    const std::optional<Run> judging = usable_judging(ledger, archive, point);
    if (!judging) continue;
    const auto day = day_in(zone, PointFigures::of(point).collected_at);
    months[day.year() / day.month()].push_back(*judging);
  }
  return months;
}

}  // namespace sounding
