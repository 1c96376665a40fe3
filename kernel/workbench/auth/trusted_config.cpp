#include "workbench/auth/trusted_config.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "config/resolve.hpp"
#include "config/steps.hpp"
#include "config/stored_keys.hpp"
#include "workbench/api/documents.hpp"

#include <set>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

/// A longer file is a dataset, and would slow every request.
constexpr std::uintmax_t longest_file = 256U << 10U;

}  // namespace

std::vector<fs::path> owners_files(const ServerOptions& setup) {
  std::set<fs::path> files;
  for (const fs::path& folder : {setup.root, setup.root / "configs"}) {
    std::error_code error;
    if (fs::canonical(folder, error) != folder) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const fs::path& file = entry.path();
      const bool is_yaml = file.extension() == ".yaml" || file.extension() == ".yml";
      const bool is_json = file.extension() == ".json" && folder != setup.root;
      // A link may lead to a file that the browser wrote.
      if ((is_yaml || is_json) && !entry.is_symlink() && entry.is_regular_file() &&
          entry.file_size() <= longest_file && !file.filename().string().starts_with('.')) {
        files.insert(file.lexically_relative(setup.root));
      }
    }
  }
  return {files.begin(), files.end()};
}

TrustedConfig::TrustedConfig(const ServerOptions& setup) : setup_(setup) {
  add_file(setup.config, fs::path(setup.config.origin.file).filename().string());
  for (const Preset& preset : setup.catalog.presets()) {
    if (!preset.is_defaults())
      add(Node::scalar(preset.name, {}), "platforms", PluginKind::platform, "");
  }
  for (const fs::path& file : owners_files(setup)) {
    try {
      add_file(load_experiment(setup.root / file), file.string());
    } catch (const InputError& error) {
      log::debug("{} is no experiment: {}", file.string(), error.what());
    }
  }
}

void TrustedConfig::add_file(const Node& experiment, const std::string& file) {
  for (const auto& [list, kind] : step_lists) {
    if (experiment.find(list) == nullptr) continue;
    for (const Node& entry : experiment.find(list)->children) {
      // A preset's bare name says nothing that the preset does not.
      if (!entry.is_scalar() || setup_.catalog.find_preset(kind, entry.text) == nullptr)
        add(entry, list, kind, file);
    }
  }
}

void TrustedConfig::add(const Node& entry, const char* list, PluginKind kind,
                        const std::string& file) {
  try {
    Step step = StepResolver(setup_.catalog, setup_.root).resolve_one(entry, kind);
    uses_.push_back({setup_.catalog.find(kind, step.type), list, entry, std::move(step), file});
  } catch (const InputError& error) {
    log::debug("'{}' is not whole by itself: {}", label_of(entry), error.what());
  }
}

std::vector<const TrustedConfig::Use*> TrustedConfig::platforms() const {
  std::vector<const Use*> platforms;
  std::set<std::string> names;
  for (const Use& use : uses_) {
    if (use.plugin->kind == PluginKind::platform && names.insert(use.step.id).second)
      platforms.push_back(&use);
  }
  return platforms;
}

Node TrustedConfig::command_config() const {
  Node entries{.kind = Node::Kind::list};
  for (const Use* use : platforms()) entries.children.push_back(use->entry);
  Node config = setup_.config;
  config.set("platforms", entries);
  config.set("models", entries);
  if (!setup_.out.empty()) config.set("out", Node::scalar(setup_.out, {}));
  return config;
}

void TrustedConfig::register_keys() const {
  for (const std::string& variable : stored_variables()) stored_key(variable);
  for (const Use& use : uses_) {
    for (const auto& [name, rule] : use.plugin->params["properties"].items()) {
      if (rule.value("format", "") != "secret-variable" || !use.step.params.contains(name))
        continue;
      const std::string key = os::variable(use.step.params[name]);
      if (!trimmed(key).empty()) register_secret(trimmed(key));
    }
  }
}

}  // namespace sounding::workbench
