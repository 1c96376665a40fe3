#include "config/steps.hpp"

#include "base/nearest.hpp"
#include "base/os.hpp"
#include "base/terms.hpp"
#include "base/text.hpp"
#include "config/environment.hpp"
#include "config/experiment_schema.hpp"
#include "formats/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace sounding {
namespace fs = std::filesystem;
namespace {

/// A vendor's key must not follow its preset to another address.
void drop_keys_of_moved_hosts(Node& preset, const Node& overrides, const Json& schema) {
  const Node* inherited = preset.find("params");
  if (inherited == nullptr) return;
  Node params = *inherited;
  for (const auto& [name, rule] : schema["properties"].items()) {
    const std::string address = rule.value("x-sent-to", "");
    const Node* before = params.find(address);
    const Node* after = overrides.find(address);
    if (after != nullptr &&
        (before == nullptr || origin_of(before->text) != origin_of(after->text))) {
      params.erase(name);
    }
  }
  preset.set("params", std::move(params));
}

/// The default that a judge or a metric gives its id, if any.
std::string own_id(const Plugin& plugin) {
  const Json rule = plugin.params["properties"].value(id_param_of(plugin.kind), Json::object());
  return rule.value("default", "");
}

/// A missing key is mended where the preset is used, not in the preset's own file.
void blame_key_on(const Origin& use, Node& preset, const Json& schema) {
  for (Node& member : preset.children) {
    if (member.key != "params") continue;
    for (Node& param : member.children) {
      const Json rule = schema["properties"].value(param.key, Json::object());
      if (rule.value("format", "") == "secret-variable") param.origin = use;
    }
  }
}

/// Its title in the reader's language and, for whoever writes YAML, its type.
Message titled(const Plugin& plugin) {
  const auto title = [&](const char* language) {
    return words_of(plugin, {.language = language, .in_page = true}).value("title", "");
  };
  return Message("config.titled", "'{0}' ({2})", title("en"), title("zh"), plugin.name);
}

/// A sentence that names the installed judges whose verdicts the metric reads.
Message judges_to_add(const Plugin& metric, const Catalog& catalog) {
  Message choices;
  for (const Plugin& judge : catalog.plugins()) {
    if (judge.kind != PluginKind::judge || (metric.reads != "*" && judge.gives != metric.reads))
      continue;
    choices = choices.empty() ? titled(judge)
                              : Message("config.either", "{} or {}", choices, titled(judge));
  }
  if (choices.empty()) {
    return Message("config.no_judge_serves", "No installed judge gives '{}' verdicts.",
                   metric.reads);
  }
  return Message("config.add_judge", "Add the judge {} to 'judges'.", choices);
}

/// A step's own keys and its plugin's parameters are easily written at each other's level.
void check_levels(const Node& entry, const Plugin& plugin) {
  const Json outer = step_schema(plugin.kind)["properties"];
  const Json inner = params_schema(plugin)["properties"];
  for (const Node& member : entry.children) {
    if (outer.contains(member.key) || !inner.contains(member.key)) continue;
    throw InputError(
        member.origin,
        Message("config.belongs_in_params",
                "'{0}' belongs under 'params', as in {{type: {1}, params: {{{0}: ...}}}}",
                member.key, plugin.name));
  }
  const Node* params = entry.find("params");
  if (params == nullptr || plugin.params.value("additionalProperties", Json()) != false) return;
  for (const Node& member : params->children) {
    if (inner.contains(member.key) || !outer.contains(member.key)) continue;
    throw InputError(member.origin,
                     Message("config.belongs_beside_type",
                             "'{}' belongs beside 'type', not under 'params'", member.key));
  }
}

/// For an entry that has none.
Node no_params(const Node& entry) {
  return {.kind = Node::Kind::map, .origin = entry.origin.of_member("params")};
}

std::string take_text(Json& object, const std::string& key) {
  std::string text = object.value(key, "");
  object.erase(key);
  return text;
}

}  // namespace

std::string label_of(const Node& entry) {
  const Node* label = entry.find("name") != nullptr ? entry.find("name") : entry.find("type");
  return label != nullptr ? label->text : entry.text;
}

void check_variable_name(const Node& node) {
  const auto count = [&](int (*is)(int)) {
    return std::ranges::count_if(node.text, [is](unsigned char byte) { return is(byte) != 0; });
  };
  const bool looks_random = node.text.size() >= 24 && count(islower) >= 4 && count(isdigit) >= 3;
  if (is_variable_name(node.text) && !looks_random) return;
  if (node.text.find("://") != std::string::npos) {
    throw InputError(node.origin, Message("config.address_for_variable",
                                          "'{}' takes the name of a variable, such as MY_URL. The "
                                          "address itself belongs in .env.",
                                          node.key));
  }
  throw InputError(
      node.origin,
      Message(
          "config.not_a_variable",
          "'{}' takes the name of a variable, such as MY_API_KEY. The key itself belongs in .env.",
          node.key));
}

std::vector<Step> StepResolver::resolve(const Node* list, PluginKind kind,
                                        const std::vector<Step>& others) const {
  std::vector<Step> steps;
  if (list == nullptr) return steps;
  std::set<std::string> taken;
  for (const Step& other : others) taken.insert(other.id);
  for (const Node& entry : list->children) {
    const Step& step = steps.emplace_back(resolve_one(entry, kind));
    if (step.id.empty() || taken.insert(step.id).second) continue;
    throw InputError(
        entry.origin.of_member("name"),
        Message("config.name_twice", "the name '{}' is used twice; give each {} its own 'name'",
                step.id, term(kind)));
  }
  for (Step& step : steps) {
    for (int number = 1; step.id.empty(); ++number) {
      const std::string id = number == 1 ? step.type : fmt::format("{}-{}", step.type, number);
      if (taken.insert(id).second) step.id = id;
    }
  }
  return steps;
}

Node StepResolver::apply_preset(const Node& entry, PluginKind kind) const {
  const Node* type = entry.find("type");
  const Preset* preset = type == nullptr ? nullptr : catalog_.find_preset(kind, type->text);
  if (preset == nullptr) return entry;
  Node merged = preset->step;
  Node overrides = entry;
  overrides.erase("type");
  if (const Node* params = overrides.find("params")) {
    drop_keys_of_moved_hosts(merged, *params, preset->plugin->params);
  } else {
    overrides.set("params", no_params(entry));
  }
  blame_key_on(entry.origin, merged, preset->plugin->params);
  merged.set("name", *type);
  merged.merge(overrides);
  return merged;
}

Step StepResolver::resolve_one(const Node& written, PluginKind kind) const {
  Node entry = written;
  if (written.is_scalar()) (entry = {.origin = written.origin}).set("type", written);
  if (const Node* name = entry.find("name"); name != nullptr && entry.find("type") == nullptr &&
                                             catalog_.find_preset(kind, name->text) != nullptr) {
    entry.set("type", *name);
  }
  entry = apply_preset(entry, kind);
  if (const Node* type = entry.find("type")) {
    if (const Plugin* named = catalog_.find(kind, type->text)) check_levels(entry, *named);
  }
  const Json fields =
      conform(entry, step_schema(kind), Message("config.a_step", "a {}", term(kind)));
  const Plugin& plugin = catalog_.require(kind, fields["type"], entry.find("type")->origin);

  Step step;
  step.type = plugin.name;
  step.id = fields.value("name", kind == PluginKind::platform ? plugin.name : own_id(plugin));
  if (plugin.limits.is_object()) read_terms({{"limits", plugin.limits}}, step);
  read_terms(fields, step);
  if (!step.from.is_null() && !plugin.follows) {
    throw InputError(
        entry.find("from")->origin,
        Message("config.cannot_follow", "{} cannot follow another source", plugin.id()));
  }
  step.repeat_count = fields.value("repeat_count", 0);
  const Node* params = entry.find("params");
  step.written = params != nullptr ? *params : no_params(entry);

  for (const auto& [name, rule] : plugin.params["properties"].items()) {
    const std::string variable = rule.value("x-default-from", "");
    if (step.written.find(name) != nullptr || os::variable(variable).empty()) continue;
    step.written.set(name, Node::scalar(os::variable(variable), {variable}, Node::Kind::plain));
  }

  step.params = conform(step.written, params_schema(plugin),
                        Message("config.params_of", "the params of {}", plugin.id()));
  if (kind == PluginKind::metric) step.judge = take_text(step.params, "judge");
  if (kind == PluginKind::judge || kind == PluginKind::metric) {
    if (std::string id = take_text(step.params, id_param_of(kind)); !id.empty())
      step.id = std::move(id);
  }
  check_formats(step, plugin.params);
  return step;
}

void StepResolver::check_formats(Step& step, const Json& schema) const {
  for (const auto& [name, rule] : schema["properties"].items()) {
    const Node* node = step.written.find(name);
    if (node == nullptr) continue;
    if (rule.value("format", "") == "path") step.params[name] = locate(*node).string();
    if (rule.value("format", "") != "secret-variable") continue;
    check_variable_name(*node);
    if (const Node* address = step.written.find(rule.value("x-sent-to", "")))
      check_key_address(node->text, address->text, node->origin);
  }
}

void StepResolver::find_models(Step& judge, std::vector<Step>& models) const {
  for (const auto& [key, rule] :
       catalog_.require(PluginKind::judge, judge.type).params["properties"].items()) {
    if (rule.value("format", "") != "model") continue;
    std::string asked_by = key;
    if (const Json fallback = rule.value("x-fallback", Json()); !judge.params.contains(key)) {
      if (fallback.is_null() || judge.params.value(fallback.value("when", ""), Json()) != true)
        continue;
      judge.params[key] = fallback.at("model");
      asked_by = fallback.at("when");
    }
    const Node name = Node::scalar(judge.params[key], judge.written.origin_at('/' + asked_by));
    std::vector<std::string> names = ids_of(models);
    if (std::ranges::count(names, name.text) > 0) continue;
    if (catalog_.find_preset(PluginKind::platform, name.text) == nullptr) {
      for (const Preset& preset : catalog_.presets()) names.push_back(preset.name);
      throw InputError(name.origin,
                       Message("config.no_model", "'{}' is neither one of 'models' nor a preset.{}",
                               name.text, suggest(name.text, names)));
    }
    models.push_back(resolve_one(name, PluginKind::platform));
  }
}

fs::path StepResolver::locate(const Node& path) const {
  const fs::path beside = (fs::current_path() / path.origin.file).parent_path();
  for (const fs::path& folder : {beside, workspace_}) {
    if (fs::is_regular_file(folder / path.text)) return fs::canonical(folder / path.text);
  }
  const fs::path expected = (beside / path.text).lexically_normal();
  std::vector<std::string> neighbours;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(expected.parent_path(), no_folder)) {
    if (entry.is_regular_file()) neighbours.push_back(entry.path().filename().string());
  }
  const std::string similar = nearest(expected.filename().string(), neighbours);
  throw InputError(path.origin, Message("config.no_file", "there is no file {}.{}",
                                        expected.string(), did_you_mean(similar)));
}

void StepResolver::bind(Step& metric, std::vector<Step>& judges) const {
  choose_judge(metric, judges);
  const auto judge = std::ranges::find(judges, metric.judge, &Step::id);
  if (judge == judges.end()) return;
  const Json rules =
      catalog_.require(PluginKind::judge, judge->type).params.value("properties", Json::object());
  for (const auto& [name, rule] : rules.items()) {
    for (const Json& type : rule.value("x-needed-by", Json::array())) {
      if (type == metric.type) judge->params[name] = true;
    }
  }
}

void StepResolver::choose_judge(Step& metric, const std::vector<Step>& judges) const {
  const Plugin& plugin = catalog_.require(PluginKind::metric, metric.type);
  const auto form_of = [&](const Step& judge) {
    return catalog_.require(PluginKind::judge, judge.type).gives;
  };

  const auto fits = [&](const Step& judge, const std::string& form) {
    return form == "*" || form_of(judge) == form;
  };

  if (!metric.judge.empty()) {
    const Origin& origin = metric.written.towards("/judge").origin;
    const auto judge = std::ranges::find(judges, metric.judge, &Step::id);
    if (judge == judges.end()) {
      throw InputError(origin, Message("config.no_judge", "there is no judge '{}'.{}", metric.judge,
                                       suggest(metric.judge, ids_of(judges))));
    }
    if (!form_of(*judge).empty() && !plugin.reads.empty() && !fits(*judge, plugin.reads)) {
      throw InputError(origin,
                       Message("config.wrong_verdicts",
                               "the metric {} cannot read the verdicts of the judge '{}'. {}",
                               titled(plugin), judge->id, judges_to_add(plugin, catalog_)));
    }
    return;
  }
  if (plugin.reads.empty()) return;

  std::vector<Step> candidates;
  for (const std::string& form : {plugin.reads, std::string()}) {
    if (!candidates.empty()) break;
    std::ranges::copy_if(judges, std::back_inserter(candidates),
                         [&](const Step& judge) { return fits(judge, form); });
  }
  if (candidates.empty() && plugin.judge_is_optional) return;
  if (candidates.empty()) {
    throw InputError(metric.written.origin,
                     Message("config.needs_judge", "the metric {} needs a judge. {}",
                             titled(plugin), judges_to_add(plugin, catalog_)));
  }
  for (const std::string& key : plugin.match) {
    if (!metric.params.contains(key)) continue;
    std::vector<std::string> others;
    std::erase_if(candidates, [&](const Step& judge) {
      if (!judge.params.contains(key) || judge.params[key] == metric.params[key]) return false;
      others.push_back(judge.written.towards('/' + key).text);
      return true;
    });
    if (!candidates.empty()) continue;
    const Node& value = metric.written.towards('/' + key);
    throw InputError(value.origin,
                     Message("config.no_matching_judge", "no judge has the {} '{}'.{}", key,
                             value.text, suggest(value.text, others)));
  }
  if (candidates.size() > 1) {
    throw InputError(
        metric.written.origin.of_member("judge"),
        Message(
            "config.several_judges",
            "the metric '{}' could read any of the judges {}; name one in its 'judge' parameter",
            metric.id, listed(ids_of(candidates))));
  }
  metric.judge = candidates.front().id;
}

}  // namespace sounding
