#include "workspace/run_weights.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "config/question_weights.hpp"
#include "host/record_details.hpp"

#include <algorithm>
#include <cmath>

namespace sounding {

RunWeights::RunWeights(Ledger& ledger, const Run& run) {
  const Json entries = document_of(ledger, run);
  double heaviest = 0;
  for (const Json& entry : entries) heaviest = std::max(heaviest, entry.at("weight").get<double>());
  for (const Json& entry : entries) {
    const std::string question = entry.at("query");
    const double weight = entry.at("weight").get<double>() / heaviest;
    by_wording_.emplace(question, weight);
    by_bare_wording_.emplace(bare_wording(question), weight);
  }
}

void RunWeights::store(Ledger& ledger, const Run& run, const Json& questions) {
  if (const Json weights = weights_in(questions); !weights.empty())
    ledger.put_document(run.key, "weights", dump(weights));
}

void RunWeights::copy(Ledger& ledger, const Run& from, const Run& to) {
  if (const std::string weights = ledger.document(from.key, "weights"); !weights.empty())
    ledger.put_document(to.key, "weights", weights);
}

Json RunWeights::document_of(Ledger& ledger, const Run& run) {
  const std::string text = ledger.document(run.key, "weights");
  return text.empty() ? Json() : Json::parse(text);
}

std::optional<double> RunWeights::of(const std::string& question) const {
  if (const auto own = by_wording_.find(question); own != by_wording_.end()) return own->second;
  const auto like = by_bare_wording_.find(bare_wording(question));
  return like == by_bare_wording_.end() ? std::nullopt : std::optional(like->second);
}

bool RunWeights::agrees_with(const RunWeights& other) const {
  std::optional<double> scale;
  for (const auto& [question, weight] : by_wording_) {
    const std::optional<double> theirs = other.of(question);
    if (!theirs || (weight == 0 && *theirs == 0)) continue;
    if (weight == 0 || *theirs == 0) return false;
    if (!scale) scale = *theirs / weight;
    if (std::abs(*theirs / weight / *scale - 1) > 1e-9) return false;
  }
  return true;
}

void warn_of_answers_weights(Ledger& ledger, const Run& run) {
  const std::optional<StoredRecord> first = ledger.first_record(run.collection);
  if (!first || first->query.empty()) return;
  each_tag(first->details, [](std::string_view name, std::string_view value) {
    if (!names_a_weight(name) || !amount_in(value)) return;
    log::warn(Message("workspace.weights_of_answers",
                      "the answers' column '{}' is only a tag, so the figures are not weighted. "
                      "For that, give a 'dataset' that has each question with its weight.",
                      std::string(name)));
  });
}

}  // namespace sounding
