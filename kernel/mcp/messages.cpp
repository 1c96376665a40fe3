#include "mcp/messages.hpp"

#include "mcp/json_parts.hpp"
#include "mcp/streams.hpp"
#include "mcp/toolbox.hpp"

#include <array>

namespace sounding::mcp {
namespace {

constexpr const char* stateless_revision = "2026-07-28";

/// Newest first. The older ones ask nothing else of a server of tools. 2025-03-26 needs batches.
constexpr std::array handshake_revisions{"2025-11-25", "2025-06-18", "2024-11-05"};

constexpr const char* revision_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";

constexpr int deepest_message = 50;

/// The parser takes time by the square of their number.
constexpr int most_parts = 20'000;

Json own_name() {
  return {{"name", "sounding"}, {"title", "Sounding"}, {"version", SOUNDING_VERSION}};
}

Json own_capabilities() { return {{"tools", Json::object()}}; }

Json own_revisions() { return Json::array({stateless_revision, handshake_revisions.front()}); }

ProtocolError lacking_meta(const char* key) {
  return {
      Fault::bad_params,
      Message("mcp.no_meta",
              "the request lacks {} in its _meta. A client of 2025-11-25 begins with initialize.",
              key)};
}

}  // namespace

Json parse_message(std::string_view line) {
  const auto refuse = [] {
    throw ProtocolError(
        Fault::bad_request,
        Message("mcp.too_large",
                "a message may have 1 MiB, {} levels of nesting and {} keys, values and brackets",
                deepest_message, most_parts));
  };
  if (line.size() > longest_message) refuse();
  int parts = 0;
  const auto check = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest_message || ++parts > most_parts) refuse();
    return true;
  };
  Json message = Json::parse(line, check, false);
  if (message.is_discarded())
    throw ProtocolError(Fault::not_json, Message("mcp.not_json", "the line is not JSON in UTF-8"));
  if (!message.is_object())
    throw ProtocolError(Fault::bad_request,
                        Message("mcp.not_object", "a message is one JSON object, and no batch"));
  return message;
}

bool is_id(const Json& value) { return value.is_string() || value.is_number_integer(); }

Era era_of(const Json& params, bool has_shaken_hands) {
  const Json& meta = member_of(params, "_meta");
  if (!meta.contains(revision_key) && has_shaken_hands) return Era::handshake;
  if (!member_of(meta, revision_key).is_string()) throw lacking_meta(revision_key);
  const std::string revision = text_in(meta, revision_key);
  if (std::ranges::count(handshake_revisions, revision) > 0) return Era::handshake;
  if (revision != stateless_revision)
    throw ProtocolError(Fault::unknown_revision,
                        Message("mcp.unknown_revision", "unsupported protocol version"),
                        {{"supported", own_revisions()}, {"requested", revision}});
  if (!member_of(meta, capabilities_key).is_object()) throw lacking_meta(capabilities_key);
  return Era::stateless;
}

Json greeting(const Json& params, const std::string& instructions) {
  // A client knows the revisions before the one that it asks for, and none after it.
  const std::string wanted = text_in(params, "protocolVersion");
  const auto* const known =
      std::ranges::find_if(handshake_revisions, [&](const char* each) { return each <= wanted; });
  return {{"protocolVersion",
           known != handshake_revisions.end() ? *known : handshake_revisions.front()},
          {"capabilities", own_capabilities()},
          {"serverInfo", own_name()},
          {"instructions", instructions}};
}

Json discovery(const std::string& instructions) {
  return keepable({{"supportedVersions", own_revisions()},
                   {"capabilities", own_capabilities()},
                   {"instructions", instructions}});
}

Json keepable(Json result) {
  result.update({{"ttlMs", 60'000}, {"cacheScope", "private"}});  // Plugins may be changed.
  return result;
}

Json response_of(const Json& id, Era era, Json result) {
  if (era == Era::stateless) {
    result["resultType"] = "complete";
    result["_meta"]["io.modelcontextprotocol/serverInfo"] = own_name();
  }
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

Json response_of(const Json& id, const std::exception& error) {
  const auto* own = dynamic_cast<const ProtocolError*>(&error);
  Json response = {{"jsonrpc", "2.0"}};
  if (!id.is_null()) response["id"] = id;
  response["error"] = {{"code", static_cast<int>(own != nullptr ? own->fault : Fault::internal)},
                       {"message", words_for(error)}};
  if (own != nullptr && !own->data.is_null()) response["error"]["data"] = own->data;
  return response;
}

}  // namespace sounding::mcp
