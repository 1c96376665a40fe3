#pragma once

#include "stats/contrast.hpp"
#include "stats/sums.hpp"

#include <sounding/comparison.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// Two sides' sums, paired by question, platform and label. Each pair weighs the same however often
/// it was asked, so a change in repeats or failures cannot pass for a change in answers. For the
/// same reason, both sides have the questions' weights of `after`.
class Changes {
 public:
  /// With `comparable` false, every verdict says so.
  Changes(const Sums& before, const Sums& after, const Traits& traits, bool comparable);

  /// For sums that are labelled by question type, of which it may lead with `lead`.
  Breakdown<ChangedGroup> breakdown(const std::string& lead) const;

  /// For sums that are labelled by this tag's values.
  void add_tag(Breakdown<ChangedGroup>& all, const std::string& tag) const;

  struct Lifted : Lift {
    bool began_worse = false;  ///< The treated questions clearly did, in the first figure.
    std::vector<std::string> platforms_left_out;  ///< Only one of the groups has pairs there.
  };

  using IsTreated = std::function<bool(std::string_view question, std::string_view platform)>;

  /// For sums that are labelled by question type. Like is set against like: the type `lead` if any
  /// treated question has it, and else the types that they have. It has no summary yet.
  Lifted lift(const IsTreated& is_treated, const std::string& lead) const;

  /// What one side has and no pair does.
  std::vector<std::string> unmatched(const Sums& side, Sums::Axis axis) const;

 private:
  struct Match {
    Sums::Place place;  ///< In `after`.
    const Sums::Cell* before;
    const Sums::Cell* after;
    double weight = 1;  ///< Of the pair within its question, whose own weight is in the sums.
  };
  using Matches = std::vector<Match>;

  static const Names& names_of(const Sums& side, Sums::Axis axis);
  QuestionSums sums_of(const Matches& matches, std::size_t figure) const;
  std::vector<Matches> divided(const Matches& matches, Sums::Axis axis) const;
  void add_differences_along(Breakdown<ChangedGroup>& all, const Matches& matches, Sums::Axis axis,
                             const std::string& by, const std::string& tag) const;
  std::vector<std::string> balance_platforms(Matches& treated, Matches& control) const;
  ChangedGroup alone(const Matches& matches) const;
  ChangedGroup group(const std::string& name, const Matches& matches) const;
  template <class Part>
  std::vector<Part> groups_along(const Matches& matches, Sums::Axis axis) const;
  template <class Part>
  void decide(std::vector<Part>& groups) const;

  const Sums& after_;
  const Traits& traits_;
  const std::vector<Figure>& figures_;
  bool comparable_;
  Matches matches_;
};

}  // namespace sounding
