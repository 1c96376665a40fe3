#include "workbench/auth/experiment_policy.hpp"

#include "base/json_text.hpp"
#include "config/environment.hpp"
#include "config/rejudged_questions.hpp"
#include "config/resolve.hpp"
#include "workbench/api/documents.hpp"
#include "workbench/auth/alert_addresses.hpp"
#include "workbench/auth/reading_commands.hpp"
#include "workbench/http/messages.hpp"

#include <sounding/text.hpp>

#include <fmt/format.h>

#include <fstream>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

Message owners_place() {
  return Message("workbench.owners_place", "Only the machine's owner can, in a file in configs/.");
}

[[noreturn]] void forbid(const Message& message) { throw Refusal(403, "forbidden", message); }

/// Has a refusal by `check` name its field of the form.
void at_field(const std::string& pointer, const auto& check) {
  try {
    check();
  } catch (Refusal& refusal) {
    refusal.field = pointer;
    throw;
  }
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Whether a canonical path is in the workspace, and is none of its secrets.
bool is_ordinary(const fs::path& path, const fs::path& root) {
  if (!lies_in(path, root)) return false;
  std::error_code absent;
  for (fs::path part = path; part != root; part = part.parent_path()) {
    const bool is_profile = fs::exists(part / "sounding.lock", absent);
    if (is_profile || part.filename().string().starts_with('.')) return false;
    // By identity, since either name may be a link to the other.
    for (const char* secret : {".env", ".sounding", "browser_profiles"}) {
      if (fs::equivalent(part, root / secret, absent)) return false;
    }
  }
  return true;
}

/// By its content, since the key of a certificate may have any name and lie in any folder.
bool holds_private_key(const fs::path& file) {
  std::error_code absent;
  if (fs::file_size(file, absent) > 64U << 10U) return false;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("-----BEGIN ") <= 3 && trimmed(line).ends_with("PRIVATE KEY-----")) return true;
  }
  return false;
}

/// The names of the parameters that have a format.
std::vector<std::string> with_format(const Json& schema, const char* format) {
  std::vector<std::string> names;
  for (const auto& [name, rule] : schema["properties"].items()) {
    if (rule.value("format", "") == format) names.push_back(name);
  }
  return names;
}

/// All that decides where a step's requests end up: its addresses, and headers such as Host.
std::map<std::string, std::string> route_of(const Step& step, const Json& key_rule) {
  std::map<std::string, std::string> route;
  for (const auto& [name, value] : step.params.items()) {
    std::string text = value.is_string() ? value.get<std::string>() : dump(value);
    const bool is_address = value.is_string() && (name.ends_with("url") || name == "proxy");
    if (!is_address && name != key_rule.value("x-sent-to", "") && !name.ends_with("headers"))
      continue;
    text.erase(text.find_last_not_of('/') + 1);
    if (text != "{}") route[name] = std::move(text);
  }
  return route;
}

/// The line of YAML with which the owner would allow the step's variables.
std::string owners_line(const Plugin& plugin, const Step& step, const Json& key_rule) {
  const auto route = route_of(step, key_rule);
  const Json required = plugin.params.value("required", Json::array());
  std::vector<std::string> wanted = with_format(plugin.params, "secret-variable");
  wanted.insert(wanted.end(), required.begin(), required.end());
  std::string params;
  for (const auto& [name, value] : step.params.items()) {
    if (!route.contains(name) && std::ranges::count(wanted, name) == 0) continue;
    const bool is_word = value.is_string() && is_variable_name(value.get<std::string>());
    params += fmt::format("{}{}: {}", params.empty() ? "" : ", ", name,
                          is_word ? value.get<std::string>() : dump(value));
  }
  return fmt::format("{}s: [{{type: {}, params: {{{}}}}}]", name_of(plugin.kind), plugin.name,
                     params);
}

/// Whether the parameter names an address that an admin may add, or that address's own secret.
bool goes_to_alert_address(const Json& rules, const Step& step, const std::string& param) {
  const std::string place = rules[param].value("x-sent-to", "");
  if (!rules.contains(place) || rules[place].value("format", "") != "secret-variable") return false;
  const std::string address = step.params.value(place, "");
  const std::string variable = step.params[param];
  return is_alert_variable(address) && is_alert_variable(variable) &&
         variable == (param == place ? address : address + alert_secret_ending);
}

bool same_in_any_order(const Json& left, const Json& right) {
  return Json::diff(left, right).empty();
}

}  // namespace

fs::path readable_file(const ServerOptions& setup, const std::string& name,
                       const fs::path& folder) {
  std::error_code absent;
  const fs::path beside = setup.root / folder / name;
  const fs::path file =
      fs::canonical(fs::is_regular_file(beside, absent) ? beside : setup.root / name, absent);
  if (fs::is_regular_file(file, absent) && is_ordinary(file, setup.root) &&
      !fs::equivalent(file, setup.env_file, absent) && !holds_private_key(file)) {
    return file;
  }
  // One message for both, so that it tells nothing of what lies outside.
  forbid(
      Message("workbench.not_ordinary", "'{}' is not one of the workspace's ordinary files", name));
}

fs::path writable_file(const ServerOptions& setup, const char* folder, const std::string& name) {
  const auto is_unfit = [](unsigned char byte) {
    return byte < ' ' || byte == 0x7F ||
           std::string_view("/\\:*?\"<>|").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (name.empty() || name.size() > 200 || name.starts_with('.') || !is_utf8(name) ||
      std::ranges::any_of(name, is_unfit)) {
    throw InputError(
        Message("workbench.bad_file_name",
                "a file's name has at most 200 bytes, does not begin with a dot, and has none of "
                "/ \\ : * ? \" < > |"));
  }
  const fs::path home = setup.root / folder;
  fs::path file = home / name;
  std::error_code absent;
  if (!fs::is_symlink(home)) fs::create_directory(home);
  if (fs::is_symlink(home) || fs::is_symlink(file) || !is_ordinary(file, setup.root) ||
      fs::equivalent(file, setup.env_file, absent)) {
    forbid(Message("workbench.leads_elsewhere", "{}/{} leads somewhere else, so it is not written",
                   folder, name));
  }
  return file;
}

fs::path folder_of(const Workspace& workspace, const Run& run) {
  fs::path folder = fs::weakly_canonical(workspace.directory_of(run));
  if (folder.filename() == run.id && run.id.starts_with("run-") &&
      (!workspace.is_shared() || is_ordinary(folder, workspace.root()))) {
    return folder;
  }
  forbid(Message("workbench.foreign_directory", "the directory of {} is not in this workspace",
                 run.id));
}

Experiment ExperimentPolicy::experiment(const Node& root) const {
  check_as_written(root);
  return admit(resolve_experiment(root, setup_.catalog, setup_.root));
}

Experiment ExperimentPolicy::analysis(const Node& root) const {
  check_as_written(root);
  Experiment analysis = resolve_analysis(root, setup_.catalog, setup_.root);
  analysis.questions = questions_for_rejudging(root, setup_.catalog, setup_.root);
  return admit(std::move(analysis));
}

/// What must be refused before the resolver so much as looks at a file.
void ExperimentPolicy::check_as_written(const Node& root) const {
  for (const auto& [parent, key] :
       {std::pair("", "out"), std::pair("", "controller"), std::pair("browser", "program"),
        std::pair("browser", "profile_dir")}) {
    const Node* scope = *parent == '\0' ? &root : root.find(parent);
    if (scope != nullptr && scope->find(key) != nullptr)
      forbid(Message("workbench.cannot_set", "the workbench cannot set '{}'. {}", key,
                     owners_place()));
  }
  const fs::path folder = (setup_.root / root.origin.file).parent_path();
  const auto check_file = [&](const Node* name) {
    if (name != nullptr && name->is_scalar()) readable_file(setup_, name->text, folder);
  };
  if (const Node* dataset = root.find("dataset")) check_file(&dataset->towards("/path"));
  for (const auto& [list, kind] : step_lists) {
    if (root.find(list) == nullptr) continue;
    for (const Node& entry : root.find(list)->children) {
      const Plugin* plugin = plugin_of(entry, kind, setup_.catalog);
      if (plugin == nullptr || entry.find("params") == nullptr) continue;
      for (const std::string& name : with_format(plugin->params, "path"))
        check_file(entry.find("params")->find(name));
    }
  }
}

Experiment ExperimentPolicy::admit(Experiment experiment) const {
  check_steps(experiment);
  const Experiment own = resolve_surroundings(setup_.config);
  experiment.out = setup_.out.empty() ? own.out : setup_.out;
  Json browser = own.browser;
  if (experiment.browser.is_object()) browser.update(experiment.browser);
  experiment.browser = std::move(browser);
  return experiment;
}

void ExperimentPolicy::check_steps(const Experiment& experiment) const {
  const Json config = experiment.to_json();
  for (const auto& [list, kind] : step_lists) {
    for (std::size_t index = 0; index < config[list].size(); ++index) {
      const Json& entry = config[list][index];
      const Step step{.id = entry["name"], .type = entry["type"], .params = entry["params"]};
      const Plugin& plugin = setup_.catalog.require(kind, step.type);
      for (const std::string& name : with_format(plugin.params, "path")) {
        if (step.params.contains(name)) readable_file(setup_, step.params[name]);
      }
      for (const std::string& name : with_format(plugin.params, "secret-variable")) {
        if (!step.params.contains(name)) continue;
        at_field(fmt::format("/{}/{}/params/{}", list, index, name),
                 [&] { check_key(plugin, step, name); });
      }
      if (plugin.kind == PluginKind::platform && plugin.uses_login) check_login(plugin, step);
    }
  }
}

void ExperimentPolicy::check_key(const Plugin& plugin, const Step& step,
                                 const std::string& param) const {
  const Json& rules = plugin.params["properties"];
  if (goes_to_alert_address(rules, step, param)) return;
  const auto role_of = [&](const std::string& name) {
    return rules[name].value("x-backup-of", name);
  };
  for (const TrustedConfig::Use& use : trusted_.uses()) {
    if (use.plugin != &plugin) continue;
    for (const std::string& name : with_format(plugin.params, "secret-variable")) {
      if (use.step.params.value(name, Json()) == step.params[param] &&
          role_of(name) == role_of(param) &&
          route_of(use.step, rules[name]) == route_of(step, rules[param])) {
        return;
      }
    }
  }
  forbid(Message(
      "workbench.unknown_address",
      "'{0}' may not use the variable {1} like this until the machine's owner allows it. The owner "
      "writes this in a YAML file in configs/, and an admin then enters its value on the Platforms "
      "screen: {2}",
      step.id, step.params.value(param, ""), owners_line(plugin, step, rules[param])));
}

/// Its parameters choose the profile, and what is read in the logged-in browser.
void ExperimentPolicy::check_login(const Plugin& plugin, const Step& step) const {
  for (const TrustedConfig::Use& use : trusted_.uses()) {
    if (use.plugin == &plugin && same_in_any_order(use.step.params, step.params)) return;
  }
  forbid(Message("workbench.uses_profile",
                 "'{}' uses a browser profile, so the workbench cannot set its params. {}", step.id,
                 owners_place()));
}

bool ExperimentPolicy::may_write(const fs::path& file) const {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  const bool is_saved = real == file &&
                        real.parent_path() == setup_.root / ServerOptions::saved_folder &&
                        real.extension() == ".yaml" && is_ordinary(real, setup_.root) &&
                        !fs::equivalent(real, setup_.env_file, absent);
  if (is_saved) analysis(load_experiment(real));
  return is_saved;
}

Node ExperimentPolicy::arguments(const Command& command, const Json& given) const {
  if (command.terminal_only)
    forbid(
        Message("workbench.terminal_only", "`{}` can only be given in a terminal", command.name));
  if (setup_.only_reads) require_reading(command, given);
  Node arguments = node_of(given);
  const Json& schema = command.arguments;
  for (const std::string& name : with_format(schema, "secret-variable")) {
    if (arguments.find(name) != nullptr)
      forbid(Message("workbench.names_variable", "the workbench cannot name a key's variable"));
  }
  for (const std::string& name : with_format(schema, "path")) {
    if (const Node* file = arguments.find(name))
      arguments.set(name, Node::scalar(readable_file(setup_, file->text).string(), {}));
  }
  for (const std::string& name : with_format(schema, "document")) {
    const Node* text = arguments.find(name);
    if (text == nullptr || !text->is_scalar()) continue;
    Node content = parse_yaml(text->text, name);
    if (content.is_scalar())
      forbid(Message("workbench.needs_content", "'{}' takes a file's content, not its name", name));
    arguments.set(name, std::move(content));
  }
  return arguments;
}

}  // namespace sounding::workbench
