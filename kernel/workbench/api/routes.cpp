#include "workbench/api/routes.hpp"

namespace sounding::workbench {
namespace {

template <class Kind>
struct Route {
  std::string_view method;
  std::string_view path;  ///< A star stands for one part.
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
    if (parts) return Match<Kind>{route.answer, std::move(*parts)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Match<ServerExchange>> server_route(std::string_view method, std::string_view path) {
  static const std::vector<Route<ServerExchange>> routes{
      {"GET", "status", show_status},
      {"POST", "uploads", upload},
      {"GET", "runs", list_runs},
      {"GET", "runs/*/rows", list_rows},
      {"GET", "runs/*/groups", list_groups},
      {"GET", "evidence/*", send_evidence},
      {"GET", "series", list_series},
      {"GET", "jobs", list_jobs},
      {"GET", "jobs/*", show_job},
      {"POST", "jobs/*/stop", stop_job},
      {"POST", "jobs/*/input", tell_job},
      {"GET", "team", show_team},
  };
  return find_route(routes, method, path);
}

std::optional<Match<ChildExchange>> child_route(std::string_view method, std::string_view path) {
  static const std::vector<Route<ChildExchange>> routes{
      {"GET", "plugins", list_plugins},
      {"GET", "pages/*", send_page},
      {"POST", "translate", translate_messages},
      {"GET", "platforms", list_platforms},
      {"GET", "experiments", list_experiments},
      {"GET", "experiments/load", load_saved},
      {"POST", "experiments/convert", convert_experiment},
      {"POST", "experiments/check", check_experiment},
      {"POST", "experiments", save_experiment},
      {"POST", "runs", start_run},
      {"GET", "runs/*", show_run},
      {"POST", "runs/*/resume", resume_run},
      {"POST", "runs/*/rejudge", rejudge_run},
      {"GET", "runs/*/records", list_records},
      {"GET", "runs/*/reviews/*", show_review},
      {"POST", "runs/*/reviews/*", add_review},
      {"GET", "runs/*/files", list_files},
      {"GET", "runs/*/files/*", send_file},
      {"POST", "compare", compare},
      {"POST", "commands", give_command},
      {"POST", "logins", open_login},
  };
  return find_route(routes, method, path);
}

}  // namespace sounding::workbench
