#include "app/comparison.hpp"

#include "app/compared_side.hpp"
#include "app/titles.hpp"
#include "base/nearest.hpp"
#include "base/phrase.hpp"
#include "base/text.hpp"
#include "export/run_files.hpp"
#include "measure/lift_words.hpp"
#include "measure/measurement.hpp"
#include "measure/plain_words.hpp"
#include "measure/stored_metric.hpp"
#include "measure/weight_words.hpp"
#include "stats/changes.hpp"
#include "workspace/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace sounding {
namespace {

/// The questions that were targeted, as `TAG=VALUE` names them.
struct Treatment {
  std::string tag;
  std::string value;
  bool is_of_before = false;  ///< Only the earlier side has them tagged.
};

/// A name as the answers spell it. Empty where they have none like it.
std::string as_spelt(const std::string& typed, const std::set<std::string>& names) {
  if (names.contains(typed)) return typed;
  const auto found = std::ranges::find(names, bare_wording(typed), bare_wording);
  return found == names.end() ? "" : *found;
}

std::set<std::string> tags_of(const ComparedSide& side) {
  std::set<std::string> names;
  for (const auto& [name, values] : side.tags) names.insert(name);
  return names;
}

Treatment treatment_of(std::string typed, const ComparedSide& before, const ComparedSide& after) {
  constexpr std::string_view wide_equals = "＝";
  if (const std::size_t at = typed.find(wide_equals); at < typed.find('='))
    typed.replace(at, wide_equals.size(), "=");
  const std::size_t equals = typed.find('=');
  if (equals == typed.npos || equals == 0 || equals + 1 == typed.size()) {
    throw InputError(Message("app.bad_treated",
                             "the targeted questions are named by a tag and its value, as in "
                             "campaign=spring, and not by '{}'",
                             typed));
  }
  const std::string name = typed.substr(0, equals);
  const std::string value = typed.substr(equals + 1);
  std::set<std::string> values;
  for (const ComparedSide* side : {&after, &before}) {
    const auto tag = side->tags.find(as_spelt(name, tags_of(*side)));
    if (tag == side->tags.end()) continue;
    if (const std::string spelt = as_spelt(value, tag->second); !spelt.empty())
      return {tag->first, spelt, side == &before};
    values.insert(tag->second.begin(), tag->second.end());
  }
  if (!values.empty()) {
    throw InputError(Message("app.no_tag_value", "no question has '{}' as its tag '{}'.{}", value,
                             name, suggest(value, {values.begin(), values.end()})));
  }
  const std::set<std::string> tags = tags_of(after);
  throw InputError(Message("app.no_tag", "the later side has no tag '{}'.{}", name,
                           suggest(name, {tags.begin(), tags.end()})));
}

/// The platform of each side, where two channels are compared. That is also so where each side has
/// one platform of its own, since nothing else could be paired.
std::vector<std::string> channels_of(std::vector<std::string> typed, const ComparedSide& before,
                                     const ComparedSide& after) {
  if (typed.empty()) {
    const bool are_two = before.platforms.size() == 1 && after.platforms.size() == 1 &&
                         as_spelt(*before.platforms.begin(), after.platforms).empty();
    if (are_two) typed = {*before.platforms.begin(), *after.platforms.begin()};
    return typed;
  }
  if (typed.size() != 2 || bare_wording(typed[0]) == bare_wording(typed[1])) {
    throw InputError(
        Message("app.two_channels", "name two different platforms to compare, as in api,app"));
  }
  const auto spelt = [&](const std::string& first, const std::string& second) {
    return std::vector{as_spelt(first, before.platforms), as_spelt(second, after.platforms)};
  };
  for (const auto& found : {spelt(typed[0], typed[1]), spelt(typed[1], typed[0])}) {
    if (!found[0].empty() && !found[1].empty()) return found;
  }
  const bool has_first = !spelt(typed[0], "")[0].empty();
  const std::set<std::string>& known = has_first ? after.platforms : before.platforms;
  const std::string& lacking = typed[has_first ? 1 : 0];
  throw InputError(Message("app.no_channel", "{} has no answers from the platform '{}'.{}",
                           (has_first ? after : before).runs.back().run.id, lacking,
                           suggest(lacking, {known.begin(), known.end()})));
}

/// What is asked of two sides, in the names that their answers have.
struct Plan {
  const ComparedSide& before;
  const ComparedSide& after;
  std::string tag;
  std::optional<Treatment> treatment;
  std::vector<std::string> channels;
};

/// One side's sums for one metric.
class SideSums {
 public:
  SideSums(Workspace& workspace, const Catalog& catalog, const Plan& plan,
           const SettledMetric& wanted, const std::vector<Figure>& figures, const SideSums* later) {
    std::vector<std::string> tags;
    if (!plan.tag.empty()) tags.push_back(plan.tag);
    if (plan.treatment) tags.push_back(plan.treatment->tag);
    for (const JudgedRun& judged : (later == nullptr ? plan.after : plan.before).runs) {
      const SettledMetric* metric = judged.counterpart(wanted);
      if (metric == nullptr) continue;
      if (!measurement_) {
        metric_.emplace(catalog, judged.judges, *metric);
        if (!metric_->has_figures(figures)) continue;
        settings_ = metric->settings;
        measurement_.emplace(metric_->instance(), tags);
        if (later != nullptr && later->measurement_) measurement_->align_with(*later->measurement_);
      }
      if (metric->settings != settings_) continue;
      measurement_->add_stored_run(workspace, catalog, judged.run, metric->judge);
    }
    if (plan.channels.empty() || !measurement_) return;
    const std::string& channel = plan.channels[later == nullptr ? 1 : 0];
    measurement_->sums = measurement_->sums.of_channel(channel);
    for (auto& [tag, tagged] : measurement_->by_tag) tagged = tagged.of_channel(channel);
  }

  const Sums& sums() const { return measurement_ ? measurement_->sums : nothing_; }
  const Sums& by_tag(const std::string& tag) const {
    return measurement_ ? measurement_->by_tag.at(tag) : nothing_;
  }
  std::vector<std::string> lacking_weights() const {
    return measurement_ ? measurement_->lacking_weights : std::vector<std::string>();
  }

 private:
  std::string settings_;
  std::optional<StoredMetric> metric_;
  std::optional<Measurement> measurement_;
  Sums nothing_;
};

/// The settings that a rejudging with this run's config would give the metric. They are not the
/// run's own where its judge has changed since.
std::string settings_today(Workspace& workspace, const Catalog& catalog, const JudgedRun& judged,
                           const SettledMetric& metric) {
  const Experiment experiment = workspace.experiment_of(judged.run);
  std::vector<JudgeDescription> judges;
  for (const Step& step : experiment.judges) {
    const Plugin* plugin = catalog.find(PluginKind::judge, step.type);
    if (plugin == nullptr) return metric.settings;
    judges.push_back(Instance(*plugin, step, Json::object(), &workspace.shared_state(),
                              Instance::Keys::elsewhere)
                         .as_judge());
  }
  return settings_of(
      metric, {judges, experiment.to_json()["models"], describe_plugins(experiment, catalog)});
}

/// The commands that make the runs comparable; none if they are.
std::vector<std::string> rejudgings(Workspace& workspace, const Catalog& catalog, const Plan& plan,
                                    const SettledMetric& wanted) {
  const auto to_reach = [&](const std::string& settings) {
    std::vector<std::string> commands;
    for (const ComparedSide* side : {&plan.before, &plan.after}) {
      for (const JudgedRun& judged : side->runs) {
        const SettledMetric* metric = judged.counterpart(wanted);
        if (metric != nullptr && metric->settings == settings) continue;
        // English only: a command.
        commands.push_back(fmt::format("sounding rejudge {} --config {}", judged.run.id,
                                       plan.after.runs.back().run.id));
      }
    }
    return commands;
  };
  if (to_reach(wanted.settings).empty()) return {};
  return to_reach(settings_today(workspace, catalog, plan.after.runs.back(), wanted));
}

/// `tagged` are labelled by the values of the treatment's tag.
Lift lift_in(const Changes& changes, const Sums& tagged, const std::string& value,
             const ComparedMetric& metric) {
  std::set<std::pair<std::string_view, std::string_view>> treated;
  for (const auto& [place, cell] : tagged.cells) {
    if (tagged.labels.in_order()[place.label] != value) continue;
    treated.emplace(tagged.questions.in_order()[place.question],
                    tagged.platforms.in_order()[place.platform]);
  }
  Changes::Lifted lifted = changes.lift(
      [&](std::string_view question, std::string_view platform) {
        return treated.contains({question, platform});
      },
      metric.traits.lead);
  if (metric.comparable) lifted.summary = lift_words(lifted, metric.figures);
  return {lifted.treated, lifted.control, lifted.changes, lifted.summary};
}

ComparedMetric compare_metric(Workspace& workspace, const Catalog& catalog, const Plan& plan,
                              const SettledMetric& wanted) {
  const StoredMetric today(catalog, plan.after.runs.back().judges, wanted);
  const Traits& traits = today.instance().traits;
  const SideSums later(workspace, catalog, plan, wanted, traits.figures, nullptr);
  const SideSums earlier(workspace, catalog, plan, wanted, traits.figures, &later);
  const std::vector<std::string> rejudge = rejudgings(workspace, catalog, plan, wanted);
  const bool comparable = rejudge.empty();
  const Changes changes(earlier.sums(), later.sums(), traits, comparable);
  ComparedMetric result{changes.breakdown(wanted.traits.lead),
                        wanted.id,
                        wanted.type,
                        wanted.traits,
                        wanted.subject,
                        comparable,
                        rejudge};
  result.figures = shown_figures(traits, [&](const Figure& figure) {
    const Change total = result.total.changes.of(figure.id);
    return total.before.value_or(0) == 0 && total.after.value_or(0) == 0;
  });
  if (!plan.tag.empty()) {
    Changes(earlier.by_tag(plan.tag), later.by_tag(plan.tag), traits, comparable)
        .add_tag(result, plan.tag);
  }
  if (const auto& treatment = plan.treatment) {
    const Sums& tagged = (treatment->is_of_before ? earlier : later).by_tag(treatment->tag);
    result.lift = lift_in(changes, tagged, treatment->value, result);
    std::vector<Phrase>& summary = result.lift->summary;
    if (const Phrase late = late_baseline(plan.before, plan.after); !late.empty())
      summary.insert(summary.begin(), late);
  }
  const auto unmatched = [&](const SideSums& side) {
    return Unmatched::Side{changes.unmatched(side.sums(), &Sums::Place::question),
                           changes.unmatched(side.sums(), &Sums::Place::platform)};
  };
  result.unmatched = {unmatched(earlier), unmatched(later)};
  result.summary = plain_words(result, plan.channels);
  for (const Phrase& words : weight_words(earlier.sums(), later.sums(), later.lacking_weights()))
    result.summary.push_back(words);
  return result;
}

}  // namespace

Comparison compare_runs(Workspace& workspace, const Catalog& catalog,
                        const std::vector<Run>& runs_before, const std::vector<Run>& runs_after,
                        const ComparisonRequest& request) {
  ComparedSide before(workspace, runs_before);
  ComparedSide after(workspace, runs_after);
  check_clients(before, after);
  const std::vector<std::string> channels = channels_of(request.channels, before, after);
  std::vector<Phrase> notices;
  // Files with no dates may have been imported in any order, so there the user knows best.
  if (channels.empty() && before.is_dated && after.is_dated && after.is_wholly_before(before)) {
    std::swap(before, after);
    notices.push_back(phrase("The sides were swapped, so that the earlier collection is before.",
                             "已按采集时间调换两期的顺序，较早的一期为前期。"));
  }
  const JudgedRun& latest = after.runs.back();
  if (latest.metrics.empty())
    throw InputError(Message("app.no_metric", "{} has no metric to compare", latest.run.id));
  if (!request.tag.empty() && !after.tags.contains(request.tag)) {
    const std::set<std::string> tags = tags_of(after);
    throw InputError(Message("app.no_tag", "the later side has no tag '{}'.{}", request.tag,
                             suggest(request.tag, {tags.begin(), tags.end()})));
  }
  Plan plan{.before = before, .after = after, .tag = request.tag, .channels = channels};
  if (!request.treated.empty()) {
    if (!channels.empty()) {
      throw InputError(Message("app.lift_of_channels",
                               "a lift needs the same platforms before and after, and these sides "
                               "are {} and {}",
                               channels[0], channels[1]));
    }
    plan.treatment = treatment_of(request.treated, before, after);
  }
  for (const Phrase& notice : notices_of(before, after, !channels.empty()))
    notices.push_back(notice);
  Comparison comparison{
      .experiment = latest.run.experiment,
      .client = latest.run.client,
      .tag = request.tag,
      .treated = plan.treatment ? plan.treatment->tag + "=" + plan.treatment->value : "",
      .channels = channels,
      .before = before.shown(),
      .after = after.shown(),
      .notices = notices};
  std::set<std::string> platforms = before.platforms;
  platforms.insert(after.platforms.begin(), after.platforms.end());
  comparison.titles = titles_of(platforms, workspace.experiment_of(latest.run), catalog);
  for (const SettledMetric& metric : latest.metrics)
    comparison.metrics.push_back(compare_metric(workspace, catalog, plan, metric));
  return comparison;
}

}  // namespace sounding
