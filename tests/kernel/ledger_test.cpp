#include "ledger/ledger.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace sounding;

namespace {

struct OneSample {
  OneSample() {
    ledger->add_run(run);
    ledger->add_sample(run.key, "p", {});
  }

  void attempt(const std::string& text, const std::string& status) const {
    const Key key = ledger->begin_attempt(run.key, 0, 0);
    ledger->add_record(key, {.status = status == "ok" ? "ok" : "failed", .text = text});
    if (!status.empty()) ledger->end_attempt(key, status, 0);
  }

  std::vector<StoredRecord> unjudged(const std::string& judge) const {
    Backlog backlog{{0}};
    return ledger->unjudged(run, judge, backlog, 10);
  }

  std::string standing() const {
    std::string seen;
    ledger->each_record(run, "j", [&](const JudgedRecord& judged) {
      (seen += judged.record.text) += judged.record.verdict;
      return true;
    });
    return seen;
  }

  testing::Scratch scratch;
  std::unique_ptr<Ledger> ledger = open_sqlite_ledger(scratch.path);
  Run run{.id = "r"};
};

}  // namespace

TEST_CASE_METHOD(OneSample, "a sample's record is its first good attempt, else its last") {
  attempt("unfinished", "");
  attempt("cancelled", "cancelled");
  CHECK(standing().empty());
  CHECK(ledger->counts(run).at(0).status == "pending");
  attempt("a", "timeout");
  attempt("b", "transient");
  CHECK(standing() == "b");
  CHECK(ledger->count_open_samples(run.key, "p") == 1);
  attempt(std::string("c\0c", 3), "ok");
  attempt("late duplicate", "ok");
  CHECK(standing() == std::string("c\0c", 3));
  CHECK(ledger->count_open_samples(run.key, "p") == 0);
}

TEST_CASE_METHOD(OneSample, "a record is unjudged until it has a verdict that did not fail") {
  attempt("a", "ok");
  const Key record = unjudged("j").at(0).key;
  ledger->add_verdict(run.key, "j", {.record = record, .error = "no"});
  CHECK(unjudged("j").size() == 1);
  ledger->add_verdict(run.key, "j", {.record = record, .result = "{}"});
  CHECK(unjudged("j").empty());
  CHECK(unjudged("other").size() == 1);
  CHECK(standing() == "a{}");
}

TEST_CASE_METHOD(OneSample, "a transaction that fails leaves nothing") {
  CHECK_THROWS(ledger->transaction([&] {
    attempt("a", "ok");
    throw std::runtime_error("disk full");
  }));
  CHECK(standing().empty());
}

TEST_CASE_METHOD(OneSample, "a lease excludes others until it is dropped") {
  auto lease = ledger->try_lease("r", false);
  CHECK_FALSE(ledger->connect()->try_lease("r", true));
  lease.reset();
  lease = ledger->try_lease("r", true);
  CHECK(ledger->try_lease("r", true));
  CHECK_FALSE(ledger->try_lease("r", false));
}
