// What differs between the services' wire formats. Each protocol is one file.
#pragma once

#include <sounding/answer.hpp>
#include <sounding/json_writer.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sounding::chat_api {

class Value;

using Header = std::pair<std::string, std::string>;

/// A request in no protocol's terms.
struct Prompt {
  std::string_view model;
  std::string_view system;
  std::string_view question;
  std::optional<std::int64_t> max_output_tokens;
  bool stream = true;
};

/// Turns the JSON of one reply into an answer. Framing, errors and broken transfers are the
/// business of Reply.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual void read_event(std::string_view type, Value event) = 0;
  virtual void read_body(Value body) = 0;

  /// Whether the service has said how the answer ends. Until then, its text is only a part.
  virtual bool ended() const = 0;

  /// Called once, last.
  virtual Answer take_answer() = 0;
};

class Protocol {
 public:
  virtual ~Protocol() = default;

  /// What follows `base_url`. This and `body` are called once for each mode, not for each question.
  virtual std::string path(const Prompt& prompt) const = 0;
  virtual RawJson body(const Prompt& prompt) const = 0;

  virtual Header key_header(std::string_view key) const = 0;
  virtual std::unique_ptr<Reader> reader() const = 0;
};

const Protocol& chat_protocol();

}  // namespace sounding::chat_api
