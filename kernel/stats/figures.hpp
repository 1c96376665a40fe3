#pragma once

#include <sounding/abi.h>
#include <sounding/json.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// A metric's descriptions of its figures, with the optional members filled in. Throws if they are
/// malformed.
Json complete_figures(const Json& described);

/// Sums tallies, and turns them into the figures of every group. Its memory grows with the number
/// of platforms and questions, not with the number of records.
class FigureSums {
 public:
  explicit FigureSums(Json figures) : figures_(std::move(figures)) {}

  /// Makes a group exist, so that one with nothing to count is shown as such.
  void note_platform(std::string_view name) { platforms_.index_of(name); }
  void note_question(std::string_view text) { questions_.index_of(text); }

  void add(std::string_view platform, std::string_view question, std::string_view question_type,
           std::span<const sounding_ratio> ratios);

  /// `total`, `by_platform`, `by_question` and `by_question_type`, as reporters get them.
  Json groups() const;

 private:
  /// Names in order of first appearance.
  struct Names {
    std::size_t index_of(std::string_view name);

    std::map<std::string, std::size_t, std::less<>> indices;
    std::vector<std::string_view> in_order;
  };

  struct Place {
    auto operator<=>(const Place&) const = default;

    std::size_t question;
    std::size_t platform;
    std::size_t question_type;
  };

  struct Sums {
    void add(std::span<const sounding_ratio> more, std::int64_t count);

    std::int64_t responses = 0;
    std::vector<sounding_ratio> ratios;
  };

  using Cell = std::pair<const Place, Sums>;

  Json group(std::string_view name, const std::vector<const Cell*>& cells) const;
  Json groups_by(std::size_t Place::* member, const Names& names) const;

  Json figures_;
  Names platforms_;
  Names questions_;
  Names question_types_;
  std::map<Place, Sums> cells_;
};

}  // namespace sounding
