// One side of a comparison: its runs, and what their answers say of how they came about.
#pragma once

#include "workspace/workspace.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace sounding {

/// A run's metric, with what tells its counterpart in another run.
struct SettledMetric : MetricDescription {
  std::string settings;
  std::string subject;
};

/// What a comparison needs of a run. Its figures are counted again.
struct JudgedRun {
  /// Its metric with the same settings, else the one with the same id, type and subject, else null.
  const SettledMetric* counterpart(const SettledMetric& wanted) const;

  Run run;
  ComparedRun shown;
  std::vector<JudgeDescription> judges;
  std::vector<SettledMetric> metrics;
  std::vector<Event> events;
};

struct ComparedSide {
  /// Refuses runs that have no figures, and the same answers twice.
  ComparedSide(Workspace& workspace, const std::vector<Run>& given);

  std::vector<ComparedRun> shown() const;
  bool is_wholly_before(const ComparedSide& other) const;

  std::vector<JudgedRun> runs;
  std::set<std::string> platforms;
  std::map<std::string, std::set<std::string>> tags;  ///< With their values.
  /// The models and modes, by platform and field.
  std::map<std::pair<std::string, std::string>, std::set<std::string>> settings;
  bool is_dated = false;
};

/// The page of a comparison goes to one client.
void check_clients(const ComparedSide& before, const ComparedSide& after);

/// Says so if the later side marks events, such as placed articles, and all of them came before the
/// earlier side was collected. A lift then misses what they did. Empty otherwise.
Phrase late_baseline(const ComparedSide& before, const ComparedSide& after);

/// What a reader should know of sides that were probably not meant so, or that differ in more than
/// what is compared.
std::vector<Phrase> notices_of(const ComparedSide& before, const ComparedSide& after,
                               bool are_channels);

}  // namespace sounding
