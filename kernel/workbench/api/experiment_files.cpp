#include "workbench/api/experiment_files.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "config/resolve.hpp"
#include "workbench/auth/experiment_policy.hpp"
#include "workbench/http/messages.hpp"

#include <set>

namespace sounding::workbench {
namespace fs = std::filesystem;

std::vector<fs::path> saved_files(const ServerOptions& setup) {
  std::set<fs::path> files;
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(setup.root / ServerOptions::saved_folder, absent)) {
    if (entry.path().extension() == ".yaml" && !entry.is_symlink())
      files.insert(entry.path().lexically_relative(setup.root));
  }
  return {files.begin(), files.end()};
}

ExperimentFile::ExperimentFile(const ServerOptions& setup, const fs::path& file_name)
    : name(file_name), is_owners(file_name.parent_path() != ServerOptions::saved_folder) {
  if (std::ranges::count(is_owners ? owners_files(setup) : saved_files(setup), name) == 0)
    throw not_found("such experiment");
  root = load_experiment(readable_file(setup, name.string()));
  const Node* written_id = root.find("id");
  id = written_id != nullptr ? written_id->text : name.stem().string();
  if (const Node* written_client = root.find("client")) client = trimmed(written_client->text);
}

std::vector<ExperimentFile> experiment_files(const ServerOptions& setup) {
  std::vector<ExperimentFile> files;
  for (const auto& names : {saved_files(setup), owners_files(setup)}) {
    for (const fs::path& name : names) {
      try {
        files.emplace_back(setup, name);
      } catch (const std::runtime_error& error) {
        log::debug("{} is no experiment: {}", name.string(), error.what());
      }
    }
  }
  return files;
}

}  // namespace sounding::workbench
