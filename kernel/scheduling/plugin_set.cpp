#include "scheduling/plugin_set.hpp"

#include "base/terms.hpp"
#include "scheduling/pricing.hpp"
#include "workspace/clients.hpp"

#include <algorithm>

namespace sounding {
namespace {

/// A step keeps only its params as they were written, and its price stands beside those.
Origin origin_of_price(const Step& step) {
  Origin origin = step.written.origin;
  if (origin.pointer) origin.pointer = origin.pointer->substr(0, origin.pointer->rfind('/'));
  return origin.of_member("price");
}

std::unique_ptr<Instance> make_platform(const Experiment& experiment, const Plugin& plugin,
                                        const Step& step, const char* role, const std::string& mode,
                                        SharedState& shared_state, Instance::Keys keys) {
  if (experiment.budget && !step.price) {
    throw InputError(origin_of_price(step),
                     Message("scheduling.needs_price",
                             "a budget needs the price of '{}', as in price: {{input: 2, output: "
                             "8}}, in CNY for a million tokens",
                             step.id));
  }
  const bool has_monthly_budget = monthly_budget_of(shared_state, experiment.client).has_value();
  if (has_monthly_budget && !step.price) {
    throw InputError(origin_of_price(step),
                     Message("scheduling.month_needs_price",
                             "the client '{}' has a monthly budget, which needs the price of '{}', "
                             "as in price: {{input: 2, output: 8}}, in CNY for a million tokens",
                             experiment.client, step.id));
  }
  Json context = {{"role", role}, {"mode", mode}};
  if (experiment.browser.contains("headless")) context["headless"] = experiment.browser["headless"];
  if (experiment.budget || (has_monthly_budget && step.price->output > 0))
    context["output_limit"] = default_output_limit(mode == "deep");
  auto platform = std::make_unique<Instance>(plugin, step, std::move(context), &shared_state, keys);
  if ((experiment.budget || has_monthly_budget) && !step.price->search &&
      Forecast(*platform).at_worst(0).searches > 0) {
    throw InputError(
        origin_of_price(step).of_member("search"),
        Message("scheduling.needs_search_price", "a budget needs the price of a search by '{}'. {}",
                step.id, how_to_price_searches()));
  }

  if (const auto& modes = platform->traits.modes; modes && std::ranges::count(*modes, mode) == 0) {
    throw InputError(
        step.written.origin,
        Message("scheduling.no_such_mode",
                "the platform '{0}' has no settings for {2} mode. Give them under '{1}' in its "
                "params, or '{1}: {{}}' for a model that always answers that way.",
                step.id, mode, term(mode)));
  }
  return platform;
}

/// An experiment's own links were checked with their lines, but a rejudging joins two experiments.
void check_sources_of(const Step& judge, const Experiment& experiment) {
  for (const std::string& name : judge.sources) {
    if (std::ranges::count(experiment.collectors(), name, &Step::id) > 0) continue;
    throw InputError(
        judge.written.origin,
        Message("scheduling.unknown_source",
                "the judge '{}' reads '{}', which this run does not have", judge.id, name));
  }
}

}  // namespace

std::unique_ptr<Instance> make_collector_instance(const Experiment& experiment,
                                                  const Plugin& plugin, const Step& step,
                                                  SharedState& shared_state, Instance::Keys keys) {
  if (plugin.kind == PluginKind::platform)
    return make_platform(experiment, plugin, step, "platform", experiment.mode, shared_state, keys);
  Json context = {{"follows", !step.from.is_null()}};
  if (experiment.browser.contains("headless")) context["headless"] = experiment.browser["headless"];
  return std::make_unique<Instance>(plugin, step, std::move(context), &shared_state, keys);
}

std::unique_ptr<Instance> make_metric(const Catalog& catalog, const Step& step,
                                      const std::vector<JudgeDescription>& judges,
                                      bool gives_evidence) {
  Json context = {{"judges", judges}};
  if (gives_evidence) context["wants_facets"] = true;
  if (const auto read = std::ranges::find(judges, step.judge, &JudgeDescription::id);
      read != judges.end())
    context["judge"] = *read;
  return std::make_unique<Instance>(catalog.require(PluginKind::metric, step.type), step,
                                    std::move(context));
}

PluginSet::PluginSet(const Experiment& experiment, const Catalog& catalog,
                     SharedState& shared_state, const PluginNeeds& needs) {
  using Keys = Instance::Keys;
  const auto add_collector = [&](PluginKind kind, const Step& step) {
    if (needs.is_silent || !needs.has_work(step)) return;
    const Plugin& plugin = catalog.require(kind, step.type);
    const bool is_delegated = needs.with_workers && can_be_delegated(plugin);
    (is_delegated ? delegated : collectors)
        .push_back(make_collector_instance(experiment, plugin, step, shared_state,
                                           is_delegated ? Keys::elsewhere : Keys::here));
  };
  for (const Step& step : experiment.platforms) add_collector(PluginKind::platform, step);
  for (const Step& step : experiment.sources) add_collector(PluginKind::source, step);

  std::vector<JudgeDescription> described;
  for (const Step& step : experiment.judges) {
    check_sources_of(step, experiment);
    judges.push_back(std::make_unique<Instance>(catalog.require(PluginKind::judge, step.type), step,
                                                Json::object(), &shared_state,
                                                needs.is_silent ? Keys::elsewhere : Keys::here));
    described.push_back(judges.back()->as_judge());
  }
  for (const Step& step : experiment.models) {
    const auto asks_it = [&](const auto& judge) {
      return std::ranges::count(judge->traits.models, step.id) > 0;
    };
    if (needs.is_silent || std::ranges::none_of(judges, asks_it)) continue;
    models.push_back(make_platform(experiment, catalog.require(PluginKind::platform, step.type),
                                   step, "model", "quick", shared_state, Keys::here));
  }
  for (const Step& step : experiment.reporters) {
    const Plugin& plugin = catalog.require(PluginKind::reporter, step.type);
    if (!needs.is_silent || !plugin.sends)
      reporters.push_back(
          std::make_unique<Instance>(plugin, step, Json{{"judges", described}}, &shared_state));
  }
  const bool gives_evidence = std::ranges::any_of(
      reporters, [](const auto& reporter) { return reporter->traits.shows_evidence; });
  for (const Step& step : experiment.metrics)
    metrics.push_back(make_metric(catalog, step, described, gives_evidence));
}

}  // namespace sounding
