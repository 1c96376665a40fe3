// The JSON files of a run directory. docs/reference/run-directory.md describes them.
#pragma once

#include "config/experiment.hpp"
#include "export/unknown_markup.hpp"
#include "loader/catalog.hpp"
#include "review/verdicts.hpp"

#include <sounding/report.hpp>

#include <filesystem>

namespace sounding {

/// The version and file hash of each plugin that the experiment uses.
Json describe_plugins(const Experiment& experiment, const Catalog& catalog);

void export_manifest(const std::filesystem::path& folder, const Run& run,
                     const Experiment& experiment, const Json& plugins, const Json& methods,
                     const Json& weights);

/// What was seen of the records on the way.
struct ExportedRecords {
  std::int64_t failed_verdicts = 0;  ///< With those that were never given.
  UnknownMarkup unknown_markup;
};

/// Writes outputs.json and evals.json.
ExportedRecords export_records(const std::filesystem::path& folder, Ledger& ledger,
                               const Verdicts& verdicts);

/// Writes the evidence and the sources' files, and gives the latter.
std::vector<KeptFile> export_artifacts(const std::filesystem::path& folder, Ledger& ledger,
                                       const Run& run);

void export_metrics(const std::filesystem::path& folder, const std::vector<MetricResult>& metrics);

void export_json(const std::filesystem::path& file, const Json& json);

}  // namespace sounding
