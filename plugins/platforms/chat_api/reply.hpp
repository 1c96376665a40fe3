#pragma once

#include "errors.hpp"
#include "protocol.hpp"

#include <sounding/answer.hpp>
#include <sounding/sse.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sounding::chat_api {

/// A JSON parser with its buffers. All of a platform's replies take turns with one.
class Parser {
 public:
  Parser();
  ~Parser();

  /// Nothing, unless `text` is whole JSON.
  Value parse(std::string_view text);

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

/// One HTTP response as it arrives. Its first bytes decide whether it is an event stream, because
/// servers ignore `stream`, send errors as plain JSON and mislabel both.
class Reply {
 public:
  struct Outcome {
    Answer answer;
    std::optional<ServiceError> error;  ///< Outranks the answer's ending and its failure.
  };

  Reply(const Protocol& protocol, Parser& parser) : reader_(protocol.reader()), parser_(parser) {}

  /// Takes the next bytes, and says whether more are wanted.
  bool feed(std::string_view bytes);

  /// `http` is 0 if no response came. `broken` is why the transfer ended early, if it did.
  Outcome finish(int http, const std::optional<Failure>& broken);

 private:
  void read_event(const ServerEvent& event);
  void read_body();
  std::optional<Failure> shortfall(const Answer& answer, bool ended,
                                   const std::optional<Failure>& broken) const;

  std::unique_ptr<Reader> reader_;
  Parser& parser_;
  EventReader events_;
  std::string body_;  ///< Stays empty once the reply is known to be a stream.
  std::optional<ServiceError> error_;
  bool streamed_ = false;
  bool closed_ = false;   ///< The stream has said that nothing follows.
  bool damaged_ = false;  ///< A part of the answer could not be read.
};

}  // namespace sounding::chat_api
