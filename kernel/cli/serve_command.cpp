// The workbench, and its password.
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/stopper.hpp"
#include "config/resolve.hpp"
#include "workbench/auth/people.hpp"
#include "workbench/children/answering.hpp"
#include "workbench/server.hpp"
#include "workspace/workspace.hpp"

#include <future>

namespace sounding::cli {
namespace {

/// On stdout alone, since the log is kept.
void print_password(const std::string& password) {
  print_line(
      Message("cli.password", "Log in as {} with the password {}", workbench::admin, password));
  print_line(Message("cli.password_once",
                     "It is shown only once. `sounding reset-password` makes another."));
}

void announce(const Options& options, const std::string& address,
              const std::optional<std::string>& password) {
  if (options.wants_json()) {
    print_json_line({{"address", address},
                     {"user", workbench::admin},
                     {"password", password ? Json(*password) : Json()}});
  } else {
    print_line(address);
    if (password) print_password(*password);
  }
  std::fflush(stdout);
}

}  // namespace

ExitCode serve(const Options& options) {
  Workspace workspace(options.workspace);
  if (options.is_child) {
    workspace.begin_log();
    const auto work = [&](isolation::ParentLink& server) {
      workbench::answer_for(server, {server.catalog(), workspace.root(), server.config(),
                                     options.out, env_file_of(options)});
    };
    isolation::ParentLink::serve(options.plugin_dirs, std::chrono::seconds(options.hang_after_s),
                                 work);
  }
  const Catalog none;
  const workbench::ServerOptions setup{none, workspace.root(), config_of(options), options.out,
                                       env_file_of(options)};
  isolation::ProcessStarter starter({options.as_typed, options.plugin_dirs, setup.config});
  resolve_surroundings(setup.config);
  std::optional<workbench::Certificate> certificate;
  if (!options.tls_cert.empty()) certificate.emplace(options.tls_cert, options.tls_key);
  workspace.begin_log();
  workspace.ledger().runs();  // A ledger that cannot be read is reported now.

  Stopper stopper(options);
  workbench::Server server(setup, starter, options.host, options.port, certificate);
  announce(options, server.address(),
           workbench::People(workspace.shared_state()).add({workbench::admin}));
  if (!certificate && options.host != "localhost" && options.host != "::1" &&
      !options.host.starts_with("127.")) {
    log::warn(Message("cli.plain_http",
                      "other machines can reach the workbench, over plain HTTP. Anyone on the "
                      "network can read its passwords, unless you give --tls-cert and --tls-key."));
  }
  std::promise<void> stopped;
  const Loop::Guard stoppable = stopper.stops([&](Duration grace) {
    server.close(grace);
    stopped.set_value();
  });
  stopped.get_future().wait();
  return complete;
}

ExitCode reset_password(const Options& options) {
  Workspace workspace(options.workspace);
  workspace.require(Workspace::Sign::ledger);
  const std::string password =
      workbench::People(workspace.shared_state()).reset_password(workbench::admin);
  options.wants_json() ? print_json({{"user", workbench::admin}, {"password", password}})
                       : print_password(password);
  return complete;
}

}  // namespace sounding::cli
