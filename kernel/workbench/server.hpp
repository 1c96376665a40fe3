#pragma once

#include "base/loop.hpp"
#include "isolation/process_starter.hpp"
#include "workbench/http/certificate.hpp"
#include "workbench/server_options.hpp"

namespace sounding::workbench {

/// The workbench, which answers for as long as this lives.
class Server {
 public:
  /// Port 0 picks a free one. Throws InputError if the address cannot be had.
  Server(const ServerOptions& setup, isolation::ProcessStarter& starter, const std::string& host,
         int port, const std::optional<Certificate>& certificate);
  /// Waits for its jobs, and for the figures that reviews have changed.
  ~Server();

  /// Such as "http://127.0.0.1:8810/".
  std::string address() const;

  /// Asks every job to stop, which leaves runs resumable. Any thread may call it.
  void close(Duration grace);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sounding::workbench
