#pragma once

#include "base/loop.hpp"
#include "base/reader.hpp"
#include "formats/node.hpp"
#include "loader/catalog.hpp"

#include <vector>

namespace sounding {

/// A platform entry, with the context that a run would create it in.
struct PlatformEntry {
  Node entry;
  Json context;
  std::optional<Duration> timeout;  ///< For a call, where it is shorter than the platform's.
};

/// Says of each platform entry whether it is ready, and why: `[{name, ready, called, reason}]`.
/// With `call`, each ready one is asked one question, within its own timeout, and its finding
/// gains the `checks` of `check_reply`. One that fails makes it not ready. The ledger keeps
/// that as evidence.
Json examine(const std::vector<PlatformEntry>& platforms, const Catalog& catalog,
             const std::filesystem::path& workspace, const Json& browser, bool call,
             const Reader& reader = result_reader());

}  // namespace sounding
