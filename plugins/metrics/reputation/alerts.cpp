// Tells of criticism that recent collections did not have.
#include "common/basics/phrase.hpp"
#include "findings.hpp"

#include <sounding/memos.hpp>

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>

namespace sounding::reputation {
namespace {

/// A rare theme comes and goes by chance, so one collection is too few to call it new.
constexpr std::size_t recent_collections = 4;
constexpr std::size_t most_at_first = 3;

/// The themes of the last few collections that could tell, or nothing if none could. A collection
/// that was cut short adds its themes, and does not push out an older one.
std::optional<std::set<ThemeId>> recent_themes(const std::vector<Memo>& memos,
                                               const Themes& themes) {
  std::optional<std::set<ThemeId>> recent;
  std::size_t whole = 0;
  for (const Memo& memo : memos | std::views::reverse) {
    if (memo.is_own || !memo.value.contains("criticised")) continue;
    if (!recent) recent.emplace();
    for (const auto& entry : memo.value["criticised"].items()) {
      if (const auto theme = themes.find(entry.key())) recent->insert(*theme);
    }
    if (!memo.partial && ++whole == recent_collections) break;
  }
  return recent;
}

Alert alert_on(const Counts& counts, ThemeId theme, bool is_first) {
  const BrandCounts& target = counts.target;
  const std::string quote = plain_quote(target.of(theme).quotes[criticism]);
  // The general theme's title does not tell what is wrong, so an answer's words do.
  const bool is_quoted = theme == counts.themes.general() && !quote.empty();
  const Phrase title = is_quoted ? phrase("remarks such as “{}”", "“{}”之类的说法", quote)
                                 : counts.themes.title(theme);
  const std::int64_t answers = target.of(theme).said[criticism].total();
  const std::int64_t known = target.known[criticism].total();
  Phrase text = is_first ? phrase("Criticism of {0}: {1}.", "对{0}的批评：{2}。", target.name,
                                  title.en, title.zh)
                         : phrase("New criticism of {0}: {1}.", "出现了对{0}的新批评：{2}。",
                                  target.name, title.en, title.zh);
  append(text, phrase(" It is in {0} of the {1} answers that name the brand.",
                      "提到该品牌的 {1} 条回答中，有 {0} 条这样说。", answers, known));
  return {.kind = "criticism",
          .key = counts.themes.name(theme),
          .text = std::move(text),
          .quote = quote,
          .details = {{"brand", target.name},
                      {"theme", counts.themes.name(theme)},
                      {"answers", answers},
                      {"of", known}}};
}

}  // namespace

Json memo_of(const Counts& counts) {
  const BrandCounts& target = counts.target;
  if (target.known[criticism].total() == 0) return {};
  Json themes = Json::object();
  for (const ThemeId theme : target.commonest(criticism))
    themes[counts.themes.name(theme)] = target.of(theme).said[criticism].total();
  return {{"answers", target.known[criticism].total()}, {"criticised", std::move(themes)}};
}

std::vector<Alert> alerts_of(Call call, const Counts& counts) {
  std::vector<ThemeId> themes = counts.target.commonest(criticism);
  if (themes.empty()) return {};
  const std::vector<Memo> memos = read_memos(call);
  if (memos.empty()) return {};
  const auto recent = recent_themes(memos, counts.themes);
  if (recent) std::erase_if(themes, [&](ThemeId theme) { return recent->contains(theme); });
  if (themes.size() > 1) std::erase(themes, counts.themes.general());
  if (!recent) themes.resize(std::min(themes.size(), most_at_first));
  std::vector<Alert> alerts;
  alerts.reserve(themes.size());
  for (const ThemeId theme : themes) alerts.push_back(alert_on(counts, theme, !recent));
  return alerts;
}

}  // namespace sounding::reputation
