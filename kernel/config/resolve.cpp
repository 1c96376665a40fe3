#include "config/resolve.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/nearest.hpp"
#include "base/terms.hpp"
#include "base/text.hpp"
#include "config/dataset.hpp"
#include "config/experiment_schema.hpp"
#include "config/predecessor.hpp"
#include "config/question_weights.hpp"
#include "config/schedule.hpp"
#include "config/steps.hpp"
#include "formats/schema.hpp"

namespace sounding {
namespace fs = std::filesystem;
namespace {

constexpr std::int64_t most_samples = 10'000'000;

void rename_key(Node& root, const std::string& short_form, const std::string& full) {
  const Node* member = root.find(short_form);
  if (member != nullptr && root.find(full) != nullptr) {
    throw InputError(
        member->origin,
        Message("config.same_keys", "'{}' and '{}' mean the same; keep one", short_form, full));
  }
  if (member != nullptr) root.set(full, *member);
  root.erase(short_form);
}

/// `dataset` is a path, or a map that has one.
const Node& dataset_path(const Node& dataset) {
  const Json text = {{"type", "string"}, {"minLength", 1}};
  const Json map = {
      {"type", "object"},
      {"additionalProperties", false},
      {"required", {"path"}},
      {"properties",
       {{"path", text}, {"encoding", text}, {"sheet", text}, {"header", {{"type", "boolean"}}}}}};
  conform(dataset, dataset.kind == Node::Kind::map ? map : text, in_quotes("dataset"));
  return dataset.towards("/path");
}

RowFile dataset_file(const Node& root, const StepResolver& steps) {
  const Node& dataset = *root.find("dataset");
  RowFile file{.path = steps.locate(dataset_path(dataset)), .content = RowFile::Content::questions};
  for (const Node* scope : {&root, &dataset}) {
    if (const Node* encoding = scope->find("encoding")) file.encoding = encoding->text;
  }
  if (const Node* sheet = dataset.find("sheet")) file.sheet = sheet->text;
  if (const Node* header = dataset.find("header"))
    file.has_header = conform(*header, {{"type", "boolean"}}, "'header'") == true;
  return file;
}

/// A fault in the file is shown at the field that names the file, with its own name and row.
void read_dataset(Dataset& dataset, const Node& root, const StepResolver& steps) {
  const RowFile file = dataset_file(root, steps);
  try {
    dataset.add_file(file);
  } catch (InputError& error) {
    error.bare = error.message;
    error.pointer = root.find("dataset")->origin.pointer.value_or("");
    throw;
  }
}

Json read_questions(const Node& root, const StepResolver& steps) {
  const Node* file = root.find("dataset");
  const Node* inputs = root.find("inputs");
  if (file == nullptr && inputs == nullptr) {
    Origin origin = root.find("platforms")->origin;
    origin.pointer = root.origin.of_member("inputs").pointer;
    throw InputError(
        origin, Message("config.no_questions",
                        "platforms need questions: give a 'dataset' file or a list of 'inputs'"));
  }
  Dataset dataset;
  if (file != nullptr) read_dataset(dataset, root, steps);
  if (inputs == nullptr) return dataset.take(file->origin);

  const Json text = {{"type", "string"}};
  const Json row_schema = {{"properties", {{"id", text}, {"query", text}}}};
  for (const Node& input : inputs->children) {
    if (input.is_scalar()) {
      dataset.add({{"query", input.text}}, input.origin, Dataset::Id::optional);
    } else {
      dataset.add(conform(input, row_schema, Message("config.a_question", "a question")),
                  input.origin, Dataset::Id::required);
    }
  }
  return dataset.take(inputs->origin);
}

/// Release 1.0 grouped by a weight as by any other tag.
void warn_of_grouping_by_weight(const Node& root, const Json& questions) {
  const Node* names = root.find("group_by");
  if (names == nullptr || questions.empty() || !has_weight(questions.front())) return;
  const Json tags = tags_of(questions.front());
  for (const Node& name : names->children) {
    if (!names_a_weight(name.text) || tags.contains(name.text)) continue;
    log::warn(located(name.origin, Message("config.grouped_by_weight",
                                           "'{}' is the questions' weight and no tag, so it makes "
                                           "no groups. To group by it, rename the column.",
                                           name.text)));
  }
}

void check_name(const Node& name, const std::vector<std::string>& known, const Message& what) {
  if (std::ranges::count(known, name.text) > 0) return;
  throw InputError(name.origin, Message("config.no_such_step", "there is no {} '{}'.{}", what,
                                        name.text, suggest(name.text, known)));
}

void check_from(const Node& from, const std::vector<std::string>& earlier,
                const std::vector<Step>& judges) {
  const Node& source = from.towards("/source");
  check_name(source, earlier, Message("config.earlier_source", "earlier source"));
  const Node* judge = from.find("judge");
  if ((judge == nullptr) != (from.find("where") == nullptr)) {
    throw InputError(
        from.origin,
        Message(
            "config.judge_and_where",
            "'judge' and 'where' go together, as in {{judge: screen, where: {{label: correct}}}}"));
  }
  if (judge == nullptr) return;
  std::vector<std::string> readers;
  for (const Step& each : judges) {
    if (each.reads(source.text)) readers.push_back(each.id);
  }
  check_name(*judge, readers, Message("config.reading_judge", "judge of that source named"));
}

/// The names by which sources and judges refer to each other.
void check_links(const Node& root, const Experiment& experiment) {
  std::vector<std::string> names;
  for (const Step& platform : experiment.platforms) names.push_back(platform.id);
  for (std::size_t index = 0; index < experiment.sources.size(); ++index) {
    if (const Node* from = root.find("sources")->children[index].find("from"))
      check_from(*from, names, experiment.judges);
    names.push_back(experiment.sources[index].id);
  }
  for (std::size_t index = 0; index < experiment.judges.size(); ++index) {
    const Node* sources = root.find("judges")->children[index].find("sources");
    if (sources == nullptr) continue;
    for (const Node& name : sources->children)
      check_name(name, names, Message("config.source_or_platform", "source or platform"));
  }
}

/// The experiment's language is the default of each reporter that has such a parameter.
std::vector<Step> resolve_reporters(const Node& list, const Catalog& catalog,
                                    const fs::path& workspace, const std::string& language) {
  std::vector<Step> reporters =
      StepResolver(catalog, workspace).resolve(&list, PluginKind::reporter);
  for (Step& step : reporters) {
    const bool has_choice =
        catalog.require(PluginKind::reporter, step.type).params["properties"].contains("language");
    if (has_choice && !language.empty() && step.written.find("language") == nullptr)
      step.params["language"] = language;
  }
  return reporters;
}

}  // namespace

std::vector<Step> default_reporters(const Catalog& catalog, const std::string& language) {
  Node list{.kind = Node::Kind::list};
  for (const Plugin& plugin : catalog.plugins()) {
    if (plugin.kind == PluginKind::reporter && plugin.is_default)
      list.children.push_back(Node::scalar(plugin.name, {}));
  }
  return resolve_reporters(list, catalog, {}, language);
}

Node load_experiment(const fs::path& path) { return with_full_names(load_yaml(path)); }

Node with_full_names(Node root) {
  if (root.kind != Node::Kind::map) {
    throw InputError(root.origin,
                     Message("config.not_a_map",
                             "an experiment is a map with keys such as 'platforms' and 'judges'.{}",
                             punctuation_hint(root.text)));
  }
  for (const std::string singular : {"platform", "judge", "metric"}) {
    if (const Node* one = root.find(singular); one && one->kind != Node::Kind::list)
      root.set(singular, {.kind = Node::Kind::list, .origin = one->origin, .children = {*one}});
    rename_key(root, singular, singular + 's');
  }
  rename_key(root, "mode", "thinking_mode");
  rename_key(root, "repeat", "repeat_count");
  predecessor::adopt_keys(root);
  root.note_pointers();
  return root;
}

Experiment resolve_surroundings(const Node& root) {
  if (root.kind == Node::Kind::null) return {};
  const Json fields =
      conform(root, experiment_schema(), Message("config.the_experiment", "the experiment"));
  if (const Node* written = root.find("schedule")) const Schedule checked(*written);
  Experiment experiment;
  experiment.id = fields.value("id", "");
  experiment.client = trimmed(fields.value("client", ""));
  if (const Node* dataset = root.find("dataset")) experiment.dataset = dataset_path(*dataset).text;
  experiment.repeat_count = fields.value("repeat_count", experiment.repeat_count);
  experiment.mode = fields.value("thinking_mode", experiment.mode);
  experiment.out = fields.value("out", experiment.out);
  if (fields.contains("budget")) experiment.budget = fields["budget"].get<double>();
  experiment.language = fields.value("language", "");
  if (fields.contains("group_by"))
    experiment.group_by = fields["group_by"].get<std::vector<std::string>>();
  experiment.controller = fields.value("controller", Json());
  experiment.browser = fields.value("browser", Json());
  if (experiment.controller.contains("api_key_env")) {
    check_variable_name(root.towards("/controller/api_key_env"));
  }
  if (experiment.browser.contains("use_judge")) {
    log::info(located(root.towards("/browser/use_judge").origin,
                      Message("config.use_judge_ignored",
                              "'use_judge' is ignored, since no model drives the browser")));
  }

  return experiment;
}

Experiment resolve_analysis(const Node& root, const Catalog& catalog, const fs::path& workspace) {
  Experiment experiment = resolve_surroundings(root);
  if (root.find("platforms") != nullptr || root.find("sources") != nullptr)
    experiment.file = root.origin.file;
  const StepResolver steps(catalog, workspace);
  experiment.judges = steps.resolve(root.find("judges"), PluginKind::judge);
  experiment.models = steps.resolve(root.find("models"), PluginKind::platform);
  for (Step& judge : experiment.judges) steps.find_models(judge, experiment.models);
  experiment.metrics = steps.resolve(root.find("metrics"), PluginKind::metric);
  for (Step& metric : experiment.metrics) steps.bind(metric, experiment.judges);
  if (const Node* reporters = root.find("reporters")) {
    experiment.reporters = resolve_reporters(*reporters, catalog, workspace, experiment.language);
  } else if (!experiment.metrics.empty()) {
    experiment.reporters = default_reporters(catalog, experiment.language);
  }
  return experiment;
}

Json resolve_questions(const Node& root, const Catalog& catalog, const fs::path& workspace) {
  if (root.find("dataset") == nullptr && root.find("inputs") == nullptr) return Json::array();
  return read_questions(root, StepResolver(catalog, workspace));
}

Experiment resolve_experiment(const Node& root, const Catalog& catalog, const fs::path& workspace) {
  Experiment experiment = resolve_analysis(root, catalog, workspace);
  if (experiment.id.empty()) experiment.id = fs::path(root.origin.file).stem().string();

  const StepResolver steps(catalog, workspace);
  experiment.platforms = steps.resolve(root.find("platforms"), PluginKind::platform);
  experiment.sources =
      steps.resolve(root.find("sources"), PluginKind::source, experiment.platforms);
  if (experiment.platforms.empty() && experiment.sources.empty()) {
    throw InputError(root.origin.of_member("platforms"),
                     Message("config.nothing_to_collect",
                             "there is nothing to collect: give 'platforms' or 'sources'"));
  }
  check_links(root, experiment);
  // With sources alone, questions still give their tags and weights to the answers.
  const Node* inputs = root.find("inputs");
  if (!experiment.platforms.empty() || root.find("dataset") != nullptr ||
      (inputs != nullptr && !inputs->children.empty()))
    experiment.questions = read_questions(root, steps);
  warn_of_grouping_by_weight(root, experiment.questions);

  std::int64_t samples = 0;
  for (Step& platform : experiment.platforms) {
    if (platform.repeat_count == 0) platform.repeat_count = experiment.repeat_count;
    samples += experiment.samples_of(platform);
  }
  if (samples > most_samples) {
    throw InputError(root.origin_at("/repeat_count"),
                     Message("config.too_many_samples",
                             "this plans {} samples; a run can have 10,000,000", samples));
  }
  return experiment;
}

}  // namespace sounding
