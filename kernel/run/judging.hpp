#pragma once

#include "base/waiting.hpp"
#include "run/context.hpp"
#include "run/families.hpp"
#include "run/instance.hpp"
#include "run/models.hpp"
#include "run/result_cache.hpp"

#include <set>
#include <span>
#include <vector>

namespace sounding {

/// Gives one judge each record that has no result yet, while collection goes on.
class Judging {
 public:
  Judging(RunContext& context, const Instance& judge, WorkerPool& pool, Models& models);

  /// A sample's records are ready.
  void offer(std::int64_t sample, const std::string& collector);

  /// From close() until the next open(), no more will be offered.
  void open() { closed_ = false; }
  void close();

  /// Those that a crash left in doubt, one at a time. Families wait for run().
  Task<> retry_suspects();
  Task<> run();

  /// The most that its models are likely to cost for the samples that wait.
  double owed() const;

 private:
  bool must_stop() const;

  bool is_suspect(const StoredRecord& record) const;
  std::vector<StoredRecord> members_of(const Family& family) const;

  Task<> retry_suspect_families();
  Task<> settle_suspects(const std::vector<StoredRecord>& records);
  Task<> work();
  Task<> work_on_families();
  /// Records whose keys are among the `judged` are only shown to the judge.
  Task<> settle(const std::vector<StoredRecord>& records, const std::vector<Key>& judged);
  Task<std::vector<Verdict>> judge(const std::vector<StoredRecord>& records);
  /// Fills in the verdicts that one call gives, and says why the others are missing.
  Task<std::optional<Failure>> call_judge(std::span<const StoredRecord> records,
                                          std::span<Verdict> verdicts);
  const Instance& instance_for(std::size_t thread);
  Verdict verdict_from(Key record, sounding_status status, std::string_view json) const;
  void count(const std::vector<Verdict>& verdicts);

  RunContext& context_;
  const Instance& judge_;
  const bool blocking_;
  const bool in_families_;
  WorkerPool& pool_;
  Models& models_;
  ResultCache cache_;
  Instances twins_;
  Backlog backlog_;
  std::deque<Family> families_;
  std::set<Key> retried_;
  Loop::Guard batch_ready_;
  Condition offered_;
  bool closed_ = false;
  bool warned_ = false;
};

}  // namespace sounding
