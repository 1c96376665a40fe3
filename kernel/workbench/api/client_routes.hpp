// Clients, and how their work stands.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

Response list_clients(const Exchange& exchange);
Response put_client(const Exchange& exchange);

}  // namespace sounding::workbench
