#include "config/cron.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "config/usual_width.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>
#include <vector>

namespace sounding {
namespace {

std::vector<std::string> cron_words(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// One of the five fields: what may be written in it, and what that means.
struct CronField {
  /// A list of items, with commas between them.
  std::bitset<60> read(std::string_view list) const {
    std::bitset<60> values;
    for (std::size_t comma = 0; comma != std::string_view::npos; list.remove_prefix(comma + 1)) {
      comma = list.find(',');
      values |= read_item(list.substr(0, comma));
    }
    return values;
  }

  /// `*`, a value or a range, perhaps with a step.
  std::bitset<60> read_item(std::string_view item) const {
    const std::size_t slash = item.find('/');
    const std::string_view range = item.substr(0, slash);
    const std::size_t dash = range.find('-');
    const int step = slash == std::string_view::npos ? 1 : read_step(item.substr(slash + 1));
    const int first = range == "*" ? least : read_value(range.substr(0, dash), item);
    int last = range == "*" || slash != std::string_view::npos ? most : first;
    if (dash != std::string_view::npos) last = read_value(range.substr(dash + 1), item);
    if (last < first) last += count;  // As in 22-2 and fri-mon.
    std::bitset<60> values;
    for (int value = first; value <= last; value += step)
      values.set(least + (value - least) % count);
    return values;
  }

  int read_value(std::string_view word, std::string_view item) const {
    const auto is_named = [word](const std::string& name) {
      return word.size() >= 3 && name.starts_with(word);
    };
    const auto name = std::ranges::find_if(names, is_named);
    const int value =
        name != names.end() ? least + static_cast<int>(name - names.begin()) : number_in(word);
    if (value >= least && value <= most) return value;
    throw InputError(Message("config.cron_value",
                             "the {} of a cron expression cannot be '{}'. It takes {} to {}, as in "
                             "*, 1,3 or 1-5, and perhaps a step, as in */2",
                             title, std::string(item), least, most));
  }

  int read_step(std::string_view word) const {
    const int step = number_in(word);
    if (step >= 1 && step <= count) return step;
    throw InputError(Message("config.cron_step",
                             "a step in the {} must be from 1 to {}, not '{}'. For a longer "
                             "interval, write a schedule such as {{every: 90m}}",
                             title, count, std::string(word)));
  }

  /// -1 for anything else.
  static int number_in(std::string_view word) {
    int value = -1;
    const auto read = std::from_chars(word.data(), word.data() + word.size(), value);
    return read.ptr == word.data() + word.size() ? value : -1;
  }

  Message title;
  int least = 0;
  int most = 0;
  int count = 0;  ///< Of different values. Sunday has two numbers.
  std::vector<std::string> names;
};

/// The five fields in their plainest spelling.
std::vector<std::string> cron_fields(std::string_view expression) {
  std::string text = ascii_lower(in_usual_width(expression));
  for (const char* comma : {"、", ", "}) replace_all(text, comma, ",");
  for (const char* dash : {"–", "—", "−"}) replace_all(text, dash, "-");
  const std::map<std::string, std::string> short_forms{
      {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},   {"@midnight", "0 0 * * *"},
      {"@weekly", "0 0 * * 0"},  {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"},
      {"@annually", "0 0 1 1 *"}};
  const auto form = short_forms.find(std::string(trimmed(text)));
  std::vector<std::string> fields = cron_words(form != short_forms.end() ? form->second : text);
  if (fields.size() != 5) {
    throw InputError(sentences(
        Message("config.cron_fields",
                "a cron expression has five fields, not {}: minute, hour, day of the month, month "
                "and day of the week, as in \"0 9 * * 1\".",
                fields.size()),
        fields.size() > 5 ? Message("config.cron_seconds", "Leave out the seconds and the year.")
                          : Message()));
  }
  for (const std::size_t day : {2U, 4U}) {
    if (fields[day] == "?") fields[day] = "*";
  }
  return fields;
}

}  // namespace

Cron::Cron(std::string_view expression) {
  // English only: cron's own names.
  const auto months = cron_words(
      "january february march april may june july august september october november december");
  // English only: the same.
  const auto weekdays = cron_words("sunday monday tuesday wednesday thursday friday saturday");
  const std::vector<std::string> fields = cron_fields(expression);
  minutes_ = CronField{Message("config.cron_minute", "minute"), 0, 59, 60}.read(fields[0]);
  hours_ = CronField{Message("config.cron_hour", "hour"), 0, 23, 24}.read(fields[1]);
  days_ = CronField{Message("config.cron_day", "day of the month"), 1, 31, 31}.read(fields[2]);
  months_ = CronField{Message("config.cron_month", "month"), 1, 12, 12, months}.read(fields[3]);
  weekdays_ = CronField{Message("config.cron_weekday", "day of the week"), 0, 7, 7, weekdays}.read(
      fields[4]);
  needs_both_days_ = fields[2].starts_with('*') || fields[4].starts_with('*');

  // Within 28 years, every date falls on every day of the week.
  const std::chrono::local_days start{std::chrono::year(2000) / 1 / 1};
  for (int day = 0; day < 28 * 366; ++day) {
    if (has_day(start + std::chrono::days(day))) return;
  }
  throw InputError(Message("config.cron_never",
                           "this cron expression would never fire, since none of its months has "
                           "the day {}",
                           fields[2]));
}

bool Cron::has_day(std::chrono::local_days day) const {
  const std::chrono::year_month_day date(day);
  const bool by_date = days_[static_cast<unsigned>(date.day())];
  const bool by_weekday = weekdays_[std::chrono::weekday(day).c_encoding()];
  return months_[static_cast<unsigned>(date.month())] &&
         (needs_both_days_ ? by_date && by_weekday : by_date || by_weekday);
}

Cron::Minute Cron::first_from(Minute start) const {
  auto day = std::chrono::floor<std::chrono::days>(start);
  for (auto minute = (start - day).count();; ++day, minute = 0) {
    if (!has_day(day)) continue;
    for (; minute < std::chrono::minutes(std::chrono::days(1)).count(); ++minute) {
      if (hours_[minute / 60] && minutes_[minute % 60]) return day + std::chrono::minutes(minute);
    }
  }
}

}  // namespace sounding
