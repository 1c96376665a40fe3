// What the teacher is told: in English at a terminal, and in Chinese too on the page.
#pragma once

#include <sounding/json.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

namespace sounding::path::learning {

struct Words {
  std::string en;
  std::string zh;
};

/// An order or an action that is turned down. The recording goes on.
struct Refusal : std::runtime_error {
  explicit Refusal(const Words& words) : std::runtime_error(words.en), zh(words.zh) {}
  explicit Refusal(const std::string& en) : std::runtime_error(en) {}

  std::string zh;
};

/// A sentence by its name. The browser's problems are among the names.
Words sentence(std::string_view name);

Words describe_step(const Json& step);

/// The buttons of the page's panel. A button's id is the order, or the pick, that it gives.
Json panel_tools(bool is_paused);

extern const char* const help_text;

}  // namespace sounding::path::learning
