#include "base/errors.hpp"
#include "base/text.hpp"
#include "mcp/fitting.hpp"
#include "mcp/json_parts.hpp"
#include "mcp/tools.hpp"

#include <sounding/code_points.hpp>

namespace sounding::mcp {
namespace {

constexpr std::size_t characters_in_a_list = 600;
constexpr std::uint32_t characters_at_once = 5000;

std::string records_path(const Json& report) {
  return "runs/" + text_in(report, "run_id") + "/records";
}

/// Without the members that say nothing.
Json facts_of(const Json& record) {
  Json facts = picked(record, {"output_id", "kind", "status"});
  for (const char* name : {"platform", "source", "query", "error", "verdict_error"}) {
    if (!text_in(record, name).empty()) facts[name] = record[name];
  }
  if (member_of(record, "corrected") == true) facts["corrected"] = true;
  return facts;
}

/// The API's parameters for the arguments that any list of records takes.
Json filter_of(const Json& report, const Json& arguments) {
  if (arguments.contains("platform") && !report.at("platforms").empty())
    chosen(report["platforms"], "name", text_in(arguments, "platform"), "platform");
  return picked(arguments, {"platform", "query", "text", "status"});
}

// The API tests only so many records for one request, so these two go on where it has stopped.

std::int64_t count_records(Api& api, const ToolCall& call, const Json& report, Json params) {
  std::int64_t count = 0;
  params["count"] = true;
  do {
    const Json part = api.get(records_path(report), params);
    count += part.at("count").get<std::int64_t>();
    params["after"] = part.at("next");
  } while (!params["after"].is_null() && !call.cancelled.stop_requested());
  return count;
}

Json page_of_records(Api& api, const ToolCall& call, const Json& report, Json params) {
  Json result = standing_of(report);
  if (!call.arguments.contains("after")) result["total"] = count_records(api, call, report, params);
  params.update(picked(call.arguments, {"after", "limit"}));
  Json page;
  do {
    page = api.get(records_path(report), params);
    params["after"] = page.at("next");
  } while (page["records"].empty() && !page["next"].is_null() && !call.cancelled.stop_requested());
  result["next_after"] = page["next"];
  Json& records = result["records"] = Json::array();
  for (const Json& record : page["records"]) {
    records.emplace_back(facts_of(record))["text"] =
        shortened(text_in(record, "text"), characters_in_a_list);
  }
  return result;
}

/// A column's facet, for each of a row's keys.
Json facets_for(const Json& pattern, const Json& keys) {
  Json facets = Json::array();
  for (const Json& key : keys) {
    std::string facet = pattern;
    replace_all(facet, "{}", key.is_string() ? key.get<std::string>() : dump(key));
    facets.push_back(facet);
  }
  return facets;
}

/// Narrows `params` to the records behind a table's cell, as a click on it does in the page.
void narrow_to_cell(Json& params, const Json& table, const Json& column, const Json& row,
                    std::size_t number) {
  static const std::map<std::string, const char*> narrowing{
      {"output_id", "output_id"}, {"platform", "platform"}, {"question", "query"}};
  const Json& columns = table.at("columns");
  for (std::size_t index = 0; index < std::min(columns.size(), row.size()); ++index) {
    const auto param = narrowing.find(text_in(columns[index], "id"));
    if (param != narrowing.end() && row[index].is_string()) params[param->second] = row[index];
  }
  const Json& evidence = member_of(column, "evidence");
  if (evidence.is_null() && text_in(params, "output_id").empty())
    throw InputError(Message("mcp.no_evidence",
                             "the metric does not say which records the column '{}' is over",
                             text_in(column, "id")));
  if (evidence.is_null()) return;
  if (const std::string id = text_in(column, "id"); id.starts_with("platform:"))
    params["platform"] = id.substr(id.find(':') + 1);
  params.update(picked(evidence, {"platform"}));
  const Json keys = table.contains("keys") ? table["keys"].at(number) : Json::array({row.at(0)});
  Json& asked = params["evidence"];
  asked.update(picked(table, {"question_type"}));
  for (const Json& pattern : evidence.at("among"))
    asked["among"].push_back(facets_for(pattern, keys));
  if (evidence.contains("counted")) asked["counted"] = facets_for(evidence["counted"], keys);
}

void narrow_to_table(Json& params, Api& api, const Json& report, const Json& arguments) {
  const Json& metric = metric_in(report, arguments);
  const Json& table =
      chosen(member_of(metric, "tables"), "id", text_in(arguments, "table"), "table");
  const Json& column = chosen(table.at("columns"), "id", text_in(arguments, "column"), "column");
  const std::size_t number = arguments.at("row");
  const Json page = api.get(
      "runs/" + text_in(report, "run_id") + "/rows",
      {{"metric", metric.at("id")}, {"table", table.at("id")}, {"offset", number}, {"limit", 1}});
  if (page.at("rows").empty())
    throw InputError(Message("mcp.no_row", "'row' is counted from 0, and the table has {} row(s)",
                             page.at("total").get<std::size_t>()));
  narrow_to_cell(params, table, column, page["rows"].front(), number);
}

void narrow_to_figure(Json& evidence, const Json& metric, Json arguments) {
  evidence["figure"] =
      chosen(metric.at("figures"), "id", text_in(arguments, "figure"), "figure").at("id");
  // The figures of a tag or a question are over every type of question.
  if (arguments.contains("tag") || arguments.contains("query"))
    arguments.emplace("question_type", Json("all"));
  evidence["question_type"] = question_type_in(metric, arguments);
}

Json tag_in(const Json& metric, const std::string& written) {
  const std::size_t equals = written.find('=');
  if (equals == std::string::npos)
    throw InputError(Message("mcp.bad_tag", "'tag' is written as NAME=VALUE"));
  const std::string name = written.substr(0, equals);
  const std::string value = written.substr(equals + 1);
  const Json& tag = chosen(metric.at("by_tag"), "name", name, "tag");
  if (!tag.contains("groups_left_out")) chosen(tag.at("groups"), "name", value, "tag");
  return Json::array({name, value});
}

}  // namespace

Json get_evidence(Api& api, ToolCall& call) {
  const Json& arguments = call.arguments;
  const std::size_t of_cell = picked(arguments, {"table", "row", "column"}).size();
  if (of_cell != (arguments.contains("figure") ? 0U : 3U))
    throw InputError(Message("mcp.figure_or_cell",
                             "give either 'figure', or all of 'table', 'row' and 'column'"));
  if (of_cell > 0 && arguments.contains("question_type"))
    throw InputError(
        Message("mcp.only_with", "'{}' goes only with {}", "question_type", "'figure'"));
  const Json report = api.report(arguments);
  const Json& metric = metric_in(report, arguments);
  Json params = filter_of(report, arguments);
  params["judge"] = metric.at("judge");
  (params["evidence"] = picked(arguments, {"in_numerator"}))["metric"] = metric.at("id");
  if (arguments.contains("tag"))
    params["evidence"]["tag"] = tag_in(metric, text_in(arguments, "tag"));
  if (of_cell > 0) {
    narrow_to_table(params, api, report, arguments);
  } else {
    narrow_to_figure(params["evidence"], metric, arguments);
  }
  return page_of_records(api, call, report, params);
}

Json find_records(Api& api, ToolCall& call) {
  const Json report = api.report(call.arguments);
  return page_of_records(api, call, report, filter_of(report, call.arguments));
}

Json get_record(Api& api, ToolCall& call) {
  const Json report = api.report(call.arguments);
  if (call.arguments.contains("judge") && report.contains("judges"))
    chosen(report["judges"], "id", text_in(call.arguments, "judge"), "judge");
  const Json page = api.get(records_path(report), picked(call.arguments, {"output_id", "judge"}));
  if (page.at("records").empty())
    throw InputError(Message("mcp.no_record", "{} has no record '{}'", text_in(report, "run_id"),
                             text_in(call.arguments, "output_id")));
  const Json& record = page["records"].front();
  const std::string text = text_in(record, "text");
  const std::uint32_t begin = call.arguments.at("text_offset");
  const std::uint32_t end = begin + characters_at_once;
  Json result = facts_of(record);
  result["text"] = slice(text, {begin, end});
  result["next_text_offset"] = end < count_code_points(text) ? Json(end) : Json();
  if (begin > 0) return result;
  // By itself, so that cutting its long parts never cuts the text, whose next part would not join.
  Json rest = picked(record, {"verdict", "review", "details"});
  rest["judge"] = page.at("judge");
  result.update(fitted(rest, dump(result).size()));
  return result;
}

}  // namespace sounding::mcp
