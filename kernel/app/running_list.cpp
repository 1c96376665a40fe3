#include "app/running_list.hpp"

#include "app/runner.hpp"
#include "base/json_values.hpp"
#include "base/log.hpp"
#include "base/nearest.hpp"
#include "base/system_errors.hpp"
#include "base/text.hpp"
#include "ledger/remarks.hpp"
#include "review/remark_query.hpp"
#include "workspace/archive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sounding {
namespace {

std::string chosen_client(const Json& asked, const std::vector<std::string>& clients) {
  if (asked.is_string()) {
    std::string name(trimmed(asked.get_ref<const std::string&>()));
    if (name.empty() || std::ranges::count(clients, name) > 0) return name;
    throw InputError(Message("app.no_list_for_client", "no such run has the client '{}'.{}", name,
                             suggest(name, clients)));
  }
  if (clients.empty()) return "";
  if (clients.size() == 1 || clients.front().empty()) return clients.front();
  throw InputError(Message("app.name_a_client", "name one of the clients: {}", listed(clients)));
}

}  // namespace

bool RunningList::is_asked_by(const Command& command) {
  const Json::json_pointer format("/properties/client/format");
  return command.arguments.contains(format) && command.arguments[format] == "client";
}

RunningList::RunningList(Workspace& workspace, const Catalog& catalog, const Plugin& metric,
                         const Json& client)
    : workspace_(workspace), type_(metric.name) {
  if (workspace.has_ledger())
    runs_ = workspace.ledger().runs_mentioning("plugins", dump(metric.id()));
  std::set<std::string> names;
  for (const Run& run : runs_) names.insert(run.client);
  clients_.assign(names.begin(), names.end());
  client_ = chosen_client(client, clients_);
  std::erase_if(runs_, [&](const Run& run) { return run.client != client_; });
  std::ranges::sort(runs_, std::greater(), &Run::key);
  measure_older_runs(catalog);
}

/// Tables from before the metric took remarks have no keys.
void RunningList::measure_older_runs(const Catalog& catalog) {
  const auto is_older = [&](const Json& metric) {
    return metric["type"] == type_ && !metric["traits"].value("takes_remarks", false);
  };
  for (const Run& run : runs_) {
    if (!has_ended(run)) continue;
    const Json report = object_of(workspace_.ledger(), run, "report");
    if (std::ranges::none_of(report.value("metrics", Json::array()), is_older)) continue;
    try {
      Runner(workspace_, catalog).refresh(run.id);
    } catch (const std::runtime_error& error) {
      log::warn(Message("app.not_in_list", "{} could not be measured again for the list: {}",
                        run.id, reason_of(error)));
    }
  }
}

Json RunningList::description() const {
  const auto is_behind = [](const Run& run) { return run.is_behind && has_ended(run); };
  return {
      {"name", client_}, {"all", clients_}, {"refreshing", std::ranges::any_of(runs_, is_behind)}};
}

void RunningList::each_findings(const std::string& kind,
                                const HostCall::Query::EarlierVisitor& visit) {
  const Archive archive(workspace_.shared_state());
  for (const Run& run : runs_) {
    if (archive.covers(run) != (kind == "#archived")) continue;
    Ledger& ledger = workspace_.ledger();
    const std::string all = ledger.document(run.key, "findings");
    if (all.empty() || (run.expires_ms != 0 && run.expires_ms <= unix_ms(wall_time()))) continue;
    const Json report = object_of(ledger, run, "report");
    const Json metrics = report.value("metrics", Json::array());
    for (std::size_t index = 0; index < metrics.size(); ++index) {
      if (metrics[index]["type"] != type_) continue;
      // Tables may be long, so the usual run's one metric is passed on unparsed.
      const std::string own = metrics.size() == 1 ? all.substr(1, all.rfind(']') - 1)
                                                  : dump(Json::parse(all).at(index));
      const std::string details = fmt::format(R"({{"collected_at":{},"judge":{},"findings":{}}})",
                                              dump(report.value("collected_at", run.started_at)),
                                              dump(metrics[index].value("judge", Json())), own);
      if (!visit(run.id, {.kind = kind, .id = run.collection_id, .details = details})) return;
    }
  }
}

/// Also of the runs that the metric never saw, since they may have copies of the same records.
void RunningList::each_collected(const HostCall::Query::EarlierVisitor& visit) {
  Ledger& ledger = workspace_.ledger();
  std::set<Key> collections;
  bool is_wanted = true;
  for (const Run& run : ledger.runs()) {
    if (run.client != client_ || !collections.insert(run.collection).second) continue;
    if (object_of(ledger, run, "config").value("sources", Json::array()).empty()) continue;
    ledger.each_record(run, "", [&](const JudgedRecord& each) {
      is_wanted = visit(run.collection_id, each.record);
      return is_wanted;
    });
    if (!is_wanted) return;
  }
}

HostCall::Query RunningList::query() {
  const auto earlier = [this](const std::string& kind, std::int64_t /*since_ms*/,
                              const HostCall::Query::EarlierVisitor& visit) {
    if (runs_.empty()) return;
    if (kind == "#findings" || kind == "#archived") each_findings(kind, visit);
    if (kind == "#record") each_collected(visit);
    if (kind == remark_kind) each_remark(workspace_.ledger(), client_, visit);
  };
  return {.records = [](const std::string&, const HostCall::Query::Visitor&) {},
          .earlier = earlier};
}

bool RunningList::keep(const Json& remark) {
  return Remarks(workspace_.ledger())
      .put(runs_, remark.at("keys").get<std::vector<std::string>>(), remark.at("value"),
           remark.at("based_on").get<std::int64_t>(), iso_time(unix_ms(wall_time())),
           remark.value("moves_rows", false) ? Outdated::figures : Outdated::files);
}

}  // namespace sounding
