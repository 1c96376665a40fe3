// Runs, with their figures and files.
#include "app/compared_side.hpp"
#include "app/comparison.hpp"
#include "app/comparison_page.hpp"
#include "base/json_values.hpp"
#include "base/text.hpp"
#include "ledger/evidence_clients.hpp"
#include "measure/history.hpp"
#include "team/overview.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/downloads.hpp"
#include "workbench/api/stored_json.hpp"
#include "workspace/archive.hpp"
#include "workspace/series.hpp"

#include <fmt/format.h>

#include <set>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

/// A tag with more is an id or a note, and no group of questions.
constexpr std::size_t most_tag_values = 20;

Json part_of(const StoredJson& stored, const std::string& pointer) {
  return Json::parse(stored.excerpt(pointer));
}

Json document(Workspace& workspace, Key run, const char* name) {
  return part_of(StoredJson(workspace.ledger().document(run, name)), "");
}

Json plugins_of(Workspace& workspace, const Run& run) {
  Json ids = Json::array();
  const Json plugins = document(workspace, run.key, "plugins");
  for (const auto& plugin : plugins.items()) ids.push_back(plugin.key());
  return ids;
}

/// A trial or a command's cost has none, and so no result for a client.
bool has_metrics(Workspace& workspace, const Run& run) {
  return StoredJson(workspace.ledger().document(run.key, "config")).size("/metrics") > 0;
}

/// Those that collected its records, as its config has them.
Json sources_of(Workspace& workspace, const Run& run) {
  const StoredJson config(workspace.ledger().document(run.collection, "config"));
  const Json sources = part_of(config, "/sources");
  return sources.is_array() ? sources : Json::array();
}

/// For a point with no figures, which does not say how its subject is written.
Json written_subject(const StoredJson& report, const Point& point) {
  for (std::size_t index = 0; index < report.size("/judges"); ++index) {
    Json subject = part_of(report, fmt::format("/judges/{}/traits/subject", index));
    if (subject.is_string() && bare_wording(subject.get<std::string>()) == point.subject)
      return subject;
  }
  return point.subject;
}

/// The leading figure of the first metric that has one, with what is needed to show it.
Json headline_in(const StoredJson& report, const std::vector<Point>& points) {
  for (std::size_t index = 0; index < report.size("/metrics"); ++index) {
    const std::string metric = fmt::format("/metrics/{}/", index);
    const Json figure = part_of(report, metric + "figures/0");
    if (figure.is_null()) continue;
    const StoredJson point(points.at(index).json);
    const auto part = [&](const char* name) {
      return part_of(point,
                     (Json::json_pointer("/group") / name / figure.value("id", "")).to_string());
    };
    // The point's own subject is the series' key, which has lost its case and spacing.
    const Json subject = part_of(point, "/subject");
    return {{"metric", part_of(report, metric + "id")},
            {"subject", subject.is_string() ? subject : written_subject(report, points.at(index))},
            {"traits", part_of(report, metric + "traits")},
            {"figure", figure},
            {"value", part("values")},
            {"interval", part("intervals")}};
  }
  return nullptr;
}

}  // namespace

Json brief_of(const Exchange& exchange, const Run& run) {
  Workspace& workspace = exchange.workspace;
  Json brief = {{"run_id", run.id},
                {"experiment", run.experiment},
                {"client", text_or_null(run.client)},
                {"started_at", run.started_at},
                {"collected_at", run.collected_ms == 0 ? Json() : Json(iso_time(run.collected_ms))},
                {"rejudge_of", run.collection == run.key ? Json() : Json(run.collection_id)},
                {"state", run.state},
                {"plugins", plugins_of(workspace, run)},
                {"sources", exchange.user.is_viewer() ? Json::array() : sources_of(workspace, run)},
                {"headline", nullptr}};
  if (!has_ended(run)) {
    brief["summary"] = workspace.report_of(run).summary;
    return brief;
  }
  const StoredJson report(workspace.ledger().document(run.key, "report"));
  brief["summary"] = part_of(report, "/summary");
  brief["headline"] = headline_in(report, workspace.ledger().points_of(run.key));
  return brief;
}

namespace {

/// As Workspace::whole_report_of(), with the long lists cut, and with its history.
Json ended_report(Workspace& workspace, const Catalog& catalog, const Run& run) {
  Json report = document(workspace, run.key, "report");
  std::size_t index = 0;
  for (const Json& found : document(workspace, run.key, "findings"))
    report["metrics"].at(index++).update(found);
  report["history"] =
      history_of(workspace, catalog, run, report["collected_at"], report["partial"]);
  return report;
}

/// How the work is set up, what it costs and what went wrong in it is the agency's own business.
void remove_internals(Json& report) {
  for (const char* name : {"config", "costs", "files", "artifacts", "notices", "budget_reached"})
    report.erase(name);
  report["row_actions"] = Json::array();
  if (!report.contains("metrics")) return;
  for (Json& metric : report["metrics"]) {
    if (!metric.contains("tables")) continue;
    std::erase_if(metric["tables"].get_ref<Json::array_t&>(),
                  [](const Json& table) { return table.value("is_internal", false); });
  }
}

/// The commands that take a run and offer a button in the rows of their plugin's table.
Json row_actions(const Catalog& catalog) {
  Json actions = Json::array();
  for (const Plugin& plugin : catalog.plugins()) {
    for (const Command& command : plugin.commands) {
      if (plugin.kind != PluginKind::metric || !command.takes_a_run() || command.terminal_only)
        continue;
      for (const auto& [name, rule] : command.arguments["properties"].items()) {
        if (!rule.value("x-row-action", Json()).is_object()) continue;
        actions.emplace_back(rule["x-row-action"])
            .update({{"metric", plugin.name},
                     {"command", command.name},
                     {"argument", name},
                     {"is_list", rule.value("type", "") == "array"}});
      }
    }
  }
  return actions;
}

/// The files that lie in the run's directory itself. A link might lead anywhere.
std::set<fs::path> files_of(const Exchange& exchange, const Run& run) {
  std::set<fs::path> files;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder_of(exchange.workspace, run), absent)) {
    const std::string name = entry.path().filename().string();
    if (entry.is_regular_file() && !entry.is_symlink() && !name.starts_with('.') && name != "DONE")
      files.insert(entry.path());
  }
  return files;
}

}  // namespace

Response list_runs(const Exchange& exchange) {
  const Request& request = exchange.request;
  Workspace& workspace = exchange.workspace;
  const std::size_t limit = exchange.number("limit", 50, 200);
  const std::string after = request.param("after");
  const Key below = after.empty() ? INT64_MAX : exchange.run(after).key;
  const std::string experiment = request.param("experiment");
  const std::string plugin = request.param("uses");
  const std::string client = request.param("client");
  const std::string like = request.param("series_of");
  const std::vector<Point> series =
      like.empty() ? std::vector<Point>() : workspace.ledger().points_of(exchange.run(like).key);
  const auto is_in_series = [&](const Run& run) {
    const Point& first = series.front();
    return run.client == first.run.client && run.experiment == first.run.experiment &&
           std::ranges::count(workspace.ledger().points_of(run.key), first.subject,
                              &Point::subject) > 0;
  };
  const Archive archive(workspace.shared_state());
  const bool wants_archived = request.param("archived") == "true";
  // A series is whole, since archiving changes no trend.
  const auto is_listed = [&](const Run& run) {
    if (!exchange.user.sees(run.client) || (!client.empty() && run.client != client)) return false;
    if (exchange.user.is_viewer() && !has_metrics(workspace, run)) return false;
    return series.empty() ? archive.covers(run) == wants_archived : is_in_series(run);
  };
  Json briefs = Json::array();
  for (const Run& run : workspace.ledger().runs()) {
    if (briefs.size() == limit) break;
    if (run.key >= below || (!experiment.empty() && run.experiment != experiment)) continue;
    if (!is_listed(run)) continue;
    if (!plugin.empty() && !document(workspace, run.key, "plugins").contains(plugin)) continue;
    briefs.push_back(brief_of(exchange, workspace.as_it_stands(run)));
  }
  return reply(briefs);
}

Response list_series(const Exchange& exchange) {
  Workspace& workspace = exchange.workspace;
  Json list = Json::array();
  const Archive archive(workspace.shared_state());
  for (const Recent& recent : recent_of_all(workspace.ledger())) {
    const std::string& client = recent.latest.client;
    if (!exchange.user.sees(client) || archive.covers(client, recent.latest.experiment)) continue;
    list.push_back(
        {{"subject", recent.subject},
         {"latest", brief_of(exchange, workspace.as_it_stands(recent.latest))},
         {"previous",
          recent.previous
              ? Json(previous_like(workspace.ledger(), *recent.previous, recent.latest).id)
              : Json()}});
  }
  return reply(list);
}

Response show_run(const Exchange& exchange) {
  Workspace& workspace = exchange.workspace;
  const Run run = exchange.run();
  Json report = has_ended(run) ? ended_report(workspace, exchange.setup.catalog, run)
                               : Json(workspace.report_of(run));
  report.erase("run_dir");
  report.update({{"state", run.state},
                 {"client", text_or_null(run.client)},
                 {"refreshing", run.is_behind && has_ended(run)},
                 {"plugins", plugins_of(workspace, run)},
                 {"archived", Archive(workspace.shared_state()).covers(run)},
                 {"row_actions", row_actions(exchange.setup.catalog)},
                 {"config", document(workspace, run.key, "config")}});
  if (exchange.user.is_viewer()) remove_internals(report);
  return reply(report);
}

Response list_rows(const Exchange& exchange) {
  Ledger& ledger = exchange.workspace.ledger();
  const Run run = exchange.run();
  const StoredJson report(ledger.document(run.key, "report"));
  const std::size_t metric = report.place_of("/metrics", exchange.request.param("metric"));
  const std::string table = exchange.request.param("table");
  const auto rows_at = [&](const StoredJson& stored, const std::string& pointer) {
    const std::string rows = stored.slice(pointer, exchange.number("offset", 0, INT32_MAX),
                                          exchange.number("limit", 100, 1000));
    if (rows == "null") throw not_found("such table");
    return Response{.body = fmt::format(R"({{"total":{},"rows":{}}})", stored.size(pointer), rows)};
  };
  if (table.empty()) return rows_at(report, fmt::format("/metrics/{}/by_question", metric));
  const StoredJson findings(ledger.document(run.key, "findings"));
  const std::string tables = fmt::format("/{}/tables", metric);
  return rows_at(findings, fmt::format("{}/{}/rows", tables, findings.place_of(tables, table)));
}

Response list_files(const ChildExchange& exchange) {
  const Run run = exchange.run();
  if (!run.is_behind) exchange.catch_up(run);
  Json files = Json::array();
  for (const fs::path& file : files_of(exchange, run))
    files.push_back({{"name", file.filename().string()}, {"bytes", fs::file_size(file)}});
  return reply(files);
}

Response send_file(const ChildExchange& exchange) {
  const Run run = exchange.run();
  if (run.state == RunState::running)
    throw Refusal(409, "running", Message("workbench.running", "{} is still running", run.id));
  exchange.catch_up(run);
  const std::string& name = exchange.parts[1];
  for (const fs::path& file : files_of(exchange, run)) {
    if (file.filename() != name) continue;
    Response response = file_response(name, exchange.request.params.contains("view"));
    response.file = file;
    return response;
  }
  throw not_found("such file");
}

Response send_evidence(const Exchange& exchange) {
  static const std::map<fs::path, const char*> pictures{
      {".png", "image/png"}, {".jpg", "image/jpeg"}, {".jpeg", "image/jpeg"}};
  const std::string& name = exchange.parts[0];
  Ledger& ledger = exchange.workspace.ledger();
  const User& user = exchange.user;
  const bool is_seen =
      !user.is_viewer() || std::ranges::any_of(clients_of_evidence(ledger, "evidence/" + name),
                                               std::bind_front(&User::sees, &user));
  std::optional<std::string> bytes = is_seen ? ledger.evidence("evidence/" + name) : std::nullopt;
  if (!bytes) throw not_found("such evidence");
  const auto picture = pictures.find(fs::path(name).extension());
  if (picture != pictures.end()) return {.type = picture->second, .body = std::move(*bytes)};
  return {.type = "application/octet-stream",
          .body = std::move(*bytes),
          .headers = {{"Content-Disposition", attachment(name)}}};
}

Response list_groups(const Exchange& exchange) {
  ComparedSide side(exchange.workspace, {exchange.run()});
  std::erase_if(side.tags, [](const auto& tag) { return tag.second.size() > most_tag_values; });
  return reply(Json{{"platforms", side.platforms}, {"tags", side.tags}});
}

Response compare(const ChildExchange& exchange) {
  const Json body = exchange.body(R"({
    "before": {"type": "array", "items": {"type": "string"}, "minItems": 1},
    "after": {"type": "array", "items": {"type": "string"}, "minItems": 1},
    "by": {"type": "string", "default": ""},
    "treated": {"type": "string", "default": ""},
    "platforms": {"type": "array", "items": {"type": "string"}, "default": []},
    "language": {"type": "string", "enum": ["zh", "en"]}
  })",
                                  {"before", "after"});
  if (body.contains("language")) require(exchange.user, Need::analyst);
  Workspace& workspace = exchange.workspace;
  const Catalog& catalog = exchange.setup.catalog;
  const auto side = [&](const char* name) {
    std::vector<Run> runs;
    for (const Json& id : body[name]) runs.push_back(exchange.run(id));
    return runs;
  };
  const ComparisonRequest asked{body["by"], body["treated"],
                                body["platforms"].get<std::vector<std::string>>()};
  const Comparison comparison =
      compare_runs(workspace, catalog, side("before"), side("after"), asked);
  if (!body.contains("language")) return reply(comparison);

  exchange.catch_up(exchange.run(comparison.after.back().run_id));
  Json files = Json::array();
  for (const std::string& file :
       write_comparison(workspace, catalog, comparison, body["language"])) {
    files.push_back(fs::path(file).filename().string());
  }
  Json answer = comparison;
  answer["files"] = files;
  return reply(answer);
}

Response show_team(const Exchange& exchange) {
  Workspace& workspace = exchange.workspace;
  Json team = {
      {"shared", workspace.is_shared()}, {"workers", Json::array()}, {"work", Json::array()}};
  if (workspace.is_shared()) team.update(team_overview(workspace.ledger(), exchange.reader));
  return reply(team);
}

}  // namespace sounding::workbench
