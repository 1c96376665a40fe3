#include "run/collector.hpp"
#include "run/intake.hpp"

#include <fmt/core.h>

namespace sounding {
namespace {

/// Passes a source's records to the ledger in batches, with one being written while the next fills.
class RecordStream {
 public:
  RecordStream(LedgerWriter& writer, Key attempt) : writer_(writer), attempt_(attempt) {}

  void add(StoredRecord record) {
    bytes_ += sizeof record + record.text.size() + record.details.size();
    batch_.push_back(std::move(record));
    if (bytes_ >= batch_bytes) flush();
  }

  /// Throws if any batch could not be written.
  void finish() {
    flush();
    written_.get();
  }

 private:
  static constexpr std::size_t batch_bytes = 2U << 20U;

  void flush() {
    if (written_.valid()) written_.get();
    bytes_ = 0;
    const auto write = [attempt = attempt_, batch = std::make_shared<std::vector<StoredRecord>>(
                                                std::exchange(batch_, {}))](Ledger& ledger) {
      for (const StoredRecord& record : *batch) ledger.add_record(attempt, record);
    };
    written_ = writer_.submit(write).share();
  }

  LedgerWriter& writer_;
  Key attempt_;
  std::vector<StoredRecord> batch_;
  std::size_t bytes_ = 0;
  std::shared_future<void> written_;
};

class RecordCollector : public Collector {
 public:
  RecordCollector(RunContext& context, const Instance& source)
      : Collector(context, source, 1), thread_(context.loop, 1) {}

 private:
  Task<std::optional<Failure>> work_on(const Sample& sample) override {
    const Lane::Attempt once = [&] { return attempt(sample); };
    co_return co_await lane().run(once, sample.failed_before);
  }

  Task<std::optional<Failure>> attempt(const Sample& sample) {
    const Instant started = context_.loop.now();
    Key key = 0;
    const LedgerWriter::Write begin = [&](Ledger& ledger) {
      ledger.drop_unfinished_attempts(context_.run.key, sample.position);
      key = ledger.begin_attempt(context_.run.key, sample.position, unix_ms(started));
    };
    co_await context_.writer.commit(begin);

    RecordStream stream(context_.writer, key);
    const std::optional<Failure> failure = co_await collect(sample, stream);
    const std::function<void(std::size_t)> drain = [&](std::size_t) { stream.finish(); };
    co_await thread_.run(drain);

    const Instant ended = context_.loop.now();
    const LedgerWriter::Write end = [&](Ledger& ledger) {
      if (!failure) return ledger.end_attempt(key, name_of(Status::ok), unix_ms(ended));
      ledger.drop_unfinished_attempts(context_.run.key, sample.position);
      StoredRecord record = take_in(
          {.status = "failed", .error = failure->what(), .platform = instance_.step.id}, "");
      record.output_id = output_id(sample);
      append(ledger, sample, record, failure->status, started, ended);
    };
    co_await context_.writer.commit(end);
    co_return failure;
  }

  Task<std::optional<Failure>> collect(const Sample& sample, RecordStream& stream) {
    std::int64_t count = 0;
    HostCall call(instance_.callee);
    call.on_record = [&](Record record) {
      if (instance_.is_blocking() && context_.halt.requested) {
        throw Failure(Status::cancelled, "the run was stopped");
      }
      if (record.platform.empty()) record.platform = instance_.step.id;
      StoredRecord stored = take_in(record, "");
      stored.output_id = fmt::format("{}-{}", output_id(sample), ++count);
      stream.add(std::move(stored));
    };
    const HostCall::Start start = [this](sounding_call* raw) {
      instance_.plugin.functions<sounding_source>().collect(instance_.self, raw);
    };
    if (!instance_.is_blocking()) {
      co_return co_await call.run(context_.services, seconds(instance_.step.limits.timeout_s),
                                  start);
    }
    std::optional<Failure> failure;
    const std::function<void(std::size_t)> work = [&](std::size_t) {
      failure = call.run_now(start);
    };
    co_await thread_.run(work);
    co_return failure;
  }

  WorkerPool thread_;
};

}  // namespace

std::unique_ptr<Collector> collect_records(RunContext& context, const Instance& source) {
  return std::make_unique<RecordCollector>(context, source);
}

}  // namespace sounding
