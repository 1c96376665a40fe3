#include "base/redaction.hpp"
#include "collect/collector.hpp"
#include "export/reporters.hpp"
#include "host/ask.hpp"
#include "host/browsers.hpp"
#include "host/platform_evidence.hpp"
#include "host/plugin_rules.hpp"
#include "host/record_validation.hpp"

#include <sounding/message_json.hpp>

#include <fmt/format.h>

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

/// What one run of a source gave besides its records.
struct Extras : SourceRemarks {
  void take(std::string_view text) {
    const Json remarks = Json::parse(redact_content(text));
    add(remarks);
    for (const Status status : {Status::login_needed, Status::blocked}) {
      if (const std::string name(name_of(status)); remarks.contains(name))
        obstacle.emplace(status, read_message(remarks[name]));
    }
  }

  std::optional<Failure> obstacle;  ///< What it met after it had found some records.
  std::vector<Artifact> files;
  std::vector<Artifact> evidence;
};

/// Gives its name: "board-2.json" where another sample has "board.json".
std::string keep_file(Ledger& ledger, Key run, Artifact file) {
  const std::filesystem::path name = file.name;
  for (int number = 2; !ledger.put_artifact(run, file); ++number) {
    file.name = fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string());
  }
  return file.name;
}

class RecordCollector : public Collector {
 public:
  RecordCollector(RunContext& context, const Instance& source)
      : Collector(context, source, 1), thread_(context.loop, 1) {}

 private:
  Task<std::optional<Failure>> work_on(const Sample& sample) override {
    const CallLimiter::Attempt once = [&] { return attempt(sample); };
    const CallLimiter::Terms terms{sample.failed_before};
    co_return co_await limiter().run(once, terms);
  }

  Task<std::optional<Failure>> attempt(const Sample& sample) {
    const Key run = context_.run.key;
    Ending ending{.started_ms = unix_ms(context_.loop.now())};
    Key key = 0;
    const LedgerWriter::Write begin = [&](Ledger& ledger) {
      key = ledger.begin_attempt(run, sample.position, ending.started_ms);
    };
    co_await context_.writer.commit(begin);

    RecordStream stream(context_.writer, key);
    Extras extras;
    const std::optional<Failure> failure = co_await collect(sample, stream, extras);
    const std::function<void(std::size_t)> drain = [&](std::size_t) { stream.finish(); };
    co_await thread_.run(drain);

    ending.ended_ms = unix_ms(context_.loop.now());
    ending.is_provisional = extras.is_provisional;
    if (failure) ending.status = failure->status;
    if (!extras.notices.empty()) ending.notices = redact_content(dump(extras.notices));
    const LedgerWriter::Write end = [&](Ledger& ledger) {
      for (const Artifact& each : extras.evidence) ledger.put_artifact(run, each);
      std::vector<std::string> files;
      files.reserve(extras.files.size());
      for (const Artifact& file : extras.files) files.push_back(keep_file(ledger, run, file));
      if (failure) {
        ledger.drop_attempt(key);
        return ledger.add_attempt(run, sample.position, record_of(sample, *failure, extras, files),
                                  ending);
      }

      ledger.end_attempt(run, sample.position, key, ending);
    };
    co_await context_.writer.commit(end);
    if (failure || extras.obstacle || !extras.is_provisional)
      evidence_.note_call(instance_, failure ? failure : extras.obstacle);
    co_return failure;
  }

  StoredRecord failed_record(const Sample& sample, const Failure& failure) const override {
    return record_of(sample, failure, {}, {});
  }

  StoredRecord record_of(const Sample& sample, const Failure& failure, const Extras& extras,
                         const std::vector<std::string>& files) const {
    Json details = Json::object();
    if (!files.empty()) details["files"] = files;
    for (const Artifact& each : extras.evidence) details["evidence"].push_back(each.name);
    StoredRecord record = validate_record({.status = name_of(RecordStatus::failed),

                                           .platform = instance_.step.id,
                                           .details = dump(details)},
                                          "");
    record.set_reason(failure.message);
    record.output_id = output_id(sample);
    return record;
  }

  void receive(HostCall& call, const Sample& sample, RecordStream& stream, Extras& extras) const {
    call.on_record = [&, count = std::int64_t{0}](Record record) mutable {
      if (instance_.is_blocking() && context_.halt.requested) {
        throw Failure(Status::cancelled, Message("collect.run_stopped", "the run was stopped"));
      }
      if (record.platform.empty()) record.platform = instance_.step.id;
      StoredRecord stored = validate_record(record, "");
      stored.output_id = fmt::format("{}-{}", output_id(sample), ++count);
      stored.expires_ms = record.expires_ms;
      stream.add(std::move(stored));
    };
    call.on_json = [&](std::string_view json) { extras.take(json); };
    call.keep = [&](std::string_view name, std::string_view bytes, std::int64_t expires_ms) {
      check_artifact_name(name);
      extras.files.push_back(
          {std::string(name), redact_content(bytes), sample.position, expires_ms});
    };
    call.keep_evidence = [&](std::string bytes, const char* extension) {
      std::string name = evidence_name(bytes, extension);
      extras.evidence.push_back({name, std::move(bytes)});
      return name;
    };
  }

  Task<std::optional<Failure>> collect(const Sample& sample, RecordStream& stream, Extras& extras) {
    std::optional<StoredRecord> parent;
    if (sample.parent != 0) parent = context_.ledger.record(sample.parent);
    if (sample.parent != 0 && !parent)
      co_return Failure(Status::invalid_input, Message("collect.parent_expired",
                                                       "the record that it follows has expired"));
    const sounding_record parent_view = to_abi(parent ? parent->view() : Record());

    HostCall call(instance_.callee);
    receive(call, sample, stream, extras);
    const HostCall::Start start = [&](sounding_call* raw) {
      instance_.plugin.functions<sounding_source>().collect(instance_.self, raw,
                                                            parent ? &parent_view : nullptr);
    };
    if (!instance_.is_blocking()) {
      co_return co_await call.run(context_.services,
                                  seconds(instance_.step.limits.timeout_or_default()), start);
    }
    std::optional<Failure> failure;
    const std::function<void(std::size_t)> work = [&](std::size_t) {
      failure = call.run_now(start);
    };
    co_await thread_.run(work);
    co_return failure;
  }

  WorkerPool thread_;
  EvidenceLog evidence_{instance_.callee.shared_state, context_.services.browsers.folder()};
};

}  // namespace

std::unique_ptr<Collector> collect_records(RunContext& context, const Instance& source) {
  return std::make_unique<RecordCollector>(context, source);
}

}  // namespace sounding
