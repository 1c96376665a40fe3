#include "app/new_experiment.hpp"

#include "app/experiment_file.hpp"
#include "base/errors.hpp"
#include "config/resolve.hpp"
#include "formats/whole_file.hpp"
#include "formats/yaml_text.hpp"
#include "workspace/clients.hpp"

#include <sounding/code_points.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// One that every system takes, and that is not hidden.
std::string file_stem_for(const std::string& name) {
  constexpr std::uint32_t longest = 45;
  std::string stem(slice(name, {0, longest}));
  const auto is_unfit = [](unsigned char byte) {
    return byte < ' ' || std::string_view("/\\:*?\"<>|\x7F").find(static_cast<char>(byte)) !=
                             std::string_view::npos;
  };
  std::ranges::replace_if(stem, is_unfit, '_');
  if (stem.starts_with('.')) stem.front() = '_';
  return stem.empty() ? "experiment" : stem;
}

/// A list or a map of plain values takes one line, so that a person can delete it as one.
std::string block_yaml(const Json& value, const std::string& indent) {
  if (std::ranges::all_of(value, &Json::is_primitive)) return ' ' + flow_yaml(value) + '\n';
  std::string text;
  for (const auto& [key, item] : value.items()) {
    std::string inner = block_yaml(item, indent + "  ");
    // The first line of an item follows its dash.
    if (value.is_array() && inner.starts_with('\n')) inner.erase(0, indent.size() + 2);
    text += indent + (value.is_array() ? "-" : flow_yaml(key) + ':') + inner;
  }
  return '\n' + text;
}

/// So that the workspace can be moved with the experiment in it.
void shorten_paths(const Workspace& workspace, const Catalog& catalog, PluginKind kind,
                   Json& entry) {
  if (!entry.contains("params")) return;
  const Plugin* plugin = catalog.find(kind, entry.value("type", ""));
  if (plugin == nullptr) return;
  for (const auto& [name, rule] : plugin->params["properties"].items()) {
    if (rule.value("format", "") != "path" || !entry["params"].contains(name)) continue;
    Json& path = entry["params"][name];
    path = workspace.short_name(path.get<std::string>()).string();
  }
}

}  // namespace

fs::path save_new_experiment(Workspace& workspace, const Catalog& catalog, const Json& save,
                             const std::function<Experiment(const Node&)>& resolve) {
  Json document = save.at("experiment");
  for (const auto kind :
       {PluginKind::source, PluginKind::judge, PluginKind::metric, PluginKind::reporter}) {
    const auto list = document.find(fmt::format("{}s", name_of(kind)));
    if (list == document.end()) continue;
    for (Json& entry : *list) shorten_paths(workspace, catalog, kind, entry);
  }
  const std::string yaml = block_yaml(document, "").substr(1);

  const fs::path folder = workspace.root() / "experiments";
  if (fs::is_symlink(folder)) {
    throw InputError(Message("app.linked_experiments",
                             "{} is a link to somewhere else, so the experiment was not saved",
                             folder.string()));
  }
  const std::string stem = file_stem_for(save.at("name"));
  const auto turn = turn_to_write_experiments(workspace);
  fs::path file = folder / (stem + ".yaml");
  for (int number = 2; fs::exists(fs::symlink_status(file)); ++number)
    file = folder / fmt::format("{}-{}.yaml", stem, number);
  check_client(workspace, resolve(with_full_names(parse_yaml(yaml, file.string()))).client);
  fs::create_directory(folder);
  write_whole_file(file, yaml);
  return file;
}

}  // namespace sounding
