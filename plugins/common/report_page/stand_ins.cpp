#include "stand_ins.hpp"

#include <algorithm>

namespace sounding::report_page {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

/// `rules` is the text of the judge's `marks`, which name the further members that they use.
Json marked_part(const Json& item, const std::string& rules) {
  if (!item.is_structured()) return item;
  Json kept(item.type());
  for (const auto& [name, member] : item.items()) {
    if (item.is_array()) {
      kept.push_back(marked_part(member, rules));
    } else if (is_one_of(name, {"name", "span", "spans", "spellings", "first_position"}) ||
               rules.find('"' + name + "\":") != std::string::npos ||
               rules.find('{' + name + '}') != std::string::npos) {
      kept[name] = member;
    }
  }
  return kept;
}

void remove_details(Json& table) {
  Json& columns = table["columns"];
  for (std::size_t at = columns.size(); at-- > 1;) {
    if (columns[at].value("role", Json()) != "detail") continue;
    columns.erase(at);
    for (Json& row : table["rows"]) row.erase(at);
    if (columns.size() == 1) table["rows"].clear();  // The page has no use for bare headings.
  }
}

void replace_slot(Json& phrase, const std::string& slot, const std::string& other) {
  for (Json& words : phrase) {
    auto& text = words.get_ref<std::string&>();
    for (auto at = text.find(slot); at != text.npos; at = text.find(slot, at + other.size()))
      text.replace(at, slot.size(), other);
  }
}

}  // namespace

Json pick(const Json& object, std::initializer_list<const char*> names) {
  Json picked = Json::object();
  for (const char* name : names) {
    if (object.contains(name)) picked[name] = object[name];
  }
  return picked;
}

Json shown_verdict(const Json& verdict, const Json& judge) {
  const Json marks = judge.value("marks", Json::array({{{"in", "quotes"}}}));
  const std::string rules = dump(marks);
  const bool has_chips = rules.find("\"chip\":") != std::string::npos;
  Json shown = Json::object();
  for (const auto& [name, member] : verdict.items()) {
    const auto is_in_it = [&list = name](const Json& rule) { return rule.value("in", "") == list; };
    if (std::any_of(marks.begin(), marks.end(), is_in_it)) {
      shown[name] = marked_part(member, rules);
    } else if (!has_chips && judge["labels"].contains(name)) {
      shown[name] = member;
    }
  }
  return shown.empty() && !has_chips ? Json() : shown;
}

std::string StandIns::of(const std::string& id) {
  if (id.empty()) return id;
  return "n" + std::to_string(ids_.try_emplace(id, ids_.size()).first->second);
}

std::string StandIns::of_record(std::string_view output_id) {
  const std::size_t next = records_.size() + 1;
  return "#" + std::to_string(records_.try_emplace(std::string(output_id), next).first->second);
}

void StandIns::put_into(Json& outline) {
  outline["experiment"] =
      outline.value("client", Json()).is_string() ? outline["client"] : Json("");
  outline.erase("rejudge_of");
  for (Json& metric : outline["metrics"]) replace_in_metric(metric);
  replace(outline, "");
}

void StandIns::replace_in_metric(Json& metric) {
  metric = pick(metric, {"id",
                         "traits",
                         "judge",
                         "figures",
                         "total",
                         "by_platform",
                         "by_question_type",
                         "lead",
                         "by_tag",
                         "differences",
                         "is_weighted",
                         "tables",
                         "notices",
                         "gist",
                         "key_findings",
                         "events",
                         "by_question",
                         "by_question_left_out",
                         "comparable",
                         "unmatched",
                         "summary",
                         "lift"});
  metric["type"] = of(metric["id"]);
  for (Json& figure : metric["figures"]) {
    figure = pick(figure, {"id", "label", "definition", "unit", "higher_is_better", "split"});
    const std::string id = figure["id"];
    if (metric.contains("gist")) replace_slot(metric["gist"], '{' + id + '}', '{' + of(id) + '}');
  }
}

void StandIns::replace(Json& value, std::string_view key) {
  if (value.is_string() && is_one_of(key, {"id", "run_id", "series", "judge", "figure", "order"}))
    value = of(value);
  if (value.is_array()) {
    for (Json& item : value) replace(item, key);
  }
  if (!value.is_object() || key == "marks") return;
  if (key == "tables") return replace_in_table(value);
  if (key == "differences") value = pick(value, {"by", "tag", "figure", "p_value", "words"});
  if (key == "labels") {
    for (Json& label : value) label = pick(label, {"title", "x-choices", "items"});
  } else if (is_one_of(key, {"values", "intervals", "changes", "hidden"})) {
    Json by_figure = Json::object();
    for (const auto& [figure, member] : value.items()) by_figure[of(figure)] = member;
    value = std::move(by_figure);
  } else {
    for (auto& [name, member] : value.get_ref<Json::object_t&>())
      replace(member, key == "also_shown" ? "figure" : std::string_view(name));
  }
}

void StandIns::replace_in_table(Json& table) {
  table = pick(table, {"id", "title", "columns", "rows", "rows_left_out", "form", "heading", "note",
                       "question_type", "keys", "own_rows", "places", "placement"});
  table["id"] = of(table["id"]);
  const Json form = table.value("form", Json());
  if (form == "ranking" || form == "timeline") return;  // They are drawn by their columns' ids.
  remove_details(table);
  for (std::size_t at = 0; at < table["columns"].size(); ++at) {
    Json& column = table["columns"][at];
    const std::string id = column["id"];
    column = pick(column, {"id", "label", "unit", "role", "evidence", "split", "choices"});
    const bool is_known_to_page = is_one_of(id, {"platform", "question", "output_id", "quote"}) ||
                                  id.starts_with("platform:");
    if (!is_known_to_page && column.contains("label")) column["id"] = of(id);
    if (id != "output_id") continue;
    for (Json& row : table["rows"]) {
      if (row[at].is_string()) row[at] = of_record(row[at].get<std::string>());
    }
  }
}

}  // namespace sounding::report_page
