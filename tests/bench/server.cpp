// A loopback Chat Completions server that gives every request the same reply. It prints its port
// and, on SIGTERM, what it has served.
#include "open_files.hpp"
#include "reply.hpp"

#include <CLI/CLI.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <iostream>
#include <optional>

namespace sounding::bench {
namespace {

namespace asio = boost::asio;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

/// A client that cannot open enough streams then finishes, and the peak shows how far it got.
constexpr std::chrono::seconds longest_hold{60};

struct Options {
  unsigned delay_ms = 0;
  std::size_t chunks = 0;
  std::size_t hold = 0;
  std::string certificate;
  std::string key;
};

std::size_t content_length(std::string head) {
  constexpr std::string_view name = "\r\ncontent-length:";
  std::ranges::transform(head, head.begin(), [](unsigned char byte) { return std::tolower(byte); });
  const std::size_t found = head.find(name);
  return found == std::string::npos ? 0 : std::stoul(head.substr(found + name.size()));
}

template <class Stream>
awaitable<void> skip_request(Stream& stream, std::string& received) {
  const std::size_t head = co_await asio::async_read_until(stream, asio::dynamic_buffer(received),
                                                           "\r\n\r\n", use_awaitable);
  const std::size_t size = head + content_length(received.substr(0, head));
  if (received.size() < size) {
    co_await asio::async_read(stream, asio::dynamic_buffer(received),
                              asio::transfer_exactly(size - received.size()), use_awaitable);
  }
  received.erase(0, size);
}

class Server {
 public:
  Server(asio::io_context& loop, const Options& options)
      : options_(options),
        reply_(options.chunks > 0 ? streamed_reply(options.chunks) : whole_reply()),
        acceptor_(loop, {asio::ip::address_v4::loopback(), 0}),
        release_(loop, longest_hold) {
    if (options.certificate.empty()) return;
    tls_.emplace(asio::ssl::context::tls_server);
    tls_->use_certificate_chain_file(options.certificate);
    tls_->use_private_key_file(options.key, asio::ssl::context::pem);
  }

  unsigned port() const { return acceptor_.local_endpoint().port(); }
  std::size_t requests() const { return requests_; }
  std::size_t peak_open() const { return peak_open_; }

  /// A connection's coroutine ends with the exception that its client's leaving causes.
  awaitable<void> accept() {
    for (;;) {
      tcp::socket socket = co_await acceptor_.async_accept(use_awaitable);
      socket.set_option(tcp::no_delay(true));
      asio::co_spawn(acceptor_.get_executor(),
                     tls_ ? serve_tls(std::move(socket)) : serve(std::move(socket)),
                     asio::detached);
    }
  }

 private:
  awaitable<void> serve_tls(tcp::socket socket) {
    asio::ssl::stream<tcp::socket> stream(std::move(socket), *tls_);
    co_await stream.async_handshake(asio::ssl::stream_base::server, use_awaitable);
    co_await serve(std::move(stream));
  }

  template <class Stream>
  awaitable<void> serve(Stream stream) {
    std::string received;
    asio::steady_timer delay(stream.get_executor());
    for (;;) {
      co_await skip_request(stream, received);
      ++requests_;
      peak_open_ = std::max(peak_open_, ++open_);
      if (options_.delay_ms > 0) {
        delay.expires_after(std::chrono::milliseconds(options_.delay_ms));
        co_await delay.async_wait(use_awaitable);
      }
      asio::const_buffer rest = asio::buffer(reply_.bytes);
      if (options_.hold > 0) {
        rest +=
            co_await asio::async_write(stream, asio::buffer(rest, reply_.opening), use_awaitable);
        co_await hold();
      }
      co_await asio::async_write(stream, rest, use_awaitable);
      --open_;
    }
  }

  awaitable<void> hold() {
    if (peak_open_ >= options_.hold) {
      release_.cancel();
      co_return;
    }
    boost::system::error_code cancelled;
    co_await release_.async_wait(asio::redirect_error(use_awaitable, cancelled));
  }

  Options options_;
  Reply reply_;
  tcp::acceptor acceptor_;
  asio::steady_timer release_;
  std::optional<asio::ssl::context> tls_;
  std::size_t requests_ = 0;
  std::size_t open_ = 0;
  std::size_t peak_open_ = 0;
};

void run(const Options& options) {
  raise_open_file_limit();
  asio::io_context loop(1);
  Server server(loop, options);
  asio::signal_set signals(loop, SIGINT, SIGTERM);
  signals.async_wait([&](const boost::system::error_code&, int) { loop.stop(); });
  asio::co_spawn(loop, server.accept(), [](const std::exception_ptr& error) {
    if (error) std::rethrow_exception(error);
  });
  std::cout << server.port() << std::endl;
  loop.run();
  std::cout << R"({"requests": )" << server.requests() << R"(, "peak_open": )" << server.peak_open()
            << "}" << std::endl;
}

}  // namespace
}  // namespace sounding::bench

int main(int argc, char** argv) {
  sounding::bench::Options options;
  CLI::App app("A loopback Chat Completions server for benchmarks.");
  app.add_option("--delay-ms", options.delay_ms, "Wait this long before each reply");
  app.add_option("--chunks", options.chunks, "Stream the answer in this many chunks, in one write");
  app.add_option("--hold", options.hold, "End no stream until this many are open at once");
  auto* key = app.add_option("--key", options.key, "The certificate's private key");
  app.add_option("--certificate", options.certificate, "Serve TLS with this PEM file")->needs(key);
  CLI11_PARSE(app, argc, argv);
  sounding::bench::run(options);
}
