// Prints HTML as a PDF, in a headless browser of its own that has no profile and no network.
#pragma once

#include "base/loop.hpp"

#include <sounding/json.hpp>
#include <sounding/task.hpp>

#include <string>

namespace sounding::browser {

/// Performs the action `print` and gives the file's bytes. An empty `program` is searched for.
Task<std::string> print_as_pdf(Loop& loop, std::string program, Json action);

/// Throws the Failure that printing would, for want of a browser or of a Chinese font.
Task<> check_printer(Loop& loop, std::string program);

}  // namespace sounding::browser
