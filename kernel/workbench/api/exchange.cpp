// What every route may ask of its request.
#include "app/freshness.hpp"
#include "formats/schema.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/documents.hpp"

#include <sounding/message_json.hpp>

#include <charconv>

namespace sounding::workbench {

void require(const User& user, Need need) {
  if (user.meets(need)) return;
  const Message why =
      user.is_viewer() ? Message("workbench.only_views", "a viewer can only read results")
      : need == Need::admin
          ? Message("workbench.needs_admin", "only an admin can do this")
          : Message("workbench.needs_site_logins", "an admin must first let you log in to sites");
  throw Refusal(403, "not_allowed", why);
}

Run Exchange::run(const std::string& id) const {
  const std::optional<Run> found = workspace.ledger().find_run(id);
  if (!found || !user.sees(found->client)) throw not_found("such run");
  return workspace.as_it_stands(*found);
}

Json parse_json(std::string_view text, const Message& what) {
  const auto check_depth = [&what](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 60)
      throw InputError(Message("workbench.too_deep", "{} is nested too deeply", what));
    return true;
  };
  Json json = Json::parse(text, check_depth, false);
  if (json.is_discarded()) throw InputError(Message("workbench.not_json", "{} is not JSON", what));
  return json;
}

Json checked_object(std::string_view given, const Message& what, const char* properties,
                    std::initializer_list<const char*> required) {
  const Json schema = {{"type", "object"},
                       {"additionalProperties", false},
                       {"properties", Json::parse(properties)},
                       {"required", std::vector<std::string>(required.begin(), required.end())}};
  return conform(node_of(parse_json(given, what)), schema, what);
}

Json checked_body(const Request& request, const char* properties,
                  std::initializer_list<const char*> required) {
  return checked_object(request.body.empty() ? "{}" : request.body, the_body(), properties,
                        required);
}

Json Exchange::body(const char* properties, std::initializer_list<const char*> required) const {
  return checked_body(request, properties, required);
}

std::size_t Exchange::number(const char* name, std::size_t fallback, std::size_t most) const {
  const std::string text = request.param(name);
  if (text.empty()) return fallback;
  std::size_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && stop == text.data() + text.size() && value <= most) return value;
  throw InputError(
      Message("workbench.not_whole", "'{}' must be a whole number from 0 to {}", name, most));
}

void ChildExchange::catch_up(const Run& outdated) const {
  folder_of(workspace, outdated);  // Throws for one that is not to be written.
  server.set_awaited(false);       // A reporter may take as long as it does in a run.
  bring_up_to_date(workspace, setup.catalog, outdated);
}

std::optional<Message> ChildExchange::earlier_crash(const Plugin& plugin,
                                                    const std::string& use) const {
  int of_plugin = 0;
  for (const Json& crash : crashes) {
    const std::string who = crash.at("who");
    of_plugin += who.find('(' + plugin.id() + ' ') != std::string::npos ? 1 : 0;
    // After two, its other uses are not worth the wait.
    if (who == plugin.blamed_as(use) || of_plugin == 2) return read_message(crash.at("message"));
  }
  return std::nullopt;
}

}  // namespace sounding::workbench
