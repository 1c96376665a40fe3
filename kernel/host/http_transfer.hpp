#pragma once

#include "host/http_client.hpp"

#include <curl/curl.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace sounding {

/// One request: its libcurl handle, its limits, and the meaning of how it ended.
class HttpTransfer {
 public:
  /// `give_up` is called from a timer when the transfer should be ended early.
  HttpTransfer(Loop& loop, const sounding_http_request& request, HttpClient::Listener listener,
               std::function<void()> give_up);

  CURL* handle() const { return handle_.get(); }

  void mute() { muted_ = true; }

  /// Tells the listener how it ended.
  void report(CURLcode result);

 private:
  void set_request(const sounding_http_request& request);
  void forbid_resending();
  void set_trust();
  std::size_t take_header(std::string_view line);
  std::size_t take_body(std::string_view bytes);
  void announce_head();
  void watch_for_silence();

  Loop& loop_;
  HttpClient::Listener listener_;
  std::function<void()> give_up_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> request_headers_;
  std::array<char, CURL_ERROR_SIZE> error_text_{};
  std::string response_headers_;
  std::uint64_t body_limit_;
  std::uint64_t body_size_ = 0;
  Duration idle_limit_;
  Instant last_heard_;
  Loop::Guard timer_;
  Loop::Guard hold_;
  std::optional<Failure> failure_;
  bool sent_ = false;
  bool announced_ = false;
  bool satisfied_ = false;
  bool muted_ = false;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;
};

}  // namespace sounding
