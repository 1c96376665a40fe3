#include "host/http_client.hpp"

#include "base/os.hpp"
#include "host/http_transfer.hpp"

#include <unordered_map>
#include <vector>

namespace sounding {

class HttpClient::Multi {
 public:
  explicit Multi(Loop& loop) : loop_(loop) {
    // libcurl ignores this one in capitals, for the sake of CGI programs. People still set it.
    const std::string proxy = os::variable("HTTP_PROXY");
    if (!proxy.empty()) os::set_variable_if_unset("http_proxy", proxy);

    const curl_socket_callback on_socket = [](CURL*, curl_socket_t socket, int wanted, void* self,
                                              void*) {
      static_cast<Multi*>(self)->watch(socket, wanted);
      return 0;
    };
    const curl_multi_timer_callback on_timer = [](CURLM*, long delay_ms, void* self) {
      static_cast<Multi*>(self)->set_timer(delay_ms);
      return 0;
    };
    curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
    curl_multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, on_timer);
    curl_multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
    // By default the pool shrinks with the transfers, closing connections while answers commit.
    curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, 65'536L);
  }

  Multi(const Multi&) = delete;
  Multi& operator=(const Multi&) = delete;

  ~Multi() {
    for (const auto& [id, transfer] : transfers_) {
      curl_multi_remove_handle(multi_, transfer->handle());
    }
    transfers_.clear();
    watches_.clear();
    curl_multi_cleanup(multi_);
  }

  Loop::Guard send(const sounding_http_request& request, Listener listener) {
    const Id id = ++last_id_;
    auto transfer = std::make_unique<HttpTransfer>(loop_, request, std::move(listener),
                                                   [this, id] { end(id, CURLE_OK); });
    CURL* handle = transfer->handle();
    // A few streams read in fewer steps with a large buffer; thousands fit with small ones.
    const std::size_t open = transfers_.size();
    const long kib = open < 128 ? 32 : open < 512 ? 4 : 1;
    curl_easy_setopt(handle, CURLOPT_BUFFERSIZE, kib * 1024);
    ids_[handle] = id;
    transfers_[id] = std::move(transfer);
    outside_callbacks([this, handle] { curl_multi_add_handle(multi_, handle); });
    return Loop::Guard([this, id] { abandon(id); });
  }

 private:
  using Id = std::uint64_t;

  /// libcurl forbids adding or removing a transfer from inside its callbacks.
  void outside_callbacks(std::function<void()> work) {
    if (inside_curl_) {
      postponed_.push_back(std::move(work));
    } else {
      work();
    }
  }

  void abandon(Id id) {
    const auto found = transfers_.find(id);
    if (found == transfers_.end()) return;
    found->second->mute();
    outside_callbacks([this, id] { end(id, CURLE_ABORTED_BY_CALLBACK); });
  }

  void end(Id id, CURLcode result) {
    const auto entry = transfers_.extract(id);
    if (entry.empty()) return;
    ids_.erase(entry.mapped()->handle());
    curl_multi_remove_handle(multi_, entry.mapped()->handle());
    entry.mapped()->report(result);
  }

  void watch(curl_socket_t socket, int wanted) {
    watches_.erase(socket);
    if (wanted == CURL_POLL_REMOVE) return;
    const auto ready = [this, socket](Loop::Readiness how) {
      act(socket, how == Loop::Readiness::readable ? CURL_CSELECT_IN : CURL_CSELECT_OUT);
    };
    watches_[socket] =
        loop_.watch(socket, (wanted & CURL_POLL_IN) != 0, (wanted & CURL_POLL_OUT) != 0, ready);
  }

  void set_timer(long delay_ms) {
    timer_ = {};
    if (delay_ms < 0) return;
    timer_ =
        loop_.after(std::chrono::milliseconds(delay_ms), [this] { act(CURL_SOCKET_TIMEOUT, 0); });
  }

  void act(curl_socket_t socket, int events) {
    int count = 0;
    inside_curl_ = true;
    curl_multi_socket_action(multi_, socket, events, &count);
    inside_curl_ = false;
    for (const auto& work : std::exchange(postponed_, {})) work();
    while (const CURLMsg* message = curl_multi_info_read(multi_, &count)) {
      end(ids_.at(message->easy_handle), message->data.result);
    }
  }

  Loop& loop_;
  CURLM* multi_ = (curl_global_init(CURL_GLOBAL_DEFAULT), curl_multi_init());
  Id last_id_ = 0;
  std::unordered_map<Id, std::unique_ptr<HttpTransfer>> transfers_;
  std::unordered_map<CURL*, Id> ids_;
  std::unordered_map<curl_socket_t, Loop::Guard> watches_;
  Loop::Guard timer_;
  bool inside_curl_ = false;
  std::vector<std::function<void()>> postponed_;
};

HttpClient::HttpClient(Loop& loop) : multi_(std::make_unique<Multi>(loop)) {}
HttpClient::~HttpClient() = default;

Loop::Guard HttpClient::send(const sounding_http_request& request, Listener listener) {
  return multi_->send(request, std::move(listener));
}

}  // namespace sounding
