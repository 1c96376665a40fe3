#pragma once

#include "config/experiment.hpp"
#include "loader/catalog.hpp"
#include "services/host_call.hpp"

#include <memory>
#include <vector>

namespace sounding {

/// A plugin, created for one step.
class Instance {
 public:
  /// Throws InputError if a key is missing or the plugin refuses its parameters.
  Instance(const Plugin& of, const Step& for_step, Json in_context = Json::object());
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  /// Another of the same, for another thread.
  std::unique_ptr<Instance> twin() const {
    return std::make_unique<Instance>(plugin, step, context);
  }

  bool is_blocking() const { return traits.value("blocking", false); }

  /// The models that a judge will ask.
  std::vector<std::string> models() const {
    return traits.value("models", std::vector<std::string>());
  }

  /// As metrics and reporters are told of it.
  Json describe() const {
    return {{"id", step.id}, {"type", step.type}, {"params", step.params}, {"traits", traits}};
  }

  const Plugin& plugin;
  const Step& step;
  Json context;
  Callee callee;
  Json traits = Json::object();
  void* self = nullptr;
};

using Instances = std::vector<std::unique_ptr<Instance>>;

}  // namespace sounding
