#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

Response list_schedules(const Exchange& exchange);
Response pause_schedule(const Exchange& exchange);
Response preview_schedule(const Exchange& exchange);

/// Throws why this server cannot start a file's run now. It needs the plugins.
Response check_scheduled_run(const Exchange& exchange);

}  // namespace sounding::workbench
