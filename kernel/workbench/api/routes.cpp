#include "workbench/api/routes.hpp"

#include "workbench/api/client_routes.hpp"
#include "workbench/api/people_routes.hpp"
#include "workbench/api/platform_routes.hpp"
#include "workbench/api/removal_routes.hpp"
#include "workbench/api/report_routes.hpp"
#include "workbench/schedules/schedule_routes.hpp"

namespace sounding::workbench {
namespace {

template <class Kind>
struct Route {
  std::string_view method;
  std::string_view path;  ///< A star stands for one part.
  Need need;
  std::function<Response(const Kind&)> answer;
};

/// What the pattern's stars stand for, if the path fits it.
std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view path) {
  std::vector<std::string> parts;
  for (const char letter : pattern) {
    if (path.empty() || (letter != '*' && letter != path.front())) return std::nullopt;
    if (letter == '*') parts.emplace_back(path.substr(0, path.find('/')));
    path.remove_prefix(letter == '*' ? parts.back().size() : 1);
  }
  return path.empty() ? std::optional(parts) : std::nullopt;
}

template <class Kind>
std::optional<Match<Kind>> find_route(const std::vector<Route<Kind>>& routes,
                                      std::string_view method, std::string_view path) {
  for (const Route<Kind>& route : routes) {
    auto parts = route.method == method ? match(route.path, path) : std::nullopt;
    if (parts) return Match<Kind>{route.answer, route.need, std::move(*parts)};
  }
  return std::nullopt;
}

Response list_routes(const Exchange& exchange);

// A route that is open to viewers must reach runs only through Exchange::run() or User::sees().

const std::vector<Route<ServerExchange>>& server_routes() {
  static const std::vector<Route<ServerExchange>> routes{
      {"GET", "status", Need::viewer, show_status},
      {"GET", "routes", Need::admin, list_routes},
      {"POST", "uploads", Need::analyst, upload},
      {"GET", "runs", Need::viewer, list_runs},
      {"GET", "runs/*/rows", Need::viewer, list_rows},
      {"GET", "runs/*/groups", Need::viewer, list_groups},
      {"GET", "runs/*/months", Need::analyst, list_months},
      {"GET", "reports", Need::viewer, list_reports},
      {"GET", "reports/*/files/*", Need::viewer, send_report_file},
      {"POST", "reports/*/archive", Need::analyst, archive_report},
      {"POST", "reports/*/delete", Need::analyst, delete_report},
      {"POST", "reports/*/links", Need::analyst, add_report_link},
      {"POST", "reports/*/links/*/revoke", Need::analyst, revoke_report_link},
      {"GET", "agency", Need::analyst, show_agency},
      {"GET", "agency/logo", Need::analyst, send_agency_logo},
      {"POST", "agency", Need::admin, put_agency},
      {"GET", "evidence/*", Need::viewer, send_evidence},
      {"GET", "series", Need::viewer, list_series},
      {"GET", "jobs", Need::analyst, list_jobs},
      {"GET", "jobs/*", Need::analyst, show_job},
      {"POST", "jobs/*/stop", Need::analyst, stop_job},
      {"POST", "jobs/*/input", Need::analyst, tell_job},
      {"GET", "schedules", Need::analyst, list_schedules},
      {"POST", "schedules/pause", Need::analyst, pause_schedule},
      {"POST", "schedules/preview", Need::analyst, preview_schedule},
      {"GET", "jobs/*/window", Need::site_logins, watch_window},
      {"POST", "jobs/*/window", Need::site_logins, act_in_window},
      {"GET", "logins/*", Need::analyst, show_login},
      {"GET", "team", Need::analyst, show_team},
      {"POST", "clients", Need::analyst, put_client},
      {"POST", "archive", Need::analyst, archive_items},
      {"GET", "people", Need::admin, list_people},
      {"POST", "people", Need::admin, add_person},
      {"POST", "people/*", Need::admin, change_person},
      {"POST", "people/*/password", Need::admin, reset_person},
      {"POST", "people/*/remove", Need::admin, remove_person},
      {"GET", "tokens", Need::admin, list_tokens},
      {"POST", "tokens", Need::admin, add_token},
      {"POST", "tokens/*/revoke", Need::admin, revoke_token},
  };
  return routes;
}

const std::vector<Route<ChildExchange>>& child_routes() {
  static const std::vector<Route<ChildExchange>> routes{
      {"GET", "plugins", Need::viewer, list_plugins},
      {"GET", "pages/*", Need::analyst, send_page},
      {"POST", "translate", Need::viewer, translate_messages},
      {"GET", "platforms", Need::analyst, list_platforms},
      {"POST", "platforms/test", Need::analyst, test_platform},
      {"GET", "keys", Need::admin, list_keys},
      {"POST", "keys/*", Need::admin, put_key},
      {"POST", "keys/*/remove", Need::admin, remove_key},
      {"POST", "logins", Need::site_logins, open_login},
      {"GET", "clients", Need::viewer, list_clients},
      {"GET", "experiments", Need::analyst, list_experiments},
      {"GET", "experiments/load", Need::analyst, load_saved},
      {"POST", "experiments/convert", Need::analyst, convert_experiment},
      {"POST", "experiments/check", Need::analyst, check_experiment},
      {"POST", "experiments", Need::analyst, save_experiment},
      {"POST", "schedules/check", Need::analyst, check_scheduled_run},
      {"POST", "runs", Need::analyst, start_run},
      {"GET", "runs/*", Need::viewer, show_run},
      {"POST", "runs/*/resume", Need::analyst, resume_run},
      {"POST", "runs/*/rejudge", Need::analyst, rejudge_run},
      {"GET", "runs/*/records", Need::viewer, list_records},
      {"GET", "runs/*/reviews/*", Need::analyst, show_review},
      {"POST", "runs/*/reviews/*", Need::analyst, add_review},
      {"GET", "runs/*/files", Need::analyst, list_files},
      {"GET", "runs/*/files/*", Need::analyst, send_file},
      {"GET", "reports/formats", Need::analyst, list_report_formats},
      {"POST", "reports", Need::analyst, make_report},
      {"POST", "compare", Need::viewer, compare},
      {"POST", "commands", Need::analyst, give_command},
      {"POST", "delete", Need::analyst, delete_items},
  };
  return routes;
}

Response list_routes(const Exchange& /*exchange*/) {
  Json list = Json::array();
  const auto add = [&list](const auto& routes) {
    for (const auto& route : routes)
      list.push_back(
          {{"method", route.method}, {"path", route.path}, {"needs", name_of(route.need)}});
  };
  add(server_routes());
  add(child_routes());
  return reply(list);
}

}  // namespace

std::optional<Match<ServerExchange>> server_route(std::string_view method, std::string_view path) {
  return find_route(server_routes(), method, path);
}

std::optional<Match<ChildExchange>> child_route(std::string_view method, std::string_view path) {
  return find_route(child_routes(), method, path);
}

}  // namespace sounding::workbench
