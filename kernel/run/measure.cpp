#include "run/measure.hpp"

#include "stats/figures.hpp"

#include <fmt/core.h>

namespace sounding {
namespace {

void call_or_throw(const Instance& metric, HostCall& call, const HostCall::Start& start) {
  if (const auto failure = call.run_now(start)) {
    throw std::runtime_error(
        fmt::format("metric '{}' failed: {}", metric.step.id, failure->what()));
  }
}

void tally(const Instance& metric, const Record& record, FigureSums& sums) {
  bool tallied = false;
  HostCall call(metric.callee);
  call.on_tally = [&](std::size_t index, const sounding_tally& tally) {
    if (index != 0 || std::exchange(tallied, true)) {
      throw Failure(Status::internal, "it emitted a tally twice, or for no record");
    }
    sums.add(record.platform, record.query, from_abi(tally.question_type),
             {tally.ratios, tally.count});
  };
  // One at a time, because the ledger lends each record only until the next.
  const sounding_record view = to_abi(record);
  const sounding_record* batch = &view;
  call_or_throw(metric, call, [&](sounding_call* raw) {
    metric.plugin.functions<sounding_metric>().measure(metric.self, raw, &batch, 1);
  });
}

Json conclude(const Instance& metric) {
  Json findings = {{"tables", Json::array()}, {"notices", Json::array()}};
  const auto function = metric.plugin.functions<sounding_metric>().conclude;
  if (function == nullptr) return findings;
  HostCall call(metric.callee);
  call.on_json = [&](std::string_view text) {
    const Json json = Json::parse(text);
    if (json.contains("table")) return findings["tables"].push_back(json["table"]);
    const std::string english = json.at("notice").at("en");
    findings["notices"].push_back({{"en", english}, {"zh", json["notice"].value("zh", english)}});
  };
  call_or_throw(metric, call, [&](sounding_call* raw) { function(metric.self, raw); });
  return findings;
}

}  // namespace

Json measure(Ledger& ledger, const Run& run, const std::vector<Count>& counts,
             const Instance& metric) {
  const std::string& judge = metric.step.judge;
  FigureSums sums(metric.traits["figures"]);
  for (const Count& count : counts) sums.note_platform(count.platform);
  ledger.each_record(run, judge, [&](const JudgedRecord& judged) {
    const Record& record = judged.record;
    sums.note_question(record.query);
    if (record.status == "ok" && (judge.empty() || !record.verdict.empty())) {
      tally(metric, record, sums);
    }
    return true;
  });

  Json result = metric.describe();
  result["judge"] = judge.empty() ? Json() : Json(judge);
  result["figures"] = metric.traits["figures"];
  result["traits"].erase("figures");
  result.update(sums.groups());
  result.update(conclude(metric));
  return result;
}

}  // namespace sounding
