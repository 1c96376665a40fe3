#include "list_output.hpp"

#include "common/tabular/csv_line.hpp"
#include "people.hpp"
#include "sheet.hpp"

#include <algorithm>

namespace sounding::leads {
namespace {

/// Puts the tables' phrases into the language that the call's messages have.
class Wording {
 public:
  explicit Wording(Call call)
      : is_chinese_(call.translate(Message("metric_leads.language", "en")) == "zh") {}

  std::string operator()(const Json& cell) const {
    if (cell.is_null()) return "";
    const Phrase words = Phrase::read(cell);
    return is_chinese_ ? words.zh : words.en;
  }

 private:
  bool is_chinese_;
};

const Phrase no_longer{"No longer a lead", "已不再是线索"};

/// A stranger's words must not move a terminal's cursor.
std::string on_one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text;
}

/// The cells of a lead, with those of its person.
Json whole_row(const Person& person, Json lead) {
  lead.update({{"who", person.who},
               {"state", words_of(person.follow_up.state)},
               {"note", person.follow_up.note},
               {"person_id", person.id}});
  if (!lead.value("is_current", false)) lead["suggestion"] = no_longer;
  if (person.follow_up.is_archived) {
    lead["suggestion"] = Phrase{"Archived", "已归档"};
    lead.emplace("quote", person.follow_up.quote);
  }
  return lead;
}

}  // namespace

std::string name_to_show(Call call, const std::string& who) {
  return who.empty() ? Wording(call)(Phrase{"Unknown author", "作者未知"}) : on_one_line(who);
}

Json json_of(const Person& person) {
  const FollowUp& follow_up = person.follow_up;
  return {{"person_id", person.id},
          {"who", person.who.empty() ? Json() : Json(person.who)},
          {"known_by", name_of(known_by(person.id))},
          {"state", name_of(follow_up.state)},
          {"note", follow_up.note},
          {"archived", follow_up.is_archived},
          {"quote", follow_up.quote.empty() ? Json() : Json(follow_up.quote)},
          {"revision", follow_up.revision},
          {"changed_at", follow_up.revision == 0 ? Json() : Json(follow_up.changed_at)},
          {"leads", person.leads}};
}

Json text_of(Call call, std::span<const Person> people) {
  const Wording say(call);
  Json lines = Json::array();
  for (const Person& person : people) {
    const FollowUp& follow_up = person.follow_up;
    const std::string who = name_to_show(call, person.who);
    lines.push_back(person.id + "  " + say(words_of(follow_up.state)) + "  " + who);
    if (!follow_up.note.empty()) {
      lines.push_back(call.translate(Message("metric_leads.note_line", "  Note (revision {}): {}",
                                             follow_up.revision, on_one_line(follow_up.note))));
    }
    if (person.leads.empty() && !follow_up.quote.empty())
      lines.push_back("  " + on_one_line(follow_up.quote));
    for (const Json& lead : person.leads) {
      const Json row = whole_row(person, lead);
      lines.push_back(on_one_line("  [" + say(row["suggestion"]) + "] " + say(row["quote"])));
      if (!row["link"].is_null()) lines.push_back(on_one_line("    " + say(row["link"])));
    }
  }
  return lines;
}

std::string sheet_of(Call call, std::span<const Person> people) {
  const Wording say(call);
  std::vector<Column> columns = columns_with(still_unknown());
  std::erase_if(columns, [](const Column& column) {
    return column.role == Role::detail || column.id == "seen_before" || column.id == "output_id";
  });
  columns.push_back({"first_seen", {"First read", "首次读到"}});
  columns.push_back({"person_id", {"Person", "人员编号"}});
  std::string sheet(tabular::csv_start);
  const auto add_row = [&](const auto& cell_of) {
    tabular::Row row;
    for (const Column& column : columns) row.emplace_back(say(cell_of(column)));
    sheet += tabular::csv_line(row, "…");
  };
  add_row([](const Column& column) { return Json(column.label); });
  const std::vector<Json> none(1, Json::object());
  for (const Person& person : people) {
    for (const Json& lead : person.leads.empty() ? none : person.leads) {
      const Json row = whole_row(person, lead);
      add_row([&](const Column& column) { return row.value(column.id, Json()); });
    }
  }
  return sheet;
}

}  // namespace sounding::leads
