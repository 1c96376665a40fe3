#include "mcp/json_parts.hpp"
#include "mcp/tools.hpp"

namespace sounding::mcp {
namespace {

/// A run in a list, without what only a page needs.
Json run_in_brief(const Json& brief) {
  if (brief.is_null()) return brief;
  Json run = picked(brief, {"run_id", "experiment", "client", "started_at", "collected_at",
                            "rejudge_of", "state", "summary"});
  const Json& headline = member_of(brief, "headline");
  if (headline.is_null()) return run;
  const Json& figure = headline.at("figure");
  run["headline"] = picked(headline, {"metric", "subject", "value", "interval"});
  run["headline"].update({{"figure", figure.at("id")}, {"unit", figure.at("unit")}});
  return run;
}

Json of_client(Json items, const char* key, const Json& arguments) {
  if (!arguments.contains("client")) return items;
  const std::string client = text_in(arguments, "client");
  chosen(items, key, client, "client");
  std::erase_if(items.get_ref<Json::array_t&>(),
                [&](const Json& item) { return text_in(item, key) != client; });
  return items;
}

}  // namespace

Json list_clients(Api& api, ToolCall& call) {
  Json page =
      page_of(of_client(api.get("clients"), "name", call.arguments), "clients", call.arguments);
  for (Json& client : page["clients"]) {
    for (Json& experiment : client["experiments"]) {
      experiment["last"] = picked(experiment["last"], {"run_id", "started_at", "state"});
      experiment["latest"] = run_in_brief(experiment["latest"]);
    }
  }
  return page;
}

Json list_experiments(Api& api, ToolCall& call) {
  Json page = page_of(of_client(api.get("experiments"), "client", call.arguments), "experiments",
                      call.arguments);
  for (Json& experiment : page["experiments"]) {
    for (const char* name : {"own", "plugins", "archived"}) experiment.erase(name);
    if (member_of(experiment, "latest").is_object())
      experiment["latest"] = picked(experiment["latest"], {"run_id", "started_at", "state"});
  }
  return page;
}

Json list_runs(Api& api, ToolCall& call) {
  const std::size_t limit = call.arguments.at("limit");
  Json params = call.arguments;
  params["limit"] = limit + 1;
  const Json briefs = api.get("runs", params);
  if (briefs.empty()) api.check_whose(call.arguments);
  Json runs = Json::array();
  for (const Json& brief : briefs) {
    if (runs.size() < limit) runs.push_back(run_in_brief(brief));
  }
  return {{"next_after", briefs.size() > limit ? runs.back().at("run_id") : Json()},
          {"runs", runs}};
}

}  // namespace sounding::mcp
