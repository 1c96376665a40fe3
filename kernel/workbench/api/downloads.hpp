// Files that reporters wrote, as the browser is given them.
#pragma once

#include "workbench/http/messages.hpp"
#include "workspace/kept_reports.hpp"

namespace sounding::workbench {

/// A Content-Disposition that has a file saved under this name.
std::string attachment(const std::string& name);

/// Whether a browser can show a file of this name.
bool is_viewable(const std::string& name);

/// The type and headers for a file that is saved under this name or, if that is wanted and can be
/// done, shown.
Response file_response(const std::string& name, bool wants_view);

/// One of a report's files, under the report's title. Nothing where it has none of that name.
std::optional<Response> report_file(KeptReports& reports, const KeptReport& report,
                                    const std::string& name, bool wants_view);

}  // namespace sounding::workbench
