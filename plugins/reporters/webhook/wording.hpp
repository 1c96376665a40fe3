#pragma once

#include <sounding/json.hpp>

#include <fmt/format.h>

#include <string>
#include <vector>

namespace sounding::webhook {

/// Any service can be given it as it is: what others wrote has been through `plain` or `link_to`.
struct Line {
  std::string text;
  std::string url;
};

struct ChatMessage {
  std::string experiment;
  std::string client;
  std::string title;
  std::string link_label;
  bool is_brief = false;  ///< So many leads are due that each gets one line.
  std::vector<Line> lines;
  Json alerts = Json::array();
};

template <class... Arguments>
std::string fill(const char* pattern, const Arguments&... arguments) {
  return fmt::format(fmt::runtime(pattern), arguments...);
}

/// Empty for what is no text.
std::string plain_text_of(const Json& value, std::size_t longest = 80);

/// "2026-04-13 09:30 UTC+08:00" for an ISO 8601 time.
std::string time_text(const Json& time);

class Wording {
 public:
  explicit Wording(bool is_chinese) : is_chinese_(is_chinese) {}

  /// One with no alerts yet.
  ChatMessage begin(const std::string& experiment, const std::string& client) const;

  void add(ChatMessage& message, const Json& alert) const;

 private:
  const char* say(const char* en, const char* zh) const { return is_chinese_ ? zh : en; }
  std::string words_of(const Json& phrase) const;

  Line topic_line(const Json& alert) const;
  std::string matches_text(const Json& names) const;
  std::string reason_text(const Json& reason) const;
  std::string trouble_text(const Json& trouble) const;
  std::string unused_edit_text(const Json& notice) const;
  std::string counts_text(const Json& counts) const;
  std::string headline_text(const Json& headline) const;
  void add_summary(std::vector<Line>& lines, const Json& alert) const;

  void add_finding(std::vector<Line>& lines, const Json& alert) const;
  const char* finding_label(const Json& alert) const;

  std::string course_text(const Json& course) const;
  std::string outcome_text(const Json& digest) const;
  void add_digest(std::vector<Line>& lines, const Json& alert) const;

  void add_lead(ChatMessage& message, const Json& alert) const;
  void add_notes_summary(std::vector<Line>& lines, const Json& alert) const;

  bool is_chinese_;
};

}  // namespace sounding::webhook
