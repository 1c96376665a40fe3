// People, and the tokens of programs.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

Response list_people(const Exchange& exchange);
Response add_person(const Exchange& exchange);
Response change_person(const Exchange& exchange);
Response reset_person(const Exchange& exchange);
Response remove_person(const Exchange& exchange);

Response list_tokens(const Exchange& exchange);
Response add_token(const Exchange& exchange);
Response revoke_token(const Exchange& exchange);

/// Takes a client from every viewer, so that none sees a later client of the same name.
void withdraw_client(SharedState& shared_state, const std::string& client);

}  // namespace sounding::workbench
