#include "support/catch.hpp"

#include <sounding/digest.hpp>
#include <sounding/time.hpp>

#include <fmt/chrono.h>

#include <random>

namespace sounding {
namespace {

using namespace std::chrono_literals;

TEST_CASE("hashes and their written forms agree with the standards' examples") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(hex(std::string("\0\x7f\xff", 3)) == "007fff");
  CHECK(base64("").empty());
  CHECK(base64("f") == "Zg==");
  CHECK(base64("fo") == "Zm8=");
  CHECK(base64("foobar") == "Zm9vYmFy");
}

TEST_CASE("a time is written with its milliseconds or in a zone") {
  const UnixTime time = std::chrono::sys_days(2026y / 12 / 31) + 16h + 30min + 5ms;
  CHECK(iso_time_with_ms(time) == "2026-12-31T16:30:00.005Z");
  CHECK(iso_time_in_zone(time, 8h) == "2027-01-01T00:30:00+08:00");
  CHECK(iso_time_in_zone(time, -210min) == "2026-12-31T13:00:00-03:30");
  CHECK(iso_time_with_ms(UnixTime(-1ms)) == "1969-12-31T23:59:59.999Z");
}

TEST_CASE("any time is written as the C library writes it") {
  std::mt19937_64 random(18);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 2000; ++round) {
    const auto ms = static_cast<std::int64_t>(random() % 8'000'000'000'000);
    REQUIRE(iso_date_time(UnixTime(std::chrono::milliseconds(ms))) ==
            fmt::format("{:%FT%T}", fmt::gmtime(std::time_t{ms / 1000})));
  }
}

}  // namespace
}  // namespace sounding
