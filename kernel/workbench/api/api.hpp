// The JSON API behind the login. docs/reference/workbench-api.md describes it.
#pragma once

#include "isolation/parent_link.hpp"
#include "workbench/api/errors.hpp"
#include "workbench/api/evidence.hpp"
#include "workbench/api/jobs.hpp"
#include "workbench/api/refresher.hpp"
#include "workbench/auth/experiment_policy.hpp"
#include "workbench/auth/user.hpp"
#include "workbench/http/messages.hpp"

namespace sounding::workbench {

/// Throws a Refusal unless the user meets the need.
void require(const User& user, Need need);

/// One request, with all that answering it may need.
struct Exchange {
  /// The body, as checked_object() gives it.
  Json body(const char* properties, std::initializer_list<const char*> required = {}) const;

  /// A whole number in the query. Throws InputError for anything else, or for more than `most`.
  std::size_t number(const char* name, std::size_t fallback, std::size_t most) const;

  /// By its id alone, as it stands. Throws a Refusal if there is none, and the same one if it is
  /// of a client whom the user does not see.
  Run run(const std::string& id) const;

  /// The run that the path names first.
  Run run() const { return run(parts.at(0)); }

  const Request& request;
  std::vector<std::string> parts;  ///< What the route's stars stand for.
  User user;
  const ServerOptions& setup;
  Workspace& workspace;
  Reader reader = reader_of(request);
};

/// One that the listening process answers itself. It must need no plugin.
struct ServerExchange : Exchange {
  Jobs& jobs;
  Refresher& refresher;
  isolation::ProcessStarter& starter;
};

/// One that a child answers, with the plugins loaded.
struct ChildExchange : Exchange {
  /// Brings a run's figures and files up to date now.
  void catch_up(const Run& outdated) const;

  /// From now on, a crash has the request put to another child.
  void outlast_crashes() const { server.send({"repeatable"}); }

  /// Why this use of a plugin is not to be tried again for this request, if so.
  std::optional<Message> earlier_crash(const Plugin& plugin, const std::string& use) const;

  isolation::ParentLink& server;
  RecentCounts& recent_counts;
  const Json& crashes;  ///< Of the earlier tries, as `[{who, message}]`.
};

/// Throws InputError for text that is not JSON, or is nested too deeply.
Json parse_json(std::string_view text, const Message& what);

/// `given`, checked by the `properties` and `required` of a schema. Nothing else is allowed.
Json checked_object(std::string_view given, const Message& what, const char* properties,
                    std::initializer_list<const char*> required);

/// The same for a request's body, which may be empty.
Json checked_body(const Request& request, const char* properties,
                  std::initializer_list<const char*> required);

inline Message the_body() { return Message("workbench.body", "the body"); }

inline Response reply(const Json& json) { return {.body = dump(json)}; }

// plugin_routes.cpp

Response list_plugins(const ChildExchange& exchange);
Response show_status(const ServerExchange& exchange);
Response send_page(const Exchange& exchange);
Response translate_messages(const Exchange& exchange);

// experiment_routes.cpp

Response list_experiments(const Exchange& exchange);
Response load_saved(const Exchange& exchange);
Response convert_experiment(const Exchange& exchange);
Response check_experiment(const Exchange& exchange);
Response save_experiment(const Exchange& exchange);

/// The experiment that a body gives as `file`, `yaml` or `document`.
Experiment experiment_in(const Exchange& exchange, const Json& body, bool only_analysis = false);

// upload_routes.cpp

Response upload(const Exchange& exchange);

// job_routes.cpp

Response start_run(const ChildExchange& exchange);
Response resume_run(const ChildExchange& exchange);
Response rejudge_run(const ChildExchange& exchange);
Response give_command(const ChildExchange& exchange);
Response open_login(const ChildExchange& exchange);
Response list_jobs(const ServerExchange& exchange);
Response show_job(const ServerExchange& exchange);
Response stop_job(const ServerExchange& exchange);
Response tell_job(const ServerExchange& exchange);

// run_routes.cpp

/// A run as lists show it.
Json brief_of(const Exchange& exchange, const Run& run);

Response list_runs(const Exchange& exchange);
Response list_series(const Exchange& exchange);
Response show_run(const Exchange& exchange);
Response list_rows(const Exchange& exchange);
Response list_groups(const Exchange& exchange);
Response list_files(const ChildExchange& exchange);
Response send_file(const ChildExchange& exchange);
Response send_evidence(const Exchange& exchange);
Response compare(const ChildExchange& exchange);
Response show_team(const Exchange& exchange);

// record_routes.cpp

Response list_records(const ChildExchange& exchange);
Response show_review(const Exchange& exchange);
Response add_review(const Exchange& exchange);

}  // namespace sounding::workbench
