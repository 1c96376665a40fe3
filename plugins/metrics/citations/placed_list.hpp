// The articles that a client has placed, from the parameters and from a sheet.
#pragma once

#include "common/citing/publishers.hpp"
#include "wording.hpp"

#include <chrono>
#include <set>

namespace sounding::citing {

/// An article as the user gives it.
struct PlacedEntry {
  std::string url;
  std::string date;
  std::string title;
  Texts questions;
  std::string tag;

  void declare(Fields& field) {
    field("url", url, "The article's address.").required();
    field("date", date, "The day on which it was published, as in 2026-12-15.").required();
    field("title", title, "What reports call it. Default: its title in the answers.");
    field("questions", questions, "The questions that it is aimed at, by text or id.");
    field("tag", tag, "Or the tag of those questions, as TAG=VALUE.");
  }
};

/// The questions that an article is aimed at, as they were typed.
struct Aim {
  std::set<std::string> questions;
  std::set<std::string> tags;

  bool empty() const { return questions.empty() && tags.empty(); }
  auto operator<=>(const Aim&) const = default;
};

struct Article {
  std::string url;
  std::string page;  ///< What it is counted as.
  std::chrono::sys_days date;
  std::string title;
  Aim aim;
};

struct PlacedList {
  /// Each has a line in the memo, whose size is limited.
  static constexpr std::size_t most_articles = 500;

  /// Refuses a bad entry or row, and says where it is.
  PlacedList(Call call, const Publishers& publishers, const Vocabulary& vocabulary,
             const std::vector<PlacedEntry>& entries, const std::string& sheet);

  std::vector<Article> articles;  ///< Each page once, the oldest first.
  /// The trait `pins`: the sheet's rows as parameters, so that a run outlives its sheet.
  Json pins;
};

/// Such as 2026-12-15.
std::string day_text(std::chrono::sys_days day);

/// The same for `TAG=VALUE` however it is typed. Empty where it is no such text.
std::string tag_key(std::string_view tag);

}  // namespace sounding::citing
