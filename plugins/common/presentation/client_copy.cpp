#include "client_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <map>
#include <vector>

namespace sounding::presentation {
namespace {

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool is_phrase(const Json& value) { return value.contains("en") && value["en"].is_string(); }

bool has_flag(const Json& part, const char* flag) {
  return part.contains(flag) && part[flag] == true;
}

void remove_if(Json& list, const auto& is_unwanted) {
  std::erase_if(list.get_ref<Json::array_t&>(), is_unwanted);
}

/// Whether it stands at this place as a word, and not as a part of a longer name or an address.
bool stands_at(std::string_view text, std::size_t at, std::string_view name) {
  if (!text.substr(at).starts_with(name)) return false;
  const auto is_letter = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  const auto joins = [&](std::size_t place, std::size_t beyond) {
    if (place >= text.size()) return false;
    const char sign = text[place];
    return is_letter(place) || sign == '-' || sign == '_' || sign == '/' ||
           (sign == '.' && is_letter(beyond));
  };
  const std::size_t end = at + name.size();
  return !joins(at - 1, at - 2) && !joins(end, end + 1);
}

/// Puts a name's title in its place, and gives how much of the text after it is not needed. Chinese
/// has spaces around a Latin name, but none around a Chinese one.
std::size_t append_title(std::string& before, const std::string& title, std::string_view after) {
  const auto is_wide = [](std::string_view text, std::size_t at) {
    return at < text.size() && static_cast<unsigned char>(text[at]) >= 0x80;
  };
  if (before.ends_with(' ') && is_wide(before, before.size() - 2) && is_wide(title, 0))
    before.pop_back();
  before += title;
  return after.starts_with(' ') && is_wide(after, 1) && is_wide(title, title.size() - 1) ? 1 : 0;
}

/// `witness` is the same sentence in another language. A name is in both, while an ordinary word
/// that happens to be spelt like one is translated.
std::string with_titles(std::string_view text, std::string_view witness,
                        const ByName<Phrase>& names, bool is_chinese) {
  std::string titled;
  for (std::size_t at = 0; at < text.size();) {
    const std::pair<std::string, Phrase>* longest = nullptr;
    for (const auto& entry : names) {
      if (stands_at(text, at, entry.first) && witness.find(entry.first) != std::string_view::npos &&
          (longest == nullptr || entry.first.size() > longest->first.size()))
        longest = &entry;
    }
    if (longest == nullptr || longest->second == Phrase{longest->first, longest->first}) {
      const std::size_t size = longest == nullptr ? 1 : longest->first.size();
      titled += text.substr(std::exchange(at, at + size), size);
    } else {
      at += longest->first.size();
      at += append_title(titled, is_chinese ? longest->second.zh : longest->second.en,
                         text.substr(at));
    }
  }
  return titled;
}

void remove_internal_columns(Json& table) {
  Json& columns = table["columns"];
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const Json role = columns[at].value("role", Json());
    const bool is_its_interval =
        (role == "low" || role == "high") && !places.empty() && places.back() + 1 == at;
    if (is_its_interval || has_flag(columns[at], "is_internal")) places.push_back(at);
  }
  for (; !places.empty(); places.pop_back()) {
    columns.erase(places.back());
    for (Json& row : table["rows"]) row.erase(places.back());
  }
}

/// A row's evidence goes by its first cell, unless it has keys. That cell may now change or go.
void keep_keys(Json& table) {
  const Json& columns = table["columns"];
  const auto has_evidence = [](const Json& column) { return column.contains("evidence"); };
  if (table.contains("keys") || std::none_of(columns.begin(), columns.end(), has_evidence)) return;
  if (columns[0]["id"] != "platform" && !has_flag(columns[0], "is_internal")) return;
  Json keys = Json::array();
  for (const Json& row : table["rows"])
    keys.push_back(Json::array({row[0].is_string() ? row[0] : Json(dump(row[0]))}));
  table["keys"] = std::move(keys);
}

/// No id may stand in for a title, or tell two of them apart.
void title_metrics(Json& metrics) {
  std::map<std::string, int> uses;
  for (Json& metric : metrics) {
    Json& title = metric["traits"]["title"];
    if (title.is_null()) {
      const Json figures = metric.value("figures", Json::array());
      title = figures.empty() ? Json(Phrase{"Results", "结果"}) : figures[0].at("label");
    }
    const Phrase words = Phrase::read(title);
    if (const int use = ++uses[words.en]; use > 1)
      title = Phrase{fmt::format("{} ({})", words.en, use), fmt::format("{}（{}）", words.zh, use)};
  }
}

}  // namespace

ClientCopy::ClientCopy(const Json& document, ClientWording wording, bool is_chinese)
    : wording_(std::move(wording)), is_chinese_(is_chinese) {
  const Json titles = document.value("titles", Json::object());
  for (const auto& [name, title] : titles.items()) {
    if (!name.empty()) names_.emplace_back(name, Phrase::read(title));
  }
  for (const char* side : {"before", "after"}) {
    for (const Json& run : document.value(side, Json::array())) {
      const std::string day = run.value("collected_at", "").substr(0, 10);
      names_.emplace_back(run.at("run_id"), Phrase{"Collection " + day, day});
    }
  }
}

Json ClientCopy::of(Json document) const {
  if (document.contains("metrics")) title_metrics(document["metrics"]);
  edit(document, "");
  return document;
}

std::string ClientCopy::platform(std::string_view name) const {
  const Phrase* title = names_.find(name);
  if (title == nullptr) return std::string(name);
  return is_chinese_ ? title->zh : title->en;
}

void ClientCopy::edit(Json& value, std::string_view key) const {
  if (is_among(key, {"costs", "judges", "params", "titles", "values"})) return;
  if (value.is_array()) return edit_list(value, key);
  if (is_phrase(value))
    return edit_phrase(value, is_among(key, {"notices", "summary", "note", "total_note"}));
  if (key == "tables") return edit_table(value);
  const bool is_platform = is_among(key, {"platform", "platforms", "by_platform", "channels"});
  if (is_platform && value.is_string()) value = platform(value.get<std::string>());
  if (!value.is_object()) return;
  if (is_platform && value.contains("name")) edit(value["name"], "platform");
  for (auto& [name, member] : value.get_ref<Json::object_t&>()) edit(member, name);
}

void ClientCopy::edit_list(Json& list, std::string_view key) const {
  // A notice that was logged tells why collecting stopped, in the words of the error.
  remove_if(list, [](const Json& item) {
    return has_flag(item, "is_internal") || has_flag(item, "logged");
  });
  for (Json& item : list) edit(item, key);
  remove_if(list, [&](const Json& item) {
    return is_phrase(item) && item[is_chinese_ ? "zh" : "en"] == "" && key != "choices";
  });
}

void ClientCopy::edit_table(Json& table) const {
  keep_keys(table);
  remove_internal_columns(table);
  for (auto& [name, member] : table.get_ref<Json::object_t&>()) {
    if (name != "rows" && name != "keys") edit(member, name);
  }
  Json& columns = table["columns"];
  for (std::size_t at = 0; at < columns.size(); ++at) {
    constexpr std::string_view of_one = "platform:";
    const std::string id = columns[at]["id"];
    if (id.starts_with(of_one))
      columns[at]["id"] = std::string(of_one) + platform(id.substr(of_one.size()));
    for (Json& row : table["rows"]) edit_cell(row[at], id == "platform" || id == "platforms");
  }
}

/// Plain text elsewhere is what an answer or a user wrote, and stays.
void ClientCopy::edit_cell(Json& cell, bool names_platforms) const {
  if (is_phrase(cell)) return edit_phrase(cell, false);
  if (!names_platforms || !cell.is_string()) return;
  const std::string text = cell;
  cell = with_titles(text, text, names_, is_chinese_);
}

void ClientCopy::edit_phrase(Json& phrase, bool is_notice) const {
  const Phrase words = Phrase::read(phrase);
  const std::string en = with_titles(words.en, words.zh, names_, false);
  const std::string zh = with_titles(words.zh, words.en, names_, true);
  phrase["en"] = is_notice ? wording_.of(en) : en;
  phrase["zh"] = is_notice ? wording_.of(zh) : zh;
  if (phrase.contains("source")) phrase["source"] = "";
}

}  // namespace sounding::presentation
