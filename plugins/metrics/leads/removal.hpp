// What must go from a client's runs for one person to be deleted.
#pragma once

#include "lead_list.hpp"

namespace sounding::leads {

struct Removal {
  std::string person_id;
  std::string who;
  std::size_t posts = 0;  ///< Each once, however many runs have it.
  Json request;           ///< For the kernel, as docs/plugins/metrics.md describes it.
};

/// `id` is a person's or one of their posts'. They need not be in the list. Nothing if no run knows
/// them.
std::optional<Removal> removal_of(Call call, const std::string& id);

}  // namespace sounding::leads
