#pragma once

#include "host/host_call.hpp"
#include "review/verdicts.hpp"

#include <optional>

namespace sounding {

/// What plugins have read of other runs' records.
struct Reading {
  std::int64_t expires_ms = 0;  ///< Of the first to expire. 0 for never.
  std::optional<std::int64_t> since_ms;
};

/// The query service over one run.
HostCall::Query query_of(Ledger& ledger, const Verdicts& verdicts, Reading& reading);

}  // namespace sounding
