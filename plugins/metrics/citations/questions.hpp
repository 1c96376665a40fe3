// The questions of a run, and counts that remember each answer's question and assistant.
#pragma once

#include "wording.hpp"

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace sounding::citing {

/// What was asked, and of whom.
struct Asking {
  std::size_t platform = 0;
  std::size_t question = 0;

  auto operator<=>(const Asking&) const = default;
};

class Askings {
 public:
  struct Question {
    std::string id;
    std::string text;
  };

  /// Further questions have no text, and share this many more numbers, which widens intervals.
  static constexpr std::size_t most_questions = 2'000;

  Asking add(const Record& record) {
    const auto platform =
        static_cast<std::size_t>(std::ranges::find(platforms, record.platform) - platforms.begin());
    if (platform == platforms.size()) platforms.emplace_back(record.platform);
    const std::size_t hash = QuestionCounts::question_of(record);
    if (const auto known = places_.find(hash); known != places_.end())
      return {platform, known->second};
    if (questions.size() == most_questions) {
      has_too_many = true;
      return {platform, most_questions + (hash % most_questions)};
    }
    questions.push_back({std::string(record.id), std::string(record.query)});
    return {platform, places_[hash] = questions.size() - 1};
  }

  bool has_text(std::size_t question) const {
    return question < questions.size() && !questions[question].text.empty();
  }

  Texts platforms;
  std::vector<Question> questions;
  bool has_too_many = false;

 private:
  std::unordered_map<std::size_t, std::size_t> places_;
};

/// A number of answers.
class Answers {
 public:
  void add(Asking asking) {
    auto place = std::ranges::lower_bound(counts_, asking, {}, &Count::first);
    if (place == counts_.end() || place->first != asking)
      place = counts_.insert(place, {asking, 0});
    ++place->second;
    ++total_;
  }

  std::int64_t total() const { return total_; }

  /// On one platform, or on all.
  QuestionCounts by_question(std::optional<std::size_t> platform = {}) const {
    QuestionCounts counts;
    for (const auto& [asking, count] : counts_) {
      if (platform.value_or(asking.platform) == asking.platform) counts.add(asking.question, count);
    }
    return counts;
  }

  std::map<std::size_t, std::int64_t> by_platform() const {
    std::map<std::size_t, std::int64_t> counts;
    for (const auto& [asking, count] : counts_) counts[asking.platform] += count;
    return counts;
  }

  /// The one with the most answers first, as with the next.
  Texts platforms(const Askings& askings) const {
    Texts names;
    const auto counts = by_platform();
    for (const auto* each : greatest_first(counts, std::identity()))
      names.push_back(askings.platforms[each->first]);
    return names;
  }

  std::vector<std::size_t> questions(const Askings& askings) const {
    std::vector<std::size_t> places;
    const QuestionCounts counts = by_question();
    for (const auto* each : greatest_first(counts.by_question(), std::identity())) {
      if (askings.has_text(each->first)) places.push_back(each->first);
    }
    return places;
  }

 private:
  using Count = std::pair<Asking, std::int64_t>;

  std::vector<Count> counts_;  ///< Sorted. A map's nodes took much of the metric's time.
  std::int64_t total_ = 0;
};

}  // namespace sounding::citing
