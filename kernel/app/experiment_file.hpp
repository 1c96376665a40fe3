// Keeps what a command adds to a run's judges in the experiment's file, for the next collection.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <functional>

namespace sounding {

/// Notes which file a new run came from. It belongs in the transaction that adds the run.
void note_experiment_file(Workspace& workspace, const Run& run, const Experiment& experiment);

/// That file or, for a rejudging that came from none, its collection's. Empty if it is not known.
std::filesystem::path noted_experiment_file(Workspace& workspace, const Run& run);

/// Which file gains the additions.
struct FileChoice {
  std::filesystem::path file;  ///< Empty for the one that the run came from.
  /// For a front end that may not write every file. One that it may not is not read either.
  std::function<bool(const std::filesystem::path&)> may_write;
};

/// `additions` are to the params of the run's judges, by their ids. The file gains them all or
/// stays as it is. Gives `{path, state, message}`, and `to_add` where that is left to the user.
Json add_to_experiment_file(Workspace& workspace, const Catalog& catalog, const Run& run,
                            const Json& additions, const FileChoice& choice);

/// Held while an experiment's file is written, so that no change is lost.
std::unique_ptr<Lease> turn_to_write_experiments(Workspace& workspace);

}  // namespace sounding
