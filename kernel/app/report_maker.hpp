#pragma once

#include "loader/catalog.hpp"
#include "workspace/kept_reports.hpp"

#include <atomic>

namespace sounding {

/// What a person asks for. Each member may be empty.
struct ReportOrder {
  std::string month;  ///< As typed. With none, the report is of the run itself.
  std::string zone;   ///< That of the months and dates, if not the machine's.
  std::string title;
  std::string commentary;  ///< Markdown.
  std::string language;
  std::vector<std::string> formats;  ///< Reporters' names. With none, all that can write it.
  std::string author;
};

/// Makes reports to send, and keeps them. It asks no platform, and sends nothing.
class ReportMaker {
 public:
  ReportMaker(Workspace& workspace, const Catalog& catalog);

  /// Of a run, or of a month of its series. If any of the formats fails, nothing is kept.
  KeptReport make(const Run& run, const ReportOrder& order);

  /// It ends once the reporter in hand has. Any thread may call it.
  void request_stop() { is_stopped_ = true; }

  /// Brings a run's figures up to date.
  std::function<void(const Run&)> catch_up;

  /// The owner's key `browser`, or null.
  Json browser;

 private:
  struct Draft;

  void write_run(const Run& asked, Draft& draft);
  void write_period(const Run& asked, Draft& draft);
  Run with_whole_findings(const Run& run);
  void check_stop() const;

  Workspace& workspace_;
  const Catalog& catalog_;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace sounding
