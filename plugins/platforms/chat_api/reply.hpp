#pragma once

#include "errors.hpp"
#include "parser.hpp"
#include "reader.hpp"

#include <sounding/answer.hpp>
#include <sounding/sse.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sounding::chat_api {

/// One HTTP response as it arrives. Its first bytes decide whether it is an event stream, because
/// servers ignore `stream`, send errors as plain JSON and mislabel both.
class Reply {
 public:
  struct Outcome {
    std::optional<ServiceError> error;  ///< Outranks the shortfall and the answer's ending.
    std::optional<Failure> shortfall;   ///< Why it is not whole, although it may report no error.
  };

  Reply(Reader& reader, Parser& parser) : reader_(reader), parser_(parser) {}

  /// Takes the next bytes, and says whether more are wanted.
  bool feed(std::string_view bytes);

  /// `http` is 0 if no response came. `broken` is why the transfer ended early, if it did.
  Outcome finish(int http, const std::optional<Failure>& broken);

 private:
  void read_stream(std::string_view bytes);
  void read_event(const ServerEvent& event);
  void read_body();
  std::optional<Failure> shortfall(const std::optional<Failure>& broken) const;

  Reader& reader_;
  Parser& parser_;
  EventReader events_;
  std::string body_;  ///< Stays empty once the reply is known to be a stream.
  std::string line_;  ///< The unfinished line of a stream that is read by lines.
  std::optional<ServiceError> error_;
  bool streamed_ = false;
  bool closed_ = false;   ///< The stream has said that nothing follows.
  bool damaged_ = false;  ///< A part of the answer could not be read.
};

}  // namespace sounding::chat_api
