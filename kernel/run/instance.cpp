#include "run/instance.hpp"

#include "config/environment.hpp"

#include <fmt/core.h>

namespace sounding {

Instance::Instance(const Plugin& of, const Step& for_step, Json in_context)
    : plugin(of), step(for_step), context(std::move(in_context)), callee{step.id, {}} {
  for (const auto& [name, rule] : plugin.params["properties"].items()) {
    if (rule.value("format", "") != "secret-variable" || !step.params.contains(name)) continue;
    callee.secrets[name] =
        require_secret(step.params[name], step.written.towards('/' + name).origin);
  }
  if (plugin.entry->create == nullptr) return;

  context["id"] = step.id;
  HostCall call(callee);
  call.on_json = [this](std::string_view json) { traits.update(Json::parse(json)); };
  const auto failure = call.run_now([this](sounding_call* raw) {
    self = plugin.entry->create(raw, to_abi(dump(step.params)), to_abi(dump(context)));
  });
  if (failure) {
    throw InputError(step.written.towards(failure->param).origin,
                     fmt::format("{} '{}': {}", plugin.kind, step.id, failure->what()));
  }
}

Instance::~Instance() {
  if (plugin.entry->destroy != nullptr) plugin.entry->destroy(self);
}

}  // namespace sounding
