#include "host/platform_evidence.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "browser/profile.hpp"
#include "ledger/shared_state.hpp"

#include <sounding/digest.hpp>
#include <sounding/message_json.hpp>

namespace sounding {
namespace {

constexpr const char* evidence_owner = "kernel/evidence";

/// The site was not even tried.
bool kept_from_browser(const Message& message) {
  return message.code() == "browser.profile_in_use" || message.code() == "browser.needs_window" ||
         std::ranges::any_of(message.arguments(), kept_from_browser);
}

/// The same for all that send one key to one address, on any machine. An address with no key may
/// mean another service on each machine.
std::string prefix_of_service(const Instance& platform) {
  std::string identity = platform.step.type;
  const Json& rules = platform.plugin.params["properties"];
  for (const auto& [name, key] : platform.callee.secrets) {
    if (rules[name].contains("x-backup-of")) continue;
    const std::string address = platform.step.params.value(rules[name].value("x-sent-to", ""), "");
    identity += fmt::format("\n{}\n{}", address.substr(0, address.find_last_not_of('/') + 1), key);
  }
  if (platform.callee.secrets.empty()) identity += os::host_name() + dump(platform.step.params);
  return fmt::format("service/{:.16}/", sha256(identity));
}

std::string key_of_model(const Instance& platform) {
  return fmt::format("{}{:.8}", prefix_of_service(platform),
                     sha256(platform.traits.model.value_or("")));
}

PlatformEvidence evidence_in(const std::string& stored) {
  const Json json = Json::parse(stored, nullptr, false);
  if (!json.is_object()) return {};
  return {from_name<Health>(json.value("state", "")).value_or(Health::unchecked),
          read_message(json), json.value("at_ms", std::int64_t{0})};
}

}  // namespace

std::optional<Health> health_after(const Failure& failure, bool uses_login) {
  if (kept_from_browser(failure.message)) return std::nullopt;
  switch (failure.status) {
    case Status::login_needed: return uses_login ? Health::needs_login : Health::key_refused;
    case Status::out_of_credit: return Health::out_of_credit;
    case Status::blocked: return Health::blocked;
    case Status::timeout:
    case Status::transient: return Health::unreachable;
    default: return std::nullopt;
  }
}

std::string profile_of(const Instance& instance) {
  if (!instance.plugin.uses_login) return "";
  return instance.traits.profile.empty() ? instance.step.id : instance.traits.profile;
}

EvidenceLog::~EvidenceLog() {
  for (auto& [key, subject] : subjects_) write(key, subject);
}

void EvidenceLog::note_call(const Instance& called, const std::optional<Failure>& failure) {
  const bool uses_login = called.plugin.uses_login;
  const bool is_platform = called.plugin.kind == PluginKind::platform;
  if (!uses_login && !is_platform) return;
  // A source may read what a site shows to anyone.
  const Health success = uses_login && is_platform ? Health::logged_in : Health::works;
  const std::optional<Health> state = failure ? health_after(*failure, uses_login) : success;
  if (!state) return;
  note(uses_login ? key_of_profile(profile_of(called)) : key_of_model(called), *state,
       failure ? failure->message : Message());
}

void EvidenceLog::note_login(const std::string& profile, Health state, const Message& message) {
  note(key_of_profile(profile), state, message);
}

PlatformEvidence EvidenceLog::latest_of(const Instance& platform) const {
  if (platform.plugin.uses_login) return latest_of_profile(profile_of(platform));
  const PlatformEvidence own =
      evidence_in(shared_state_->get(evidence_owner, key_of_model(platform)));
  PlatformEvidence latest = own;
  for (const auto& entry : shared_state_->entries(evidence_owner, prefix_of_service(platform))) {
    // Another model speaks for the key, but not for whether this model is offered.
    PlatformEvidence other = evidence_in(entry.second);
    if (other.at_ms > latest.at_ms && other.state != Health::blocked &&
        (other.state != Health::works || own.state != Health::blocked))
      latest = std::move(other);
  }
  return latest;
}

PlatformEvidence EvidenceLog::latest_of_profile(const std::string& profile) const {
  return evidence_in(shared_state_->get(evidence_owner, key_of_profile(profile)));
}

/// A profile that is deleted or replaced gets another lock file.
std::string EvidenceLog::key_of_profile(const std::string& profile) const {
  const std::filesystem::path lock = profiles_ / profile / browser::Profile::lock_file;
  return fmt::format("profile/{:.16}", sha256(os::host_name() + os::version_of(lock) + profile));
}

void EvidenceLog::note(const std::string& key, Health state, const Message& message) {
  if (shared_state_ == nullptr) return;
  const std::int64_t now_ms = unix_ms(wall_time());
  Subject& subject = subjects_[key];
  if (now_ms - subject.since_ms >= 60'000) subject = {.since_ms = now_ms};
  subject.unwritten = PlatformEvidence{state, message, now_ms};
  if (subject.written.insert(state).second) write(key, subject);
}

void EvidenceLog::write(const std::string& key, Subject& subject) const noexcept {
  const std::optional<PlatformEvidence> evidence = std::exchange(subject.unwritten, {});
  if (!evidence) return;
  try {
    Json json = write_message(redacted(evidence->message));
    json.update({{"state", name_of(evidence->state)}, {"at_ms", evidence->at_ms}});
    shared_state_->write([&](Ledger& ledger) {
      StateTable table(ledger);
      table.lock(evidence_owner);
      const std::int64_t now_ms = unix_ms(wall_time());
      // Another process may have seen something since. A time to come is a wrong clock's.
      const std::int64_t theirs = evidence_in(table.get(evidence_owner, key, now_ms)).at_ms;
      if (theirs <= evidence->at_ms || theirs > now_ms)
        table.put(evidence_owner, key, dump(json), 0);
    });
  } catch (const std::exception& error) {
    log::debug("evidence was not kept: {}", error.what());
  }
}

}  // namespace sounding
