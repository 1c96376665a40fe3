// What a reporter is given of a run. docs/plugins/reference.md describes the members.
#pragma once

#include <sounding/counts.hpp>
#include <sounding/history.hpp>
#include <sounding/metric_result.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sounding {

struct RunNotice : Phrase {
  std::string source;   ///< The id of the source that it is about, if any.
  bool logged = false;  ///< The terminal has shown it already.

  static void members(auto& self, auto& member) {
    member("en", self.en);
    member("zh", self.zh);
    member("source", self.source, Written::unless_empty);
    member("logged", self.logged, Written::unless_empty);
  }
};

/// A file that a source added to the run directory.
struct KeptFile {
  std::string name;
  std::int64_t expires_ms = 0;

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("expires_ms", self.expires_ms);
  }
};

/// What is known of a run from its start.
struct RunOverview {
  std::string run_id;
  std::string experiment;
  std::string client;
  std::string started_at;
  std::string rejudge_of;  ///< The run that collected its records, unless it did so itself.
  Counts summary;
  std::vector<PlatformCounts> platforms;

  static void members(auto& self, auto& member) {
    member("run_id", self.run_id);
    member("experiment", self.experiment);
    member("client", self.client, Written::null_if_empty);
    member("started_at", self.started_at);
    member("rejudge_of", self.rejudge_of, Written::null_if_empty);
    member("summary", self.summary);
    member("platforms", self.platforms);
  }
};

struct Report : RunOverview {
  std::string collected_at;
  std::string mode;
  std::vector<JudgeDescription> judges;
  std::vector<MetricResult> metrics;
  Json costs;  ///< As in costs.json, without its records.
  std::vector<KeptFile> artifacts;
  std::vector<RunNotice> notices;
  bool partial = false;
  bool budget_reached = false;
  std::vector<HistoryEntry> history;  ///< This collection is last. Only reporters are given it.
  ByName<Phrase> titles;  ///< What people call its platforms and sources, by their names.

  static constexpr bool can_be_large = true;

  static void members(auto& self, auto& member) {
    RunOverview::members(self, member);
    member("collected_at", self.collected_at);
    member("mode", self.mode);
    member("judges", self.judges);
    member("costs", self.costs);
    member("artifacts", self.artifacts);
    member("notices", self.notices);
    member("partial", self.partial);
    member("budget_reached", self.budget_reached);
    member("history", self.history, Written::unless_empty);
    member("titles", self.titles, Written::unless_empty);
    member("metrics", self.metrics);
  }
};

}  // namespace sounding
