#include "workbench/service.hpp"

#include "base/json_text.hpp"
#include "base/log.hpp"
#include "base/system_errors.hpp"
#include "workbench/api/routes.hpp"
#include "workbench/api/shared_links.hpp"

namespace sounding::workbench {
namespace {

bool is_text(const std::string& text) {
  return is_utf8(text) && text.find('\0') == std::string::npos;
}

}  // namespace

Service::Service(const ServerOptions& setup, isolation::ProcessStarter& starter)
    : setup_(setup), starter_(starter) {}

Response Service::answer(const Request& request, const User& user) {
  for (const auto& [name, value] : request.params) {
    if (!is_text(value))
      throw InputError(Message("workbench.not_text", "a parameter is not UTF-8 text"));
  }
  const std::string path = is_text(request.path) ? request.path.substr(5) : "";
  if (auto found = server_route(request.method, path)) {
    require(user, found->need);
    // One that met an error is not given back, since its connection may be the cause.
    std::unique_ptr<Workspace> workspace = take_workspace();
    Response response = found->answer({{request, std::move(found->parts), user, setup_, *workspace},
                                       jobs_,
                                       refresher_,
                                       starter_});
    give_back(std::move(workspace));
    return response;
  }
  const auto found = child_route(request.method, path);
  if (!found) throw not_found("such operation");
  require(user, found->need);
  Response response = relay_.answer(request, user, jobs_);
  if (request.method == "POST") refresher_.note_change();
  return response;
}

Response Service::open_link(const Request& request) {
  try {
    std::unique_ptr<Workspace> workspace = take_workspace();
    Response response = open_shared_link(request, *workspace);
    give_back(std::move(workspace));
    return response;
  } catch (const std::exception& error) {
    log::warn(labelled(std::string(shared_prefix), reason_of(error)));  // Without the token.
    return shared_link_trouble();
  }
}

void Service::close(Duration grace) {
  jobs_.close(grace);
  relay_.close();
}

std::unique_ptr<Workspace> Service::take_workspace() {
  const std::lock_guard lock(mutex_);
  if (idle_workspaces_.empty()) return std::make_unique<Workspace>(setup_.root);
  auto workspace = std::move(idle_workspaces_.back());
  idle_workspaces_.pop_back();
  return workspace;
}

void Service::give_back(std::unique_ptr<Workspace> workspace) {
  const std::lock_guard lock(mutex_);
  if (idle_workspaces_.size() < 4) idle_workspaces_.push_back(std::move(workspace));
}

}  // namespace sounding::workbench
