#pragma once

#include "run/cast.hpp"
#include "run/collector.hpp"
#include "run/judging.hpp"
#include "team/delegation.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace sounding {

/// The first half of a run, which fills the ledger: every collector and judge, side by side.
/// A source that follows another is in a later wave, once that one has been judged.
class Gathering {
 public:
  using Observer = std::function<void(const Progress&)>;

  Gathering(RunContext& context, const Cast& cast, Halt& halt, Observer observer);

  Task<> run();

  /// Stops sending, and cancels what is still in flight after `grace`.
  void stop(Duration grace);

  /// For the report: the platforms that stopped themselves, and why.
  Json notices() const;

 private:
  Task<> run_wave(int wave);
  Task<> collect(std::vector<Task<>> tasks);
  Collector& add_collector(const Instance& instance);
  void offer(std::int64_t sample, const std::string& collector);
  Task<> judge(Judging& judging);
  void observe();

  RunContext& context_;
  const Cast& cast_;
  Halt& halt_;
  Observer observer_;
  Instant started_;
  WorkerPool pool_;
  double share_;
  std::vector<std::unique_ptr<Collector>> collectors_;
  std::optional<News> news_;
  std::deque<Delegation> delegations_;
  bool is_collecting_ = true;
  Models models_;
  std::vector<Lane*> lanes_;
  std::deque<Judging> judgings_;
  Loop::Guard next_observation_;
  Loop::Guard end_of_grace_;
};

}  // namespace sounding
