#pragma once

#include "chat_page.hpp"

#include <sounding/answer.hpp>

namespace sounding::web_chat {

/// A page that is there already is not added again, but may become cited.
void add_once(std::vector<Source>& sources, const Source& source);

/// The assistant's latest turn, as the page shows it.
class Turn {
 public:
  /// `earlier` turns were on the page before the question.
  Turn(const ChatPage& page, std::size_t earlier);

  /// `ChatPage::look` for `turn`, `busy`, `done` and `withdrawn`.
  Task<Json> look() const;
  bool has_appeared(const Json& seen) const { return seen["turn"].size() > earlier_; }

  /// The text, the thinking and the sources.
  Task<Answer> read() const;

  /// The name of the evidence file.
  Task<std::string> photograph() const;

 private:
  Json inside(const Json& target) const { return narrowed(target, "within", latest_); }

  /// For what may be beside the turn, such as a panel, unless an earlier turn could own it.
  Json near(const Json& target) const { return earlier_ == 0 ? target : inside(target); }

  void add_source(Answer& answer, Source source) const;

  const ChatPage& page_;
  std::size_t earlier_;
  Json latest_;
};

}  // namespace sounding::web_chat
