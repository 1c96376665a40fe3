#pragma once

#include "config/experiment.hpp"
#include "host/host_call.hpp"
#include "host/question_types.hpp"
#include "loader/catalog.hpp"

#include <sounding/traits.hpp>

#include <memory>
#include <vector>

namespace sounding {

JudgeDescription describe_judge(const Plugin& plugin, StepDescription step,
                                std::vector<std::string> sources);

/// A plugin, created for one step.
class Instance {
 public:
  /// Whether the keys that its parameters name are on this machine, or on the workers'.
  enum class Keys : std::uint8_t { here, elsewhere };

  /// Throws InputError if a key is missing or the plugin refuses its parameters.
  Instance(const Plugin& of, const Step& for_step, Json in_context = Json::object(),
           SharedState* shared_state = nullptr, Keys keys = Keys::here);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  /// Another of the same, for another thread.
  std::unique_ptr<Instance> twin() const {
    return std::make_unique<Instance>(plugin, step, context, callee.shared_state);
  }

  bool is_blocking() const { return traits.blocking.value_or(false); }

  /// Whether it may pay for something that the kernel does not meter.
  bool pays_itself() const { return !callee.secrets.empty() || traits.may_spend; }
  bool is_free() const { return is_blocking() && !pays_itself(); }

  /// Changes when the same parameters may give other results.
  Json method() const { return traits.method.value_or(plugin.version); }

  // As metrics and reporters are told of it.
  JudgeDescription as_judge() const {
    return describe_judge(plugin, {step.id, step.type, step.params, traits}, step.sources);
  }
  MetricDescription as_metric() const {
    MetricDescription metric{{step.id, step.type, pinned_params(), traits}, step.judge};
    metric.traits.pins = nullptr;
    return metric;
  }

  /// As exact as the plugin made them, so that the run does the same when it is read again.
  Json pinned_params() const {
    Json params = step.params;
    if (!traits.pins.is_null()) params.update(traits.pins);
    return params;
  }

  const Plugin& plugin;
  const Step& step;
  Json context;
  Callee callee;
  std::optional<Callee> backup;  ///< With the backup keys in place of the others.
  Traits traits;
  QuestionTypes question_types;  ///< For a metric's tallies that name none.
  void* self = nullptr;

 private:
  void destroy();
};

using Instances = std::vector<std::unique_ptr<Instance>>;

}  // namespace sounding
