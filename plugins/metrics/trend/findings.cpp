#include "findings.hpp"

#include "common/basics/phrase.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace sounding::trend {
namespace {

constexpr std::size_t most_named = 5;

/// "04-13 09:30"
std::string short_time(Time time) {
  const std::string text = topics::beijing_time(time);
  return text.substr(5, 5) + ' ' + text.substr(11, 5);
}

// These notices quote no topic, since a terminal's output may be kept past their retention.
void announce(const Matches& matches, const Latest& latest, std::vector<Phrase>& notices) {
  std::vector<std::string> en;
  std::vector<std::string> zh;
  for (const Latest::Row& row : latest.rows) {
    const topics::Match* match = matches.find(row.word);
    if (match == nullptr) continue;
    en.push_back(fmt::format("{} at No. {}", fmt::join(match->names, ", "), row.rank));
    zh.push_back(fmt::format("{} 第 {} 名", fmt::join(match->names, "、"), row.rank));
  }
  if (en.empty()) return;
  notices.push_back({fmt::format("Matches: {}.", fmt::join(en, "; ")),
                     fmt::format("命中：{}。", fmt::join(zh, "；"))});
}

void announce_gone(const Matches& matches, const History& history, std::vector<Phrase>& notices) {
  std::vector<const Career*> gone;
  for (const Career& career : history.careers()) {
    if (history.has_left(career) && matches.find(career.word) != nullptr) gone.push_back(&career);
  }
  if (gone.empty()) return;
  std::ranges::stable_sort(gone, std::greater(), &Career::last);
  Phrase notice = phrase(gone.size() == 1 ? "{} match has left the board: "
                                          : "{} matches have left the board. The latest: ",
                         "有 {} 个命中的话题已下榜，最近的有：", gone.size());
  for (const Career* career : gone | std::views::take(most_named)) {
    if (career != gone.front()) append(notice, {"; ", "；"});
    append(notice, phrase("{}, up to No. {}, last seen {}", "{}，最高第 {} 名，最近见榜于 {}",
                          fmt::to_string(fmt::join(matches.find(career->word)->names, " / ")),
                          career->best_rank, short_time(history.boards()[career->last].time)));
  }
  append(notice, {" (Beijing time).", "（北京时间）。"});
  notices.push_back(std::move(notice));
}

void explain_shortfalls(const Matches& matches, std::vector<Phrase>& notices) {
  for (const Matches::Shortfall& shortfall : matches.shortfalls) {
    if (shortfall.failed > 0) {
      notices.push_back(phrase("The judge {} failed on {} topic(s), so a match may be missing.",
                               "评判器 {} 未能评判 {} 个话题，可能漏掉命中。", shortfall.judge_id,
                               shortfall.failed));
    }
    if (shortfall.unjudged > 0) {
      notices.push_back(phrase(
          "The judge {} has not seen {} earlier topic(s) with its present settings, so they were "
          "only searched for its words.",
          "评判器 {} 未按当前设置评判过 {} 个较早的话题，这些话题只按字面查找了它关注的词。",
          shortfall.judge_id, shortfall.unjudged));
    }
  }
}

void explain_watching(const History& history, std::vector<Phrase>& notices) {
  if (history.boards().size() == 1) {
    notices.push_back(
        {"This is the first board, so movement and time on the board are unknown. "
         "To keep watching, give the experiment a schedule, such as every 10 minutes.",
         "这是第一份榜单，走势和在榜时长尚不可知。"
         "如需持续监测，请为这个实验设置定时运行，例如每 10 分钟一次。"});
  }
  if (Phrase gaps = gaps_notice(history); !gaps.empty()) notices.push_back(std::move(gaps));
}

void add_word_matches(Matches& matches, const History& history, const topics::WordSearch& search) {
  matches.is_watched = true;
  for (const Career& career : history.careers()) {
    if (const auto names = search.match(career.word)) matches.add(career.word, *names, false);
  }
}

}  // namespace

void Settings::declare(Fields& field) {
  field("days", days, "How far back it looks for sightings.").at_least(1).at_most(90);
  field("max_gap_minutes", max_gap_minutes,
        "Boards further apart have a gap between them. The default is one and a half times "
        "their usual interval, from 30 to 90.")
      .at_least(1)
      .at_most(10'080);
  field("timeline_hours", timeline_hours, "The longest time that the timeline spans.")
      .at_least(1)
      .at_most(2'160);
  field("max_past", max_past, "The most topics to list that have left the board, beside matches.")
      .at_least(0)
      .at_most(100'000);
}

Phrase gaps_notice(const History& history) {
  const std::vector<topics::Gap> gaps = history.gaps();
  if (gaps.empty()) return {};
  seconds unwatched{};
  for (const topics::Gap& gap : gaps) unwatched += gap.until - gap.since;
  return phrase(
      "Watching has {0} {5} of over {1} minutes, {2:.1f} hours in all, the last from {3} to {4} "
      "(Beijing time). A topic that came and went in a gap is missing. Gaps are not counted as "
      "time on the board, and no movement is given across one.",
      "监测有 {} 次超过 {} 分钟的中断，共 {:.1f} 小时，最近一次为 {} 至 {}（北京时间）。"
      "只在中断期间上榜的话题无从得知。中断期间不计入在榜时长，也不据此判断走势。",
      gaps.size(), std::chrono::floor<minutes>(history.longest_step()).count(),
      static_cast<double>(unwatched.count()) / 3600, short_time(gaps.back().since),
      short_time(gaps.back().until), gaps.size() == 1 ? "gap" : "gaps");
}

Findings findings_on(Call call, const Latest& latest, const Settings& settings,
                     const std::vector<topics::Watch>& watches,
                     const std::vector<topics::WordSearch>& searches, std::optional<Time> now) {
  if (latest.rows.empty())
    return {.notices = {{"This run has no board.", "本次运行没有取得榜单。"}}};
  std::optional<minutes> longest_step;
  if (settings.max_gap_minutes) longest_step.emplace(*settings.max_gap_minutes);
  const History history = topics::read_history(
      call, {latest.time - std::chrono::days(settings.days), latest.time, latest.platform, now},
      longest_step);
  Matches matches = topics::find_matches(call, watches, history);
  for (const topics::WordSearch& search : searches) add_word_matches(matches, history, search);

  Findings findings;
  announce(matches, latest, findings.notices);
  announce_gone(matches, history, findings.notices);
  explain_shortfalls(matches, findings.notices);
  explain_watching(history, findings.notices);
  findings.tables = {
      board_table(latest, history, matches),
      timeline_table(latest, history, matches, std::chrono::hours(settings.timeline_hours)),
      past_table(history, matches, settings.max_past)};
  const std::size_t listed = findings.tables.back().rows.size();
  const std::size_t gone = history.boards().empty()
                               ? 0
                               : history.careers().size() - history.boards().back().ranks.size();
  if (listed < gone) {
    findings.notices.push_back(phrase(
        "{} topics left the board in {} day(s). The last {} are listed; for more, raise \"Past "
        "topics to list\" (max_past).",
        "共 {} 个话题在 {} 天内下榜，此处列出最近的 {} 个；"
        "调大“下榜话题数上限”（max_past）可列出更多。",
        gone, settings.days, listed));
  }
  std::erase_if(findings.tables, [](const Table& table) { return table.rows.empty(); });
  return findings;
}

}  // namespace sounding::trend
