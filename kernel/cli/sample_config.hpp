#pragma once

#include "cli/options.hpp"
#include "formats/node.hpp"

namespace sounding::cli {

/// The experiment that `sample run` describes: its --config, overridden by its other options. With
/// no question from either, it asks for some on the terminal.
Node sample_config(const Options& options);

}  // namespace sounding::cli
