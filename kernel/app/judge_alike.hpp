// Judges a series' other collections as one of them is judged now, so that its line goes on.
#pragma once

#include "loader/catalog.hpp"
#include "scheduling/run_context.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// A new collection has the settings that the user wants now, even if it is of an old week.
enum class Reach : std::uint8_t { earlier, whole_series };

/// Rejudges other collections in a run's series with those of its judges that need no paid call,
/// once for each change of settings. `experiment` is the run's.
void judge_others_alike(Workspace& workspace, const Catalog& catalog, const Run& run,
                        const Experiment& experiment, Reach reach, const Halt& halt);

/// Whether an earlier collection of the run's series is not yet judged as the run is.
bool has_unlike_earlier(Ledger& ledger, const Run& run);

/// The collections that `rejudge --all` means, oldest first: those with the analysis's id, with its
/// client or none, and with one of its subjects or none.
struct Alikeness {
  std::vector<Run> alike;
  std::vector<Run> unlike;  ///< Not yet wholly judged as it would judge them.
};

Alikeness collections_for(Workspace& workspace, const Catalog& catalog, const Experiment& analysis);

/// Without the reporters that send. Whoever they tell has had these records' news.
Experiment without_senders(Experiment analysis, const Catalog& catalog);

/// The `out` that puts a rejudging's directory beside the run's.
std::string folder_beside(const Workspace& workspace, const Run& run);

}  // namespace sounding
