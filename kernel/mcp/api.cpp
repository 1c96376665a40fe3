#include "mcp/api.hpp"

#include "base/errors.hpp"
#include "base/redaction.hpp"
#include "mcp/json_parts.hpp"
#include "workspace/series.hpp"
#include "workspace/workspace.hpp"

namespace sounding::mcp {
namespace {

bool is_whose(const Json& run, const Json& whose) {
  return std::ranges::all_of(std::array{"client", "experiment"}, [&](const char* name) {
    return !whose.contains(name) || text_in(run, name) == text_in(whose, name);
  });
}

}  // namespace

Json Api::answer(workbench::Request request) {
  static const workbench::User agent{.name = "mcp", .role = workbench::UserRole::analyst};
  request.headers["sounding-language"] = terminal_reader().language;
  return Json::parse(redact_content(service_.answer(request, agent).body));
}

Json Api::get(const std::string& path, const Json& params) {
  workbench::Request request{.method = "GET", .path = "/api/" + path};
  for (const auto& [name, value] : params.items()) {
    if (!value.is_null())
      request.params[name] = value.is_string() ? value.get<std::string>() : dump(value);
  }
  return answer(std::move(request));
}

Json Api::post(const std::string& path, const Json& body) {
  const std::string text = dump(body);
  return answer({.method = "POST", .path = "/api/" + path, .body_size = text.size(), .body = text});
}

std::string Api::run_id(const std::string& name, const Json& arguments) {
  const Json whose = picked(arguments, {"client", "experiment"});
  if (whose.empty() || !names_a_recent_run(name)) return Workspace(setup_.root).find_run(name).id;
  for (const Json& series : get("series")) {
    const Json& latest = series.at("latest");
    if (!is_whose(latest, whose)) continue;
    if (name == "latest") return text_in(latest, "run_id");
    if (series.at("previous").is_string()) return text_in(series, "previous");
    throw InputError(Message("workspace.no_previous",
                             "there is no previous run: '{}' has been collected only once",
                             text_in(latest, "experiment")));
  }
  check_whose(whose);
  throw InputError(Message("mcp.no_series",
                           "no collection with figures is of {}, unless it is archived. Give a "
                           "run's id from list_runs.",
                           dump(whose)));
}

std::string Api::judged_like(const std::string& earlier, const std::string& later) const {
  Workspace workspace(setup_.root);
  return previous_like(workspace.ledger(), workspace.find_run(earlier), workspace.find_run(later))
      .id;
}

Json Api::report(const Json& arguments) {
  return get("runs/" + run_id(text_in(arguments, "run"), arguments));
}

void Api::check_whose(const Json& arguments) const {
  Json runs = Json::array();
  for (const Run& run : Workspace(setup_.root).runs())
    runs.push_back({{"client", run.client}, {"experiment", run.experiment}});
  for (const char* name : {"client", "experiment"}) {
    if (arguments.contains(name)) chosen(runs, name, text_in(arguments, name), name);
  }
}

}  // namespace sounding::mcp
