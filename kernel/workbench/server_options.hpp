#pragma once

#include "loader/catalog.hpp"

namespace sounding::workbench {

/// What the machine's owner started the workbench with. No request changes it.
struct ServerOptions {
  /// The only folders that the browser can have files written to.
  static constexpr const char* saved_folder = "experiments";
  static constexpr const char* upload_folder = "uploads";

  const Catalog& catalog;      ///< Empty in the process that listens, which opens no plugin.
  std::filesystem::path root;  ///< Canonical.
  Node config;                 ///< Null, or the experiment that `--config` names.
  std::string out;             ///< Empty where `--out` is not given.
  std::filesystem::path env_file;
  bool only_reads = false;  ///< Nothing is refreshed, and only commands that read are given.
};

}  // namespace sounding::workbench
