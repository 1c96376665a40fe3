// What a person at another computer may do in a window: docs/reference/workbench-api.md.
#pragma once

#include <sounding/json.hpp>

#include <string>
#include <utility>
#include <vector>

namespace sounding::browser {

/// The page that such a person sees, in pixels. Narrower ones hide what tells of a login.
constexpr int mirror_width = 1280;
constexpr int mirror_height = 800;

/// The methods and parameters of the DevTools commands that make a gesture. There are none for
/// `close`. Throws InputError, which quotes nothing, for anything that is not a gesture.
std::vector<std::pair<std::string, Json>> commands_for(const Json& gesture);

}  // namespace sounding::browser
