// A note or comment that shows a need or a question, kept for the sheet.
#pragma once

#include <sounding/call.hpp>

#include <string>
#include <vector>

namespace sounding::leads {

/// What tells one post from another, also across runs.
struct Identity {
  std::string kind;
  std::string id;
  std::string parent_id;
  std::string first_line;  ///< All that a search result has of a note.
  std::string page;        ///< Its link, without the query that differs on each visit.

  /// Ids in files may be mere row numbers, so an equal id is not enough.
  bool is_same_post(const Identity& other) const;
};

struct Lead {
  Identity identity;
  std::string output_id;
  std::string text;
  std::string author;
  std::string author_id;
  std::string ip_location;
  std::string date;
  std::string collected_at;
  std::string link;
  std::string seen_in;  ///< The first earlier run that had it.
  Json result;
  Json review;

  std::string note_title;  ///< The first line of the note that a comment stands under.
  std::string answered;    ///< The comment that a reply answers.
  std::string lead_id;     ///< The same in every run that has the post.
  std::string person_id;
};

/// The field of a post whose `lead_id` was made from a note that has since been deleted.
inline constexpr const char* kept_lead_id = "kept_lead_id";

Lead read_lead(const Record& record);

/// Empty where the member is absent or null.
std::string text_at(const Json& object, const char* name);

/// A table that was imported has its further columns in `tags`.
std::string field_of(const Json& details, const char* name);

/// A short name that only these parts give.
std::string key_of(std::string_view prefix, std::initializer_list<std::string_view> parts);

void look_back(Call call, std::vector<Lead>& leads);

}  // namespace sounding::leads
