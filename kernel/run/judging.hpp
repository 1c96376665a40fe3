#pragma once

#include "base/waiting.hpp"
#include "run/context.hpp"
#include "run/instance.hpp"
#include "run/models.hpp"

#include <vector>

namespace sounding {

/// Gives one judge each record that has no result yet, while collection goes on.
class Judging {
 public:
  Judging(RunContext& context, const Instance& judge, WorkerPool& pool, Models& models);

  /// A sample's records are ready.
  void offer(std::int64_t sample);

  /// No more will be offered.
  void close();

  Task<> run();

  /// The most that its models are likely to cost for the samples that wait.
  double owed() const;

 private:
  bool must_stop() const;

  Task<> work();
  Task<> settle(const std::vector<StoredRecord>& records);
  Task<std::vector<Verdict>> judge(const std::vector<StoredRecord>& records);
  const Instance& instance_for(std::size_t thread);
  Verdict verdict_from(Key record, sounding_status status, std::string_view json) const;
  void count(const std::vector<Verdict>& verdicts);

  RunContext& context_;
  const Instance& judge_;
  const bool blocking_;
  WorkerPool& pool_;
  Models& models_;
  std::string cache_basis_;  ///< Empty for a judge whose results are not cached.
  Instances twins_;
  Backlog backlog_;
  Loop::Guard batch_ready_;
  Condition offered_;
  bool closed_ = false;
  bool warned_ = false;
};

}  // namespace sounding
