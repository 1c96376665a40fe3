#pragma once

#include "host/background_tasks.hpp"
#include "host/browsers.hpp"
#include "host/instance.hpp"
#include "host/platform_evidence.hpp"
#include "ledger/ledger.hpp"

namespace sounding {

/// The models that a command may ask: `controller`, those of its config, and the presets. Each is
/// created, and its key needed, only when it is asked.
class CommandModels {
 public:
  CommandModels(const Catalog& catalog, const Node& config, const Json& controller,
                LoopServices& services, SharedState& shared_state)
      : catalog_(catalog),
        config_(config),
        controller_(controller),
        services_(services),
        evidence_(&shared_state, services.browsers.folder()),
        tasks_(services.loop) {}

  [[nodiscard]] Loop::Guard ask(std::string_view model, const sounding_question& question,
                                HostCall::Done done);

  /// Throws InputError if there is no such model, or its key is missing.
  static void check(const Catalog& catalog, const Node& config, const std::string& model);

  Task<> drain() { return tasks_.drain(); }

  std::vector<Charge> charges;

 private:
  Task<std::string> answer(std::string model, std::string text, std::string options);

  const Catalog& catalog_;
  const Node& config_;
  const Json& controller_;
  LoopServices& services_;
  EvidenceLog evidence_;
  BackgroundTasks tasks_;
};

}  // namespace sounding
