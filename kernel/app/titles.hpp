#pragma once

#include "config/experiment.hpp"
#include "loader/catalog.hpp"

#include <sounding/report.hpp>

#include <set>
#include <string>

namespace sounding {

/// What people call each of these platforms and sources: the title of the preset or the plugin that
/// it is named after. A name that the user chose is its own title. No two titles are the same.
ByName<Phrase> titles_of(const std::set<std::string>& names, const Experiment& experiment,
                         const Catalog& catalog);

/// The same for those of a run.
ByName<Phrase> titles_of(const RunOverview& run, const Experiment& experiment,
                         const Catalog& catalog);

}  // namespace sounding
