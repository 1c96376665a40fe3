// The files of reports to send. They are artifacts of a run, and so expire and are deleted like
// others, but are no part of its directory or its evidence.
#pragma once

#include "ledger/ledger.hpp"

namespace sounding {

class ReportFiles {
 public:
  ReportFiles(Ledger& ledger, const std::string& report_id)
      : sql_(ledger.sql()), prefix_("report/" + report_id + '/') {}

  void put(Key run, const std::string& name, std::string_view bytes, std::int64_t expires_ms);
  std::optional<std::string> get(const std::string& name);
  void remove(const std::string& name);

 private:
  sql::Connection& sql_;
  std::string prefix_;
};

}  // namespace sounding
