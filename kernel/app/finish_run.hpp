#pragma once

#include "scheduling/plugin_set.hpp"
#include "workspace/workspace.hpp"

#include <sounding/message.hpp>

namespace sounding {

/// The files that say what a run is: manifest.json and inputs.json.
void export_beginning(Workspace& workspace, const Run& run, const Experiment& experiment);

/// Ends a run from what the ledger holds: its figures, its reports, its state and, last, `DONE`.
/// Gives its report, as Workspace::whole_report_of() does. If the caller will judge earlier
/// collections alike and there are such, what is new is not known yet. The reporters that send are
/// then left out, and the report `awaits_sending`.
RunReport finish_run(Workspace& workspace, const Catalog& catalog, Run run,
                     const Experiment& experiment, const PluginSet& plugins, LoopServices& services,
                     bool is_followed_up = false);

/// Notes why collecting ended early, if it did: `stops` are as CollectStage::stops() gives them.
void store_stops(Ledger& ledger, const Run& run, const std::vector<Message>& stops,
                 bool budget_reached, bool was_stopped);

/// Those stops, which are also the first notices of the run's report.
std::vector<Message> stops_of(Ledger& ledger, const Run& run);

/// Whether a person, its budget or failures stopped a run before it had tried everything.
bool was_cut_short(Ledger& ledger, const Run& run);

/// Keeps why an edit was not used, as a notice whose `source` is `(experiment)`.
void store_unused_edit(Ledger& ledger, const Run& run, const Message& why);

}  // namespace sounding
