// What each tool does. tools.yaml describes them, and has checked their arguments. A result with
// `failed: true` is a tool's error, and so is whatever a tool throws.
#pragma once

#include "mcp/api.hpp"

#include <functional>
#include <stop_token>

namespace sounding::mcp {

struct ToolCall {
  Json arguments;
  std::stop_token cancelled;
  std::function<void(std::int64_t done, std::int64_t total)> show_progress;
  /// Set by a tool that starts something, of which a client that has cancelled would never learn.
  std::function<void()> abandon;
};

// listing_tools.cpp

Json list_clients(Api& api, ToolCall& call);
Json list_experiments(Api& api, ToolCall& call);
Json list_runs(Api& api, ToolCall& call);

// figure_tools.cpp

Json get_run(Api& api, ToolCall& call);
Json get_figures(Api& api, ToolCall& call);
Json get_table(Api& api, ToolCall& call);
Json compare_runs(Api& api, ToolCall& call);

/// Which run a result is of, and whether its figures can be taken as whole.
Json standing_of(const Json& report);

/// The one that the arguments name, else the run's first.
const Json& metric_in(const Json& report, const Json& arguments);

/// The one that the arguments name, else the metric's leading one. Empty for all questions.
std::string question_type_in(const Json& metric, const Json& arguments);

// record_tools.cpp

Json get_evidence(Api& api, ToolCall& call);
Json find_records(Api& api, ToolCall& call);
Json get_record(Api& api, ToolCall& call);

// job_tools.cpp

Json estimate_run(Api& api, ToolCall& call);
Json start_run(Api& api, ToolCall& call);
Json resume_run(Api& api, ToolCall& call);
Json follow_job(Api& api, ToolCall& call);
Json stop_job(Api& api, ToolCall& call);

/// `command` is as `GET plugins` describes it.
Json give_command(Api& api, ToolCall& call, const Json& command);

}  // namespace sounding::mcp
