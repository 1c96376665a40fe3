#include "base/errors.hpp"
#include "mcp/json_parts.hpp"
#include "mcp/tools.hpp"

#include <sounding/text.hpp>

#include <sstream>

namespace sounding::mcp {
namespace {

Json name_of_type(const std::string& question_type) {
  return question_type.empty() ? "all" : question_type;
}

/// Of a metric in a report or in a comparison.
const Json& group_of(const Json& metric, const std::string& question_type) {
  if (question_type.empty()) return metric.at("total");
  return chosen(metric.at("by_question_type"), "name", question_type, "question_type");
}

const Json& platforms_of(const Json& metric, const std::string& question_type) {
  return (question_type.empty() ? metric : group_of(metric, question_type)).at("by_platform");
}

Json figures_asked_for(const Json& metric, const Json& arguments) {
  if (!arguments.contains("figures")) return metric.at("figures");
  Json figures = Json::array();
  for (const Json& id : arguments["figures"])
    figures.push_back(chosen(metric.at("figures"), "id", id.get<std::string>(), "figures"));
  return figures;
}

Json estimate_in(const Json& group, const Json& figure) {
  const std::string id = text_in(figure, "id");
  return {{"value", member_of(group.at("values"), id)},
          {"interval", member_of(group.at("intervals"), id)}};
}

Json estimates_in(const Json& group, const Json& figures) {
  Json shown = picked(group, {"name", "run_id", "collected_at", "partial", "changed", "series",
                              "responses", "questions"});
  for (const Json& figure : figures)
    shown["figures"][text_in(figure, "id")] = estimate_in(group, figure);
  return shown;
}

std::size_t length_of(const Json& owner, const std::string& list) {
  return member_of(owner, list).size() + owner.value(list + "_left_out", std::size_t{0});
}

Json overview_of(const Json& metric) {
  const std::string lead = text_in(metric, "lead");
  const Json& group = group_of(metric, lead);
  Json shown = picked(metric, {"id", "type", "key_findings", "notices", "values", "is_weighted"});
  shown["title"] = member_of(metric.at("traits"), "title");
  shown["question_type"] = name_of_type(lead);
  shown.update(picked(group, {"responses", "questions"}));
  for (const Json& figure : metric.at("figures")) {
    shown["figures"]
        .emplace_back(picked(figure, {"id", "label", "unit"}))
        .update(estimate_in(group, figure));
  }
  for (const Json& alert : member_of(metric, "alerts")) shown["alerts"].push_back(alert.at("text"));
  for (const Json& tag : metric.at("by_tag")) shown["tags"].push_back(tag.at("name"));
  for (const Json& table : member_of(metric, "tables"))
    shown["tables"].emplace_back(picked(table, {"id", "title"}))["rows"] = length_of(table, "rows");
  return shown;
}

/// Newest first.
Json collections_in(const Json& report, const Json& metric) {
  Json groups = Json::array();
  for (const Json& entry : member_of(report, "history")) {
    for (const Json& point : entry.at("metrics")) {
      if (point.at("id") != metric.at("id")) continue;
      Json& group = *groups.insert(groups.begin(), point.at("group"));
      group.update(picked(entry, {"collected_at", "partial"}));
      group.update(picked(point, {"run_id", "changed", "series"}));
    }
  }
  return groups;
}

/// Of a metric's table or, with none, of its questions.
Json page_of_rows(Api& api, const Json& report, const Json& metric, const Json& arguments) {
  Json params = picked(arguments, {"table", "offset", "limit"});
  params["metric"] = metric.at("id");
  return api.get("runs/" + text_in(report, "run_id") + "/rows", params);
}

Json page_of_groups(Api& api, const Json& report, const Json& metric, const Json& arguments) {
  const std::string by = text_in(arguments, "by");
  if (by != "platform" && arguments.contains("question_type"))
    throw InputError(
        Message("mcp.only_with", "'{}' goes only with {}", "question_type", "by: platform"));
  if (by != "tag" && arguments.contains("tag"))
    throw InputError(Message("mcp.only_with", "'{}' goes only with {}", "tag", "by: tag"));
  const auto page_over = [&](const std::string& type, const Json& groups) {
    Json page = {{"question_type", name_of_type(type)}};
    page.update(page_of(groups, "groups", arguments));
    return page;
  };
  const std::string type = question_type_in(metric, arguments);
  if (by == "platform") return page_over(type, platforms_of(metric, type));
  if (by == "time") return page_over(type, collections_in(report, metric));
  if (by == "question_type") {
    Json groups = metric.at("by_question_type");
    groups.emplace_back(metric.at("total"))["name"] = "all";
    return page_of(groups, "groups", arguments);
  }
  if (by == "tag") {
    const Json& tag = chosen(metric.at("by_tag"), "name", text_in(arguments, "tag"), "tag");
    Json page = page_over("", tag.at("groups"));
    page.update(picked(tag, {"groups_left_out"}));
    return page;
  }
  const Json rows = page_of_rows(api, report, metric, arguments);
  Json page = place_of_page(arguments, rows.at("total"));
  page["groups"] = rows.at("rows");
  return page;
}

/// What the tests say of the gaps between the groups that are shown.
Json differences_in(const Json& metric, const Json& figures, const Json& arguments) {
  Json words = Json::array();
  if (question_type_in(metric, arguments) != text_in(metric, "lead")) return words;
  for (const Json& difference : member_of(metric, "differences")) {
    const auto is_tested = [&](const Json& each) {
      return each.at("id") == difference.at("figure");
    };
    if (difference.at("by") == arguments.at("by") &&
        text_in(difference, "tag") == text_in(arguments, "tag") &&
        std::any_of(figures.begin(), figures.end(), is_tested))
      words.push_back(difference.at("words"));
  }
  return words;
}

Json changes_in(const Json& group, const Json& figures) {
  Json shown = picked(group, {"name", "questions"});
  for (const Json& figure : figures) {
    const std::string id = text_in(figure, "id");
    if (group.at("changes").contains(id)) shown["changes"][id] = group["changes"][id];
  }
  return shown;
}

Json compared(const Json& metric, const Json& arguments) {
  Json shown = picked(metric, {"id", "subject", "comparable", "summary", "is_weighted"});
  if (!metric.at("rejudge").empty()) shown["to_make_comparable"] = metric["rejudge"];
  for (const auto& [side, lacking] : metric.at("unmatched").items()) {
    shown["unmatched"][side] = {{"questions", lacking.at("questions").size()},
                                {"platforms", lacking.at("platforms")}};
  }
  if (metric.at("comparable") != true) return shown;
  const Json figures = figures_asked_for(metric, arguments);
  const std::string lead = text_in(metric, "lead");
  shown["question_type"] = name_of_type(lead);
  shown.update(changes_in(group_of(metric, lead), figures));
  shown.erase("name");
  if (const Json& lift = member_of(metric, "lift"); !lift.is_null())
    (shown["lift"] = changes_in(lift, figures))["summary"] = lift.at("summary");
  for (const Json& tag : metric.at("by_tag")) {
    for (const Json& group : tag.at("groups"))
      shown["by_tag"].push_back(changes_in(group, figures));
  }
  if (!arguments.contains("metric")) return shown;
  for (const Json& group : platforms_of(metric, lead))
    shown["by_platform"].push_back(changes_in(group, figures));
  for (const Json& group : metric.at("by_question_type"))
    shown["by_question_type"].push_back(changes_in(group, figures));
  shown["all_questions"] = changes_in(metric.at("total"), figures);
  return shown;
}

}  // namespace

Json standing_of(const Json& report) {
  Json standing = picked(report, {"run_id", "state"});
  standing["partial"] = report.value("partial", true);
  if (member_of(report, "refreshing") == true) standing["lacks_latest_reviews"] = true;
  return standing;
}

const Json& metric_in(const Json& report, const Json& arguments) {
  const std::string run_id = text_in(report, "run_id");
  if (!report.contains("metrics"))
    throw InputError(Message("mcp.not_ended", "{} has no figures yet, since its state is '{}'",
                             run_id, text_in(report, "state")));
  const Json& metrics = report["metrics"];
  if (metrics.empty()) throw InputError(Message("mcp.no_metric", "{} has no metric", run_id));
  if (!arguments.contains("metric")) return metrics.front();
  return chosen(metrics, "id", text_in(arguments, "metric"), "metric");
}

std::string question_type_in(const Json& metric, const Json& arguments) {
  std::string type = arguments.value("question_type", text_in(metric, "lead"));
  if (type == "all") return "";
  group_of(metric, type);
  return type;
}

Json get_run(Api& api, ToolCall& call) {
  const Json report = api.report(call.arguments);
  Json run = standing_of(report);
  run.update(picked(report, {"experiment", "client", "started_at", "collected_at", "rejudge_of",
                             "budget_reached", "summary", "platforms", "notices"}));
  if (!report.contains("metrics")) return run;
  run["costs"] =
      picked(member_of(report, "costs"), {"total_cost_rmb", "calls", "unknown_cost_calls"});
  run["metrics"] = Json::array();
  for (const Json& metric : report["metrics"]) run["metrics"].push_back(overview_of(metric));
  return run;
}

Json get_figures(Api& api, ToolCall& call) {
  const Json report = api.report(call.arguments);
  const Json& metric = metric_in(report, call.arguments);
  const Json figures = figures_asked_for(metric, call.arguments);
  Json result = standing_of(report);
  result["metric"] = metric.at("id");
  for (const Json& figure : figures) {
    result["figures"].push_back(
        picked(figure, {"id", "label", "definition", "unit", "higher_is_better"}));
  }
  result["differences"] = differences_in(metric, figures, call.arguments);
  result.update(page_of_groups(api, report, metric, call.arguments));
  for (Json& group : result["groups"]) group = estimates_in(group, figures);
  return result;
}

Json get_table(Api& api, ToolCall& call) {
  const Json report = api.report(call.arguments);
  const Json& metric = metric_in(report, call.arguments);
  const Json& table =
      chosen(member_of(metric, "tables"), "id", text_in(call.arguments, "table"), "table");
  const Json& columns = table.at("columns");
  const Json page = page_of_rows(api, report, metric, call.arguments);
  Json result = standing_of(report);
  result.update(picked(table, {"title", "note", "question_type"}));
  for (const Json& column : columns)
    result["columns"].push_back(picked(column, {"id", "label", "unit", "choices"}));
  result.update(place_of_page(call.arguments, page.at("total")));
  Json& rows = result["rows"] = Json::array();
  std::size_t number = call.arguments.at("offset");
  for (const Json& cells : page.at("rows")) {
    Json& row = rows.emplace_back(Json{{"row", number++}})["cells"];
    for (std::size_t index = 0; index < std::min(columns.size(), cells.size()); ++index)
      row[text_in(columns[index], "id")] = cells[index];
  }
  return result;
}

Json compare_runs(Api& api, ToolCall& call) {
  const Json& arguments = call.arguments;
  if (arguments.contains("figures") && !arguments.contains("metric"))
    throw InputError(Message("mcp.only_with", "'{}' goes only with {}", "figures", "'metric'"));
  Json body = picked(arguments, {"by", "treated", "platforms"});
  for (const char* side : {"before", "after"}) {
    std::istringstream names(text_in(arguments, side));
    for (std::string name; std::getline(names, name, ',');)
      body[side].push_back(api.run_id(std::string(trimmed(name)), arguments));
  }
  if (text_in(arguments, "before") == "previous")
    body["before"][0] = api.judged_like(body["before"][0], body["after"].back());
  const Json comparison = api.post("compare", body);
  Json result =
      picked(comparison, {"experiment", "client", "channels", "before", "after", "notices"});
  Json& metrics = result["metrics"] = Json::array();
  if (arguments.contains("metric")) {
    metrics.push_back(compared(
        chosen(comparison.at("metrics"), "id", text_in(arguments, "metric"), "metric"), arguments));
  } else {
    for (const Json& metric : comparison.at("metrics"))
      metrics.push_back(compared(metric, arguments));
  }
  return result;
}

}  // namespace sounding::mcp
