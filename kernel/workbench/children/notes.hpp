// Requests and their outcomes, between the listening process and its children.
#pragma once

#include "isolation/note.hpp"
#include "workbench/auth/user.hpp"
#include "workbench/http/messages.hpp"

namespace sounding::workbench {

/// With no cookie, which a child has no use for.
isolation::Note note_of(const Request& request, const User& user);

/// Its body is a view of the note.
Request request_in(const isolation::Note& note);

isolation::Note note_of(Response response);
isolation::Note note_of(const std::exception& error);

/// The response that a note has. Throws the error if it has that.
Response response_in(isolation::Note note);

}  // namespace sounding::workbench
