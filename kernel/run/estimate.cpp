#include "run/estimate.hpp"

#include "run/pricing.hpp"

#include <algorithm>
#include <cmath>

namespace sounding {
namespace {

Json estimate_calls(const Instance& platform, const Json& calls, double bytes) {
  Json row = {{"name", platform.step.id},
              {"role", platform.context["role"]},
              {"model", platform.traits.value("model", Json())},
              {"calls", calls},
              {"estimated_cost_rmb", nullptr},
              {"worst_cost_rmb", nullptr},
              {"estimated_seconds", nullptr}};
  if (calls.is_null()) return row;
  const auto count = calls.get<double>();
  const Forecast forecast(platform);
  const Limits& limits = platform.step.limits;
  const double paced_s = limits.per_minute ? (count - 1) * 60 / *limits.per_minute : 0;

  row["estimated_seconds"] =
      std::max(std::ceil(count / limits.concurrency) * forecast.typical_seconds(),
               paced_s + forecast.typical_seconds());
  if (const auto& price = platform.step.price) {
    row["estimated_cost_rmb"] = count * cost_of(forecast.typically(bytes), *price);
    row["worst_cost_rmb"] = count * cost_of(forecast.at_worst(bytes), *price);
  }
  return row;
}

/// Null if any row's is.
Json fold(const Json& rows, const char* name, double (*combine)(double, double)) {
  double result = 0;
  for (const Json& row : rows) {
    if (row[name].is_null()) return nullptr;
    result = combine(result, row[name]);
  }
  return result;
}

}  // namespace

Json estimate(const Experiment& experiment, const Cast& cast,
              std::optional<std::int64_t> collected) {
  double question_bytes = 0;
  for (const Json& question : experiment.questions) {
    question_bytes += static_cast<double>(question["query"].get_ref<const std::string&>().size());
  }
  Json rows = Json::array();
  std::int64_t answers = 0;
  std::vector<const Instance*> collectors;
  for (const Instances* part : {&cast.collectors, &cast.delegated}) {
    for (const auto& collector : *part) collectors.push_back(collector.get());
  }
  for (const Instance* collector : collectors) {
    if (collector->plugin.kind != "platform") continue;
    const std::int64_t calls = experiment.samples_of(collector->step);
    answers += calls;
    rows.push_back(estimate_calls(
        *collector, calls, question_bytes / static_cast<double>(experiment.questions.size())));
  }
  for (const auto& model : cast.models) {
    const auto judges = std::ranges::count_if(cast.judges, [&](const auto& judge) {
      return std::ranges::count(judge->models(), model->step.id) > 0;
    });
    // How many records a source has is known only once it has run.
    const bool is_known = collected || experiment.sources.empty();
    const Json calls = is_known ? Json(collected.value_or(answers) * judges) : Json();
    rows.push_back(estimate_calls(*model, calls, judge_question_bytes));
  }
  const auto sum = [](double left, double right) { return left + right; };
  const auto longest = [](double left, double right) { return std::max(left, right); };
  const Json calls = fold(rows, "calls", sum);
  return {{"dry_run", true},
          {"experiment", experiment.id},
          {"questions", experiment.questions.size()},
          {"planned", answers},
          {"calls", calls.is_null() ? calls : Json(calls.get<std::int64_t>())},
          {"estimated_cost_rmb", fold(rows, "estimated_cost_rmb", sum)},
          {"worst_cost_rmb", fold(rows, "worst_cost_rmb", sum)},
          {"estimated_seconds", fold(rows, "estimated_seconds", longest)},
          {"platforms", rows},
          {"config", experiment.to_json()}};
}

}  // namespace sounding
