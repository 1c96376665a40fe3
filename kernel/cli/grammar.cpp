#include "cli/grammar.hpp"

#include "base/translation.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/parser_words.hpp"

#include <CLI/CLI.hpp>

namespace sounding::cli {

namespace {

// English only: it becomes a part of CLI11's words, which message_of_parse_error() reads.
std::string refuse_empty(const std::string& text) { return text.empty() ? "it is empty" : ""; }

}  // namespace

const std::map<std::string, log::Level>& log_levels() {
  static const std::map<std::string, log::Level> levels{
      {"debug", log::Level::debug},  {"info", log::Level::info},   {"warning", log::Level::warning},
      {"warn", log::Level::warning}, {"error", log::Level::error}, {"critical", log::Level::error}};
  return levels;
}

void declare_shared_options(CLI::App& app, Options& options) {
  app.add_option(
      "--workspace", options.workspace,
      localised(Message("cli.help_workspace", "Folder for runs, logs and the ledger [.]")));
  app.add_option(
      "--out", options.out,
      localised(Message("cli.help_out", "Folder for run directories, from the workspace [runs]")));
  app.add_option("--env-file", options.env_file,
                 localised(Message("cli.help_env_file", "File with keys [.env in the workspace]")));
  app.add_option("--plugin-dir", options.plugin_dirs,
                 localised(Message("cli.help_plugin_dir", "Another folder of plugins and presets")))
      ->allow_extra_args(false);
  app.add_option("--log-level", options.log_level,
                 localised(Message("cli.help_log_level", "debug, info, warning or error [info]")))
      ->transform(CLI::IsMember(log_levels(), CLI::ignore_case).description(""));
  app.add_option("--format", options.format,
                 localised(Message("cli.help_format", "text or json [text]")))
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case).description(""))
      ->transform(CLI::Transformer({{"human", "text"}}, CLI::ignore_case).description(""));
  app.add_option("--lang", options.lang,
                 localised(Message("cli.help_lang", "zh or en [SOUNDING_LANG, else the locale]")))
      ->transform(CLI::IsMember({"zh", "en"}, CLI::ignore_case).description(""));
  app.add_option(
         "--grace", options.grace_s,
         localised(Message("cli.help_grace",
                           "Seconds for calls in flight after Ctrl-C [their own timeouts]")))
      ->check(CLI::Range(0.0, 86400.0).description(""));
  app.add_option(
         "--hang-after", options.hang_after_s,
         localised(Message("cli.help_hang_after",
                           "Seconds that a plugin may hold a thread with no sign of life [300]")))
      ->check(CLI::Range(1, 86400).description(""));
}

void declare_commands(CLI::App& app, Options& options, Command& chosen) {
  const auto add = [&](CLI::App& parent, const char* name, const Message& help, Command command) {
    return parent.add_subcommand(name, localised(help))
        ->callback([&chosen, command] { chosen = command; })
        ->footer(localised(
            Message("cli.help_footer", "The options of `sounding --help` work here too.")));
  };
  const auto add_group = [&](const char* name, const Message& help) -> CLI::App& {
    return *app.add_subcommand(name, localised(help))->require_subcommand(1);
  };
  const std::string workers_help =
      localised(Message("cli.help_workers", "Leave the asking to the team's workers, and wait"));
  const std::string run_help =
      localised(Message("cli.help_a_run", "A run's id or directory, or latest or previous"));
  const std::string dry_run_help =
      localised(Message("cli.help_dry_run", "Check everything and show the plan, sending nothing"));

  add(app, "init", Message("cli.help_init", "Write a starter experiment into the workspace"), init);

  CLI::App* command = add(app, "run", Message("cli.help_run", "Run an experiment"), run);
  command
      ->add_option("CONFIG", options.config,
                   localised(Message("cli.help_run_config", "The experiment, as YAML or JSON")))
      ->required();
  CLI::Option* dry_run = command->add_flag("--dry-run", options.dry_run, dry_run_help);
  CLI::Option* every =
      command
          ->add_option(
              "--every", options.every,
              localised(Message("cli.help_every", "Repeat it until stopped, as in 10m, 6h or 1d")))
          ->excludes(dry_run);
  command
      ->add_option("--times", options.times,
                   localised(Message("cli.help_times", "Stop after this many runs")))
      ->needs(every)
      ->check(CLI::PositiveNumber.description(""));
  command->add_flag("--workers", options.with_workers, workers_help);

  command = add(
      add_group("sample", Message("cli.help_sample", "Collect answers with no experiment file")),
      "run", Message("cli.help_sample_run", "Ask platforms some questions"), sample_run);
  command->add_option(
      "--platform", options.platforms,
      localised(Message("cli.help_sample_platform", "A preset, or a platform of --config")));
  command
      ->add_option("--query", options.queries, localised(Message("cli.help_query", "A question")))
      ->allow_extra_args(false);
  command->add_option("--dataset", options.dataset,
                      localised(Message("cli.help_dataset", "A file of questions")));
  command->add_option("--encoding", options.encoding,
                      localised(Message("cli.help_encoding", "That file's encoding [UTF-8]")));
  command->add_option(
      "--config", options.config,
      localised(Message("cli.help_sample_config", "Settings that the other options override")));
  command->add_option("--mode", options.mode,
                      localised(Message("cli.help_mode", "quick or deep [quick]")));
  command->add_option("--repeat", options.repeat,
                      localised(Message("cli.help_repeat", "Times to ask each question [1]")));
  command->add_option(
      "--api-key-env", options.api_key_env,
      localised(Message("cli.help_sample_key",
                        "Variable with the controller model's key; never sent to a platform")));
  command->add_option("--model", options.controller_model,
                      localised(Message("cli.help_sample_model", "The controller model")));
  command->add_option(
      "--api-base", options.controller_url,
      localised(Message("cli.help_sample_api_base", "The controller model's address")));
  command->add_option("--chromium-path", options.browser_program,
                      localised(Message("cli.help_sample_browser", "The browser's program")));
  command->add_option("--profile-dir", options.profile_dir,
                      localised(Message("cli.help_sample_profiles",
                                        "Folder of the browser's logins [browser_profiles]")));
  command->add_flag("--dry-run", options.dry_run, dry_run_help);

  command = add(app, "resume", Message("cli.help_resume", "Take up what failed or was never tried"),
                resume);
  command->add_option("RUN", options.run, run_help)->required();

  command->add_flag("--workers", options.with_workers, workers_help);
  command->add_option(
      "--config", options.config,
      localised(
          Message("cli.help_resume_config",
                  "For a teammate's run: an experiment with the keys' addresses that you allow")));
  command
      ->add_option("--budget", options.budget,
                   localised(Message("cli.help_budget", "A new budget for the whole run, in CNY")))
      ->check(CLI::Range(0.0, 1e12).description(""));
  command
      ->add_option(
          "--search-price", options.search_price,
          localised(Message("cli.help_search_price",
                            "The price of one search in CNY, wherever the run's prices have none")))
      ->check(CLI::Range(0.0, 1e12).description(""));

  command =
      add(app, "rejudge",
          Message("cli.help_rejudge", "Judge a run's records again, asking no platform"), rejudge);
  CLI::Option* one_run = command->add_option("RUN", options.run, run_help);
  command
      ->add_flag(
          "--all", options.all,
          localised(Message("cli.help_all",
                            "Every collection of the config's series that was judged otherwise")))
      ->excludes(one_run);
  command->add_flag("--dry-run", options.dry_run,
                    localised(Message("cli.help_rejudge_dry_run",
                                      "Show the calls and their price, sending nothing")));
  command->add_flag("--yes", options.yes,
                    localised(Message("cli.help_rejudge_yes",
                                      "With --all: agree to the price without being asked")));
  command
      ->add_option("--config", options.config,
                   localised(Message("cli.help_rejudge_config",
                                     "An experiment, or a run, with the judges to use")))
      ->required();

  command = add(app, "compare",
                Message("cli.help_compare", "Say whether the figures moved between runs"), compare);
  command
      ->add_option("BEFORE", options.run,
                   localised(Message("cli.help_before", "A run, or several joined by commas")))
      ->required();
  command->add_option("AFTER", options.other_run,
                      localised(Message("cli.help_after", "The same, for the later side")));
  command->add_option("--by", options.tag,
                      localised(Message("cli.help_by", "Also compare for each value of this tag")));
  command
      ->add_option("--treated", options.treated,
                   localised(Message("cli.help_treated",
                                     "Test whether the questions with this tag's value changed "
                                     "more than the others")))
      ->option_text("TAG=VALUE");
  command
      ->add_option("--platforms", options.platforms,
                   localised(Message("cli.help_channels",
                                     "Compare two platforms on the same questions, in one run or "
                                     "in two")))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->option_text("A,B");
  command
      ->add_option("--language", options.language,
                   localised(Message("cli.help_page_language", "Of the page: zh or en")))
      ->check(CLI::IsMember({"zh", "en"}).description(""));

  command = add(app, "report",
                Message("reports.help", "Make a client's copy of a run or a month, and keep it"),
                make_report);
  command->add_option("RUN", options.run, run_help)->required();
  command
      ->add_option("--month", options.month,
                   localised(Message("reports.help_month",
                                     "Pool this month of the run's series, as in 2026-12")))
      ->check(refuse_empty);
  command->add_option(
      "--zone", options.zone,
      localised(Message("reports.help_zone", "The time zone of the months [this machine's]")));
  command->add_option(
      "--title", options.title,
      localised(Message("reports.help_title", "Its title [the client and the date]")));
  command->add_option(
      "--commentary", options.file,
      localised(Message("reports.help_commentary", "A Markdown file with your commentary")));
  command
      ->add_option("--reporter", options.reporters,
                   localised(Message("reports.help_reporter", "Only these formats [all]")))
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      ->add_option("--language", options.language,
                   localised(Message("cli.help_page_language", "Of the page: zh or en")))
      ->check(CLI::IsMember({"zh", "en"}).description(""));
  command->add_option(
      "--config", options.config,
      localised(Message("reports.help_config", "An experiment with the browser to use")));

  command = add(app, "runs", Message("cli.help_runs", "List the workspace's runs"), list_runs);
  command->add_option("--client", options.client,
                      localised(Message("cli.help_runs_client", "Only this client's")));
  command->add_option("--experiment", options.experiment,
                      localised(Message("cli.help_runs_experiment", "Only those with this id")));
  command
      ->add_option("--limit", options.limit,
                   localised(Message("cli.help_limit", "Only this many, the newest")))
      ->check(CLI::PositiveNumber.description(""));
  command = add(app, "show", Message("cli.help_show", "Show a run's counts and figures"), show_run);
  command->add_option("RUN", options.run, run_help)->required();

  command = add(app, "review",
                Message("cli.help_review", "Show a verdict with its reviews, or add one"), review);
  command->add_option("RUN", options.run, run_help)->required();
  command
      ->add_option("OUTPUT_ID", options.output_id,
                   localised(Message("cli.help_output_id", "A record, as in outputs.json")))
      ->required();
  command->add_option("--judge", options.judge,
                      localised(Message("cli.help_judge", "Needed where the run has several")));
  declare_arguments(*command, review_arguments(), options.arguments);

  add(app, "prune",
      Message("cli.help_prune",
              "Remove what has passed its retention from the ledger and exported files"),
      prune);

  command = add(app, "delete",
                Message("cli.help_delete", "Remove runs, an experiment or a client for good"),
                delete_runs);
  CLI::Option* runs = command->add_option("RUN", options.runs, run_help);
  command
      ->add_option("--experiment", options.experiment,
                   localised(Message("cli.help_delete_experiment", "Every run with this id")))
      ->excludes(runs);
  command
      ->add_option("--client", options.client,
                   localised(Message("cli.help_delete_client", "Every run for this client")))
      ->excludes(runs);
  command->add_flag("--yes", options.yes,
                    localised(Message("cli.help_yes", "Agree without being asked")));

  command = add(app, "serve",
                Message("cli.help_serve", "Offer the workbench, a web app for all of this"), serve);
  command
      ->add_option("--port", options.port,
                   localised(Message("cli.help_port", "0 picks a free one [8810]")))
      ->check(CLI::Range(0, 65535).description(""));
  command
      ->add_option("--host", options.host,
                   localised(Message("cli.help_host", "The address to listen on [127.0.0.1]")))
      ->check(refuse_empty);
  command->add_option(
      "--config", options.config,
      localised(Message("cli.help_serve_config",
                        "An experiment with the platforms, models and browser to offer")));
  CLI::Option* certificate =
      command
          ->add_option(
              "--tls-cert", options.tls_cert,
              localised(Message("cli.help_tls_cert",
                                "Speak HTTPS with this PEM certificate, followed by its chain")))
          ->check(refuse_empty);
  certificate->needs(
      command
          ->add_option(
              "--tls-key", options.tls_key,
              localised(Message("cli.help_tls_key",
                                "The certificate's private key, as PEM with no passphrase")))
          ->check(refuse_empty)
          ->needs(certificate));
  add(app, "reset-password",
      Message("cli.help_reset_password",
              "Give the workbench's admin a new password, and end all sessions"),
      reset_password);

  command =
      add(app, "mcp",
          Message("cli.help_mcp", "Let an AI agent read the results, over MCP on stdin and stdout"),
          serve_mcp);
  command->add_flag(
      "--allow-runs", options.allow_runs,
      localised(Message("cli.help_allow_runs",
                        "Also let it start runs and change things, which can cost money")));
  command->add_option("--config", options.config,
                      localised(Message("cli.help_command_config",
                                        "An experiment with the models and the browser to use")));

  command =
      add(app, "worker", Message("cli.help_worker", "Take samples of the team's runs"), worker);
  command->add_option("--config", options.config,
                      localised(Message("cli.help_worker_config",
                                        "An experiment with this machine's own platforms")));
  command->add_option(
      "--platform", options.platforms,
      localised(Message("cli.help_worker_platform", "Only these platforms or sources")));
  command->add_flag(
      "--exit-when-idle", options.exit_when_idle,
      localised(Message("cli.help_exit_when_idle", "End when there is nothing for it to take")));
  command
      ->add_option(
          "--lease", options.lease_s,
          localised(Message("cli.help_lease",
                            "Seconds of silence before others take over its samples [20]")))
      ->check(CLI::Range(2.0, 3600.0).description(""));

  CLI::App& db = add_group("db", Message("cli.help_db", "Look after the ledger"));
  add(db, "check", Message("cli.help_db_check", "Say whether the ledger is whole"), check_db);
  command =
      add(db, "backup", Message("cli.help_db_backup", "Copy the ledger into one file"), back_up_db);
  command->add_option("FILE", options.file, localised(Message("cli.help_new_file", "A new file")))
      ->required();
  command = add(db, "restore", Message("cli.help_db_restore", "Put a backup in the ledger's place"),
                restore_db);
  command->add_option("FILE", options.file, localised(Message("cli.help_backup", "The backup")))
      ->required();
  add(db, "rebuild",
      Message("cli.help_db_rebuild", "Add to the ledger the runs that only have a directory"),
      rebuild_db);
  add(db, "migrate-sqlite",
      Message("cli.help_db_migrate", "Copy the workspace's ledger into an empty PostgreSQL schema"),
      migrate_sqlite);

  command = add(app, "init-profile",
                Message("cli.help_init_profile", "Log in to a site in a window of its own"),
                init_profile);
  command
      ->add_option("NAME", options.profile,
                   localised(Message("cli.help_profile", "A web chat, a path's site, or all")))
      ->required();
  CLI::Option* check = command->add_flag(
      "--check", options.check,
      localised(Message("cli.help_check_login", "Only say whether it is logged in")));
  command->add_flag("--force", options.force, localised(Message("cli.help_force", "Log out first")))
      ->excludes(check);
  command
      ->add_flag("--calibrate", options.calibrate,
                 localised(Message("cli.help_calibrate", "Learn the site's present layout")))
      ->excludes(check);
  command->add_option(
      "--config", options.config,
      localised(Message("cli.help_profile_config", "An experiment that defines the platform")));
  command->add_option(
      "--api-key-env", options.api_key_env,
      localised(Message("cli.help_profile_key", "Variable with the controller model's key")));

  command = add(app, "doctor",
                Message("cli.help_doctor", "Say which platforms are ready, and why not"), doctor);
  command->add_option("PLATFORM,--platform", options.platforms,
                      localised(Message("cli.help_doctor_platform", "Only these")));
  command->add_option(
      "--config", options.config,
      localised(Message("cli.help_doctor_config", "The platforms and models of an experiment")));
  command->add_flag(
      "--call", options.call,
      localised(Message("cli.help_call",
                        "Check answer, search, sources and usage with one billed question each")));

  CLI::App& plugins =
      add_group("plugins", Message("cli.help_plugins", "See, start and check plugins"));
  add(plugins, "list", Message("cli.help_plugins_list", "List plugins and presets"), list_plugins);
  command = add(plugins, "show", Message("cli.help_plugins_show", "Show a plugin's parameters"),
                show_plugin);
  command
      ->add_option(
          "KIND/NAME", options.plugin,
          localised(Message("cli.help_plugin_id", "KIND/NAME, as `plugins list` shows it")))
      ->required();
  command =
      add(plugins, "new",
          Message("cli.help_plugins_new", "Write a folder with a working plugin and its test"),
          new_plugin);
  command
      ->add_option(
          "KIND", options.kind,
          localised(Message("cli.help_kind", "platform, source, judge, metric or reporter")))
      ->check(CLI::IsMember({"platform", "source", "judge", "metric", "reporter"}).description(""))
      ->required();
  command
      ->add_option("NAME", options.plugin,
                   localised(Message("cli.help_plugin_name", "Of the plugin and the folder")))
      ->required();
  command
      ->add_option("--language", options.plugin_language,
                   localised(Message("cli.help_plugin_language", "cpp or python [cpp]")))
      ->transform(CLI::IsMember({"cpp", "python"}, CLI::ignore_case).description(""));
  command = add(plugins, "check",
                Message("cli.help_plugins_check", "Try a plugin against the rules of the ABI"),
                check_plugin);
  command
      ->add_option("FILE", options.plugin,
                   localised(Message("cli.help_library",
                                     "The plugin's library, or its .py or .plugin.yaml file")))
      ->required();
  command->add_option("--plugin", options.checked_plugin,
                      localised(Message("cli.help_checked_plugin",
                                        "KIND/NAME, where the file has several plugins")));
  command->add_option(
      "--params", options.params,
      localised(Message("cli.help_params", "A file with its parameters [guessed]")));
  command->add_option(
      "--replies", options.replies,
      localised(Message("cli.help_replies", "A folder of replies to its requests")));
  command->add_option(
      "--only", options.only,
      localised(Message("cli.help_only", "One check, in this process, as for a debugger")));
  command
      ->add_option("--time-limit", options.time_limit_s,
                   localised(Message("cli.help_time_limit", "Seconds for all the checks [60]")))
      ->check(CLI::Range(1, 86400).description(""));
  command->add_option("--result-folder", options.result_folder)->group("");

  add(app, "schema",
      Message("cli.help_schema", "Print the JSON Schema of experiments, for an editor"),
      print_schema);
}

}  // namespace sounding::cli
