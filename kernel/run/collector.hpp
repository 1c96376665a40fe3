#pragma once

#include "run/context.hpp"
#include "run/instance.hpp"
#include "run/lane.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace sounding {

/// Works through the open samples of one platform or source.
class Collector {
 public:
  /// Told of each sample whose records are final and on the disk.
  using Listener = std::function<void(std::int64_t sample)>;

  Collector(RunContext& context, const Instance& instance, int concurrency);
  virtual ~Collector() = default;

  Task<> run(Listener finished);

  Lane& lane() { return lane_; }

 protected:
  /// Attempts the sample through the lane, committing every attempt, and gives the last failure.
  virtual Task<std::optional<Failure>> work_on(const Sample& sample) = 0;

  static std::string output_id(const Sample& sample);

  /// Writes a whole attempt that has one record.
  void append(Ledger& ledger, const Sample& sample, const StoredRecord& record, Status status,
              Instant started, Instant ended) const;

  RunContext& context_;
  const Instance& instance_;
  Progress::Collector& progress_;

 private:
  std::optional<Sample> next_sample();
  Task<> work(const Listener& finished);
  void report(const Sample& sample, const Failure& failure);

  Lane lane_;
  int concurrency_;
  std::deque<Sample> upcoming_;
  std::optional<std::int64_t> read_from_ = 0;
  int failures_ = 0;
};

std::unique_ptr<Collector> collect_answers(RunContext& context, const Instance& platform,
                                           int concurrency);
std::unique_ptr<Collector> collect_records(RunContext& context, const Instance& source);

}  // namespace sounding
