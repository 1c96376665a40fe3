#include "run/doctor.hpp"

#include "base/waiting.hpp"
#include "config/steps.hpp"
#include "run/ask.hpp"
#include "run/services.hpp"

#include <fmt/format.h>

namespace sounding {
namespace {

constexpr double longest_call_s = 60;

std::string readiness_of(const Instance& platform) {
  if (platform.plugin.uses_login)
    return "it needs a login, which `sounding init-profile " + platform.step.id +
           " --check` confirms";
  if (platform.callee.secrets.empty()) return "it needs no key";
  return platform.step.params.value(platform.callee.secrets.begin()->first, "") + " is set";
}

Task<> examine_one(const Patient& patient, const StepResolver& steps, const Catalog& catalog,
                   LoopServices* services, Json& finding) {
  finding = {
      {"name", label_of(patient.entry)}, {"ready", false}, {"called", false}, {"reason", ""}};
  try {
    Step step = steps.resolve_one(patient.entry, "platform");
    step.written = {};  // A missing key is no mistake in a file, so no line is named.
    step.limits.timeout_s = std::min(step.limits.timeout_s, longest_call_s);
    const Instance platform(catalog.require("platform", step.type), step, patient.context);
    finding["ready"] = true;
    finding["reason"] = readiness_of(platform);
    if (services == nullptr) co_return;

    const std::string options = dump({{"mode", patient.context["mode"]}});
    const Query query{.text = "Reply with the word OK.", .options = options};
    const Reply reply = co_await ask(*services, platform, query);
    finding["called"] = true;
    finding["ready"] = !reply.failure;
    finding["reason"] = reply.failure ? reply.failure->what()
                                      : fmt::format("it answered in {:.1f} s",
                                                    in_seconds(reply.ended - reply.started));
  } catch (const InputError& error) {
    finding["reason"] = error.what();
  }
}

}  // namespace

Json examine(const std::vector<Patient>& patients, const Catalog& catalog,
             const std::filesystem::path& workspace, const Json& browser, bool call) {
  Loop loop;
  Services owned(loop, workspace, browser);
  LoopServices& services = owned.offered();
  const StepResolver steps(catalog, workspace);
  std::vector<Json> findings(patients.size());
  std::vector<Task<>> tasks;
  tasks.reserve(patients.size());
  for (const Patient& patient : patients) {
    tasks.push_back(
        examine_one(patient, steps, catalog, call ? &services : nullptr, findings[tasks.size()]));
  }
  loop.run(run_together(std::move(tasks), [] {}));
  return findings;
}

}  // namespace sounding
