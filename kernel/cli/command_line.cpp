#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/os.hpp"
#include "base/system_errors.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "cli/crash_restart.hpp"
#include "cli/grammar.hpp"
#include "cli/language.hpp"
#include "cli/output.hpp"
#include "cli/parser_words.hpp"
#include "cli/self_description.hpp"
#include "config/environment.hpp"
#include "config/predecessor.hpp"
#include "config/resolve.hpp"
#include "config/stored_keys.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>

namespace sounding::cli {
namespace {

namespace fs = std::filesystem;

void parse(CLI::App& app, const std::vector<std::string>& arguments) {
  app.parse(std::vector(arguments.rbegin(), arguments.rend()));
}

void declare_program(CLI::App& app, Options& options, Command& chosen) {
  app.description(localised(
      Message("cli.description", "Sounding tells a brand what AI assistants say about it.")));
  app.fallthrough()->require_subcommand(0, 1);
  localise_help(app);
  app.set_version_flag(
      "--version", "sounding " SOUNDING_VERSION,
      localised(Message("cli.help_version", "Display program version information and exit")));
  declare_shared_options(app, options);
  declare_commands(app, options, chosen);
}

/// What can be known before the plugins are loaded. `command` is the first word that is no option.
Options preview(const std::vector<std::string>& arguments) {
  Options options;
  CLI::App app;
  app.allow_extras()->set_help_flag();
  declare_shared_options(app, options);
  // It may turn out to be an argument of a plugin's command, with any value or none.
  app.remove_option(app.get_option("--lang"));
  app.add_option("--lang")->expected(0, 1)->take_last();
  parse(app, arguments);
  options.lang = language_among(arguments);
  if (!app.remaining().empty()) options.command = app.remaining().front();
  return options;
}

fs::path predecessors_env_file(const Options& options) {
  return fs::path(options.workspace) / predecessor::env_file_name();
}

void load_environment(const Options& options) {
  const fs::path file = env_file_of(options);
  if (!options.env_file.empty() || fs::is_regular_file(file)) load_env_file(file);
  choose_language(options);  // The file may name a language, or more plugin folders.
  const fs::path other = predecessors_env_file(options);
  if (options.env_file.empty() && file != other && fs::is_regular_file(other)) {
    log::warn(Message("cli.env_file_unread",
                      "{} is not read, because there is a .env. Move its variables there, or "
                      "choose a file with --env-file.",
                      other.filename().string()));
  }
  predecessor::adopt_variables();
}

/// What a workspace holds is its owner's alone, unless SOUNDING_UMASK says otherwise.
fs::perms permissions_to_withhold() {
  const std::string text = os::variable("SOUNDING_UMASK");
  if (text.empty()) return fs::perms::group_all | fs::perms::others_all;
  unsigned mask = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, mask, 8).ptr != end || text.size() > 4 || mask > 077)
    throw InputError(Message("cli.bad_umask",
                             "SOUNDING_UMASK must be an octal mask from 000 to 077, such as 027"));
  return static_cast<fs::perms>(mask);
}

/// `complete WORD...` is for the shells' scripts, and `manual` for the build.
ExitCode describe_self(const CLI::App& app, const std::vector<std::string>& arguments) {
  if (arguments.front() != "complete") {
    print_line(manual_of(app));
    return complete;
  }
  for (const std::string& word : completions_of(app, {arguments.begin() + 1, arguments.end()}))
    print_line(word);
  return complete;
}

ExitCode fail(const Options& options, const Message& message, ExitCode code) {
  log::set_footer("");
  log::error(message);
  if (options.wants_json()) print_json_error(message);
  return code;
}

}  // namespace

std::string env_file_of(const Options& options) {
  if (options.env_file.empty()) {
    const fs::path own = fs::path(options.workspace) / ".env";
    const fs::path other = predecessors_env_file(options);
    return !fs::is_regular_file(own) && fs::is_regular_file(other) ? other : own;
  }
  if (fs::exists(options.env_file)) return options.env_file;
  return fs::path(options.workspace) / options.env_file;
}

Node config_of(const Options& options) {
  return options.config.empty() ? Node() : load_experiment(options.config);
}

int run_command_line(int argc, char** argv) {
  os::survive_broken_pipes();
  const CrashRestart restart(argc, argv);
  const std::vector<std::string>& arguments = restart.arguments;
  Options options{.as_typed = arguments, .is_child = restart.is_child};
  Command command = nullptr;
  bool has_environment = false;
  try {
    choose_language({.lang = language_among(arguments)});
    CLI::App app("", "sounding");
    try {
      // The shell's words are only begun, so they cannot be parsed.
      const bool completes = !arguments.empty() && arguments.front() == "complete";
      Options early = completes ? Options() : preview(arguments);
      const bool describes_self = completes || early.command == "manual";
      if (describes_self) early.lang = "en";
      options.format = early.format;
      choose_language(early);
      restart.settle(early);
      declare_program(app, options, command);
      const auto is_named = [&](CLI::App* each) { return each->get_name() == early.command; };
      if (early.command != "--version" && app.get_subcommands(is_named).empty()) {
        // It may name more plugin folders, or the interpreter of their plugins.
        has_environment = !describes_self && !early.command.empty();
        if (has_environment) load_environment(early);
        const Catalog catalog(Catalog::folders(early.plugin_dirs));
        declare_plugin_commands(app, catalog, options, command);
        if (has_environment && app.get_subcommands(is_named).empty()) warn_of_problems(catalog);
      }
      if (describes_self) return describe_self(app, arguments);
      parse(app, arguments);
    } catch (const CLI::Success& request) {
      return app.exit(request);
    } catch (const CLI::ParseError& error) {
      throw InputError(
          Message("where.usage", "{}. See --help.", message_of_parse_error(error.what())));
    }
    if (command == nullptr) {
      std::fputs(app.help().c_str(), stderr);
      return bad_input;
    }
    log::set_level(log_levels().at(options.log_level));
    // A child has its parent's variables. The file may by now name another ledger.
    options.is_child || has_environment ? choose_language(options) : load_environment(options);
    use_keys_of(options.workspace);
    os::withhold_permissions(permissions_to_withhold());
    return command(options);
  } catch (const InputError& error) {
    return fail(options, error.message, bad_input);
  } catch (const std::exception& error) {
    return fail(options, reason_of(error), failure);
  }
}

}  // namespace sounding::cli
