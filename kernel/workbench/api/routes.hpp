// Which function answers a request, in which process, and for whom.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

template <class Kind>
struct Match {
  std::function<Response(const Kind&)> answer;
  Need need;
  std::vector<std::string> parts;  ///< What the route's stars stand for.
};

/// `path` is after /api/.
std::optional<Match<ServerExchange>> server_route(std::string_view method, std::string_view path);
std::optional<Match<ChildExchange>> child_route(std::string_view method, std::string_view path);

}  // namespace sounding::workbench
