#include "cli/grammar.hpp"

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

#include <CLI/CLI.hpp>

#include <set>
#include <sstream>

namespace sounding::cli {

const std::map<std::string, log::Level>& log_levels() {
  static const std::map<std::string, log::Level> levels{
      {"debug", log::Level::debug},  {"info", log::Level::info},   {"warning", log::Level::warning},
      {"warn", log::Level::warning}, {"error", log::Level::error}, {"critical", log::Level::error}};
  return levels;
}

void declare_shared_options(CLI::App& app, Options& options) {
  app.add_option("--workspace", options.workspace, "Folder for runs, logs and the ledger [.]");
  app.add_option("--out", options.out, "Folder for run directories, from the workspace [runs]");
  app.add_option("--env-file", options.env_file, "File with keys [.env in the workspace]");
  app.add_option("--plugin-dir", options.plugin_dirs, "Another folder of plugins and presets")
      ->allow_extra_args(false);
  app.add_option("--log-level", options.log_level, "debug, info, warning or error [info]")
      ->transform(CLI::IsMember(log_levels(), CLI::ignore_case).description(""));
  app.add_option("--format", options.format, "text or json [text]")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case).description(""));
  app.add_option("--grace", options.grace_s,
                 "Seconds for calls in flight after Ctrl-C [their own timeouts]")
      ->check(CLI::Range(0.0, 86400.0).description(""));
  app.add_option("--hang-after", options.hang_after_s,
                 "Seconds that a plugin may hold a thread with no sign of life [300]")
      ->check(CLI::Range(1, 86400).description(""));
}

void declare_commands(CLI::App& app, Options& options, Command& chosen) {
  const auto add = [&](CLI::App& parent, const char* name, const char* help, Command command) {
    return parent.add_subcommand(name, help)
        ->callback([&chosen, command] { chosen = command; })
        ->footer("The options of `sounding --help` work here too.");
  };
  const auto add_group = [&](const char* name, const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)->require_subcommand(1);
  };
  constexpr const char* workers_help = "Leave the asking to the team's workers, and wait";
  constexpr const char* run_help = "A run's id or directory, or latest or previous";
  constexpr const char* dry_run_help = "Check everything and show the plan, sending nothing";

  add(app, "init", "Write a starter experiment into the workspace", init);

  CLI::App* command = add(app, "run", "Run an experiment", run);
  command->add_option("CONFIG", options.config, "The experiment, as YAML or JSON")->required();
  CLI::Option* dry_run = command->add_flag("--dry-run", options.dry_run, dry_run_help);
  CLI::Option* every =
      command->add_option("--every", options.every, "Repeat it until stopped, as in 10m, 6h or 1d")
          ->excludes(dry_run);
  command->add_option("--times", options.times, "Stop after this many runs")
      ->needs(every)
      ->check(CLI::PositiveNumber.description(""));
  command->add_flag("--workers", options.with_workers, workers_help);

  command = add(add_group("sample", "Collect answers with no experiment file"), "run",
                "Ask platforms some questions", sample_run);
  command->add_option("--platform", options.platforms, "A preset, or a platform of --config");
  command->add_option("--query", options.queries, "A question")->allow_extra_args(false);
  command->add_option("--dataset", options.dataset, "A file of questions");
  command->add_option("--encoding", options.encoding, "That file's encoding [UTF-8]");
  command->add_option("--config", options.config, "Settings that the other options override");
  command->add_option("--mode", options.mode, "quick or deep [quick]");
  command->add_option("--repeat", options.repeat, "Times to ask each question [1]");
  command->add_option("--api-key-env", options.api_key_env,
                      "Variable with the controller model's key; never sent to a platform");
  command->add_flag("--dry-run", options.dry_run, dry_run_help);

  command = add(app, "resume", "Take up what failed or was never tried", resume);
  command->add_option("RUN", options.run, run_help)->required();

  command->add_flag("--workers", options.with_workers, workers_help);
  command->add_option(
      "--config", options.config,
      "For a teammate's run: an experiment with the keys' addresses that you allow");
  command->add_option("--budget", options.budget, "A new budget for the whole run, in CNY")
      ->check(CLI::Range(0.0, 1e12).description(""));
  command
      ->add_option("--search-price", options.search_price,
                   "The price of one search in CNY, wherever the run's prices have none")
      ->check(CLI::Range(0.0, 1e12).description(""));

  command = add(app, "rejudge", "Judge a run's records again, asking no platform", rejudge);
  CLI::Option* one_run = command->add_option("RUN", options.run, run_help);
  command
      ->add_flag("--all", options.all,
                 "Every collection of the config's series that was judged otherwise")
      ->excludes(one_run);
  command->add_flag("--dry-run", options.dry_run,
                    "Show the calls and their price, sending nothing");
  command->add_flag("--yes", options.yes, "With --all: agree to the price without being asked");
  command->add_option("--config", options.config, "An experiment, or a run, with the judges to use")
      ->required();

  command = add(app, "compare", "Say whether the figures moved between runs", compare);
  command->add_option("BEFORE", options.run, "A run, or several joined by commas")->required();
  command->add_option("AFTER", options.other_run, "The same, for the later side")->required();
  command->add_option("--by", options.tag, "Also compare for each value of this tag");
  command->add_option("--language", options.language, "Of the page: zh or en")
      ->check(CLI::IsMember({"zh", "en"}).description(""));

  command = add(app, "runs", "List the workspace's runs", list_runs);
  command->add_option("--client", options.client, "Only this client's");
  command->add_option("--experiment", options.experiment, "Only those with this id");
  command->add_option("--limit", options.limit, "Only this many, the newest")
      ->check(CLI::PositiveNumber.description(""));
  command = add(app, "show", "Show a run's counts and figures", show_run);
  command->add_option("RUN", options.run, run_help)->required();

  command = add(app, "review", "Show a verdict with its reviews, or add one", review);
  command->add_option("RUN", options.run, run_help)->required();
  command->add_option("OUTPUT_ID", options.output_id, "A record, as in outputs.json")->required();
  command->add_option("--judge", options.judge, "Needed where the run has several");
  declare_arguments(*command, review_arguments(), options.arguments);

  add(app, "prune", "Remove what has passed its retention from the ledger and exported files",
      prune);

  command = add(app, "delete", "Remove runs, an experiment or a client for good", delete_runs);
  CLI::Option* runs = command->add_option("RUN", options.runs, run_help);
  command->add_option("--experiment", options.experiment, "Every run with this id")->excludes(runs);
  command->add_option("--client", options.client, "Every run for this client")->excludes(runs);
  command->add_flag("--yes", options.yes, "Agree without being asked");

  command = add(app, "serve", "Offer the workbench, a web app for all of this", serve);
  command->add_option("--port", options.port, "0 picks a free one [8810]")
      ->check(CLI::Range(0, 65535).description(""));
  command->add_option("--host", options.host, "The address to listen on [127.0.0.1]")
      ->check([](const std::string& host) { return host.empty() ? "it is empty" : ""; });
  command->add_option("--config", options.config,
                      "An experiment with the platforms, models and browser to offer");
  add(app, "reset-password", "Give the workbench's admin a new password, and end all sessions",
      reset_password);

  command = add(app, "worker", "Take samples of the team's runs", worker);
  command->add_option("--config", options.config,
                      "An experiment with this machine's own platforms");
  command->add_option("--platform", options.platforms, "Only these platforms or sources");
  command->add_flag("--exit-when-idle", options.exit_when_idle,
                    "End when there is nothing for it to take");
  command
      ->add_option("--lease", options.lease_s,
                   "Seconds of silence before others take over its samples [20]")
      ->check(CLI::Range(2.0, 3600.0).description(""));

  CLI::App& db = add_group("db", "Look after the ledger");
  add(db, "check", "Say whether the ledger is whole", check_db);
  command = add(db, "backup", "Copy the ledger into one file", back_up_db);
  command->add_option("FILE", options.file, "A new file")->required();
  command = add(db, "restore", "Put a backup in the ledger's place", restore_db);
  command->add_option("FILE", options.file, "The backup")->required();
  add(db, "rebuild", "Add to the ledger the runs that only have a directory", rebuild_db);
  add(db, "migrate-sqlite", "Copy the workspace's ledger into an empty PostgreSQL schema",
      migrate_sqlite);

  command = add(app, "init-profile", "Log in to a site in a window of its own", init_profile);
  command->add_option("NAME", options.profile, "A web chat, a path's site, or all")->required();
  CLI::Option* check =
      command->add_flag("--check", options.check, "Only say whether it is logged in");
  command->add_flag("--force", options.force, "Log out first")->excludes(check);
  command->add_flag("--calibrate", options.calibrate, "Learn the site's present layout")
      ->excludes(check);
  command->add_option("--config", options.config, "An experiment that defines the platform");
  command->add_option("--api-key-env", options.api_key_env,
                      "Variable with the controller model's key");

  command = add(app, "doctor", "Say which platforms are ready, and why not", doctor);
  command->add_option("PLATFORM,--platform", options.platforms, "Only these");
  command->add_option("--config", options.config, "The platforms and models of an experiment");
  command->add_flag("--call", options.call,
                    "Check answer, search, sources and usage with one billed question each");

  CLI::App& plugins = add_group("plugins", "See, start and check plugins");
  add(plugins, "list", "List plugins and presets", list_plugins);
  command = add(plugins, "show", "Show a plugin's parameters", show_plugin);
  command->add_option("KIND/NAME", options.plugin, "Such as judge/rule")->required();
  command = add(plugins, "new", "Write a folder with a working plugin and its test", new_plugin);
  command->add_option("KIND", options.kind, "platform, source, judge, metric or reporter")
      ->check(CLI::IsMember({"platform", "source", "judge", "metric", "reporter"}).description(""))
      ->required();
  command->add_option("NAME", options.plugin, "Of the plugin and the folder")->required();
  command = add(plugins, "check", "Try a plugin against the rules of the ABI", check_plugin);
  command->add_option("FILE", options.plugin, "The plugin's library")->required();
  command->add_option("--params", options.params, "A file with its parameters [guessed]");
  command->add_option("--replies", options.replies, "A folder of replies to its requests");
  command->add_option("--only", options.only, "One check, in this process, as for a debugger");
  command->add_option("--result-folder", options.result_folder)->group("");

  add(app, "schema", "Print the JSON Schema of experiments, for an editor", print_schema);
}

void declare_plugin_commands(CLI::App& app, const Catalog& catalog, Options& options,
                             Command& chosen) {
  std::set<std::string> own{"complete", "manual"};
  for (const CLI::App* each : app.get_subcommands({})) own.insert(each->get_name());
  for (const Plugin& plugin : catalog.plugins()) {
    for (const Json& command : plugin.commands) {
      CLI::App* node = &app;
      std::istringstream words(command["name"].get<std::string>());
      for (std::string word; words >> word;) {
        if (node == &app && own.contains(word)) {
          throw InputError(Origin{plugin.file.string()},
                           "its command cannot begin with Sounding's own '" + word + '\'');
        }
        const auto known =
            node->get_subcommands([&](CLI::App* each) { return each->get_name() == word; });
        node = known.empty() ? node->add_subcommand(word, plugin.summary)->require_subcommand(1)
                             : known.front();
      }
      node->require_subcommand(0)
          ->description(command["summary"])
          ->callback([&, name = command["name"].get<std::string>()] {
            options.command = name;
            chosen = plugin_command;
          });
      declare_arguments(*node, command["arguments"], options.arguments);
      if (!takes_a_run(command)) {
        node->add_option("--config", options.config,
                         "An experiment with the models and the browser to use");
        continue;
      }
      node->add_option("--config", options.config,
                       "The experiment's file, if it is not where the run came from");
      node->add_flag("--yes", options.yes, "Agree to what a model costs, if it rejudges");
    }
  }
}

}  // namespace sounding::cli
