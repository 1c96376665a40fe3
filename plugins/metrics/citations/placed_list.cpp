#include "placed_list.hpp"

#include <sounding/time.hpp>

#include <re2/re2.h>

#include <filesystem>

namespace sounding::citing {
namespace {

using Day = std::chrono::sys_days;

std::optional<Day> day_of(int year, unsigned month, unsigned day) {
  const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
  return date.ok() && year >= 2000 && year < 2100 ? std::optional<Day>(date) : std::nullopt;
}

/// "5 dec 2026" or "december 5, 2026".
std::optional<Day> read_named_month(const std::string& text) {
  static const RE2 day_first(R"((\d\d?)[ -]([a-z]{3})[a-z]*[ ,.-]+(\d{4}))");
  static const RE2 month_first(R"(([a-z]{3})[a-z]*[ .]+(\d\d?)[ ,]+(\d{4}))");
  constexpr std::string_view months = "jan.feb.mar.apr.may.jun.jul.aug.sep.oct.nov.dec";
  int year = 0;
  std::string month;
  unsigned day = 0;
  const bool fits = RE2::FullMatch(text, day_first, &day, &month, &year) ||
                    RE2::FullMatch(text, month_first, &month, &day, &year);
  const std::size_t at = fits ? months.find(month) : std::string_view::npos;
  if (at == std::string_view::npos) return {};
  return day_of(year, static_cast<unsigned>(at / 4) + 1, day);
}

/// Nothing for a date such as 01/02/2026, which can be read in two ways.
std::optional<Day> read_day(std::string_view written) {
  static const RE2 year_first(R"((\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?:\D.*)?)");
  static const RE2 digits(R"((\d{4})(\d\d)(\d\d))");
  static const RE2 serial(R"(([45]\d{4})(?:\.\d+)?)");  // A spreadsheet's count of days.
  static const RE2 year_last(R"((\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:\D.*)?)");
  const std::string text = folded(trimmed(written));
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (RE2::FullMatch(text, year_first, &year, &month, &day) ||
      RE2::FullMatch(text, digits, &year, &month, &day)) {
    return day_of(year, month, day);
  }
  if (RE2::FullMatch(text, serial, &day)) {
    return Day(std::chrono::year(1899) / 12 / 30) + std::chrono::days(day);
  }
  if (!RE2::FullMatch(text, year_last, &month, &day, &year)) return read_named_month(text);
  if (month != day && std::max(month, day) <= 12) return {};
  return day_of(year, std::min(month, day), std::max(month, day));
}

/// Throws a Failure whose parameter is the member at fault.
Article article_of(const PlacedEntry& entry, const Publishers& publishers) {
  const std::string url(trimmed(entry.url));
  const std::optional<Address> address = publishers.read(url);
  if (!address) {
    throw bad_param("/url",
                    Message("metric_citations.not_a_page",
                            "\"{}\" is not a page's address such as https://example.com/a", url));
  }
  const std::optional<Day> date = read_day(entry.date);
  if (!date) {
    throw bad_param("/date",
                    Message("metric_citations.not_a_date",
                            "\"{}\" is not a clear date. Write it as in 2026-12-15", entry.date));
  }
  Article article{url, address->page, *date, std::string(trimmed(entry.title))};
  for (const std::string& question : entry.questions) {
    if (!bare(question).empty()) article.aim.questions.emplace(trimmed(question));
  }
  if (trimmed(entry.tag).empty()) return article;
  if (tag_key(entry.tag).empty()) {
    throw bad_param("/tag", Message("metric_citations.not_a_tag",
                                    "\"{}\" is not a tag such as city=Beijing", entry.tag));
  }
  article.aim.tags.emplace(trimmed(entry.tag));
  return article;
}

/// A cell has a question on each line or between semicolons. Ids may also have commas between them.
Texts questions_in(const std::string& cell) {
  static const RE2 ids(R"(\s*[\w.-]+(?:\s*[,，、]\s*[\w.-]+)+\s*)");
  static const RE2 between_ids("[,，、]");
  static const RE2 between_questions("[;；|\r]");
  std::string lines = cell;
  RE2::GlobalReplace(&lines, RE2::FullMatch(cell, ids) ? between_ids : between_questions, "\n");
  Texts questions;
  for (std::string_view rest = lines; !rest.empty();)
    questions.emplace_back(take_until(rest, '\n'));
  return questions;
}

class SheetReader {
 public:
  using Visitor = std::function<void(const PlacedEntry&, std::uint64_t line)>;

  SheetReader(const Vocabulary& vocabulary, const Visitor& visit)
      : headers_(vocabulary.headers), visit_(visit) {}

  /// Says whether any table had a column of addresses and one of dates.
  bool read(Call call, const std::string& path) {
    Texts all;
    for (const auto& [column, words] : headers_) all.insert(all.end(), words.begin(), words.end());
    const Json file = {{"path", path},
                       {"as_written", {{"headers", all}, {"bodies", headers_["url"]}}}};
    call.each_row(file, [this](std::string_view text, std::uint64_t line) {
      const Json row = Json::parse(text, nullptr, false);
      if (line == 0) return !row.contains("headers") || choose_columns(row["headers"].get<Texts>());
      take(row, line);
      return true;
    });
    return has_table_;
  }

 private:
  bool choose_columns(const Texts& written) {
    columns_.clear();
    for (const auto& [column, words] : headers_) {
      for (const std::string& word : words) {
        const auto found = std::ranges::find(written, bare(word), bare);
        if (found != written.end()) columns_.try_emplace(column, found - written.begin());
      }
    }
    const bool is_wanted = columns_.contains("url") && columns_.contains("date");
    has_table_ = has_table_ || is_wanted;
    return is_wanted;
  }

  void take(const Json& row, std::uint64_t line) {
    Json cells = row;
    if (row.is_object()) {
      Texts keys;
      cells = Json::array();
      for (const auto& [key, value] : row.items()) {
        keys.push_back(key);
        cells.push_back(value);
      }
      choose_columns(keys);
    }
    const auto cell = [&](const std::string& column) {
      const auto found = columns_.find(column);
      const bool is_there =
          found != columns_.end() && cells.is_array() && found->second < cells.size();
      return is_there ? text_in(cells[found->second], column, row.is_array()) : "";
    };
    visit_({cell("url"), cell("date"), cell("title"), questions_in(cell("questions")), cell("tag")},
           line);
  }

  /// In a table, a list is a hyperlink's text and address.
  static std::string text_in(const Json& cell, std::string_view column, bool is_in_table) {
    if (cell.is_string()) return cell;
    if (!cell.is_array()) return cell.is_null() ? "" : dump(cell);
    if (is_in_table) return text_in(cell.at(column == "url" ? 1 : 0), column, false);
    std::string lines;
    for (const Json& item : cell) lines += text_in(item, column, false) + '\n';
    return lines;
  }

  std::map<std::string, Texts> headers_;
  const Visitor& visit_;
  std::map<std::string, std::size_t> columns_;
  bool has_table_ = false;
};

/// One page may be listed on several rows, one for each question.
void merge_into(std::vector<Article>& articles, Article article) {
  const auto same = std::ranges::find(articles, article.page, &Article::page);
  if (same != articles.end()) {
    same->date = std::min(same->date, article.date);
    if (same->title.empty()) same->title = article.title;
    same->aim.questions.merge(article.aim.questions);
    same->aim.tags.merge(article.aim.tags);
  } else if (articles.size() < PlacedList::most_articles) {
    articles.push_back(std::move(article));
  } else {
    throw bad_param(
        "", Message("metric_citations.too_many_articles",
                    "at most {} placed articles can be followed. List the others under watch_urls",
                    PlacedList::most_articles));
  }
}

}  // namespace

PlacedList::PlacedList(Call call, const Publishers& publishers, const Vocabulary& vocabulary,
                       const std::vector<PlacedEntry>& entries, const std::string& sheet) {
  Json listed = Json::array();
  const auto add = [&](const PlacedEntry& entry) {
    merge_into(articles, article_of(entry, publishers));
    listed.push_back({{"url", entry.url},
                      {"date", entry.date},
                      {"title", entry.title},
                      {"questions", entry.questions},
                      {"tag", entry.tag}});
  };
  for (std::size_t index = 0; index < entries.size(); ++index) {
    try {
      add(entries[index]);
    } catch (const Failure& failure) {
      throw bad_param(fmt::format("/placed/{}{}", index, failure.param), failure.message);
    }
  }
  const std::string name = std::filesystem::path(sheet).filename().string();
  Texts lines_without_url;  // Such as articles that are only planned.
  const SheetReader::Visitor add_row = [&](const PlacedEntry& entry, std::uint64_t line) {
    if (trimmed(entry.url).empty()) return lines_without_url.push_back(std::to_string(line));
    try {
      add(entry);
    } catch (const Failure& failure) {
      throw bad_param("/placed_sheet", Message("metric_citations.bad_row", "{}, line {}: {}", name,
                                               line, failure.message));
    }
  };
  if (!sheet.empty() && !SheetReader(vocabulary, add_row).read(call, sheet)) {
    throw bad_param("/placed_sheet",
                    Message("metric_citations.no_columns",
                            "{} needs a header with the columns url (链接) and date (日期)", name));
  }
  std::ranges::stable_sort(articles, {}, &Article::date);
  if (!sheet.empty()) pins = {{"placed", listed}, {"placed_sheet", ""}};
  if (lines_without_url.empty()) return;
  call.warn(Message("metric_citations.no_address",
                    "{}: these lines have no address, and are left out: {}", name,
                    first_few(lines_without_url, 10).en));
}

std::string day_text(std::chrono::sys_days day) { return iso_date_time(day).substr(0, 10); }

std::string tag_key(std::string_view tag) {
  const std::string text = folded(tag);
  const std::size_t sign = text.find('=');
  if (sign == std::string::npos) return "";
  const std::string name = bare(text.substr(0, sign));
  const std::string value = bare(text.substr(sign + 1));
  return name.empty() || value.empty() ? "" : name + '=' + value;
}

}  // namespace sounding::citing
