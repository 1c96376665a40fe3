// How far the merchant has got with each person, which the kernel keeps as remarks.
#pragma once

#include <sounding/call.hpp>
#include <sounding/figure.hpp>

#include <map>
#include <vector>

namespace sounding::leads {

using sounding::to_json;

enum class Progress : std::uint8_t { fresh, contacted, won, dropped };

constexpr auto enum_names(Progress /*state*/) {
  return std::array{"new", "contacted", "won", "dropped"};
}

Phrase words_of(Progress state);

struct FollowUp {
  bool is_untouched() const { return state == Progress::fresh && note.empty() && !is_archived; }

  Progress state = Progress::fresh;
  std::string note;
  bool is_archived = false;
  /// The revisions that last changed each, so that a change to one is no conflict with the other.
  std::int64_t state_revision = 0;
  std::int64_t note_revision = 0;

  // Whom it is of, for when none of their posts is a lead any more.
  std::string person_id;
  std::string who;
  std::vector<std::string> lead_ids;
  std::string quote;  ///< Only while they are archived, since no table then has their words.

  // The kernel's.
  std::int64_t revision = 0;
  std::string changed_at;

  static void members(auto& self, auto& member) {
    member("state", self.state);
    member("note", self.note);
    member("archived", self.is_archived, Written::unless_empty);
    member("state_revision", self.state_revision);
    member("note_revision", self.note_revision);
    member("person_id", self.person_id);
    member("who", self.who);
    member("lead_ids", self.lead_ids);
    member("quote", self.quote, Written::unless_empty);
  }
};

/// Each is kept under its person's id and their leads' ids, since a later reading may know the
/// person by more than a nickname.
class FollowUps {
 public:
  explicit FollowUps(Call call);

  /// The latest under any of the keys.
  FollowUp of(const std::vector<std::string>& keys) const;

  const std::map<std::string, FollowUp>& by_key() const { return by_key_; }

 private:
  std::map<std::string, FollowUp> by_key_;
};

}  // namespace sounding::leads
