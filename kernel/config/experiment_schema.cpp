#include "config/experiment_schema.hpp"

#include "loader/manifest_words.hpp"

namespace sounding {

namespace {

/// The parameters that the kernel takes for itself.
Json kernel_params(const Plugin& plugin) {
  Json rules = Json::object();
  const auto add_id = [&](const std::string& name, const char* description) {
    rules[name] = {{"type", "string"}, {"minLength", 1}, {"description", description}};
  };
  // English only: the catalog has a schema's help, under `params`.
  if (plugin.kind == PluginKind::judge || plugin.kind == PluginKind::metric)
    add_id(id_param_of(plugin.kind), "Its name in the results.");
  // English only: the same.
  if (plugin.kind == PluginKind::metric) add_id("judge", "The judge whose verdicts it reads.");
  return rules;
}

}  // namespace

const Json& experiment_schema() {
  static const Json schema = Json::parse(R"({
    "type": "object",
    "additionalProperties": false,
    "properties": {
      "id": {"type": "string", "minLength": 1,
        "description": "Names the experiment. Runs with one id form a trend."},
      "client": {"type": "string", "minLength": 1,
        "description": "Whose work this is. No run shows anything of another client's."},
      "dataset": {"description": "A path, or a map of path, encoding and sheet."},
      "encoding": {"type": "string", "minLength": 1,
        "description": "The dataset's, such as gb18030."},
      "inputs": {"type": "array",
        "description": "Questions, in place of a dataset or beside it."},
      "repeat_count": {"type": "integer", "minimum": 1,
        "description": "How often each question is asked."},
      "thinking_mode": {"type": "string", "enum": ["quick", "deep"],
        "description": "Whether assistants think first."},
      "platforms": {"type": "array", "description": "The assistants to ask."},
      "sources": {"type": "array", "description": "Records from elsewhere."},
      "models": {"type": "array", "description": "Like platforms, but only judges ask them."},
      "budget": {"type": "number", "minimum": 0, "description": "The most to spend, in CNY."},
      "schedule": {
        "type": "object",
        "additionalProperties": false,
        "description": "When the workbench runs it by itself.",
        "properties": {
          "cron": {"type": "string", "description": "Minute, hour, day, month and weekday."},
          "zone": {"type": "string", "description": "The time zone of cron. Default: Asia/Shanghai."},
          "every": {"type": "string", "description": "An interval, such as 10m, 6h or 1d."}
        }
      },
      "judges": {"type": "array", "description": "Each gives a verdict on every record."},
      "metrics": {"type": "array", "description": "Each turns verdicts into figures."},
      "reporters": {"type": "array", "description": "The files and messages to make."},
      "language": {"type": "string", "enum": ["zh", "en"], "description": "Of the reports."},
      "group_by": {"type": "array", "items": {"type": "string"},
        "description": "Tags to break the figures down by."},
      "out": {"type": "string", "minLength": 1, "description": "The folder for run directories."},
      "controller": {
        "type": "object",
        "additionalProperties": false,
        "properties": {
          "model": {"type": "string"},
          "base_url": {"type": "string"},
          "api_key_env": {"type": "string"}
        }
      },
      "browser": {
        "type": "object",
        "additionalProperties": false,
        "properties": {
          "profile_dir": {"type": "string"},
          "program": {"type": "string"},
          "headless": {"type": "boolean"},
          "use_judge": {"type": "boolean"}
        }
      }
    }
  })");
  return schema;
}

Json step_schema(PluginKind kind) {
  Json schema = Json::parse(R"({
    "type": "object",
    "additionalProperties": false,
    "required": ["type"],
    "properties": {
      "name": {"type": "string", "minLength": 1},
      "type": {"type": "string", "minLength": 1},
      "params": {"type": "object"}
    }
  })");
  if (kind == PluginKind::platform || kind == PluginKind::source) {
    schema["properties"]["limits"] = Json::parse(R"({
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "concurrency": {"type": "integer", "minimum": 1, "maximum": 10000},
        "per_minute": {"type": "number", "minimum": 0.001},
        "per_hour": {"type": "number", "minimum": 0.06},
        "timeout_s": {"type": "number", "minimum": 0.01, "maximum": 86400},
        "attempts": {"type": "integer", "minimum": 1, "maximum": 100}
      }
    })");
  }
  if (kind == PluginKind::source) {
    schema["properties"]["from"] = Json::parse(R"({
      "type": "object",
      "additionalProperties": false,
      "required": ["source"],
      "properties": {
        "source": {"type": "string", "minLength": 1},
        "judge": {"type": "string", "minLength": 1},
        "where": {"type": "object"},
        "kind": {"type": "string", "minLength": 1},
        "limit": {"type": "integer", "minimum": 1, "maximum": 10000, "default": 3},
        "per": {"type": "string", "enum": ["query"]}
      }
    })");
  }
  if (kind == PluginKind::judge) {
    schema["properties"]["sources"] =
        Json::parse(R"({"type": "array", "items": {"type": "string"}, "minItems": 1})");
  }
  if (kind == PluginKind::platform) {
    schema["properties"]["price"] = Json::parse(R"({
      "type": "object",
      "additionalProperties": false,
      "required": ["input", "output"],
      "properties": {
        "input": {"type": "number", "minimum": 0},
        "output": {"type": "number", "minimum": 0},
        "cached_input": {"type": "number", "minimum": 0},
        "search": {"type": "number", "minimum": 0}
      }
    })");
    schema["properties"]["repeat_count"] = experiment_schema()["properties"]["repeat_count"];
  }
  return schema;
}

Json params_schema(const Plugin& plugin) {
  Json schema = plugin.params;
  schema["properties"].update(kernel_params(plugin));
  return schema;
}

Json experiment_schema(const Reader& reader) {
  return with_words(experiment_schema(), "config", reader);
}

Json step_schema(PluginKind kind, const Reader& reader) {
  return with_words(step_schema(kind), "config", reader, "step");
}

Json params_schema(const Plugin& plugin, const Reader& reader) {
  Json schema = words_of(plugin, reader)["params"];
  const Json own =
      with_words({{"properties", kernel_params(plugin)}}, "config", reader, "step.params");
  schema["properties"].update(own["properties"]);
  return schema;
}

}  // namespace sounding
