#include "support/catch.hpp"

#include <sounding/url.hpp>

namespace sounding {
namespace {

bool is_on_loopback(const std::string& text) {
  const auto url = ParsedUrl::parse(text);
  return url && is_loopback_host(url->part(CURLUPART_HOST));
}

TEST_CASE("loopback is told by the host alone, in any spelling") {
  for (const char* url : {"http://127.0.0.1:8/", "http://127.9/", "http://LocalHost/",
                          "http://a.localhost/", "http://[::1]/", "http://[::ffff:127.0.0.1]/"}) {
    CAPTURE(url);
    CHECK(is_on_loopback(url));
  }
  for (const char* url : {"http://127.0.0.1.example/", "http://localhost@a.example/",
                          "http://notlocalhost/", "http://a.example/127.0.0.1", "no address"}) {
    CAPTURE(url);
    CHECK_FALSE(is_on_loopback(url));
  }
}

}  // namespace
}  // namespace sounding
