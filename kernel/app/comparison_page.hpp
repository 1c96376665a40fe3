// A comparison as files, which stay current where they lie in a run's directory.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

/// Whether reporters that send messages take part. Looking at a comparison must send nothing.
enum class Sending : std::uint8_t { no, yes };

/// Has the last run's reporters and the default ones, where they can, write the comparison into a
/// folder: by default that run's, and by default in that run's language. Gives the files.
std::vector<std::string> write_comparison(Workspace& workspace, const Catalog& catalog,
                                          const Comparison& comparison, const std::string& language,
                                          const std::filesystem::path& folder = {},
                                          Sending sending = Sending::no);

/// The same by one reporter, into a folder of the caller's. `browser` is the owner's key, or null.
std::vector<std::string> write_comparison_by(Workspace& workspace, const Catalog& catalog,
                                             const Comparison& comparison, const Step& reporter,
                                             const std::filesystem::path& folder,
                                             const Json& browser);

/// Writes the comparison in a run's directory again, or removes one that can no longer be made.
void renew_comparison(Workspace& workspace, const Catalog& catalog, const Run& run);

/// The other runs whose directories compare them with this one.
std::vector<Run> compared_with(Ledger& ledger, const Run& run);

/// For a run that is deleted. Call it inside a transaction.
void forget_comparisons_with(Ledger& ledger, const Run& run);

}  // namespace sounding
