#pragma once

#include "report.hpp"

#include <sounding/record.hpp>

#include <vector>

namespace sounding::tabular {

/// The run's judges or, if it has none, one with no id, which reads the bare records.
std::vector<Judge> judges_to_read(const Report& report);

/// The columns of a record with one judge's verdict. A brand verdict is spelled out.
std::vector<Heading> record_columns(const Judge& judge, Language say);

Row record_row(const Record& record, const Judge& judge, Language say);

}  // namespace sounding::tabular
