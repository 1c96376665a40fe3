#include "tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace sounding::trend {
namespace {

// A run every ten minutes stores these tables, so they stay small.
constexpr std::size_t top_lines = 10;
constexpr std::size_t most_match_lines = 10;
constexpr std::size_t most_timeline_rows = 145;

Json or_null(std::optional<std::int64_t> number) { return number ? Json(*number) : Json(); }
Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

/// Null, and not 0, where no time was measured.
Json minutes_in(seconds time) {
  return time == seconds() ? Json() : Json(std::chrono::round<minutes>(time).count());
}

void add_career_columns(Table& table, const Matches& matches) {
  if (matches.is_watched) table.columns.push_back({"matches", {"Matches", "命中"}});
  table.columns.insert(table.columns.end(),
                       {{"best_rank", {"Best rank", "最高排名"}, Unit::count},
                        {"peak_heat", {"Peak heat", "最高热度"}, Unit::count},
                        {"minutes", {"Minutes on the board", "在榜分钟数"}, Unit::count},
                        {"sightings", {"Sightings", "见榜次数"}, Unit::count},
                        {"first_seen", {"First seen", "首次见榜"}},
                        {"last_seen", {"Last seen", "最近见榜"}}});
}

void add_career(Json& row, const std::string& word, const History& history,
                const Matches& matches) {
  if (matches.is_watched) {
    const auto found = matches.names_by_word.find(word);
    const bool is_match = found != matches.names_by_word.end();
    row.push_back(is_match ? Json(fmt::format("{}", fmt::join(found->second, ", "))) : Json());
  }
  const std::optional<TopicId> topic = history.find(word);
  if (!topic) {
    row.insert(row.end(), {nullptr, nullptr, nullptr, 0, nullptr, nullptr});
    return;
  }
  const Career& career = history.careers()[*topic];
  row.insert(row.end(),
             {career.best_rank, or_null(career.peak_heat), minutes_in(career.time_on_board),
              career.sightings, history.boards()[career.first].time_text,
              history.boards()[career.last].time_text});
}

std::vector<TopicId> lines_to_draw(const Latest& latest, const History& history,
                                   const Matches& matches) {
  std::vector<TopicId> lines;
  for (std::size_t place = 0; place < latest.rows.size(); ++place) {
    const std::string& word = latest.rows[place].word;
    const bool is_wanted = place < top_lines || matches.names_by_word.contains(word);
    const std::optional<TopicId> topic = history.find(word);
    if (topic && is_wanted && lines.size() < top_lines + most_match_lines) lines.push_back(*topic);
  }
  return lines;
}

/// The board before any of the lines begins, or the first within the span.
std::size_t start_of(const std::vector<TopicId>& lines, const History& history,
                     std::chrono::hours span) {
  const std::vector<Board>& boards = history.boards();
  std::size_t start = boards.size() - 1;
  for (const TopicId topic : lines) start = std::min(start, history.careers()[topic].first);
  if (start > 0) --start;
  while (boards[start].time < boards.back().time - span) ++start;
  return start;
}

}  // namespace

Table board_table(const Latest& latest, const History& history, const Matches& matches) {
  Table table{.id = "board",
              .title = latest.is_stale ? Phrase{"Stale board", "热搜榜（已过时）"}
                                       : Phrase{"Board", "热搜榜"},
              .columns = {{"rank", {"Rank", "排名"}, Unit::count},
                          {"topic", {"Topic", "话题"}},
                          {"label", {"Label", "标记"}},
                          {"heat", {"Heat", "热度"}, Unit::count},
                          {"movement", {"Movement", "走势"}},
                          {"places_up", {"Places up", "上升名次"}, Unit::count}},
              .form = "ranking"};
  add_career_columns(table, matches);
  table.columns.push_back({"link", {"Link", "链接"}, Unit::link});
  for (const Latest::Row& row : latest.rows) {
    const std::optional<TopicId> topic = history.find(row.word);
    const Movement movement = topic && !latest.is_stale ? history.movement_of(*topic) : Movement();
    Json& cells = table.rows.emplace_back(
        Json::array({row.rank, row.word, or_null(row.label), or_null(row.heat),
                     or_null(movement.kind), or_null(movement.places_up)}));
    add_career(cells, row.word, history, matches);
    cells.push_back(or_null(row.link));
  }
  return table;
}

Table past_table(const History& history, const Matches& matches, std::size_t most_rows) {
  std::vector<const Career*> gone;
  for (const Career& career : history.careers()) {
    if (career.last + 1 < history.boards().size()) gone.push_back(&career);
  }
  const auto is_match = [&](const Career* career) {
    return matches.names_by_word.contains(career->word);
  };
  std::ranges::stable_sort(gone, std::greater(), [&](const Career* career) {
    return std::tuple(is_match(career), career->last, -career->best_rank);
  });
  gone.resize(std::min(gone.size(), most_rows));

  // Only this run's topics were judged, and an empty column would say that none matched.
  const Matches shown = !gone.empty() && is_match(gone.front()) ? matches : Matches();
  Table table{.id = "past",
              .title = {"Off the board", "已下榜"},
              .columns = {{"topic", {"Topic", "话题"}}},
              .form = "ranking"};
  add_career_columns(table, shown);
  for (const Career* career : gone) {
    add_career(table.rows.emplace_back(Json::array({career->word})), career->word, history, shown);
  }
  return table;
}

Table timeline_table(const Latest& latest, const History& history, const Matches& matches,
                     std::chrono::hours span) {
  Table table{.id = "timeline",
              .title = {"Rank timeline", "排名走势"},
              .columns = {{"time", {"Time", "时间"}},
                          {"gap", {"Minutes unwatched before", "此前中断分钟数"}, Unit::count}},
              .form = "timeline"};
  const std::vector<Board>& boards = history.boards();
  if (boards.size() < 2) return table;
  const std::vector<TopicId> lines = lines_to_draw(latest, history, matches);
  for (const TopicId topic : lines) {
    const std::string& word = history.careers()[topic].word;
    table.columns.push_back({"topic:" + word, {word}, Unit::count});
  }

  const std::size_t start = start_of(lines, history, span);
  const std::size_t stride = (boards.size() - start - 1) / most_timeline_rows + 1;
  seconds gap{};
  for (std::size_t place = start; place < boards.size(); ++place) {
    const Board& board = boards[place];
    if (!table.rows.empty()) gap += board.gap_before;
    if ((boards.size() - 1 - place) % stride != 0) continue;
    Json& row =
        table.rows.emplace_back(Json::array({board.time_text, minutes_in(std::exchange(gap, {}))}));
    for (const TopicId topic : lines) {
      row.push_back(board.ranks.contains(topic) ? Json(board.ranks.at(topic)) : Json());
    }
  }
  if (table.rows.size() < 2) table.rows.clear();
  return table;
}

}  // namespace sounding::trend
