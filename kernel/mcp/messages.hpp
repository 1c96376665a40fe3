// JSON-RPC, and what MCP's two kinds of revision ask of a message.
#pragma once

#include <sounding/json.hpp>
#include <sounding/message.hpp>

#include <cstdint>
#include <string_view>

namespace sounding::mcp {

enum class Fault : std::int16_t {
  not_json = -32700,
  bad_request = -32600,
  no_method = -32601,
  bad_params = -32602,
  internal = -32603,
  unknown_revision = -32022,
};

struct ProtocolError : Error {
  ProtocolError(Fault with_fault, Message said, Json with_data = {})
      : Error(std::move(said)), fault(with_fault), data(std::move(with_data)) {}

  Fault fault;
  Json data;
};

/// Until 2025-11-25 a client begins with `initialize`. Since 2026-07-28 each request says all.
enum class Era : std::uint8_t { handshake, stateless };

/// Throws ProtocolError for a line that is no JSON object, or is past a limit.
Json parse_message(std::string_view line);

bool is_id(const Json& value);

/// Throws ProtocolError for a revision that is not spoken here, or for none before a handshake.
Era era_of(const Json& params, bool has_shaken_hands);

/// The results of `initialize` and `server/discover`.
Json greeting(const Json& params, const std::string& instructions);
Json discovery(const std::string& instructions);

/// A result with the hints of how long a stateless client may keep it.
Json keepable(Json result);

Json response_of(const Json& id, Era era, Json result);

/// `id` is null where it could not be read.
Json response_of(const Json& id, const std::exception& error);

}  // namespace sounding::mcp
