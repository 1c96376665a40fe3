#include "export/run_files.hpp"

#include "base/json_text.hpp"
#include "base/json_values.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "formats/json_array_file.hpp"
#include "formats/json_object_file.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sounding {
namespace fs = std::filesystem;
namespace {

constexpr int format_version = 1;

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void write_output(JsonWriter& json, const Record& record) {
  const bool is_answer = record.kind == "answer";
  json.member("output_id", record.output_id).member("kind", record.kind);
  json.member("status", record.status).member("error", unless_empty(record.error));
  json.member("id", record.id).member("platform", record.platform);
  if (is_answer || !record.query.empty()) json.member("query", record.query);
  json.member(is_answer ? "final_answer" : "text", record.text);
  if (record.expires_ms != 0) json.member("expires_at", iso_time(record.expires_ms));
  if (const auto details = members_of(record.details); !details.empty()) json.raw(details);
}

void write_eval(JsonWriter& json, const std::string& judge, const ReviewedRecord& judged) {
  const Record& record = judged.record;
  json.member("eval_id", fmt::format("{}:{}", judge, record.output_id));
  json.member("output_id", record.output_id).member("query_id", record.id);
  json.member("platform", record.platform).key("timestamp");
  judged.judged_ms ? json.value(iso_time(*judged.judged_ms)) : json.value(nullptr);
  json.member("judge_id", judge)
      .key("result")
      .raw(unless_empty(judged.model_result).value_or("null"));
  // English only: the files of a run are for programs.
  json.member("error", unless_empty(judged.judged_ms ? judged.verdict_error : "not judged yet"));
  if (!record.review.empty()) json.key("review").raw(record.review);
  if (judged.correction == Correction::applied) json.key("corrected_result").raw(record.verdict);
}

Json flatten(const Group& group) {
  Json flat = group.values;
  flat["responses"] = group.responses;
  flat["questions"] = group.questions;
  flat["intervals"] = group.intervals;
  return flat;
}

void add_by_name(JsonObjectFile& file, const std::string& key, const auto& groups) {
  file.add_object(key, [&] {
    for (const Group& group : groups) file.add(group.name, flatten(group));
  });
}

Json total_of(const MetricResult& metric) {
  Json total = flatten(metric.total);
  for (const Figure& figure : metric.figures) {
    if (figure.by_platform_as.empty()) continue;
    ByName<std::optional<Amount>> values;
    for (const Group& group : metric.by_platform)
      values.emplace_back(group.name, group.values.of(figure.id));
    total[figure.by_platform_as] = values;
  }
  return total;
}

void add_metric(JsonObjectFile& file, const MetricResult& metric) {
  if (metric.values.is_null()) {
    file.add("total", total_of(metric));
    add_by_name(file, "by_platform", metric.by_platform);
  } else {
    for (const char* part : {"total", "by_platform"}) file.add(part, metric.values[part]);
  }
  add_by_name(file, "by_question", metric.by_question);
  add_by_name(file, "by_question_type", metric.by_question_type);
  file.add_object("by_tag", [&] {
    for (const Grouping<Group>& tag : metric.by_tag) add_by_name(file, tag.name, tag.groups);
  });
  if (metric.is_weighted) file.add("is_weighted", Json(true));
  file.add("corrections", metric.corrections);
  file.add("tables", metric.tables);
  file.add("notices", metric.notices);
}

}  // namespace

void export_json(const fs::path& file, const Json& json) {
  write_whole_file(file, redact_content(dump(json, 2)) + '\n');
}

Json describe_plugins(const Experiment& experiment, const Catalog& catalog) {
  Json plugins = Json::object();
  const auto add = [&](PluginKind kind, const std::vector<Step>& steps) {
    for (const Step& step : steps) {
      const Plugin* plugin = catalog.find(kind, step.type);
      if (plugin == nullptr || plugins.contains(plugin->id())) continue;
      plugins[plugin->id()] = {{"version", plugin->version},
                               {"sha256", sha256(read_whole_file(plugin->file))}};
    }
  };
  add(PluginKind::platform, experiment.platforms);
  add(PluginKind::source, experiment.sources);
  add(PluginKind::platform, experiment.models);
  add(PluginKind::judge, experiment.judges);
  add(PluginKind::metric, experiment.metrics);
  add(PluginKind::reporter, experiment.reporters);
  return plugins;
}

void export_manifest(const fs::path& folder, const Run& run, const Experiment& experiment,
                     const Json& plugins, const Json& methods, const Json& weights) {
  const std::vector<std::string> platforms = ids_of(experiment.platforms);
  Json manifest = {{"format_version", format_version},
                   {"sounding_version", SOUNDING_VERSION},
                   {"run_id", run.id},
                   {"rejudge_of", run.collection == run.key ? Json() : Json(run.collection_id)},
                   {"experiment_id", experiment.id},
                   {"client", text_or_null(run.client)},
                   {"dataset", text_or_null(experiment.dataset)},
                   {"platform", fmt::to_string(fmt::join(platforms, ","))},
                   {"platforms", platforms},
                   {"judges", ids_of(experiment.judges)},
                   {"metrics", ids_of(experiment.metrics)},
                   {"repeat_count", experiment.repeat_count},
                   {"thinking_mode", experiment.mode},
                   {"started_at", run.started_at},
                   {"config", experiment.to_json()},
                   {"plugins", plugins},
                   {"methods", methods}};
  if (!weights.empty()) manifest["weights"] = weights;
  export_json(folder / "manifest.json", manifest);
}

std::vector<KeptFile> export_artifacts(const fs::path& folder, Ledger& ledger, const Run& run) {
  std::vector<KeptFile> files;
  ledger.each_artifact(run.collection, [&](const Artifact& artifact) {
    // A shared ledger's names were written by other machines.
    const fs::path name = artifact.name;
    const fs::path file = folder / (artifact.sample ? "" : "evidence") / name.filename();
    fs::create_directories(file.parent_path());
    if (artifact.sample || !fs::exists(file)) write_whole_file(file, artifact.bytes);
    if (artifact.sample) files.push_back({name.filename().string(), artifact.expires_ms});
  });
  return files;
}

ExportedRecords export_records(const fs::path& folder, Ledger& ledger, const Verdicts& verdicts) {
  const std::vector<Step>& judges = verdicts.judges();
  JsonArrayFile outputs(folder / "outputs.json");
  JsonArrayFile evals(folder / "evals.json");
  ExportedRecords exported;
  // One pass for each judge, the first of which also writes the records.
  for (std::size_t pass = 0; pass == 0 || pass < judges.size(); ++pass) {
    const std::string judge = judges.empty() ? "" : judges[pass].id;
    verdicts.each(ledger, judge, [&](const ReviewedRecord& judged) {
      if (pass == 0) {
        outputs.add([&](JsonWriter& json) { write_output(json, judged.record); });
        exported.unknown_markup.count(judged.record);
      }
      if (judges.empty() || !judged.is_read || !judged.record.is_ok()) return true;
      evals.add([&](JsonWriter& json) { write_eval(json, judge, judged); });
      exported.failed_verdicts += judged.record.verdict.empty() ? 1 : 0;
      return true;
    });
  }
  outputs.commit();
  if (!judges.empty()) evals.commit();
  return exported;
}

void export_metrics(const fs::path& folder, const std::vector<MetricResult>& metrics) {
  JsonObjectFile file(folder / "metrics.json");
  for (const MetricResult& metric : metrics)
    file.add_object(metric.id, [&] { add_metric(file, metric); });
  file.commit();
}

}  // namespace sounding
