#include "host/plugin_rules.hpp"

#include <sounding/abi/artifacts.h>
#include <sounding/abi/browser.h>
#include <sounding/abi/clock.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/evidence.h>
#include <sounding/abi/http.h>
#include <sounding/abi/messages.h>
#include <sounding/abi/model.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/query.h>
#include <sounding/abi/rows.h>
#include <sounding/abi/secrets.h>
#include <sounding/abi/state.h>
#include <sounding/abi/statistics.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace sounding {
namespace {

/// Throws if the words lack their English.
Phrase emitted_phrase(const Json& words) {
  const std::string english = words.at("en");
  return {english, words.value("zh", english)};
}

Json complete_figures(Json described) {
  Json figures = Json::array();
  for (Json& figure : described) {
    const std::string id = figure.at("id");
    figure.emplace("label", Phrase{id});
    figure.emplace("definition", Phrase());
    figure.emplace("unit", Unit::number);
    figure.emplace("higher_is_better", true);
    if (!figure["label"]["en"].is_string())
      throw Error(Message("host.no_label", "{} has no English label", id));
    figures.push_back(std::move(figure));
  }
  return figures;
}

/// Else the reporters would fail on it, and be blamed.
void check_table(const Json& table) {
  const auto has_id = [](const Json& part) {
    return part.contains("id") && part["id"].is_string();
  };
  const auto has_list = [&](const char* key) {
    return table.contains(key) && table[key].is_array();
  };
  const auto fits = [&](const Json& row) {
    return row.is_array() && row.size() == table["columns"].size();
  };
  if (has_id(table) && has_list("columns") && has_list("rows") &&
      std::ranges::all_of(table["columns"], has_id) && std::ranges::all_of(table["rows"], fits))
    return;
  throw Failure(
      Status::internal,
      Message("host.bad_table",
              "a table needs an id, columns with ids, and rows with a cell for each column"));
}

/// Each later run of the series reads it.
Json checked_memo(Json memo) {
  constexpr std::size_t largest = 65'536;
  if (dump(memo).size() <= largest) return memo;
  throw Failure(Status::internal,
                Message("host.large_memo", "a memo may have at most {} bytes", largest));
}

}  // namespace

bool ServiceOffer::includes(std::string_view service) const {
  for (const auto& [id, is_offered] : std::initializer_list<std::pair<std::string_view, bool>>{
           {SOUNDING_SECRETS, true},
           {SOUNDING_MESSAGES, true},
           {SOUNDING_ROWS, true},
           {SOUNDING_PRESETS, true},
           {SOUNDING_STATISTICS, true},
           {SOUNDING_HTTP, may_wait},
           {SOUNDING_CLOCK, may_wait},
           {SOUNDING_BROWSER, may_wait},
           {SOUNDING_STATE, has_state},
           {SOUNDING_PACING, has_state && may_wait},
           {SOUNDING_MODEL, has_models && may_wait},
           {SOUNDING_ARTIFACTS, has_files},
           {SOUNDING_QUERY, has_records},
           {SOUNDING_EVIDENCE, has_evidence},
           {SOUNDING_DIALOGUE, has_dialogue}}) {
    if (id == service) return is_offered;
  }
  return false;
}

Failure wrong_result() {
  return {Status::internal, Message("host.wrong_result", "it emitted a result of the wrong kind")};
}

Failure stray_result() {
  return {Status::internal,
          Message("host.stray_result", "it emitted a result twice, or for no record")};
}

const sounding_record& sized(const sounding_record* record) {
  if (record != nullptr && SOUNDING_HAS(sounding_record, record, expires_ms)) return *record;
  throw Failure(Status::internal,
                Message("host.sizeless_record", "it emitted a record with no size"));
}

const sounding_tally& sized(const sounding_tally* tally) {
  if (tally != nullptr && SOUNDING_HAS(sounding_tally, tally, question_type)) return *tally;
  throw Failure(Status::internal,
                Message("host.sizeless_tally", "it emitted a tally with no size"));
}

void AnsweredRecords::claim(std::size_t index) {
  if (index >= is_answered_.size() || is_answered_[index]) throw stray_result();
  is_answered_[index] = true;
}

void check_tally(const sounding_tally& tally, std::size_t figures, bool wants_facets) {
  const auto is_sound = [](const sounding_ratio& ratio) {
    return std::isfinite(ratio.numerator + ratio.denominator) && ratio.denominator >= 0;
  };
  if (wants_facets && tally.count == 0) return;
  if (tally.count == figures && std::ranges::all_of(std::span(tally.ratios, figures), is_sound))
    return;
  throw Failure(
      Status::internal,
      Message("host.bad_tally", "a record needs one tally, with a finite ratio for each figure"));
}

Traits read_traits(Json emitted, PluginKind kind) {
  if (kind != PluginKind::metric) return read_as<Traits>(std::move(emitted));
  Json figures = complete_figures(emitted.value("figures", Json()));
  emitted.erase("figures");
  auto traits = read_as<Traits>(std::move(emitted));
  traits.figures = read_as<std::vector<Figure>>(std::move(figures));
  return traits;
}

void add_finding(Findings& findings, Json emitted) {
  bool is_known = false;
  const auto has = [&](const char* name) {
    is_known = is_known || emitted.contains(name);
    return emitted.contains(name);
  };
  if (has("table")) {
    check_table(emitted["table"]);
    findings.tables.push_back(read_as<Table>(std::move(emitted["table"])));
  }
  if (has("gist")) findings.gist = emitted_phrase(emitted["gist"]);
  if (has("values")) {
    findings.values = {{"total", emitted["values"].at("total")},
                       {"by_platform", emitted["values"].value("by_platform", Json::object())}};
  }
  if (has("key_finding")) findings.key_findings.push_back(emitted_phrase(emitted["key_finding"]));
  if (has("alert")) {
    const Json& alert = emitted["alert"];
    findings.alerts.push_back({alert.at("kind"), alert.at("key"), emitted_phrase(alert.at("text")),
                               alert.value("quote", ""), alert.value("details", Json())});
  }
  if (has("event")) {
    const Json& event = emitted["event"];
    findings.events.push_back({event.at("date"), emitted_phrase(event.at("label"))});
  }
  if (has("memo")) findings.memo = checked_memo(std::move(emitted["memo"]));
  if (has("notice") || !is_known) findings.notices.push_back(emitted_phrase(emitted.at("notice")));
}

void SourceRemarks::add(const Json& emitted) {
  is_provisional = is_provisional || emitted.value("provisional", false);
  if (emitted.contains("notice")) notices.push_back(emitted_phrase(emitted["notice"]));
}

}  // namespace sounding
