#pragma once

#include "config/experiment.hpp"
#include "loader/catalog.hpp"

#include <filesystem>
#include <vector>

namespace sounding {

/// Turns the entries of an experiment's lists into Steps. Every mistake is an InputError.
class StepResolver {
 public:
  StepResolver(const Catalog& catalog, std::filesystem::path workspace)
      : catalog_(catalog), workspace_(std::move(workspace)) {}

  /// `list` may be null. Ids are made unique among these steps and the `others`.
  std::vector<Step> resolve(const Node* list, PluginKind kind,
                            const std::vector<Step>& others = {}) const;

  /// Its id is empty where it has no name of its own.
  Step resolve_one(const Node& written, PluginKind kind) const;

  /// Makes sure that the models which a judge names are among `models`, adding presets as needed.
  void find_models(Step& judge, std::vector<Step>& models) const;

  /// The file that a node names: beside the file that it was written in, else in the workspace.
  std::filesystem::path locate(const Node& path) const;

  /// Decides which judge a metric reads, and turns on those of its switches that the metric needs.
  void bind(Step& metric, std::vector<Step>& judges) const;

 private:
  void choose_judge(Step& metric, const std::vector<Step>& judges) const;
  Node apply_preset(const Node& entry, PluginKind kind) const;
  void check_formats(Step& step, const Json& schema) const;

  const Catalog& catalog_;
  std::filesystem::path workspace_;
};

/// What an entry is called before it is resolved: its name, else its type.
std::string label_of(const Node& entry);

/// Throws unless the node holds a variable's name. It may hold a key, so it is never shown.
void check_variable_name(const Node& node);

}  // namespace sounding
