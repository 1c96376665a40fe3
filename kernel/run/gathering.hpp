#pragma once

#include "run/cast.hpp"
#include "run/collector.hpp"
#include "run/judging.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace sounding {

/// The first half of a run, which fills the ledger: every collector and judge, side by side.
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
  Task<> collect();
  Task<> judge(Judging& judging);
  void observe();

  RunContext& context_;
  Halt& halt_;
  Observer observer_;
  Instant started_;
  WorkerPool pool_;
  std::vector<std::unique_ptr<Collector>> collectors_;
  Models models_;
  std::vector<Lane*> lanes_;
  std::deque<Judging> judgings_;
  Loop::Guard next_observation_;
  Loop::Guard end_of_grace_;
};

}  // namespace sounding
