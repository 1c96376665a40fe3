// Reports to send: clients' copies, which stay as they were made, and the links that open them.
#pragma once

#include "workspace/archive.hpp"
#include "workspace/workspace.hpp"

#include <map>

namespace sounding {

struct KeptReport {
  struct File {
    std::string name;  ///< As its reporter gave it.
    std::int64_t bytes = 0;

    static void members(auto& self, auto& member) {
      member("name", self.name);
      member("bytes", self.bytes);
    }
  };

  /// How a run's figures stood when the report was made.
  struct Figures {
    static Figures of(const Run& run, const Report& report);

    std::int64_t revision = 0;
    std::string fingerprint;

    static void members(auto& self, auto& member) {
      member("revision", self.revision);
      member("fingerprint", self.fingerprint);
    }
  };

  /// What a person would call one of its files: the title, and that file's ending.
  std::string name_for(const File& file) const;

  std::string id;
  std::string client;
  std::string experiment;
  std::string title;
  std::string agency;
  std::string commentary;
  std::string language;
  std::string zone;               ///< That of its dates. Empty for the machine's.
  std::vector<std::string> runs;  ///< Those whose figures it gives, oldest first.
  std::string period;             ///< Such as 2026-12. Empty for the report of one run.
  bool partial = false;
  std::vector<File> files;
  std::string created_at;
  std::string expires_at;  ///< With the first record that it shows. Empty for never.
  std::string author;
  bool archived = false;
  std::vector<Figures> figures;         ///< For each of `runs`.
  std::vector<std::string> also_shows;  ///< Other runs, such as those of its trends.

  static void members(auto& self, auto& member) {
    member("id", self.id);
    member("client", self.client, Written::null_if_empty);
    member("experiment", self.experiment);
    member("title", self.title);
    member("agency", self.agency, Written::null_if_empty);
    member("commentary", self.commentary);
    member("language", self.language);
    member("zone", self.zone, Written::null_if_empty);
    member("runs", self.runs);
    member("period", self.period, Written::null_if_empty);
    member("partial", self.partial);
    member("files", self.files);
    member("created_at", self.created_at);
    member("expires_at", self.expires_at, Written::null_if_empty);
    member("author", self.author, Written::null_if_empty);
    member("archived", self.archived);
    member("figures", self.figures);
    member("also_shows", self.also_shows);
  }
};

/// Without what only the kernel needs.
Json json_to_show(const KeptReport& report);

struct ReportLink {
  std::string id;  ///< The hash of its token.
  std::string report;
  std::string created_by;
  std::string created_at;
  std::string expires_at;

  static void members(auto& self, auto& member) {
    member("id", self.id);
    member("report", self.report);
    member("created_by", self.created_by);
    member("created_at", self.created_at);
    member("expires_at", self.expires_at);
  }
};

/// With `archived` also where its client or its experiment is.
KeptReport as_archived_in(const Archive& archive, KeptReport report);

/// What has expired is absent. It remembers the runs that it reads, so make one for each task.
class KeptReports {
 public:
  explicit KeptReports(Workspace& workspace) : ledger_(workspace.ledger()) {}

  /// Newest first.
  std::vector<KeptReport> all();
  std::optional<KeptReport> find(const std::string& id);
  std::optional<std::string> content_of(const KeptReport& report, const KeptReport::File& file);

  /// Whether reviews or a resume have changed its figures since it was made.
  bool is_outdated(const KeptReport& report);

  /// Sets its id and files. Throws InputError if one of its runs has been deleted meanwhile.
  void add(KeptReport& report, const std::map<std::string, std::string>& contents);
  void set_archived(const std::string& id, bool is_archived);
  void remove(const KeptReport& report);

  /// Those that show any of these runs, or records of theirs.
  std::vector<KeptReport> showing(const std::vector<Run>& runs);
  /// For runs that are deleted. Call it inside a transaction.
  void remove_showing(const std::vector<Run>& runs);

  /// Oldest first.
  std::vector<ReportLink> links();
  std::optional<ReportLink> find_link(const std::string& id);
  void add_link(const ReportLink& link);
  void remove_link(const std::string& id);

 private:
  const std::optional<Run>& run_named(const std::string& id);
  KeptReport read(const std::string& stored);
  void put(const KeptReport& report);
  void drop(const KeptReport& report);

  Ledger& ledger_;
  StateTable state_{ledger_};
  std::map<std::string, std::optional<Run>> runs_;
  std::map<std::string, std::string> fingerprints_;  ///< By run.
};

}  // namespace sounding
