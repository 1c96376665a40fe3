#pragma once

#include "ledger/ledger.hpp"

#include <string_view>

namespace sounding {

/// A plugin's record as the ledger keeps it: checked, free of keys and, for an answer, with every
/// field that outputs.json promises. `asked` is a JSON object of what the kernel itself knows of
/// the sample, or empty for a source's record. Throws a Failure for a malformed record.
StoredRecord validate_record(const Record& record, std::string_view asked);

}  // namespace sounding
