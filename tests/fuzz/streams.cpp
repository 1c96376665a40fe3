// The replies of the APIs, and the response streams of the web chats.
#include "platforms/web_chat/streams/streams.hpp"

#include "fuzzing.hpp"
#include "platforms/chat_api/protocol.hpp"
#include "platforms/chat_api/reply.hpp"

#include <map>

using namespace sounding;

namespace {

const chat_api::Protocol* protocol_named(std::string_view name) {
  static const std::map<std::string_view, const chat_api::Protocol*> protocols{
      {"anthropic", &chat_api::anthropic_protocol()},
      {"chat", &chat_api::chat_protocol()},
      {"dashscope", &chat_api::dashscope_protocol()},
      {"gemini", &chat_api::gemini_protocol()},
      {"responses", &chat_api::responses_protocol()}};
  return protocols.contains(name) ? protocols.at(name) : nullptr;
}

std::string read_reply(const chat_api::Protocol& protocol, std::string_view bytes, bool is_split) {
  static chat_api::Parser parser;
  const std::unique_ptr<chat_api::Reader> reader = protocol.reader();
  chat_api::Reply reply(*reader, parser);
  const auto feed = [&](std::string_view piece) { reply.feed(piece); };
  is_split ? fuzzing::in_pieces(bytes, feed) : feed(bytes);
  const chat_api::Reply::Outcome outcome = reply.finish(200, std::nullopt);
  if (reader->pause()) reader->resume();
  Answer answer = reader->take_answer();
  chat_api::join_surrogates(answer.text);
  return answer.text + detail::details_of(answer).text + (outcome.error ? "error" : "") +
         (outcome.shortfall ? outcome.shortfall->what() : "");
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const fuzzing::Input input(data, size);
  if (const chat_api::Protocol* protocol = protocol_named(input.form)) {
    fuzzing::require(
        read_reply(*protocol, input.content, false) == read_reply(*protocol, input.content, true),
        "a reply reads the same however it is split");
  } else if (std::ranges::count(web_chat::stream_formats, input.form) > 0) {
    web_chat::read_stream(input.form, input.content);
  }
  return 0;
}
