// A rejudging with more in its judges' parameters, as a plugin's command may ask for.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

struct ExtendedJudging {
  /// The newest judging of the same records that has all of the given run's settings. Building on
  /// it keeps what was added before.
  Run base;
  /// Empty where `base` has the additions already.
  std::optional<Experiment> analysis;
};

/// `additions` are to the params of the run's judges, by their ids. Throws InputError.
ExtendedJudging extend_judging(Workspace& workspace, const Catalog& catalog, const Run& run,
                               const Json& additions);

}  // namespace sounding
