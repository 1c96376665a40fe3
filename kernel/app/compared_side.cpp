#include "app/compared_side.hpp"

#include "base/phrase.hpp"
#include "base/text.hpp"
#include "host/record_details.hpp"
#include "workspace/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding {
namespace {

JudgedRun load_run(Workspace& workspace, const Run& run) {
  if (run.state == RunState::running)
    throw InputError(Message("app.still_running", "{} is still running", run.id));
  if (!has_ended(run))
    throw InputError(Message(
        "app.no_figures", "{0} has no figures yet. Finish it with: sounding resume {0}", run.id));
  const RunReport report = workspace.report_of(run);
  if (report.summary.succeeded == 0 && report.partial)
    throw InputError(Message("app.no_answers",
                             "{} has no answers to compare. To ask again: sounding resume {}",
                             run.id, run.collection_id));
  JudgedRun judged{
      run, {run.id, report.collected_at, report.partial, report.summary}, report.judges};
  const Basis basis = basis_of(workspace.ledger(), run, report);
  for (const MetricResult& metric : report.metrics) {
    judged.metrics.push_back(
        {metric, settings_of(metric, basis), subject_of(metric, basis.judges)});
    judged.events.insert(judged.events.end(), metric.events.begin(), metric.events.end());
  }
  return judged;
}

void note_answer(const Record& record, ComparedSide& side) {
  constexpr std::size_t most_values = 10'000;  // More are ids, which group nothing.
  side.is_dated = side.is_dated || !read_text(record.details, "collected_at").empty();
  side.platforms.emplace(record.platform);
  for (const char* field : {"model", "mode"}) {
    const std::string value = read_text(record.details, field);
    if (!value.empty()) side.settings[{std::string(record.platform), field}].insert(value);
  }
  each_tag(record.details, [&](std::string_view name, std::string_view value) {
    std::set<std::string>& values = side.tags[std::string(name)];
    if (!value.empty() && values.size() < most_values) values.emplace(value);
  });
}

void note_order(const ComparedSide& before, const ComparedSide& after,
                std::vector<Phrase>& notices) {
  for (const JudgedRun& earlier : before.runs) {
    for (const JudgedRun& later : after.runs) {
      if (earlier.run.collection != later.run.collection) continue;
      notices.push_back(
          phrase("The same answers are on both sides ({} and {}), which hides any change.",
                 "两期含有同一批回答（{} 和 {}），这会掩盖变化。", earlier.run.id, later.run.id));
    }
  }
  if (!after.is_wholly_before(before)) return;
  notices.push_back(
      phrase("The second side was imported before the first, and the files have no dates. Are "
             "they swapped?",
             "本期比前期更早导入，且文件中没有日期，请确认两期的顺序是否颠倒。"));
}

void note_time_apart(const Run& one, const Run& other, std::vector<Phrase>& notices) {
  const auto apart = std::chrono::round<std::chrono::days>(
      std::chrono::abs(std::chrono::milliseconds(one.collected_ms - other.collected_ms)));
  if (apart < std::chrono::days(3)) return;
  notices.push_back(
      phrase("The two channels were asked {} days apart, so time may be part of any difference.",
             "两个渠道的采集时间相隔 {} 天，差异中可能含有时间因素。", apart.count()));
}

void note_lacking_metrics(const JudgedRun& before, const JudgedRun& after,
                          std::vector<Phrase>& notices) {
  for (const SettledMetric& metric : before.metrics) {
    if (after.counterpart(metric) != nullptr) continue;
    const auto same = std::ranges::find_if(after.metrics, [&](const SettledMetric& each) {
      return each.id == metric.id && each.subject != metric.subject;
    });
    if (same != after.metrics.end()) {
      notices.push_back(
          phrase("The two sides are not of one series: {} is about {} before, and about {} after.",
                 "两期不属于同一系列：指标 {} 在前期针对 {}，在本期针对 {}。", metric.id,
                 dump(metric.subject), dump(same->subject)));
      continue;
    }
    notices.push_back(phrase("The metric {} is not in the second side, so it is not compared.",
                             "本期没有指标 {}，因此未作比较。", metric.id));
  }
}

void note_other_models(const ComparedSide& before, const ComparedSide& after,
                       std::vector<Phrase>& notices) {
  for (const auto& [key, now] : after.settings) {
    const auto then = before.settings.find(key);
    if (then == before.settings.end() || then->second == now) continue;
    notices.push_back(phrase(
        "The {1} of {0} changed, from {3} to {4}.", "{0} 的{2}已由 {5} 变为 {6}。", key.first,
        key.second, key.second == "model" ? "模型" : "模式",
        fmt::to_string(fmt::join(then->second, ", ")), fmt::to_string(fmt::join(now, ", ")),
        fmt::to_string(fmt::join(then->second, "、")), fmt::to_string(fmt::join(now, "、"))));
  }
}

bool has_written_samples(const ComparedSide& side) {
  const auto tag = side.tags.find("sample");
  return tag != side.tags.end() && tag->second.contains("true");
}

}  // namespace

const SettledMetric* JudgedRun::counterpart(const SettledMetric& wanted) const {
  const SettledMetric* found = nullptr;
  for (const SettledMetric& metric : metrics) {
    if (metric.settings == wanted.settings) return &metric;
    if (metric.id == wanted.id && metric.type == wanted.type &&
        bare_wording(metric.subject) == bare_wording(wanted.subject))
      found = &metric;
  }
  return found;
}

ComparedSide::ComparedSide(Workspace& workspace, const std::vector<Run>& given) {
  std::set<Key> collections;
  for (const Run& run : given) {
    runs.push_back(load_run(workspace, run));
    if (!collections.insert(run.collection).second) {
      throw InputError(Message(
          "app.counted_twice",
          "{} has the same answers as another run on its side, which would count twice", run.id));
    }
    workspace.ledger().each_record(run, "", [&](const JudgedRecord& each) {
      if (each.record.is_ok()) note_answer(each.record, *this);
      return true;
    });
  }
}

std::vector<ComparedRun> ComparedSide::shown() const {
  std::vector<ComparedRun> all;
  for (const JudgedRun& judged : runs) all.push_back(judged.shown);
  return all;
}

bool ComparedSide::is_wholly_before(const ComparedSide& other) const {
  return std::ranges::all_of(runs, [&](const JudgedRun& own) {
    return std::ranges::all_of(other.runs, [&](const JudgedRun& later) {
      return is_collected_before(own.run, later.run);
    });
  });
}

void check_clients(const ComparedSide& before, const ComparedSide& after) {
  const Run* first = nullptr;
  for (const ComparedSide* side : {&before, &after}) {
    for (const JudgedRun& judged : side->runs) {
      const Run& run = judged.run;
      if (run.client.empty()) continue;
      if (first == nullptr) first = &run;
      if (run.client == first->client) continue;
      throw InputError(Message(
          "app.two_clients", "{} is for the client '{}' and {} for '{}', so they are not compared",
          first->id, first->client, run.id, run.client));
    }
  }
}

Phrase late_baseline(const ComparedSide& before, const ComparedSide& after) {
  const auto day_of = [](const JudgedRun& judged) {
    return judged.shown.collected_at.substr(0, 10);
  };
  const std::string baseline = day_of(std::ranges::max(before.runs, {}, day_of));
  std::string last;
  for (const Event& event : after.runs.back().events) {
    if (event.date <= day_of(after.runs.back())) last = std::max(last, event.date);
  }
  if (last.empty() || last >= baseline) return {};
  return phrase(
      "The earlier side is of {0}, which is after the last marked date, {1}. So this does not show "
      "the effect of what was done then. For that, compare with a run from before it.",
      "前期采集于 {0}，晚于最近一次投放（{1}），因此这里反映的不是那次投放的效果。"
      "要看它的效果，请改用投放之前的运行作为前期。",
      baseline, last);
}

std::vector<Phrase> notices_of(const ComparedSide& before, const ComparedSide& after,
                               bool are_channels) {
  std::vector<Phrase> notices;
  if (are_channels) note_time_apart(before.runs.back().run, after.runs.back().run, notices);
  if (!are_channels) note_order(before, after, notices);
  note_lacking_metrics(before.runs.back(), after.runs.back(), notices);
  if (!are_channels) note_other_models(before, after, notices);
  for (const ComparedSide* side : {&before, &after}) {
    for (const JudgedRun& judged : side->runs) {
      const Phrase partial = phrase("{} is partial.", "{} 的结果不完整。", judged.run.id);
      if (judged.shown.partial && std::ranges::count(notices, partial) == 0)
        notices.push_back(partial);
    }
  }
  if (has_written_samples(before) || has_written_samples(after)) {
    notices.push_back(
        phrase("Sample data: some answers are written samples, which no real assistant gave.",
               "示例数据：其中含有编写的样例回答，并非真实 AI 助手的回答。"));
  }
  return notices;
}

}  // namespace sounding
