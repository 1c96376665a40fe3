#include "workbench/api/report_routes.hpp"

#include "app/client_reporters.hpp"
#include "app/report_maker.hpp"
#include "base/text.hpp"
#include "config/resolve.hpp"
#include "loader/manifest_words.hpp"
#include "workbench/api/downloads.hpp"
#include "workbench/api/shared_links.hpp"
#include "workbench/auth/secrets.hpp"
#include "workbench/children/job_link.hpp"
#include "workspace/agency.hpp"
#include "workspace/months.hpp"

#include <sounding/digest.hpp>

#include <ranges>

namespace sounding::workbench {
namespace {

/// Most reports are made sooner, and so need no second request.
constexpr Duration wait_for_a_report = std::chrono::seconds(2);

bool sees_report(const User& user, const KeptReport& report) {
  return user.sees(report.client) && !(user.is_viewer() && report.archived);
}

/// The one that the path names.
KeptReport report_in_path(const Exchange& exchange, KeptReports& reports) {
  std::optional<KeptReport> report = reports.find(exchange.parts.at(0));
  if (report) report = as_archived_in(Archive(exchange.workspace.shared_state()), *report);
  if (!report || !sees_report(exchange.user, *report)) throw not_found("such report");
  return *std::move(report);
}

Json listed_report(const User& user, const KeptReport& report, bool is_outdated,
                   const std::vector<ReportLink>& links) {
  Json json = json_to_show(report);
  json["outdated"] = is_outdated;
  if (user.is_viewer()) {
    json.erase("author");
    json.erase("commentary");  // As it was typed, with the remarks that the files leave out.
    return json;
  }
  json["links"] = Json::array();
  for (const ReportLink& link : links) {
    if (link.report == report.id) json["links"].push_back(link);
  }
  return json;
}

}  // namespace

Response list_reports(const Exchange& exchange) {
  const std::string client = exchange.request.param("client");
  const bool wants_archived = exchange.request.param("archived") == "true";
  KeptReports reports(exchange.workspace);
  const std::vector<ReportLink> links = reports.links();
  Json list = Json::array();
  const Archive archive(exchange.workspace.shared_state());
  for (const KeptReport& kept : reports.all()) {
    const KeptReport report = as_archived_in(archive, kept);
    if (!sees_report(exchange.user, report) || report.archived != wants_archived) continue;
    if (client.empty() || report.client == client)
      list.push_back(listed_report(exchange.user, report, reports.is_outdated(report), links));
  }
  return reply(list);
}

Response send_report_file(const Exchange& exchange) {
  KeptReports reports(exchange.workspace);
  std::optional<Response> response =
      report_file(reports, report_in_path(exchange, reports), exchange.parts.at(1),
                  exchange.request.params.contains("view"));
  if (!response) throw not_found("such file");
  return *std::move(response);
}

Response list_report_formats(const Exchange& exchange) {
  Json list = Json::array();
  for (const Plugin* plugin : client_reporters(exchange.setup.catalog)) {
    Json& format = list.emplace_back(Json{{"name", plugin->name},
                                          {"title", words_of(*plugin, exchange.reader)["title"]},
                                          {"periods", false},
                                          {"problem", nullptr}});
    try {
      const ClientReporter reporter(exchange.workspace, exchange.setup.catalog, *plugin);
      format["periods"] = reporter.instance.traits.compares;
    } catch (const InputError& error) {
      format["problem"] = words_for(error, exchange.reader);
    }
  }
  return reply(list);
}

Response list_months(const Exchange& exchange) {
  const auto months =
      collections_by_month(exchange.workspace, exchange.run(), exchange.request.param("zone"));
  Json list = Json::array();
  for (const auto& [month, runs] : months | std::views::reverse) {
    const auto before = months.find(month - std::chrono::months(1));
    list.push_back({{"month", month_text(month)},
                    {"collections", runs.size()},
                    {"before", before == months.end() ? 0 : before->second.size()}});
  }
  return reply(list);
}

Response make_report(const ChildExchange& exchange) {
  const Json body = exchange.body(R"({
    "run": {"type": "string"},
    "month": {"type": "string", "default": ""}, "zone": {"type": "string", "default": ""},
    "title": {"type": "string", "default": ""}, "commentary": {"type": "string", "default": ""},
    "language": {"type": "string", "enum": ["zh", "en"]},
    "formats": {"type": "array", "items": {"type": "string"}, "minItems": 1}
  })",
                                  {"run"});
  const Run run = exchange.run(body["run"]);
  const ReportOrder order{.month = body["month"],
                          .zone = body["zone"],
                          .title = body["title"],
                          .commentary = body["commentary"],
                          .language = body.value("language", ""),
                          .formats = body.value("formats", std::vector<std::string>()),
                          .author = exchange.user.name};
  ReportMaker maker(exchange.workspace, exchange.setup.catalog);
  maker.browser = resolve_surroundings(exchange.setup.config).browser;
  maker.catch_up = [&exchange](const Run& outdated) { exchange.catch_up(outdated); };
  const JobLink::Plan plan{JobKind::command, "report", wait_for_a_report};
  return JobLink::carry_out(exchange.server, plan, [&](JobLink& job) {
    const Loop::Guard offered = job.offer({[&maker](Duration /*grace*/) { maker.request_stop(); }});
    return listed_report(exchange.user, maker.make(run, order), false, {});
  });
}

Response archive_report(const Exchange& exchange) {
  const Json body = exchange.body(R"({"archived": {"type": "boolean", "default": true}})");
  KeptReports reports(exchange.workspace);
  reports.set_archived(report_in_path(exchange, reports).id, body["archived"]);
  if (body["archived"] == false && report_in_path(exchange, reports).archived)
    throw InputError(Message("reports.archived_with",
                             "it is archived with its client or its experiment. Restore that."));
  return reply(Json::object());
}

Response delete_report(const Exchange& exchange) {
  KeptReports reports(exchange.workspace);
  reports.remove(report_in_path(exchange, reports));
  return reply(Json::object());
}

Response add_report_link(const Exchange& exchange) {
  const Json body = exchange.body(
      R"({"days": {"type": "integer", "minimum": 1, "maximum": 365, "default": 30}})");
  KeptReports reports(exchange.workspace);
  const KeptReport report = report_in_path(exchange, reports);
  if (report.archived)
    throw InputError(Message("reports.archived", "an archived report cannot be shared"));
  const Instant now = wall_time();
  const std::string token = new_token();
  ReportLink link{sha256(token), report.id, exchange.user.name, iso_time(unix_ms(now)),
                  iso_time(unix_ms(now + std::chrono::days(body["days"].get<int>())))};
  if (!report.expires_at.empty()) link.expires_at = std::min(link.expires_at, report.expires_at);
  reports.add_link(link);
  Json json = link;
  json["path"] = shared_prefix + token;
  return reply(json);
}

Response revoke_report_link(const Exchange& exchange) {
  KeptReports reports(exchange.workspace);
  const std::optional<ReportLink> link = reports.find_link(exchange.parts.at(1));
  if (!link || link->report != report_in_path(exchange, reports).id) throw not_found("such link");
  reports.remove_link(link->id);
  return reply(Json::object());
}

Response show_agency(const Exchange& exchange) {
  const Agency agency = agency_of(exchange.workspace.shared_state());
  return reply({{"name", agency.name}, {"has_logo", !agency.logo.empty()}});
}

Response send_agency_logo(const Exchange& exchange) {
  const Agency agency = agency_of(exchange.workspace.shared_state());
  if (agency.logo.empty()) throw not_found("logo");
  return {.type = "image/" + agency.logo_type(), .body = agency.logo};
}

Response put_agency(const Exchange& exchange) {
  const Json body = exchange.body(R"({"name": {"type": "string"}, "logo": {"type": "string"}})");
  Agency agency = agency_of(exchange.workspace.shared_state());
  agency.name = std::string(trimmed(body.value("name", agency.name)));
  if (body.contains("logo")) {
    const std::string given = body["logo"];
    agency.logo = decode_base64(given);
    if (base64(agency.logo) != given)
      throw InputError(Message("reports.not_base64", "'logo' must be in Base64"));
  }
  save_agency(exchange.workspace.shared_state(), agency);
  return show_agency(exchange);
}

}  // namespace sounding::workbench
