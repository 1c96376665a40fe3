// Whether platforms work, their keys, and the windows in which people log in.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

// platform_routes.cpp

Response list_platforms(const ChildExchange& exchange);
Response test_platform(const ChildExchange& exchange);
Response show_login(const Exchange& exchange);

/// What `GET platforms` gives.
Json describe_platforms(const ChildExchange& exchange);

/// Throws a Refusal for a name that is not that of one platform or site.
void check_login_name(const std::string& name);

// key_routes.cpp

Response list_keys(const Exchange& exchange);
Response put_key(const Exchange& exchange);
Response remove_key(const Exchange& exchange);

// job_routes.cpp

Response watch_window(const ServerExchange& exchange);
Response act_in_window(const ServerExchange& exchange);

}  // namespace sounding::workbench
