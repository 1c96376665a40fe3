#pragma once

#include "workbench/http/certificate.hpp"
#include "workbench/http/messages.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace sounding::workbench {

/// Speaks HTTP on threads of its own, and keeps cpp-httplib out of every other file.
class Listener {
 public:
  /// May answer a request whose body is long, before it is read.
  using Screen = std::function<std::optional<Response>(const Request&)>;
  using Handler = std::function<Response(const Request&)>;

  /// Port 0 picks a free one. With a certificate it speaks only TLS. Throws InputError if the
  /// address cannot be had.
  Listener(const std::string& host, int port, const std::optional<Certificate>& certificate);
  /// Waits for the requests in hand.
  ~Listener();

  int port() const;
  void start(Screen screen, Handler handle);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sounding::workbench
