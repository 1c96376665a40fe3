#pragma once

#include "common/marks/rules.hpp"

#include <memory>
#include <string>
#include <vector>

namespace sounding::web_chat {

struct Site {
  std::string name;  ///< What `sounding init-profile` calls it.
  std::string url;   ///< A full load of it is a new conversation.
  std::string profile;
  std::vector<std::string> origins;  ///< With that of `url`.
  std::vector<std::string> login_origins;
  bool headless = false;
  std::shared_ptr<const marks::Rules> rules;
};

}  // namespace sounding::web_chat
