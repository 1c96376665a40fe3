// The commands and options that can be typed.
#pragma once

#include "base/log.hpp"
#include "cli/options.hpp"
#include "loader/catalog.hpp"

#include <map>

namespace CLI {
class App;
}

namespace sounding::cli {

using Command = ExitCode (*)(const Options&);

const std::map<std::string, log::Level>& log_levels();

// Parsing fills in `options`, and sets `chosen` to the command that was named.
void declare_shared_options(CLI::App& app, Options& options);
void declare_commands(CLI::App& app, Options& options, Command& chosen);
void declare_plugin_commands(CLI::App& app, const Catalog& catalog, Options& options,
                             Command& chosen);

}  // namespace sounding::cli
