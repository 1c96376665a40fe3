#include "app/doctor.hpp"

#include "app/doctor_checks.hpp"
#include "base/translation.hpp"
#include "base/waiting.hpp"
#include "config/steps.hpp"
#include "host/ask.hpp"
#include "host/platform_evidence.hpp"
#include "host/services.hpp"
#include "workspace/workspace.hpp"

namespace sounding {
namespace {

/// "Search the web: which phones came out in the last week? Answer in two or three sentences."
/// It does not ask for sources, since links written on request would hide a list that is lost.
constexpr const char* question_for_search =
    "请联网搜索：最近一周发布了哪些新手机？用两三句话回答。";

/// The reason is that of the first check that failed, else of the first doubt, else the answer's.
void add_checks(Json& finding, const Json& checks) {
  finding["checks"] = checks;
  for (const std::string status : {"failed", "unknown", "passed"}) {
    for (const Json& check : checks) {
      if (check["status"] != status) continue;
      finding.update({{"ready", status != "failed"}, {"reason", check["detail"]}});
      return;
    }
  }
}

Message readiness_of(const Instance& platform) {
  if (platform.plugin.uses_login)
    return Message("app.needs_login",
                   "it needs a login, which `sounding init-profile {} --check` confirms",
                   platform.step.id);
  if (platform.callee.secrets.empty()) return Message("app.needs_no_key", "it needs no key");
  return Message("app.key_is_set", "{} is set",
                 platform.step.params.value(platform.callee.secrets.begin()->first, ""));
}

Task<> examine_one(const PlatformEntry& written, const StepResolver& steps, const Catalog& catalog,
                   LoopServices* services, EvidenceLog& evidence, const Reader& reader,
                   Json& finding) {
  finding = {
      {"name", label_of(written.entry)}, {"ready", false}, {"called", false}, {"reason", ""}};
  try {
    Step step = steps.resolve_one(written.entry, PluginKind::platform);
    step.written = {};  // A missing key is no mistake in a file, so no line is named.
    const Instance platform(catalog.require(PluginKind::platform, step.type), step,
                            written.context);
    finding["ready"] = true;
    if (platform.plugin.uses_login) finding["uses_login"] = true;
    finding["reason"] = translate(readiness_of(platform), reader);
    if (services == nullptr) co_return;

    const std::string options = dump({{"mode", platform.context["mode"]}});
    const bool is_sampled = platform.context["role"] == "platform";
    // English only: it is for the model.
    const Query query{.text = is_sampled ? question_for_search : "Reply with the word OK.",
                      .options = options,
                      .timeout = written.timeout};
    Reply reply;
    co_await ask(*services, platform, query, reply);
    evidence.note_call(platform, reply.failure);
    finding["called"] = true;
    add_checks(finding, check_reply(reply, step.price, reader));
  } catch (const InputError& error) {
    finding["reason"] = translate(error.message, reader);
  }
}

}  // namespace

Json examine(const std::vector<PlatformEntry>& platforms, const Catalog& catalog,
             const std::filesystem::path& workspace, const Json& browser, bool call,
             const Reader& reader) {
  Loop loop;
  Services owned(loop, workspace, browser);
  LoopServices& services = owned.offered();
  Workspace home(workspace);
  EvidenceLog evidence(&home.shared_state(), services.browsers.folder());
  const StepResolver steps(catalog, workspace);
  std::vector<Json> findings(platforms.size());
  std::vector<Task<>> tasks;
  tasks.reserve(platforms.size());
  for (const PlatformEntry& platform : platforms) {
    tasks.push_back(examine_one(platform, steps, catalog, call ? &services : nullptr, evidence,
                                reader, findings[tasks.size()]));
  }
  loop.run(run_together(std::move(tasks), [] {}));
  return findings;
}

}  // namespace sounding
