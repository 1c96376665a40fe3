#include "mcp/session.hpp"

#include "base/log.hpp"
#include "mcp/json_parts.hpp"

#include <sounding/text.hpp>

namespace sounding::mcp {
namespace {

/// Fewer than may wait for the service's children.
constexpr std::size_t most_in_hand = 32;

}  // namespace

Session::~Session() {
  for (Request& request : in_hand_) request.thread.join();
}

void Session::take(std::string_view line) {
  if (line.size() <= longest_message && trimmed(line).empty()) return;
  Json id;
  try {
    const Json message = parse_message(line);
    if (is_id(member_of(message, "id"))) id = message["id"];
    // Nothing is ever asked of the client, and an answer to its error could go on for ever.
    if (!message.contains("method") && (message.contains("result") || message.contains("error")))
      return;
    if (text_in(message, "jsonrpc") != "2.0" || !member_of(message, "method").is_string() ||
        (message.contains("id") && id.is_null()))
      throw ProtocolError(Fault::bad_request,
                          Message("mcp.bad_request",
                                  "a request has jsonrpc 2.0, a method, and a text or a whole "
                                  "number as its id"));
    if (!id.is_null()) return take_request(id, message);
    if (text_in(message, "method") == "notifications/cancelled")
      cancel(member_of(member_of(message, "params"), "requestId"));
  } catch (const std::exception& error) {
    output_.send(response_of(id, error));
  }
}

void Session::take_request(const Json& id, const Json& message) {
  const std::string method = text_in(message, "method");
  const Json& params = member_of(message, "params");
  if (!params.is_null() && !params.is_object())
    throw ProtocolError(Fault::bad_params,
                        Message("workbench.not_object", "'{}' must be a JSON object", "params"));
  if (method == "initialize") {
    has_shaken_hands_ = true;
    return output_.send(response_of(id, Era::handshake, greeting(params, toolbox_.instructions())));
  }
  const Era era = era_of(params, has_shaken_hands_ || method == "ping");
  if (method == "ping" && era == Era::handshake)
    return output_.send(response_of(id, era, Json::object()));
  if (method == "server/discover")
    return output_.send(response_of(id, Era::stateless, discovery(toolbox_.instructions())));
  if (method != "tools/list" && method != "tools/call")
    throw ProtocolError(Fault::no_method,
                        Message("mcp.no_method", "there is no method '{}'", method));
  begin({.id = id, .era = era, .method = method, .params = params});
}

void Session::begin(Request request) {
  const std::lock_guard lock(mutex_);
  in_hand_.remove_if([](Request& each) {
    if (each.is_answered) each.thread.join();
    return each.is_answered;
  });
  if (std::ranges::any_of(in_hand_, [&](const Request& each) { return each.id == request.id; }))
    throw ProtocolError(Fault::bad_request,
                        Message("mcp.same_id", "another request with this id is not answered yet"));
  if (in_hand_.size() == most_in_hand)
    throw Error(
        Message("mcp.busy", "{} requests are waiting for their answers. Try again.", most_in_hand));
  // It joins the list only with a thread, which the destructor can then rely on.
  std::list<Request> added;
  Request& kept = added.emplace_back(std::move(request));
  kept.thread = std::thread(&Session::answer, this, std::ref(kept));
  in_hand_.splice(in_hand_.end(), added);
}

void Session::answer(Request& request) {
  ToolCall call{.cancelled = request.cancellation.get_token(),
                .show_progress = progress_of(request)};
  Json response;
  try {
    response = response_of(request.id, request.era, result_for(request, call));
  } catch (const std::exception& error) {
    response = response_of(request.id, error);
  }
  {
    const std::lock_guard lock(mutex_);
    request.is_answered = true;  // From here on, a cancellation comes too late.
    answered_.notify_all();
  }
  if (!call.cancelled.stop_requested()) return output_.send(response);
  try {
    if (call.abandon) call.abandon();
  } catch (const std::exception& error) {
    log::warn(message_of(error));
  }
}

Json Session::result_for(const Request& request, ToolCall& call) const {
  if (request.method == "tools/list") {
    if (!text_in(request.params, "cursor").empty())
      throw ProtocolError(Fault::bad_params,
                          Message("mcp.no_cursor", "the tools are one page, and have no cursor"));
    const Json result = {{"tools", toolbox_.list()}};
    return request.era == Era::stateless ? keepable(result) : result;
  }
  const Json& arguments = member_of(request.params, "arguments");
  if (!arguments.is_null() && !arguments.is_object())
    throw ProtocolError(Fault::bad_params,
                        Message("workbench.not_object", "'{}' must be a JSON object", "arguments"));
  call.arguments = arguments.is_null() ? Json::object() : arguments;
  const std::string name = text_in(request.params, "name");
  if (std::optional<Json> result = toolbox_.call(name, call)) return std::move(*result);
  throw ProtocolError(Fault::bad_params, Message("mcp.no_tool", "there is no tool '{}'", name));
}

std::function<void(std::int64_t, std::int64_t)> Session::progress_of(const Request& request) {
  return [this, &request, shown = std::int64_t{-1}](std::int64_t done, std::int64_t total) mutable {
    const Json& token = member_of(member_of(request.params, "_meta"), "progressToken");
    if (!is_id(token) || done <= shown || request.cancellation.stop_requested()) return;
    shown = done;
    output_.send({{"jsonrpc", "2.0"},
                  {"method", "notifications/progress"},
                  {"params", {{"progressToken", token}, {"progress", done}, {"total", total}}}});
  };
}

void Session::cancel(const Json& id) {
  const std::lock_guard lock(mutex_);
  for (Request& request : in_hand_) {
    if (request.id == id && !request.is_answered) request.cancellation.request_stop();
  }
}

void Session::await_answers(Duration at_most) {
  std::unique_lock lock(mutex_);
  answered_.wait_for(lock, at_most,
                     [this] { return std::ranges::all_of(in_hand_, &Request::is_answered); });
}

}  // namespace sounding::mcp
