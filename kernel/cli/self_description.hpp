// What the command line can say of itself.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace sounding::cli {

/// The man page, in roff.
std::string manual_of(const CLI::App& app);

/// What the last of the words may go on to be. Nothing where that is a file or free text.
std::vector<std::string> completions_of(const CLI::App& app, const std::vector<std::string>& words);

}  // namespace sounding::cli
