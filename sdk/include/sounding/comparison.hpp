// What a reporter is given of a comparison. docs/plugins/reference.md describes the members.
#pragma once

#include <sounding/counts.hpp>
#include <sounding/groups.hpp>
#include <sounding/traits.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

enum class ChangeVerdict : std::uint8_t { not_comparable, no_clear_change, up, down };

constexpr auto enum_names(ChangeVerdict /*verdict*/) {
  return std::array{"not_comparable", "no_clear_change", "up", "down"};
}

/// How one figure differs between the sides. What cannot be known is absent.
struct Change {
  std::optional<double> before;
  std::optional<double> after;
  std::optional<double> difference;
  std::optional<Interval> interval;
  std::optional<double> p_value;
  ChangeVerdict verdict = ChangeVerdict::not_comparable;
  std::optional<std::int64_t> questions_needed;
  std::optional<bool> is_better;
  Phrase why_unclear;

  bool is_clear() const { return verdict == ChangeVerdict::up || verdict == ChangeVerdict::down; }

  static void members(auto& self, auto& member) {
    member("before", self.before);
    member("after", self.after);
    member("difference", self.difference);
    member("interval", self.interval);
    member("p_value", self.p_value);
    member("verdict", self.verdict);
    member("questions_needed", self.questions_needed, Written::unless_empty);
    member("is_better", self.is_better, Written::unless_empty);
    member("why_unclear", self.why_unclear, Written::unless_empty);
  }
};

/// The changes over the questions that both sides have.
struct SharedChanges {
  std::int64_t questions = 0;
  ByName<Change> changes;  ///< By figure. A count has none.

  static void members(auto& self, auto& member) {
    member("questions", self.questions);
    member("changes", self.changes);
  }
};

struct ChangedGroup : SharedChanges {
  std::string name;

  static void members(auto& self, auto& member) {
    member("name", self.name);
    SharedChanges::members(self, member);
  }
};

/// What has no counterpart on the other side.
struct Unmatched {
  struct Side {
    std::vector<std::string> questions;
    std::vector<std::string> platforms;

    static void members(auto& self, auto& member) {
      member("questions", self.questions);
      member("platforms", self.platforms);
    }
  };

  Side before;
  Side after;

  static void members(auto& self, auto& member) {
    member("before", self.before);
    member("after", self.after);
  }
};

/// Whether the questions with a tag's value changed more than the others.
struct Lift {
  SharedChanges treated;
  SharedChanges control;
  /// By figure. `before` is the control's change, and `after` that of the treated questions.
  ByName<Change> changes;
  std::vector<Phrase> summary;

  static void members(auto& self, auto& member) {
    member("treated", self.treated);
    member("control", self.control);
    member("changes", self.changes);
    member("summary", self.summary);
  }
};

struct ComparedMetric : Breakdown<ChangedGroup> {
  std::string id;
  std::string type;
  Traits traits;
  std::string subject;
  bool comparable = false;
  std::vector<std::string> rejudge;  ///< The commands that would make it comparable.
  std::vector<Figure> figures;
  Unmatched unmatched;
  std::vector<Phrase> summary;  ///< The answer in plain words.
  std::optional<Lift> lift;

  static void members(auto& self, auto& member) {
    member("id", self.id);
    member("type", self.type);
    member("traits", self.traits);
    member("subject", self.subject);
    member("rejudge", self.rejudge);
    member("comparable", self.comparable);
    Breakdown::members(self, member);
    member("figures", self.figures);
    member("unmatched", self.unmatched);
    member("summary", self.summary);
    member("lift", self.lift, Written::unless_empty);
  }
};

struct ComparedRun {
  std::string run_id;
  std::string collected_at;
  bool partial = false;
  Counts summary;

  static void members(auto& self, auto& member) {
    member("run_id", self.run_id);
    member("collected_at", self.collected_at);
    member("partial", self.partial);
    member("summary", self.summary);
  }
};

struct Comparison {
  std::string experiment;
  std::string client;
  std::string tag;      ///< The one that `by_tag` has, if any.
  std::string treated;  ///< `TAG=VALUE`, if the metrics have a `lift`.
  /// The platform of each side, if two channels are compared and not two times.
  std::vector<std::string> channels;
  std::vector<ComparedRun> before;
  std::vector<ComparedRun> after;
  std::vector<Phrase> notices;
  std::vector<ComparedMetric> metrics;
  std::vector<Phrase> periods;  ///< The name of each side, if the sides are periods such as months.
  ByName<Phrase> titles;        ///< What people call the platforms, by their names.

  static void members(auto& self, auto& member) {
    member("experiment", self.experiment);
    member("client", self.client, Written::null_if_empty);
    member("tag", self.tag);
    member("treated", self.treated, Written::unless_empty);
    member("channels", self.channels, Written::unless_empty);
    member("before", self.before);
    member("after", self.after);
    member("periods", self.periods, Written::unless_empty);
    member("titles", self.titles, Written::unless_empty);
    member("notices", self.notices);
    member("metrics", self.metrics);
  }
};

}  // namespace sounding
