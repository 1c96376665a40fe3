#include "workbench/http/listener.hpp"

#include "base/errors.hpp"

#include <sounding/text.hpp>

#include <fmt/format.h>
#include <httplib.h>

#include <charconv>
#include <cstring>
#include <fstream>
#include <future>

namespace sounding::workbench {
namespace {

/// More than can be waiting for plugins, so that the other requests are always answered.
constexpr std::size_t threads = 64;

/// A stalled handshake holds a thread for the library's 5 seconds, and must delay nobody else.
constexpr std::size_t threads_for_tls = 256;

/// Up to this, a body is read even if it is refused, so that its sender surely gets the answer.
constexpr std::size_t short_body = 64U << 10U;

/// The library reads without limit a body that is chunked, compressed or of no stated length.
std::size_t announced_size(const httplib::Request& raw) {
  constexpr std::size_t unbounded = SIZE_MAX;
  if (raw.has_header("Transfer-Encoding") || raw.has_header("Content-Encoding")) return unbounded;
  if (!raw.has_header("Content-Length")) return raw.method == "GET" ? 0 : unbounded;
  const std::string text = raw.get_header_value("Content-Length");
  std::size_t size = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  return error == std::errc() && stop == text.data() + text.size() ? size : unbounded;
}

Request request_of(const httplib::Request& raw) {
  Request request;
  request.method = raw.method;
  request.path = raw.path;
  request.client = raw.remote_addr;
  request.params = {raw.params.begin(), raw.params.end()};
  for (const auto& [name, value] : raw.headers) request.headers.emplace(ascii_lower(name), value);
  request.body_size = announced_size(raw);
  request.body = raw.body;
  return request;
}

void stream_file(const Response& response, httplib::Response& raw) {
  auto file = std::make_shared<std::ifstream>(response.file, std::ios::binary | std::ios::ate);
  if (!*file) throw Error(Message("workbench.cannot_read", "cannot read {}", response.file));
  const auto size = static_cast<std::size_t>(file->tellg());
  if (size == 0) return raw.set_content("", response.type);
  file->seekg(0);
  raw.set_content_provider(
      size, response.type, [file](std::size_t /*offset*/, std::size_t, httplib::DataSink& sink) {
        std::array<char, 1U << 16U> bytes;
        const auto count = static_cast<std::size_t>(file->readsome(bytes.data(), bytes.size()));
        return count > 0 && sink.write(bytes.data(), count);
      });
}

void answer(const Response& response, httplib::Response& raw) {
  raw.status = response.status;
  for (const auto& [name, value] : response.headers) raw.set_header(name, value);
  if (!response.file.empty()) return stream_file(response, raw);
  raw.set_content(response.body, response.type);
}

/// The library would cut a body to ranges that it does not check, and its Brotli takes seconds.
void ask_for_plain_answer(const httplib::Request& raw) {
  auto& request = const_cast<httplib::Request&>(raw);
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");
}

std::unique_ptr<httplib::Server> new_server(const std::optional<Certificate>& certificate) {
  if (!certificate) return std::make_unique<httplib::Server>();
  auto server = std::make_unique<httplib::SSLServer>(
      [&](SSL_CTX& context) { return certificate->install_in(context); });
  if (!server->is_valid()) throw Error(Message("workbench.no_tls", "TLS could not be set up"));
  return server;
}

}  // namespace

struct Listener::State {
  std::unique_ptr<httplib::Server> server;
  int port = 0;
  std::future<bool> listening;
};

Listener::Listener(const std::string& host, int port, const std::optional<Certificate>& certificate)
    : state_(std::make_unique<State>()) {
  state_->server = new_server(certificate);
  httplib::Server& server = *state_->server;
  server.new_task_queue = [count = certificate ? threads_for_tls : threads] {
    return new httplib::ThreadPool(count);
  };
  // One request to a connection: an unread body is then never taken for the next request.
  server.set_keep_alive_max_count(1).set_keep_alive_timeout(2).set_tcp_nodelay(true);
  // The library's own SO_REUSEPORT would let two workbenches share a port.
  const auto bound = std::make_shared<int>(-1);
  server.set_socket_options([bound](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *bound = socket;
  });
  errno = 0;
  state_->port = port == 0 ? server.bind_to_any_port(host) : port;
  if (state_->port < 0 || (port != 0 && !server.bind_to_port(host, port))) {
    throw InputError(Message(
        "workbench.cannot_listen",
        "cannot listen on {} port {}: {}. Choose with --host and --port.", host, port,
        errno != 0 ? Message(std::strerror(errno)) : Message("workbench.no_host", "no such host")));
  }
  listen(*bound, SOMAXCONN);  // Its backlog of 5 is less than one page asks for at once.
}

Listener::~Listener() {
  if (!state_->listening.valid()) return;
  // stop() does nothing until the other thread has begun to listen.
  const auto has_ended = [this] {
    return state_->listening.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
  };
  while (!state_->server->is_running() && !has_ended()) std::this_thread::yield();
  state_->server->stop();
  state_->listening.wait();
}

int Listener::port() const { return state_->port; }

void Listener::start(Screen screen, Handler handle) {
  using Outcome = httplib::Server::HandlerResponse;
  httplib::Server& server = *state_->server;
  server.set_pre_routing_handler(
      [screen = std::move(screen), handle](const httplib::Request& raw, httplib::Response& out) {
        ask_for_plain_answer(raw);
        const Request request = request_of(raw);
        std::optional<Response> response;
        if (request.method != "POST") {
          response = handle(request);
        } else if (request.body_size > short_body) {
          response = screen(request);
        }
        if (response) answer(*response, out);
        return response ? Outcome::Handled : Outcome::Unhandled;
      });
  server.Post(".*",
              [handle = std::move(handle)](const httplib::Request& raw, httplib::Response& out) {
                answer(handle(request_of(raw)), out);
              });
  state_->listening =
      std::async(std::launch::async, [&server] { return server.listen_after_bind(); });
}

}  // namespace sounding::workbench
