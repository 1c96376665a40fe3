// How many answers praise and criticise each brand, on each theme.
#pragma once

#include "themes.hpp"
#include "verdict.hpp"

#include <sounding/figures.hpp>
#include <sounding/statistics.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace sounding::reputation {

/// A count of answers by question, which is small enough to keep for every brand and theme.
class Answers {
 public:
  void add(std::size_t question);
  std::int64_t total() const { return total_; }
  QuestionCounts by_question() const;

 private:
  std::vector<std::uint32_t> counts_;
  std::int64_t total_ = 0;
};

struct ThemeCounts {
  BySide<Answers> said;
  std::int64_t unclear = 0;  ///< Answers that raise it, and neither praise nor criticise.
  BySide<std::string> quotes;
};

struct BrandCounts {
  std::string name;
  std::string facet;  ///< What its facets start with.
  bool is_tracked = false;
  std::int64_t named = 0;
  BySide<Answers> known;        ///< The answers that name it, and whose opinions of it are known.
  BySide<std::int64_t> said{};  ///< Those with an opinion on any theme.
  std::map<ThemeId, ThemeCounts> themes;

  const ThemeCounts& of(ThemeId theme) const;

  /// The themes with praise, or criticism, the commonest first.
  std::vector<ThemeId> commonest(Side side) const;

  /// The records behind the share of its answers that say this of a row's theme.
  Evidence evidence(Side side) const;
  Evidence unclear_evidence() const;
};

/// The brands of the answers to one type of question.
struct Field {
  static constexpr std::size_t most_untracked = 500;

  std::string type;
  std::map<std::string, BrandCounts, std::less<>> brands;
  std::int64_t answers = 0;
  std::size_t untracked = 0;
  bool is_full = false;
};

/// An opinion with its merged theme.
struct Said {
  ThemeId theme = 0;
  const Opinion* opinion = nullptr;
};

class Counts {
 public:
  /// More questions share these places, which can only widen an interval.
  static constexpr std::size_t most_questions = 500;

  Counts(std::string target_name, std::vector<std::string> tracked, Themes all_themes);

  /// Returns what the answer says of the target, once for each theme and side. That lasts until the
  /// next call.
  const std::vector<Said>& add(const Record& record, const Verdict& verdict, Tally& tally);

  /// Where brands are compared: on questions that do not favour the target, if there are any.
  const Field& compared() const { return unbranded_.answers > 0 ? unbranded_ : branded_; }
  bool has_both_types() const { return unbranded_.answers > 0 && branded_.answers > 0; }
  bool compares_on_branded() const { return unbranded_.answers == 0; }

  /// The target among the compared answers, or null if none names it.
  const BrandCounts* compared_target() const;

  /// The rivals, the leader first and then the most named. An untracked brand leads only if no
  /// tracked rival is named.
  std::vector<const BrandCounts*> rivals() const;

  Themes themes;
  BrandCounts target;  ///< Over all questions.
  std::int64_t answers = 0;
  std::int64_t outdated = 0;

 private:
  std::size_t place_of_question(const Record& record);
  BrandCounts* entry_in(Field& field, std::string_view name);
  void gather(const Verdict& verdict, std::string_view brand);
  void count(BrandCounts& brand, const Verdict::Named& named, std::size_t question, Tally& tally);
  void keep_quotes();

  std::vector<std::string> tracked_;
  Field unbranded_{"unbranded"};
  Field branded_{"branded"};
  std::unordered_map<QuestionCounts::Question, std::size_t> questions_;
  std::vector<Said> said_;
};

}  // namespace sounding::reputation
