#include "workspace/archive.hpp"

namespace sounding {
namespace {

constexpr const char* archive_owner = "kernel/archive";

}  // namespace

Archive::Archive(SharedState& shared_state) : shared_state_(shared_state) {
  for (auto& [key, value] : shared_state.entries(archive_owner, "")) keys_.insert(std::move(key));
}

bool Archive::covers(const std::string& client, const std::string& experiment) const {
  return !keys_.empty() && (has(Item::client(client)) || has(Item::experiment(client, experiment)));
}

bool Archive::covers(const Run& run) const {
  return !keys_.empty() && (has(Item::run(run.id)) || has(Item::run(run.collection_id)) ||
                            covers(run.client, run.experiment));
}

void Archive::set(const Item& item, bool is_archived) {
  if (has(item) == is_archived) return;
  shared_state_.put(archive_owner, item.key, is_archived ? "true" : "");
  is_archived ? void(keys_.insert(item.key)) : void(keys_.erase(item.key));
}

}  // namespace sounding
