// The least that any client must do: a libcurl multi loop that discards what it receives.
#include "open_files.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

constexpr const char* request_body =
    R"({"model":"bench","messages":[{"role":"user","content":"家用纯电SUV怎么选？"}]})";

std::size_t discard(char*, std::size_t, std::size_t bytes, void*) { return bytes; }

CURL* new_transfer(const char* url, curl_slist* headers) {
  CURL* transfer = curl_easy_init();
  curl_easy_setopt(transfer, CURLOPT_URL, url);
  curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, request_body);
  curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard);
  curl_easy_setopt(transfer, CURLOPT_FAILONERROR, 1L);
  if (const char* authorities = std::getenv("SSL_CERT_FILE")) {
    curl_easy_setopt(transfer, CURLOPT_CAINFO, authorities);
    // With a folder too, libcurl 7.88 loads the certificates anew for each connection.
    curl_easy_setopt(transfer, CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
  return transfer;
}

/// Returns how many of the calls succeeded.
long run(const char* url, long calls, long concurrency) {
  curl_slist* headers = curl_slist_append(nullptr, "Content-Type: application/json");
  CURLM* loop = curl_multi_init();
  long started = 0;
  for (; started < std::min(calls, concurrency); ++started) {
    curl_multi_add_handle(loop, new_transfer(url, headers));
  }

  long finished = 0;
  long succeeded = 0;
  while (finished < calls) {
    int unused = 0;
    if (curl_multi_poll(loop, nullptr, 0, 1000, nullptr) != CURLM_OK) break;
    if (curl_multi_perform(loop, &unused) != CURLM_OK) break;
    while (const CURLMsg* message = curl_multi_info_read(loop, &unused)) {
      CURL* transfer = message->easy_handle;
      ++finished;
      if (message->data.result == CURLE_OK) ++succeeded;
      curl_multi_remove_handle(loop, transfer);
      if (started++ < calls) {
        curl_multi_add_handle(loop, transfer);
      } else {
        curl_easy_cleanup(transfer);
      }
    }
  }
  curl_multi_cleanup(loop);
  curl_slist_free_all(headers);
  return succeeded;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "Usage: bench_floor URL CALLS CONCURRENCY\n";
    return 2;
  }
  sounding::bench::raise_open_file_limit();
  curl_global_init(CURL_GLOBAL_DEFAULT);
  const long calls = std::stol(argv[2]);
  const long succeeded = run(argv[1], calls, std::stol(argv[3]));
  std::cout << R"({"succeeded": )" << succeeded << "}\n";
  return succeeded == calls ? 0 : 1;
}
