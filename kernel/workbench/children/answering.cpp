#include "workbench/children/answering.hpp"

#include "workbench/api/routes.hpp"
#include "workbench/children/notes.hpp"

namespace sounding::workbench {

void answer_for(isolation::ParentLink& server, const ServerOptions& setup) {
  TrustedConfig(setup).register_keys();
  server.send({"waiting"});
  std::optional<Workspace> workspace;
  RecentCounts recent_counts;
  const auto answer = [&](const isolation::Note& note) {
    if (!workspace) workspace.emplace(setup.root);
    if (note.kind == "refresh") return refresh_for(server, *workspace, note.data);
    const Request request = request_in(note);
    auto found = child_route(request.method, request.path.substr(5)).value();
    const auto user = read_as<User>(note.data.at("user"));
    return found.answer({{request, std::move(found.parts), user, setup, *workspace},
                         server,
                         recent_counts,
                         note.data.at("crashes")});
  };
  while (true) {
    const isolation::Note note = server.receive();
    server.set_awaited(true);
    try {
      server.send(note_of(answer(note)));
    } catch (const std::exception& error) {
      workspace.reset();  // Its connection may be the cause.
      server.send(note_of(error));
    }
  }
}

}  // namespace sounding::workbench
