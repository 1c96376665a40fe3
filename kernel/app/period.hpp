// A month's collections, pooled, beside those of the month before.
#pragma once

#include "loader/catalog.hpp"
#include "workspace/months.hpp"

#include <sounding/comparison.hpp>

namespace sounding {

struct Period {
  /// Of the series that the run leads with. Throws InputError if either month has no collection.
  Period(Workspace& workspace, const Run& of_run, Month of_month, const std::string& zone);

  /// Worded for a client. A further metric that was not judged alike is left out, with a notice.
  /// Throws InputError if the first was not, or if the months share no question.
  Comparison compare(Workspace& workspace, const Catalog& catalog) const;

  std::string run_id;
  Month month;
  bool is_over = false;
  std::vector<Run> before;
  std::vector<Run> after;
};

}  // namespace sounding
