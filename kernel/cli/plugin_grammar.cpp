// The commands that plugins add to the grammar.
#include "app/running_list.hpp"
#include "base/translation.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/grammar.hpp"
#include "cli/parser_words.hpp"
#include "loader/manifest_words.hpp"

#include <CLI/CLI.hpp>

#include <set>
#include <sstream>

namespace sounding::cli {
namespace {

/// Only a command on a running list can delete.
void declare_consent_to_removal(CLI::App& node, const sounding::Command& listed, Options& options) {
  if (!RunningList::is_asked_by(listed) || node.get_option_no_throw("--yes") != nullptr) return;
  node.add_flag("--yes", options.yes,
                localised(Message("cli.help_removal_yes", "Do not ask, if it deletes")));
}

}  // namespace

void declare_plugin_commands(CLI::App& app, const Catalog& catalog, Options& options,
                             Command& chosen) {
  std::set<std::string> own{"complete", "manual"};
  for (const CLI::App* each : app.get_subcommands({})) own.insert(each->get_name());
  for (const Plugin& plugin : catalog.plugins()) {
    if (plugin.commands.empty()) continue;
    const Json worded = words_of(plugin, terminal_reader());
    for (const Json& command : worded["commands"]) {
      CLI::App* node = &app;
      std::istringstream words(command["name"].get<std::string>());
      for (std::string word; words >> word;) {
        if (node == &app && own.contains(word)) {
          throw InputError(Origin{plugin.file.string()},
                           Message("cli.command_taken",
                                   "its command cannot begin with Sounding's own '{}'", word));
        }
        const auto known =
            node->get_subcommands([&](CLI::App* each) { return each->get_name() == word; });
        node = known.empty() ? node->add_subcommand(word, worded["summary"])->require_subcommand(1)
                             : known.front();
      }
      node->require_subcommand(0)
          ->description(command["summary"])
          ->callback([&, name = command["name"].get<std::string>()] {
            options.command = name;
            chosen = plugin_command;
          });
      declare_arguments(*node, command["arguments"], options.arguments);
      const auto& listed = *catalog.find_command(command.value("name", "")).second;
      if (!listed.takes_a_run()) {
        declare_consent_to_removal(*node, listed, options);
        node->add_option(
            "--config", options.config,
            localised(Message("cli.help_command_config",
                              "An experiment with the models and the browser to use")));
        continue;
      }
      node->add_option(
          "--config", options.config,
          localised(Message("cli.help_experiment_file",
                            "The experiment's file, if it is not where the run came from")));
      node->add_flag("--yes", options.yes,
                     localised(Message("cli.help_command_yes",
                                       "Agree to what a model costs, if it rejudges")));
    }
  }
}

}  // namespace sounding::cli
