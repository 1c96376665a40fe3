#include "run/cast.hpp"

#include "run/pricing.hpp"
#include "stats/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sounding {
namespace {

std::unique_ptr<Instance> make_platform(const Experiment& experiment, const Catalog& catalog,
                                        const Step& step, const char* role,
                                        const std::string& mode) {
  if (experiment.budget && !step.price) {
    throw InputError(step.written.origin,
                     fmt::format("a budget needs the price of '{}', as in price: {{input: 2, "
                                 "output: 8}}, in CNY for a million tokens",
                                 step.id));
  }
  Json context = {{"role", role}, {"mode", mode}};
  if (experiment.browser.contains("headless")) context["headless"] = experiment.browser["headless"];
  if (experiment.budget) context["output_limit"] = default_output_limit(mode == "deep");
  auto platform =
      std::make_unique<Instance>(catalog.require("platform", step.type), step, std::move(context));

  const Json modes = platform->traits.value("modes", Json::array({mode}));
  if (std::count(modes.begin(), modes.end(), mode) == 0) {
    throw InputError(
        step.written.origin,
        fmt::format("the platform '{0}' has no settings for {1} mode. Give them under '{1}' in its "
                    "params, or '{1}: {{}}' for a model that always answers that way.",
                    step.id, mode));
  }
  return platform;
}

}  // namespace

std::unique_ptr<Instance> make_metric(const Catalog& catalog, const Step& step, const Json& judge) {
  auto metric =
      std::make_unique<Instance>(catalog.require("metric", step.type), step,
                                 judge.is_null() ? Json::object() : Json{{"judge", judge}});
  try {
    metric->traits["figures"] = complete_figures(metric->traits["figures"]);
  } catch (const std::exception& error) {
    throw InputError(
        step.written.origin,
        fmt::format("metric '{}' describes its figures wrongly: {}", step.id, error.what()));
  }
  return metric;
}

Cast::Cast(const Experiment& experiment, const Catalog& catalog,
           const std::function<bool(const Step&)>& has_work) {
  const auto make = [&](const char* kind, const Step& step) {
    return std::make_unique<Instance>(catalog.require(kind, step.type), step);
  };
  for (const Step& step : experiment.platforms) {
    if (has_work(step))
      collectors.push_back(make_platform(experiment, catalog, step, "platform", experiment.mode));
  }
  for (const Step& step : experiment.sources) {
    if (has_work(step)) collectors.push_back(make("source", step));
  }
  for (const Step& step : experiment.judges) judges.push_back(make("judge", step));
  for (const Step& step : experiment.models) {
    const auto asks_it = [&](const auto& judge) {
      return std::ranges::count(judge->models(), step.id) > 0;
    };
    if (std::ranges::any_of(judges, asks_it))
      models.push_back(make_platform(experiment, catalog, step, "model", "quick"));
  }
  for (const Step& step : experiment.metrics) {
    Json described;
    for (const auto& judge : judges) {
      if (judge->step.id == step.judge) described = judge->describe();
    }
    metrics.push_back(make_metric(catalog, step, described));
  }
  for (const Step& step : experiment.reporters) reporters.push_back(make("reporter", step));
}

}  // namespace sounding
