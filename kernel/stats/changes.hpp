#pragma once

#include "stats/sums.hpp"

#include <sounding/json.hpp>

#include <string>
#include <vector>

namespace sounding {

/// A change is clear below this p-value.
inline constexpr double significance = 0.05;

/// Two sides' sums, paired by question, platform and label. Each pair weighs the same however often
/// it was asked, so a change in repeats or failures cannot pass for a change in answers.
class Changes {
 public:
  /// With `comparable` false, every verdict says so.
  Changes(const Sums& before, const Sums& after, const Json& figures, bool comparable);

  /// Groups: {name, questions, changes: {figure: {before, after, difference, ...}}}.
  Json total() const;
  Json by_platform() const;
  /// Each also has its own `by_platform`.
  Json by_label() const;

  /// What one side has and no pair does.
  std::vector<std::string> unmatched(const Sums& side, Sums::Axis axis) const;

 private:
  struct Match {
    Sums::Place place;  ///< In `after`.
    const Sums::Cell* before;
    const Sums::Cell* after;
  };
  using Matches = std::vector<Match>;

  static const Names& names_of(const Sums& side, Sums::Axis axis);
  Json group(const std::string& name, const Matches& matches) const;
  Json groups_along(const Matches& matches, Sums::Axis axis) const;
  void decide(Json& groups) const;

  const Sums& after_;
  const Json& figures_;
  bool comparable_;
  Matches matches_;
};

}  // namespace sounding
