// Counts the answers that cite each placed article, in its target questions and in the others.
#pragma once

#include "common/citing/citation_counts.hpp"
#include "placed_list.hpp"
#include "questions.hpp"

#include <sounding/figures.hpp>

namespace sounding::citing {

// English only: they are keys, which no page shows.
namespace facet {
inline constexpr const char* on_target = "aimed:";  ///< Followed by an aim's key, as is the next.
inline constexpr const char* off_target = "unaimed:";
}  // namespace facet

/// The answers in which a watched page could be told, divided by an aim.
struct Divided {
  QuestionCounts on_target;
  QuestionCounts off_target;
};

class PlacedCounts {
 public:
  struct OfArticle {
    const Article* article;
    std::size_t aim;    ///< Articles with the same target questions share one.
    std::string title;  ///< The user's, else the first that an answer gave.
    Answers cited;      ///< With those that the rates are not of.
    Divided in_rates;
  };

  explicit PlacedCounts(const PlacedList& list);

  void add(const Record& record, const Answer& answer, const Counted& counted, Asking asking,
           Tally& tally);

  /// The denominators of an article's rates.
  Divided answers_for(const OfArticle& counts) const;

  /// Of the target questions and tags that no answer had.
  std::vector<Phrase> notices(const Askings& askings) const;

  static std::string aim_key(std::size_t aim) { return "#" + std::to_string(aim); }

  std::vector<OfArticle> articles;
  QuestionCounts answers;

 private:
  struct Target {
    std::string typed;
    bool is_tag = false;
    bool is_met = false;
    std::vector<std::size_t> aims;
  };

  std::vector<bool> aims_of(const Record& record, const Answer& answer);

  std::map<std::string, Target> targets_;  ///< By `bare` question or `tag_key`.
  std::vector<QuestionCounts> on_target_;  ///< By aim.
  std::map<std::string, std::size_t> by_page_;
};

}  // namespace sounding::citing
