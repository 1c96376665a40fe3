#include "app/period.hpp"

#include "app/comparison.hpp"
#include "base/loop.hpp"
#include "base/phrase.hpp"
#include "base/text.hpp"

namespace sounding {
namespace {

Month month_before(Month month) { return month - std::chrono::months(1); }

/// In place of the notices that name runs, which a client does not know.
void say_what_is_partial(Comparison& comparison) {
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<ComparedRun>& runs = side == 0 ? comparison.before : comparison.after;
    for (const ComparedRun& run : runs) {
      std::erase_if(comparison.notices, [&](const Phrase& notice) {
        return notice.en.find(run.run_id) != std::string::npos;
      });
    }
    const auto partial = std::ranges::count(runs, true, &ComparedRun::partial);
    if (partial == 0) continue;
    const Phrase& month = comparison.periods.at(side);
    comparison.notices.push_back(
        phrase("{0} is partial: answers are missing from {2} of its {3} collection(s).",
               "{1}的结果不完整：{3} 次采集中有 {2} 次缺少部分回答。", month.en, month.zh, partial,
               runs.size()));
  }
}

void leave_out_unlike_metrics(Comparison& comparison) {
  for (const ComparedMetric& metric : comparison.metrics) {
    if (metric.comparable) continue;
    const Phrase title =
        metric.traits.title.empty() ? Phrase{metric.id, metric.id} : metric.traits.title;
    comparison.notices.push_back(
        phrase("“{0}” is left out, since not all collections were judged for it in the same way.",
               "各次采集对“{1}”的评判方式不一致，因此本报告未包含此项。", title.en, title.zh));
  }
  std::erase_if(comparison.metrics, [](const ComparedMetric& each) { return !each.comparable; });
}

}  // namespace

Period::Period(Workspace& workspace, const Run& of_run, Month of_month, const std::string& zone)
    : run_id(of_run.id), month(of_month) {
  const auto today = day_in(zone, iso_time(unix_ms(wall_time())));
  is_over = month < today.year() / today.month();
  auto months = collections_by_month(workspace, of_run, zone);
  if (months.empty())
    throw InputError(Message("reports.no_series", "{} has no figures to pool by month", run_id));
  if (!months.contains(month)) {
    throw InputError(Message("reports.empty_month",
                             "'{}' has no collection in {} that has ended and is not archived. Its "
                             "latest is in {}.",
                             of_run.experiment, month_text(month),
                             month_text(months.rbegin()->first)));
  }
  if (!months.contains(month_before(month))) {
    throw InputError(Message("reports.no_month_before",
                             "'{}' has no collection in {} to set beside {}. Make the report of "
                             "one run instead, which also shows the trend.",
                             of_run.experiment, month_text(month_before(month)),
                             month_text(month)));
  }
  before = std::move(months[month_before(month)]);
  after = std::move(months[month]);
}

Comparison Period::compare(Workspace& workspace, const Catalog& catalog) const {
  Comparison comparison = compare_runs(workspace, catalog, before, after, {});
  const std::string earlier = month_text(month_before(month));
  if (!comparison.metrics.front().comparable) {
    throw InputError(Message("reports.judged_unlike",
                             "the collections of {0} and {1} were judged with different settings, "
                             "so they cannot be pooled. To judge them alike: sounding rejudge "
                             "--all --config {2}",
                             earlier, month_text(month), run_id));
  }
  comparison.periods = {month_name(month_before(month)), month_name(month)};
  leave_out_unlike_metrics(comparison);
  // Two platforms that each month has alone would be set against each other as channels.
  const auto is_paired = [](const ComparedMetric& metric) { return metric.total.questions > 0; };
  if (!comparison.channels.empty() || std::ranges::none_of(comparison.metrics, is_paired)) {
    throw InputError(Message("reports.nothing_in_common",
                             "{} and {} have no question and platform in common. Make the report "
                             "of one run instead.",
                             earlier, month_text(month)));
  }
  say_what_is_partial(comparison);
  if (!is_over) {
    const Phrase name = month_name(month);
    comparison.notices.push_back(phrase("{0} was not over when this report was made.",
                                        "生成本报告时，{1}尚未结束。", name.en, name.zh));
  }
  return comparison;
}

}  // namespace sounding
