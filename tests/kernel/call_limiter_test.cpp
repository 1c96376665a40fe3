#include "scheduling/call_limiter.hpp"

#include "base/log.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace sounding;

namespace {

/// Limiters on simulated time, whose attempts take one second and end as `script` says.
struct Simulation {
  struct Start {
    double at_s;
    int in_flight;
  };

  Simulation() { log::set_level(log::Level::error); }

  Task<std::optional<Failure>> attempt() {
    const std::size_t number = starts.size();
    starts.push_back({in_seconds(loop.now() - began), ++in_flight});
    co_await Condition(loop).wait(seconds(1));
    --in_flight;
    co_return script(number);
  }

  Task<> call(CallLimiter& limiter) {
    const CallLimiter::Attempt once = [this] { return attempt(); };
    const std::optional<Failure> failure = co_await limiter.run(once, {});
    ++endings[failure ? failure->status : Status::ok];
  }

  void run(const Limits& limits, int calls, int limiters = 1) {
    std::deque<CallLimiter> all;
    std::vector<Task<>> tasks;
    while (std::ssize(all) < limiters) {
      CallLimiter& limiter = all.emplace_back(loop, writer, "p", limits);
      for (int made = 0; made < calls; ++made) tasks.push_back(call(limiter));
    }
    loop.run(run_together(std::move(tasks), [] {}));
  }

  double wait_before(std::size_t start) const {
    return starts.at(start).at_s - starts.at(start - 1).at_s - 1;
  }

  testing::Scratch scratch;
  Loop loop{Loop::Time::simulated};
  LedgerWriter writer{loop, open_sqlite_ledger(scratch.path)};
  Instant began = loop.now();
  std::function<std::optional<Failure>(std::size_t)> script = [](auto) { return std::nullopt; };
  std::vector<Start> starts;
  std::map<Status, int> endings;
  int in_flight = 0;
};

}  // namespace

TEST_CASE_METHOD(Simulation, "concurrency is used in full and never passed") {
  run({.concurrency = 5}, 50);
  CHECK(std::ranges::max(starts, {}, &Start::in_flight).in_flight == 5);
  CHECK(starts.back().at_s == Approx(9));
}

TEST_CASE_METHOD(Simulation, "two processes' lanes share one pace through the ledger") {
  run({.per_minute = 20}, 10, 2);
  for (std::size_t index = 0; index < 20; ++index)
    CHECK(starts.at(index).at_s == Approx(3 * index));
}

TEST_CASE_METHOD(Simulation, "a raised pace does not wait out the old one") {
  run({.per_minute = 1}, 1);
  run({.per_minute = 30}, 1);
  CHECK(starts.at(1).at_s == Approx(2));
}

TEST_CASE_METHOD(Simulation, "retries back off and are bounded") {
  script = [](auto) { return Failure(Status::transient, "busy"); };
  run({.attempts = 4}, 1);
  REQUIRE(starts.size() == 4);
  CHECK(wait_before(1) == Approx(1).margin(0.25));
  CHECK(wait_before(2) == Approx(2).margin(0.5));
  CHECK(wait_before(3) == Approx(4).margin(1));
}

TEST_CASE_METHOD(Simulation, "a throttle pauses the lane, narrows it, and it recovers") {
  script = [](std::size_t number) -> std::optional<Failure> {
    if (number >= 8) return std::nullopt;
    return Failure(Status::rate_limited, "slow down", 30);
  };
  run({.concurrency = 8}, 100);
  CHECK(endings[Status::ok] == 100);
  CHECK(wait_before(8) == Approx(30.1).margin(0.1));
  CHECK(starts.at(12).at_s > starts.at(11).at_s);
  CHECK(std::ranges::max(std::span(starts).last(20), {}, &Start::in_flight).in_flight == 8);
}

TEST_CASE_METHOD(Simulation, "what no retry can mend stops the lane at once") {
  Failure failure = GENERATE(Failure(Status::login_needed, "bad key"),
                             Failure(Status::out_of_credit, "no credit"),
                             Failure(Status::rate_limited, "daily cap", 86'400));
  script = [&](auto) { return failure; };
  run({.concurrency = 2}, 50);
  CHECK(starts.size() == 2);
  CHECK(endings[Status::cancelled] == 48);
}

TEST_CASE_METHOD(Simulation, "a platform that fails every call is given up") {
  script = [](auto) { return Failure(Status::invalid_input, "unknown field"); };
  run({.concurrency = 1}, 100);
  CHECK(starts.size() == 25);
}
