// Archiving and deleting runs, experiments and clients.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

Response archive_items(const Exchange& exchange);
Response delete_items(const ChildExchange& exchange);

}  // namespace sounding::workbench
