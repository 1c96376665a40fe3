#include "team/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sounding {

std::string why_not_taken(const Offer& offer) {
  std::vector<std::string> refusals;
  for (const Offer::Stance& stance : offer.stances) {
    if (stance.refusal.empty()) return "";
    refusals.push_back(stance.worker + ": " + stance.refusal);
  }
  if (refusals.empty()) return "no worker is running";
  return fmt::format("no worker can take them ({})", fmt::join(refusals, "; "));
}

Json team_overview(Ledger& ledger) {
  Json overview = {{"workers", Json::array()}, {"work", Json::array()}};
  Team team(ledger);
  for (const WorkerLoad& worker : team.workers())
    overview["workers"].push_back({{"id", worker.id}, {"claimed", worker.claimed}});
  for (const Offer& offer : team.offers()) {
    Json takers = Json::array();
    for (const Offer::Stance& stance : offer.stances) {
      if (stance.refusal.empty()) takers.push_back(stance.worker);
    }
    overview["work"].push_back({{"run_id", offer.run_id},
                                {"platform", offer.collector},
                                {"waiting", offer.waiting},
                                {"claimed", offer.claimed},
                                {"takers", takers},
                                {"problem", takers.empty() ? Json(why_not_taken(offer)) : Json()}});
  }
  return overview;
}

}  // namespace sounding
