#include "measure/key_findings.hpp"

#include "measure/history.hpp"
#include "measure/plain_words.hpp"
#include "stats/paired.hpp"
#include "stats/wording.hpp"
#include "workspace/series.hpp"
#include "workspace/settings_fingerprint.hpp"

#include <algorithm>
#include <utility>

namespace sounding {
namespace {

constexpr std::size_t most_key_findings = 5;
constexpr std::size_t most_moves_of_a_metric = 3;

/// Says how one metric's figures have moved since the collection before.
class Moves {
 public:
  /// `looks` is the number of figures in the whole report, among which chance would move some.
  Moves(const MetricResult& metric, const LastStep& step, std::string subject, double looks)
      : metric_(metric), step_(step), subject_(std::move(subject)), looks_(looks) {}

  /// The report's own headline was not picked for having moved, so it needs no correction.
  std::vector<Alert> clear_ones(bool leads_report) const {
    std::vector<Alert> alerts;
    for (const Figure& figure : metric_.figures) {
      const bool is_headline = &figure == &metric_.figures.front();
      const Change change = step_.group.changes.of(figure.id);
      // More citations in an answer, say, are no news to anyone.
      if (!leads_report && !is_headline && !figure.is_fraction()) continue;
      if (is_sure(change, is_headline && leads_report ? 1 : looks_)) {
        alerts.push_back(alert_of(figure, change, ""));
      } else if (is_headline && step_.group.by_platform.size() > 1) {
        for (const ChangedGroup& platform : step_.group.by_platform) {
          const Change own = platform.changes.of(figure.id);
          if (is_sure(own, looks_)) alerts.push_back(alert_of(figure, own, platform.name));
        }
      }
    }
    alerts.resize(std::min(alerts.size(), most_moves_of_a_metric));
    return alerts;
  }

  /// Whether or not it moved. Empty where the two collections cannot tell.
  Phrase of_headline() const {
    const Figure& figure = metric_.figures.front();
    const Change change = step_.group.changes.of(figure.id);
    const bool can_tell = change.p_value && step_.group.questions >= fewest_questions_to_tell;
    return can_tell ? words_of(figure, change, "") : Phrase();
  }

 private:
  static bool is_sure(const Change& change, double looks) {
    return change.is_clear() && change.p_value.value() * looks < significance;
  }

  Phrase words_of(const Figure& figure, const Change& change, const std::string& platform) const {
    const Phrase words = change_words(figure, change, platform);
    const bool is_of_all = !platform.empty() || (is_shown(step_.then, figure, change.before) &&
                                                 is_shown(metric_.leading(), figure, change.after));
    if (metric_.is_weighted) {
      return phrase(
          "Since {0}, on the questions and platforms that both collections have, and with "
          "this one's weights for both: {1}",
          "与 {0} 相比，只看两期共有的问题和平台（均按本期权重加权），{2}",
          step_.since.substr(0, 10), words.en, words.zh);
    }
    return phrase(
        is_of_all ? "Since {0}, {1}"
                  : "Since {0}, on the questions and platforms that both collections have, each "
                    "weighing the same: {1}",
        is_of_all ? "与 {0} 相比，{2}" : "与 {0} 相比，只看两期共有的问题和平台（等权计算），{2}",
        step_.since.substr(0, 10), words.en, words.zh);
  }

  static bool is_shown(const Group& group, const Figure& figure, std::optional<double> paired) {
    const std::optional<Amount> own = group.values.of(figure.id);
    return own && paired && value_text(own->number, figure) == value_text(*paired, figure);
  }

  Alert alert_of(const Figure& figure, const Change& change, const std::string& platform) const {
    Json details = change;
    details.update({{"figure", figure.id},
                    {"platform", platform.empty() ? Json() : Json(platform)},
                    {"subject", subject_},
                    {"since", step_.since}});
    return {.kind = "move",
            .key = dump({figure.id, platform, change.verdict}),
            .text = words_of(figure, change, platform),
            .details = details};
  }

  const MetricResult& metric_;
  const LastStep& step_;
  std::string subject_;
  double looks_;
};

Phrase with_interval(const Group& group, const Figure& figure, bool is_weighted) {
  const std::optional<Amount> value = group.values.of(figure.id);
  if (!value) return {"unknown", "未知"};
  const std::string text = value_text(value->number, figure);
  const std::optional<Interval> interval = group.intervals.of(figure.id);
  if (!interval)
    return is_weighted ? phrase("{} (weighted)", "{}（加权）", text) : Phrase{text, text};
  return phrase(is_weighted ? "{} (weighted, 95% interval {} to {})" : "{} (95% interval {} to {})",
                is_weighted ? "{}（加权，95% 区间 {} 至 {}）" : "{}（95% 区间 {} 至 {}）", text,
                value_text(interval->low, figure), value_text(interval->high, figure));
}

void replace_each(std::string& text, const std::string& slot, const std::string& words) {
  for (std::size_t at = text.find(slot); at != text.npos; at = text.find(slot, at + words.size()))
    text.replace(at, slot.size(), words);
}

void fill_in_figures(MetricResult& metric) {
  for (const Figure& figure : metric.figures) {
    const Phrase value =
        with_interval(metric.leading(), figure, metric.is_weighted && figure.unit != Unit::count);
    const std::string slot = "{" + figure.id + "}";
    for (Phrase& finding : metric.key_findings) {
      replace_each(finding.en, slot, value.en);
      // A closing bracket in Chinese brings its own space.
      if (value.zh.ends_with("）")) replace_each(finding.zh, slot + " ", value.zh);
      replace_each(finding.zh, slot, value.zh);
    }
  }
}

/// The first of each metric, then the second of each, and so on.
void keep_the_first(std::vector<MetricResult>& metrics) {
  std::vector<std::size_t> kept(metrics.size());
  std::size_t room = most_key_findings;
  for (std::size_t round = 0; round < most_key_findings; ++round) {
    for (std::size_t at = 0; at < metrics.size() && room > 0; ++at) {
      if (round >= metrics[at].key_findings.size()) continue;
      ++kept[at];
      --room;
    }
  }
  for (std::size_t at = 0; at < metrics.size(); ++at) metrics[at].key_findings.resize(kept[at]);
}

void add_moves(const Moves& moves, bool leads_report, MetricResult& metric) {
  const std::vector<Alert> alerts = moves.clear_ones(leads_report);
  metric.alerts.insert(metric.alerts.begin(), alerts.begin(), alerts.end());
  Phrase told = alerts.empty() ? Phrase() : alerts.front().text;
  if (leads_report && told.empty()) told = moves.of_headline();
  std::vector<Phrase>& findings = metric.key_findings;
  if (!told.empty()) findings.insert(findings.begin() + (findings.empty() ? 0 : 1), told);
}

void add_platform_difference(MetricResult& metric) {
  const auto found = std::ranges::find_if(metric.differences, [&](const GroupDifference& each) {
    return each.by == "platform" && each.figure == metric.figures.front().id && each.is_clear;
  });
  if (found != metric.differences.end()) metric.key_findings.push_back(found->words);
}

}  // namespace

void settle_findings(Workspace& workspace, const Catalog& catalog, const Run& run, Report& report) {
  double looks = 0;
  for (const MetricResult& metric : report.metrics)
    looks += static_cast<double>(metric.figures.size());
  bool leads_report = true;
  for (MetricResult& metric : report.metrics) {
    fill_in_figures(metric);
    if (metric.figures.empty() || metric.leading().questions < fewest_questions_to_tell) continue;
    const bool leads = std::exchange(leads_report, false);
    if (const std::optional<LastStep> step = last_step(workspace, catalog, run, metric.id))
      add_moves({metric, *step, subject_of(metric, report.judges), looks}, leads, metric);
    if (leads) add_platform_difference(metric);
  }
  keep_the_first(report.metrics);
  // What was new in a collection that later ones have followed is no longer news.
  Ledger& ledger = workspace.ledger();
  const auto has_alerts = [](const MetricResult& metric) { return !metric.alerts.empty(); };
  if (std::ranges::none_of(report.metrics, has_alerts) ||
      followers_of(ledger, ledger.points_of(run.key)).empty())
    return;
  for (MetricResult& metric : report.metrics) metric.alerts.clear();
}

}  // namespace sounding
