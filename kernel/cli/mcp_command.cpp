// The server for AI agents.
#include "cli/commands.hpp"
#include "cli/stopper.hpp"
#include "config/resolve.hpp"
#include "host/host_call.hpp"
#include "mcp/session.hpp"
#include "workbench/children/answering.hpp"
#include "workspace/workspace.hpp"

namespace sounding::cli {
namespace {

workbench::ServerOptions setup_for_agent(const Options& options, const Workspace& workspace,
                                         const Catalog& catalog, Node config) {
  return {.catalog = catalog,
          .root = workspace.root(),
          .config = std::move(config),
          .out = options.out,
          .env_file = env_file_of(options),
          .only_reads = !options.allow_runs};
}

[[noreturn]] void answer_for_agent(const Options& options) {
  const Workspace workspace(options.workspace);
  if (options.allow_runs) workspace.begin_log();
  const auto work = [&](isolation::ParentLink& server) {
    workbench::answer_for(server,
                          setup_for_agent(options, workspace, server.catalog(), server.config()));
  };
  isolation::ParentLink::serve(options.plugin_dirs, std::chrono::seconds(options.hang_after_s),
                               work);
}

}  // namespace

ExitCode serve_mcp(const Options& options) {
  if (options.is_child) answer_for_agent(options);
  mcp::Output output;
  Workspace workspace(options.workspace);
  // A client starts its servers in any folder, and other programs have YAML files too.
  const bool may_be_new = options.allow_runs && options.workspace != Options().workspace;
  workspace.require(may_be_new ? Workspace::Sign::experiments : Workspace::Sign::ledger);
  const Catalog none;
  const workbench::ServerOptions setup =
      setup_for_agent(options, workspace, none, config_of(options));
  isolation::ProcessStarter starter({options.as_typed, options.plugin_dirs, setup.config});
  resolve_surroundings(setup.config);
  if (options.allow_runs) workspace.begin_log();
  workspace.ledger().runs();  // A ledger that cannot be read is reported now.

  Stopper stopper(options);
  stopper.is_running = options.allow_runs;
  mcp::Api api(setup, starter);
  const mcp::Toolbox toolbox(api);
  mcp::Session session(toolbox, output);
  const Loop::Guard stoppable = stopper.stops(std::bind_front(&mcp::Api::close, &api));
  mcp::read_lines(std::bind_front(&mcp::Session::take, &session),
                  [&] { return !stopper.is_stopped() && output.has_reader(); });
  // For requests that were piped in. With runs, whoever has left must not go on paying.
  if (!options.allow_runs) session.await_answers(std::chrono::seconds(5));
  api.close(options.grace_s ? seconds(*options.grace_s) : until_answered);
  return complete;
}

}  // namespace sounding::cli
