#pragma once

#include <sounding/record.hpp>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

using Key = std::int64_t;

struct Run {
  Key key = 0;
  Key collection = 0;  ///< The run that owns the samples: itself, unless this one is a rejudging.
  std::string id;
  std::string collection_id;
  std::string experiment;
  std::string directory;  ///< Relative to the workspace where it lies inside it.
  std::string started_at;
  std::string state = "running";  ///< Then "complete" or "incomplete".
};

/// One question, platform and repeat, or one run of a source.
struct Sample {
  std::int64_t position = 0;  ///< In the plan.
  int question = 0;
  int repeat = 1;
  bool failed_before = false;
};

/// A record that owns its text.
struct StoredRecord {
  Record view() const {
    return {kind, status, error, id, query, platform, text, details, output_id, {}};
  }

  Key key = 0;
  std::string output_id;
  std::string kind;
  std::string status;
  std::string error;
  std::string id;
  std::string query;
  std::string platform;
  std::string text;
  std::string details;
};

struct Verdict {
  Key record = 0;
  std::string result;  ///< JSON, or empty where it failed.
  std::string error;
  std::int64_t judged_ms = 0;
};

/// A record on its way past, with the latest verdict of the judge that was asked for.
struct JudgedRecord {
  Record record;
  std::string_view verdict_error;
  std::optional<std::int64_t> judged_ms;
};

/// Finished samples that a judge has still to look at.
struct Backlog {
  std::deque<std::int64_t> samples;
  Key taken_up_to = 0;  ///< Within the first of them.
};

/// How many records have a status, or how many samples are "pending".
struct Count {
  std::string platform;
  std::string status;
  std::int64_t count = 0;
};

/// What one attempt at a platform or a model used and cost.
struct Charge {
  Key key = 0;
  std::string source;  ///< "query" or "judge".
  std::string platform;
  std::string model;
  std::string output_id;
  std::string status = "lost";  ///< The record's, once the call has ended.
  std::optional<std::int64_t> input_tokens;
  std::optional<std::int64_t> output_tokens;
  std::int64_t searches = 0;
  bool search_requested = false;
  std::optional<double> cost;
  double reserved = 0;
};

/// The charges of one source, platform and model. Tokens and cost are the known parts.
struct ChargeSum {
  std::string source;
  std::string platform;
  std::string model;
  std::int64_t calls = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  std::int64_t searches = 0;
  std::int64_t unknown_usage = 0;
  std::int64_t unknown_cost = 0;
  std::int64_t answers_asked_to_search = 0;
  std::int64_t answers_that_searched = 0;
  double cost = 0;
  double reserved_for_unknown = 0;
  double dearest = 0;
};

/// While it lives, no other process can work on a run.
struct Lease {
  virtual ~Lease() = default;
};

/// One connection to the store of all runs, for one thread at a time.
///
/// Attempts and verdicts are only appended. A sample's records are those of its first attempt that
/// did not fail, else of its last.
class Ledger {
 public:
  virtual ~Ledger() = default;

  /// Another connection to the same store.
  virtual std::unique_ptr<Ledger> connect() const = 0;

  /// All of `work`'s writes reach the disk, or none.
  virtual void transaction(const std::function<void()>& work) = 0;

  /// Sets the run's key and, where it is 0, its collection.
  virtual void add_run(Run& run) = 0;
  virtual void set_state(const Run& run) = 0;
  virtual std::optional<Run> find_run(const std::string& id) = 0;
  /// Newest first.
  virtual std::vector<Run> runs() = 0;
  /// Null while another process holds it. Shared leases exclude only exclusive ones.
  virtual std::unique_ptr<Lease> try_lease(const std::string& run_id, bool shared) = 0;

  /// Named JSON that belongs to a run: its config, questions and results. Empty where absent.
  virtual void put_document(Key run, const std::string& name, const std::string& json) = 0;
  virtual std::string document(Key run, const std::string& name) = 0;

  virtual void add_sample(Key run, const std::string& collector, const Sample& sample) = 0;
  /// A collector's samples that failed or were never tried, from a position on.
  virtual std::vector<Sample> open_samples(Key run, const std::string& collector, std::int64_t from,
                                           int limit) = 0;
  virtual std::int64_t count_open_samples(Key run, const std::string& collector) = 0;
  virtual std::vector<std::int64_t> finished_samples(Key run) = 0;

  virtual Key begin_attempt(Key run, std::int64_t sample, std::int64_t started_ms) = 0;
  virtual void add_record(Key attempt, const StoredRecord& record) = 0;
  /// `status` is a Status's name. A "cancelled" attempt is kept, but leaves its sample as it was.
  virtual void end_attempt(Key attempt, std::string_view status, std::int64_t ended_ms) = 0;
  /// Removes what a source had emitted before it was interrupted.
  virtual void drop_unfinished_attempts(Key run, std::int64_t sample) = 0;

  /// Takes from the backlog its next "ok" records where the judge has no result yet.
  virtual std::vector<StoredRecord> unjudged(const Run& run, const std::string& judge,
                                             Backlog& backlog, std::size_t limit) = 0;
  virtual void add_verdict(Key run, const std::string& judge, const Verdict& verdict) = 0;

  /// Streams the run's records in plan order while `visit` is true. `judge` may be empty.
  virtual void each_record(const Run& run, std::string_view judge,
                           const std::function<bool(const JudgedRecord&)>& visit) = 0;
  /// In plan order.
  virtual std::vector<Count> counts(const Run& run) = 0;

  /// Files such as screenshots, named by their content.
  virtual void add_evidence(Key run, const std::string& name, const std::string& bytes) = 0;
  virtual void each_evidence(
      Key run, const std::function<void(std::string_view name, std::string_view bytes)>& visit) = 0;

  /// Adds the charge and sets its key or, if it has one, replaces it.
  virtual void put_charge(Key run, Charge& charge) = 0;
  virtual void each_charge(Key run, const std::function<void(const Charge&)>& visit) = 0;
  virtual std::vector<ChargeSum> charge_sums(Key run) = 0;

  /// Results of costly judges, shared by all runs. Empty where there is none.
  virtual std::string cached_result(const std::string& hash) = 0;
  virtual void cache_result(const std::string& hash, const std::string& result) = 0;

  /// Books `span_us` of a pacing key's time and returns its start: no earlier than now, and
  /// `interval_us` after the last turn that was booked, whatever the interval was then.
  virtual std::int64_t reserve_time(const std::string& key, std::int64_t now_us,
                                    std::int64_t interval_us, std::int64_t span_us) = 0;
};

/// Opens, creates or migrates the ledger in a folder. Refuses one from a newer release.
std::unique_ptr<Ledger> open_sqlite_ledger(const std::filesystem::path& folder);

}  // namespace sounding
