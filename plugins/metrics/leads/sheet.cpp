#include "sheet.hpp"

#include "common/basics/phrase.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace sounding::leads {
namespace {

Json or_unknown(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// Better leads sort first: by suggestion, then by need, then new before seen, then by what is
/// still unknown.
auto standing(const Lead* lead) {
  const auto place = [&](const char* name, std::array<const char*, 3> order) {
    return std::ranges::find(order, lead->result.value(name, "")) - order.begin();
  };
  return std::tuple(place("suggestion", {"follow_up", "verify", "keep"}),
                    place("demand", {"explicit", "suspected", "insufficient"}),
                    !lead->seen_in.empty(), lead->result.at("missing").size());
}

Phrase decision_words(const Json& review) {
  const std::string decision = review.value("decision", "");
  if (decision == "needs_correction")
    return review.value("by_hand", false) ? Phrase{"Labelled by a reviewer", "人工判定"}
                                          : Phrase{"Corrected", "已更正"};
  if (decision == "cannot_check") return {"Cannot be checked", "无法核对"};
  if (decision == "uncertain") return {"Uncertain", "暂不能确定"};
  return review.value("is_of_this_result", true)
             ? Phrase{"Confirmed", "判断正确"}
             : Phrase{"Changed since its review", "核对后结果有变"};
}

/// A short text whole, since its context costs nothing; of a long one, the words that show a need.
std::string quote_of(const Lead& lead) {
  constexpr std::size_t longest_whole = 180;  // In bytes: about 60 Chinese characters.
  if (lead.text.size() <= longest_whole) return lead.text;
  const Json& demand = lead.result.at("demand");
  const char* axis = demand == "explicit" || demand == "suspected" ? "demand" : "consultation";
  for (const Json& quote : lead.result.at("quotes")) {
    if (quote.at("of") == axis) return quote.at("text");
  }
  return lead.text;
}

/// The words that the model or a reviewer cited from the note, or else its title.
std::string said_under(const Lead& lead) {
  const Json& background = lead.result.at("background");
  return background.is_null() || background.contains("in") ? lead.note_title
                                                           : background.value("text", "");
}

class Sheet {
 public:
  Sheet(const Json& traits, ByPerson by_person)
      : schemas_(traits.value("labels", Json::object())),
        settings_(traits.value("reviews", Json::object()).value("settings", Json::object())),
        by_person_(std::move(by_person)) {
    schemas_.update(traits.value("words", Json::object()));
  }

  Table table(std::string id, Phrase title, std::vector<const Lead*> leads,
              const Column& remark) const {
    std::ranges::stable_sort(leads, {}, standing);
    Table table{.id = std::move(id),
                .title = std::move(title),
                .columns = columns_with(remark),
                .form = "cards"};
    for (const Lead* lead : leads) table.rows.push_back(row(*lead, remark.id));
    return table;
  }

 private:
  Json row(const Lead& lead, const std::string& remark) const {
    const Phrase seen = lead.seen_in.empty() ? Phrase{"New", "新出现"} : Phrase{"Seen", "见过"};
    const FollowUp& follow_up = by_person_.at(lead.person_id);
    return Json::array({or_unknown(lead.author),
                        wish_of(lead),
                        or_unknown(lead.date),
                        quote_of(lead),
                        lead.answered,
                        said_under(lead),
                        words_for(lead, "match"),
                        words_for(lead, "suggestion"),
                        words_for(lead, remark),
                        words_of(follow_up.state),
                        follow_up.note,
                        seen,
                        review_state(lead.review),
                        or_unknown(lead.link),
                        lead.ip_location,
                        or_unknown(lead.collected_at),
                        lead.output_id,
                        lead.lead_id,
                        lead.person_id,
                        name_of(follow_up.state)});
  }

  Phrase review_state(const Json& review) const {
    if (review.is_null()) return {"Not reviewed", "未核对"};
    Phrase state = decision_words(review);
    const auto tell = [&](const char* member, const Json& described, const Phrase& opening) {
      Phrase titles;
      for (const std::string name : review.value(member, Json::array())) {
        const Json rule = described.value(name, Json::object());
        add_to_list(titles, Phrase::read(rule.value("title", Json(name))));
      }
      if (titles.empty()) return;
      append(state, opening);
      append(state, titles);
    };
    tell("changed", settings_, {". Changed since: ", "。此后有变化："});
    tell("set_aside", schemas_,
         {". Not applied until corrected again: ", "。重新更正前暂不采用："});
    return state;
  }

  Phrase words_for(const Lead& lead, const std::string& name) const {
    const Json choices = schemas_.value(name, Json::object()).value("x-choices", Json::object());
    Phrase list;
    // A plain value iterates as a list of one.
    for (const Json& value : lead.result.at(name)) {
      const std::string id = value;
      const Json words = choices.value(id, Json::object());
      add_to_list(list, {words.value("en", id), words.value("zh", id)});
    }
    return list;
  }

  /// What they are doing, and then the facts in their own words.
  Phrase wish_of(const Lead& lead) const {
    std::string facts;
    for (const Json& quote : lead.result.at("quotes")) {
      const std::string text = quote.at("text");
      if (!lead.result.at("facts").contains(quote.at("of").get<std::string>())) continue;
      if (facts.find(text) == std::string::npos) facts += (facts.empty() ? "" : " · ") + text;
    }
    Phrase doing = words_for(lead, "expressions");
    if (doing.en.empty()) doing = words_for(lead, "demand");
    if (facts.empty()) return doing;
    return {doing.en + ": " + facts, doing.zh + "：" + facts};
  }

  Json schemas_;
  Json settings_;
  ByPerson by_person_;
};

}  // namespace

std::vector<Column> columns_with(const Column& remark) {
  const auto for_programs = [](const char* id) {
    return Column{.id = id, .label = {id}, .role = Role::detail, .is_internal = true};
  };
  return {{"who", {"Who", "发布者"}},
          {"what", {"Asks for", "需求"}},
          {"when", {"Posted", "发布时间"}},
          {"quote", {"Their words", "原文"}},
          {"answers", {"In reply to", "回复的评论"}},
          {"background", {"Said under", "笔记背景"}},
          {"match", {"Match", "初步匹配"}},
          {"suggestion", {"Suggestion", "建议"}},
          remark,
          {"state", {"State", "跟进状态"}},
          {.id = "note", .label = {"Note", "备注"}, .is_internal = true},
          {"seen_before", {"Seen before", "此前见过"}},
          {.id = "review", .label = {"Review", "人工核对"}, .is_internal = true},
          {"link", {"Source", "来源"}, Unit::link},
          {"ip_location", {"IP location", "IP 属地"}},
          {"collected_at", {"Collected", "采集时间"}},
          {"output_id", {"Record", "记录编号"}},
          for_programs("lead_id"),
          for_programs("person_id"),
          for_programs("state_id")};
}

ByPerson follow_ups_of(const std::vector<Lead>& leads, const FollowUps& follow_ups) {
  std::map<std::string, std::vector<std::string>> keys;
  for (const Lead& lead : leads)
    keys.try_emplace(lead.person_id, 1, lead.person_id).first->second.push_back(lead.lead_id);
  ByPerson by_person;
  for (const auto& [person, own] : keys) by_person[person] = follow_ups.of(own);
  return by_person;
}

std::vector<Table> tables_of(const std::vector<Lead>& leads, const Json& traits,
                             const ByPerson& by_person) {
  const auto is_ruled_out = [](const Lead& lead) { return lead.result.at("suggestion") == "skip"; };
  std::vector<const Lead*> open;
  std::vector<const Lead*> ruled_out;
  for (const Lead& lead : leads) {
    if (!by_person.at(lead.person_id).is_archived)
      (is_ruled_out(lead) ? ruled_out : open).push_back(&lead);
  }
  const Sheet sheet(traits, by_person);
  std::vector<Table> tables;
  tables.push_back(sheet.table("leads", {"Leads", "线索"}, open, still_unknown()));
  tables.back().others = {{"first_brief", traits.value("first_version", "")}};
  // If all in it are archived, it is left empty, so that it replaces the file that had them.
  if (std::ranges::none_of(leads, is_ruled_out)) return tables;
  tables.push_back(sheet.table("ruled_out", {"Ruled out", "已排除的需求"}, ruled_out,
                               {"against", {"Ruled out by", "排除原因"}}));
  return tables;
}

Table passed_over_table(std::vector<Json> rows) {
  return {.id = "passed_over",
          .title = {"Analysed, and no lead", "已分析的非线索内容"},
          .columns = {{"output_id", {"Record", "记录编号"}},
                      {.id = "lead_id", .label = {"lead_id"}, .role = Role::detail},
                      {.id = "person_id", .label = {"person_id"}, .role = Role::detail}},
          .rows = std::move(rows),
          .is_internal = true};
}

Json sheet_layout() {
  Json hidden = Json::array();
  for (const Column& column : columns_with(still_unknown())) {
    if (column.role == Role::detail) hidden.push_back(column.id);
  }
  return {{"leads", {{"hidden_columns", hidden}}},
          {"ruled_out", {{"hidden_columns", hidden}}},
          {"passed_over", {{"hidden", true}}}};
}

}  // namespace sounding::leads
