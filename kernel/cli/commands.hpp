#pragma once

#include "cli/options.hpp"
#include "loader/catalog.hpp"

namespace sounding::cli {

/// The whole program. Gives its exit code.
int run_command_line(int argc, char** argv);

/// The file of keys that the options mean, which need not exist.
std::string env_file_of(const Options& options);

/// The experiment that `--config` names, or null.
Node config_of(const Options& options);

ExitCode run(const Options& options);
ExitCode sample_run(const Options& options);
ExitCode resume(const Options& options);
ExitCode rejudge(const Options& options);

ExitCode compare(const Options& options);
ExitCode make_report(const Options& options);
ExitCode list_runs(const Options& options);
ExitCode show_run(const Options& options);

ExitCode review(const Options& options);
ExitCode prune(const Options& options);
ExitCode delete_runs(const Options& options);

ExitCode check_db(const Options& options);
ExitCode back_up_db(const Options& options);
ExitCode restore_db(const Options& options);
ExitCode rebuild_db(const Options& options);

ExitCode serve(const Options& options);
ExitCode reset_password(const Options& options);
ExitCode serve_mcp(const Options& options);

ExitCode worker(const Options& options);
ExitCode migrate_sqlite(const Options& options);

ExitCode plugin_command(const Options& options);
ExitCode init_profile(const Options& options);
ExitCode doctor(const Options& options);
/// Names the files that the catalog has left out.
void warn_of_problems(const Catalog& catalog);

ExitCode list_plugins(const Options& options);
ExitCode show_plugin(const Options& options);
ExitCode check_plugin(const Options& options);

ExitCode init(const Options& options);
ExitCode new_plugin(const Options& options);
ExitCode print_schema(const Options& options);

}  // namespace sounding::cli
