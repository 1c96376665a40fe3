#pragma once

#include "isolation/process_starter.hpp"
#include "workbench/api/refresher.hpp"
#include "workbench/auth/user.hpp"
#include "workbench/children/relay.hpp"

namespace sounding::workbench {

/// The workbench's API with no HTTP around it. For any thread. It waits for its jobs when it ends.
class Service {
 public:
  Service(const ServerOptions& setup, isolation::ProcessStarter& starter);

  /// The request's path begins with /api/. Throws what error_response() describes.
  Response answer(const Request& request, const User& user);

  /// For a path that begins with /shared/. It throws nothing.
  Response open_link(const Request& request);

  /// Asks every job to stop, which leaves runs resumable.
  void close(Duration grace);

 private:
  std::unique_ptr<Workspace> take_workspace();
  void give_back(std::unique_ptr<Workspace> workspace);

  const ServerOptions& setup_;
  isolation::ProcessStarter& starter_;
  std::mutex mutex_;
  /// Kept between requests, since opening a ledger costs more than most requests do.
  std::vector<std::unique_ptr<Workspace>> idle_workspaces_;
  ChildPool children_{starter_};
  Relay relay_{children_};
  Refresher refresher_{setup_, children_};
  Jobs jobs_;
};

}  // namespace sounding::workbench
