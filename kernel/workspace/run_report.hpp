// A run's report, with what only the kernel and its front ends know.
#pragma once

#include "ledger/ledger.hpp"

#include <sounding/report.hpp>

#include <string>
#include <vector>

namespace sounding {

/// A run's document `report`. Its metrics lack what StoredFindings has.
struct StoredReport : Report {
  std::vector<std::string> files;  ///< Those that reporters wrote.

  static void members(auto& self, auto& member) {
    member("files", self.files);
    Report::members(self, member);
  }
};

inline StoredReport stored_report(Ledger& ledger, const Run& run) {
  return read_as<StoredReport>(Json::parse(ledger.document(run.key, "report")));
}

/// One metric's entry in the document `findings`. It quotes records, and so expires with them.
struct StoredFindings {
  std::vector<Table> tables;
  std::vector<Phrase> notices;
  Json values;
  std::vector<Phrase> key_findings;
  std::vector<Alert> alerts;

  void swap_with(Findings& findings) {
    tables.swap(findings.tables);
    notices.swap(findings.notices);
    values.swap(findings.values);
    key_findings.swap(findings.key_findings);
    alerts.swap(findings.alerts);
  }

  static void members(auto& self, auto& member) {
    member("tables", self.tables);
    member("notices", self.notices);
    member("values", self.values, Written::unless_empty);
    member("key_findings", self.key_findings, Written::unless_empty);
    member("alerts", self.alerts, Written::unless_empty);
  }
};

/// Until the run has ended, it has only its overview.
struct RunReport : StoredReport {
  RunState state = RunState::running;
  std::string run_dir;
  bool awaits_sending = false;  ///< See finish_run().

  static void members(auto& self, auto& member) {
    member("state", self.state);
    member("run_dir", self.run_dir);
    has_ended(self.state) ? StoredReport::members(self, member)
                          : RunOverview::members(self, member);
  }
};

}  // namespace sounding
