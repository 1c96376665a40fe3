// What calls and logins have shown of a key or a browser profile. It is kept in the ledger under a
// hash of that key or profile, so another key, or another machine's profile, has none of it.
#pragma once

#include "host/instance.hpp"

#include <sounding/enum_names.hpp>

#include <array>
#include <map>
#include <optional>
#include <set>

namespace sounding {

enum class Health : std::uint8_t {
  unchecked,
  works,
  logged_in,
  unreachable,
  // These last until a person does something.
  needs_key,
  key_refused,
  out_of_credit,
  needs_login,
  blocked,
};

constexpr auto enum_names(Health /*health*/) {
  return std::array{"unchecked",   "works",         "logged_in",   "unreachable", "needs_key",
                    "key_refused", "out_of_credit", "needs_login", "blocked"};
}

struct PlatformEvidence {
  bool needs_person() const { return state >= Health::needs_key; }

  Health state = Health::unchecked;
  Message message;
  std::int64_t at_ms = 0;
};

/// Nothing for a failure that tells nothing of the key or the site, such as a busy profile.
std::optional<Health> health_after(const Failure& failure, bool uses_login);

/// Keeps evidence with few writes: each state at most once a minute, and the latest when it ends.
/// What cannot be written is dropped, since no badge is worth a run.
class EvidenceLog {
 public:
  /// With no `shared_state` it keeps nothing. `profiles` is the folder of the browser profiles.
  EvidenceLog(SharedState* shared_state, std::filesystem::path profiles)
      : shared_state_(shared_state), profiles_(std::move(profiles)) {}
  EvidenceLog(const EvidenceLog&) = delete;
  EvidenceLog& operator=(const EvidenceLog&) = delete;
  ~EvidenceLog();

  /// How a call to a platform, or to a source with a login, has ended.
  void note_call(const Instance& called, const std::optional<Failure>& failure);
  void note_login(const std::string& profile, Health state, const Message& message);

  PlatformEvidence latest_of(const Instance& platform) const;
  PlatformEvidence latest_of_profile(const std::string& profile) const;

 private:
  struct Subject {
    std::optional<PlatformEvidence> unwritten;
    std::set<Health> written;  ///< In the minute that began at `since_ms`.
    std::int64_t since_ms = 0;
  };

  std::string key_of_profile(const std::string& profile) const;
  void note(const std::string& key, Health state, const Message& message);
  void write(const std::string& key, Subject& subject) const noexcept;

  SharedState* shared_state_;
  std::filesystem::path profiles_;
  std::map<std::string, Subject> subjects_;
};

/// The profile that keeps its login. Empty where it has none.
std::string profile_of(const Instance& instance);

}  // namespace sounding
