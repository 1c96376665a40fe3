#include "question_yield.hpp"

#include "verdict.hpp"

#include <algorithm>
#include <cmath>

namespace sounding::brand {

std::vector<QuestionYield> yield_of_questions(const Call& call, const std::string& judge,
                                              const std::string& target, bool is_partial) {
  std::vector<QuestionYield> questions;
  std::map<std::string, std::size_t> places;
  VerdictReader reader;
  call.each_record(judge, [&](const Record& record) {
    if (record.query.empty()) return true;
    const auto [place, is_new] = places.try_emplace(std::string(record.query), questions.size());
    if (is_new) questions.push_back({.id = std::string(record.id), .query = place->first});
    QuestionYield& question = questions[place->second];
    if (!record.is_ok() || record.verdict.empty()) {
      question.has_gap = true;
      return true;
    }
    const Verdict& verdict = reader.read(record.verdict);
    question.is_branded = verdict.branded;
    question.has_brands |= !verdict.brands.empty() || !verdict.others.empty();
    question.has_gap |= verdict.may_lack_brands || verdict.is_outdated;
    QuestionYield::Repeats& repeats = question.by_platform[std::string(record.platform)];
    ++repeats.answers;
    ++question.answers;
    if (std::ranges::count(verdict.brands, target, &Verdict::Named::name) > 0)
      ++repeats.naming_target;
    return true;
  });
  std::erase_if(questions, [](const QuestionYield& question) { return question.is_branded; });
  if (!is_partial) return questions;
  // What was never asked has no record, and shows only in that other questions have more answers.
  std::uint64_t planned = 2;
  for (const QuestionYield& question : questions) planned = std::max(planned, question.answers);
  for (QuestionYield& question : questions) question.has_gap |= question.answers < planned;
  return questions;
}

std::optional<std::int64_t> answers_for_five_points(const std::vector<QuestionYield>& questions) {
  constexpr int fewest_questions = 5;
  constexpr double change = 0.05;
  constexpr double z_95_plus_z_80 = 2.801585;
  double variances = 0;
  int cells = 0;
  int repeated = 0;
  for (const QuestionYield& question : questions) {
    if (!question.has_brands) continue;
    const int before = cells;
    for (const auto& [platform, repeats] : question.by_platform) {
      if (repeats.answers < 2) continue;
      const auto all = static_cast<double>(repeats.answers);
      const auto named = static_cast<double>(repeats.naming_target);
      variances += named * (all - named) / (all * (all - 1));
      ++cells;
    }
    if (cells > before) ++repeated;
  }
  if (repeated < fewest_questions) return std::nullopt;
  // A comparison pairs the questions, so only the noise between repeats counts, once for each run.
  // The change brings noise of its own, also to a brand that no answer names yet.
  const double variance = 2 * variances / cells + change * (1 - change);
  return std::llround(std::ceil(variance * std::pow(z_95_plus_z_80 / change, 2)));
}

}  // namespace sounding::brand
