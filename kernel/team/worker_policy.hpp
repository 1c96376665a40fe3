#pragma once

#include "loader/catalog.hpp"
#include "workspace/workspace.hpp"

namespace sounding {

/// What this machine's owner has allowed. Anyone who can write to a team's database can plan a run,
/// so that alone must never decide where keys go, which files are read, or what a browser does.
class WorkerPolicy {
 public:
  /// `config` may be null. With `names`, only those platforms and sources are taken.
  WorkerPolicy(const Catalog& catalog, const std::filesystem::path& workspace, const Node& config,
               std::vector<std::string> names);

  /// The step as this machine will run it. Throws InputError with the reason why it will not.
  Step admit(const Plugin& plugin, Step offered) const;

 private:
  void check_name(const Plugin& plugin, const Step& offered) const;
  void use_own_site(const Plugin& plugin, Step& offered) const;
  void check_param(const Plugin& plugin, const Step& offered, const std::string& param) const;

  std::vector<std::pair<PluginKind, Step>> own_;
  std::vector<std::string> sources_;
  std::vector<std::string> names_;
};

/// Notes that an experiment came from this machine, and so needs no WorkerPolicy when a ledger
/// gives it back.
void vouch_for(const Workspace& workspace, const Experiment& experiment);

/// The experiment's `browser`, unless it came from another machine: it names a program to start.
Json vouched_browser(const Workspace& workspace, const Experiment& experiment);

/// A ledger's experiment as this machine will carry it out. Only the platforms and sources that
/// `run_here` are checked. Throws InputError.
Experiment admit_experiment(const Workspace& workspace, const Catalog& catalog, const Node& config,
                            Experiment experiment,
                            const std::function<bool(const Plugin&, const Step&)>& run_here);

}  // namespace sounding
