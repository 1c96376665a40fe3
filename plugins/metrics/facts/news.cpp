#include "common/basics/phrase.hpp"
#include "findings.hpp"

#include <sounding/memos.hpp>

#include <ranges>

namespace sounding::facts {
namespace {

constexpr std::size_t recent_collections = 4;
constexpr std::size_t first_alerts = 3;
constexpr std::size_t most_keys = 4000;  // They fit in a memo.

Phrase sentence_for(const Mistake& mistake) {
  const FactCount& fact = *mistake.fact;
  const std::string answers =
      fmt::format("{} answer{}", mistake.answers, mistake.answers == 1 ? " gives" : "s give");
  Phrase words = phrase("{0} the {3} of {2} as “{4}”", "有 {1} 条回答把{2}的{3}说成“{4}”", answers,
                        mistake.answers, fact.product, fact.attribute, mistake.stated);
  append(words, mistake.is_outdated ? phrase(", which is out of date: it is now {}.",
                                             "，这已经过时，现在是“{}”。", fact.expected)
                                    : phrase(", but it is {}.", "，实际是“{}”。", fact.expected));
  return words;
}

/// The keys of the latest whole collections, and of any partial ones among them. Nothing if there
/// is no earlier collection. They are those known at the time, so that a statement which a change
/// of the sheet has made false is news.
std::optional<std::set<std::string>> known_keys(const std::vector<Memo>& memos) {
  std::optional<std::set<std::string>> keys;
  std::size_t whole = 0;
  for (const Memo& memo : memos | std::views::reverse) {
    if (memo.is_own || !memo.original.contains("errors") || whole == recent_collections) continue;
    whole += memo.partial ? 0 : 1;
    if (!keys) keys.emplace();
    for (const std::string key : memo.original["errors"]) keys->insert(key);
  }
  return keys;
}

Alert alert_for(const std::string& key, const Mistake& mistake) {
  Phrase text = sentence_for(mistake);
  if (const Phrase platforms = platforms_of(mistake); !platforms.empty())
    append(text, {" Seen on " + platforms.en + '.', "出现在：" + platforms.zh + "。"});
  return {.kind = "wrong_fact",
          .key = key,
          .text = std::move(text),
          .quote = mistake.quote,
          .details = {{"product", mistake.fact->product},
                      {"attribute", mistake.fact->attribute},
                      {"stated", mistake.stated},
                      {"expected", mistake.fact->expected},
                      {"status", mistake.is_outdated ? "outdated" : "wrong"},
                      {"answers", mistake.answers},
                      {"platforms", mistake.platforms}}};
}

}  // namespace

void add_summary(const FactCounts& counts, std::span<const Listed> mistakes, Findings& findings) {
  if (counts.stating == 0) {
    findings.gist = {"No answer states a fact that could be checked, so their accuracy is unknown.",
                     "没有回答说到可核对的事实，因此准确程度未知。"};
  } else if (mistakes.empty()) {
    findings.gist =
        phrase("Answers that state a fact of the product: {}. None was found wrong or outdated.",
               "有 {} 条回答说到了产品的事实，未发现错误或过时的说法。", counts.stating);
    findings.key_findings = {findings.gist};
  } else {
    findings.gist = {
        "Of the statements that were checked, {right_share} are right, {outdated_share} outdated "
        "and {wrong_share} wrong.",
        "在核对过的说法中，{right_share} 正确，{outdated_share} 已过时，{wrong_share} 错误。"};
    findings.key_findings = {sentence_for(*mistakes.front().second),
                             {"Of the answers that state a fact of the product, {error_rate} have "
                              "something wrong or outdated.",
                              "在说到产品事实的回答中，{error_rate} 含有错误或过时的说法。"}};
  }
}

void add_news(Call call, std::span<const Listed> mistakes, Findings& findings) {
  mistakes = mistakes.first(std::min(mistakes.size(), most_keys));
  findings.memo = {{"errors", Json::array()}};
  for (const Listed& listed : mistakes) findings.memo["errors"].push_back(listed.first);

  const std::vector<Memo> memos = read_memos(call);
  if (memos.empty()) return;  // The run is only being counted again.
  const std::optional<std::set<std::string>> known = known_keys(memos);
  for (const auto& [key, mistake] : mistakes) {
    if (known ? !known->contains(key) : findings.alerts.size() < first_alerts)
      findings.alerts.push_back(alert_for(key, *mistake));
  }
}

}  // namespace sounding::facts
