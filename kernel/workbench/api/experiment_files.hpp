// The experiments that a workspace has on file. Reading them needs no plugin.
#pragma once

#include "workbench/server_options.hpp"

namespace sounding::workbench {

/// Those in the browser's folder, relative to the workspace.
std::vector<std::filesystem::path> saved_files(const ServerOptions& setup);

/// An experiment as it is written, unchecked.
struct ExperimentFile {
  /// Throws a Refusal if the name is neither a saved file's nor one of the owner's, and InputError
  /// if it cannot be read.
  ExperimentFile(const ServerOptions& setup, const std::filesystem::path& file_name);

  std::filesystem::path name;  ///< Relative to the workspace.
  bool is_owners = false;
  Node root;
  std::string id;
  std::string client;
};

/// All that can be read, the saved ones first.
std::vector<ExperimentFile> experiment_files(const ServerOptions& setup);

}  // namespace sounding::workbench
