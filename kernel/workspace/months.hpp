// A series, month by month.
#pragma once

#include "workspace/workspace.hpp"

#include <chrono>
#include <map>

namespace sounding {

using Month = std::chrono::year_month;

/// Of "2026-12", "2026/12" or "2026年12月". Throws InputError for anything else.
Month read_month(const std::string& typed);

/// "2026-12"
std::string month_text(Month month);

/// "December 2026"
Phrase month_name(Month month);

/// The day of a time such as a `collected_at`, in a zone such as Asia/Shanghai or, with none, the
/// machine's. A time that has no zone of its own is taken as it is written.
std::chrono::year_month_day day_in(const std::string& zone, const std::string& time);

/// Such a time as that zone writes it, as in 2026-12-31T17:30:00+08:00.
std::string time_in(const std::string& zone, const std::string& time);

/// "2026-12-31"
std::string day_text(std::chrono::year_month_day day);

/// The ended collections of the series that a run leads with, oldest first, each under the newest
/// judging that is like the run's. Those that are archived or counted no record are left out.
std::map<Month, std::vector<Run>> collections_by_month(Workspace& workspace, const Run& run,
                                                       const std::string& zone);

}  // namespace sounding
