#include "commands.hpp"

#include "findings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace sounding::trend {
namespace {

constexpr std::size_t most_found = 500;

void declare_run(Fields& field, Json& run, const char* help) {
  field("run", run, help)
      .with("type", "string")
      .with("format", "run")
      .with("default", "latest")
      .with("x-with-kind", "topic");
}

struct BoardArguments {
  Json run;
  topics::Names word;
  std::vector<std::string> judge;

  void declare(Fields& field) {
    declare_run(field, run, "The run whose board to show.");
    field("word", word, "Also mark the topics that have this word.");
    field("judge", judge,
          "Also mark the topics that have the words of a brand or rule judge, whose parameters "
          "are given as JSON.");
  }
};

struct SearchArguments {
  topics::Names words;
  Json run;
  int days = 90;

  void declare(Fields& field) {
    field("words", words, "A topic is found if it has any of these.").required().positional();
    declare_run(field, run, "Search the boards up to this run, among those of its client.");
    field("days", days, "How many days to look back.").at_least(1).at_most(90);
  }
};

/// In the reader's language, which the catalog that is chosen for them names.
std::string words_in(Call call, const Phrase& words) {
  const bool is_chinese = call.translate(Message("metric_trend.language", "en")) == "zh";
  return is_chinese ? words.zh : words.en;
}

/// The columns that a terminal has room for.
Json for_terminal(Call call, const Table& table, const std::vector<std::string>& ids) {
  std::vector<std::vector<std::string>> rows(table.rows.size() + 1);
  for (const std::string& id : ids) {
    const auto column = std::ranges::find(table.columns, id, &Column::id);
    if (column == table.columns.end()) continue;
    rows[0].push_back(words_in(call, column->label));
    for (std::size_t place = 0; place < table.rows.size(); ++place) {
      const Json& cell = table.rows[place][column - table.columns.begin()];
      const std::string text = cell.is_string() ? cell.get<std::string>() : dump(cell);
      rows[place + 1].push_back(cell.is_null() ? "" : text);
    }
  }
  return {{"rows", rows}};
}

/// Those of the run's own trend metric, if it has one.
Settings settings_of(const Json& run) {
  Settings settings;
  for (const Json& metric : run.at("metrics")) {
    if (metric.at("type") == "trend") read_into(metric.at("params"), settings);
  }
  return settings;
}

Time now_of(Call call) { return std::chrono::floor<seconds>(call.now()); }

/// Empty while the board is recent enough to stand for the present.
Message age_warning(Time board, Time now, seconds longest_step) {
  if (board > now + topics::clock_slack) {
    return Message("metric_trend.future_board",
                   "Warning: the last board is dated in the future, so a clock is or was wrong, "
                   "and its age is unknown.");
  }
  if (now - board <= longest_step) return {};
  return Message("metric_trend.old_board",
                 "Warning: the last board is {} hours old. What has trended since {} is unknown.",
                 fmt::format("{:.1f}", static_cast<double>((now - board).count()) / 3600),
                 topics::beijing_time(board));
}

void add_line(Call call, Json& text, const Message& line) {
  if (!line.empty()) text.push_back(call.translate(line));
}

Message client_line(const Json& run) {
  const Json client = run.value("client", Json());
  if (!client.is_string()) return {};
  return Message("metric_trend.client",
                 "Client: {}. For another client's boards, name one of its runs with --run.",
                 client.get<std::string>());
}

topics::Names words_typed_in(const topics::Names& texts) {
  topics::Names words;
  for (const std::string& text : texts)
    std::ranges::copy(topics::typed_words(text), std::back_inserter(words));
  return words;
}

std::vector<topics::WordSearch> searches_of(const BoardArguments& arguments) {
  std::vector<topics::WordSearch> searches;
  if (!arguments.word.empty()) searches.emplace_back(Json{{"contains_any", arguments.word}});
  for (const std::string& text : arguments.judge) {
    const Json params = Json::parse(text, nullptr, false);
    if (!params.is_object()) {
      throw bad_param("/judge", Message("metric_trend.bad_judge",
                                        "give a judge's parameters as a JSON object"));
    }
    searches.emplace_back(params);
  }
  return searches;
}

/// The rows that match.
Table matches_in(Table table) {
  const auto column = std::ranges::find(table.columns, "matches", &Column::id);
  std::erase_if(table.rows, [&](const Json& row) {
    return column == table.columns.end() || row[column - table.columns.begin()].is_null();
  });
  return table;
}

Message watching_line(const Table& board, const std::vector<topics::Watch>& watches,
                      std::vector<topics::WordSearch> searches) {
  if (watches.empty() && searches.empty())
    return Message("metric_trend.not_watching", "This run watches for no brand or word.");
  for (const topics::Watch& watch : watches) searches.push_back(watch.words());
  topics::Names wanted;
  for (const topics::WordSearch& search : searches)
    std::ranges::copy(search.wanted(), std::back_inserter(wanted));
  const std::string words = fmt::to_string(fmt::join(wanted, ", "));
  if (!matches_in(board).rows.empty())
    return Message("metric_trend.watching", "Watching for: {}.", words);
  return Message("metric_trend.no_match", "Watching for: {}. No topic on this board matches.",
                 words);
}

Json show_board(Call call, const BoardArguments& arguments) {
  Latest latest;
  call.each_record("", [&](const Record& record) {
    const auto seen = topics::is_topic(record) ? topics::read_sighting(record) : std::nullopt;
    if (seen) latest.offer(record.platform, *seen);
    return true;
  });
  const std::vector<topics::Watch> watches = topics::watches_among(arguments.run.at("judges"));
  const std::vector<topics::WordSearch> searches = searches_of(arguments);
  const Findings findings =
      findings_on(call, latest, settings_of(arguments.run), watches, searches, now_of(call));
  Json text = Json::array();
  for (const Table& table : findings.tables) {
    if (table.id == "board") {
      text.push_back(fmt::format("{} {} ({})", words_in(call, table.title), latest.time_text,
                                 arguments.run.value("experiment", "")));
      text.push_back(for_terminal(call, table, {"rank", "topic", "heat", "matches"}));
      add_line(call, text, watching_line(table, watches, searches));
    } else if (const Table gone = matches_in(table); !gone.rows.empty()) {
      text.push_back(words_in(call, gone.title));
      text.push_back(for_terminal(call, gone, {"topic", "matches", "best_rank", "last_seen"}));
    }
  }
  for (const Phrase& notice : findings.notices) text.push_back(words_in(call, notice));
  for (const Json& notice : arguments.run.value("notices", Json::array()))
    text.push_back(words_in(call, Phrase::read(notice)));
  add_line(call, text, client_line(arguments.run));
  if (!findings.tables.empty()) {
    const Json& watching = findings.tables.front().others.at("watching");
    const minutes longest_step(watching.at("longest_step_minutes").get<int>());
    add_line(call, text, age_warning(latest.time, now_of(call), longest_step));
  }
  return {{"text", text}, {"tables", findings.tables}, {"notices", findings.notices}};
}

/// The last seen is first.
std::vector<TopicId> topics_with(const topics::Names& words, const History& history) {
  const std::vector<topics::SearchText> wanted(words.begin(), words.end());
  if (wanted.empty() || std::ranges::any_of(wanted, &topics::SearchText::empty))
    throw bad_param("/words", Message("metric_trend.no_word", "give a word to look for"));
  std::vector<TopicId> found;
  for (TopicId topic = 0; topic < history.careers().size(); ++topic) {
    const topics::SearchText text(history.careers()[topic].word);
    if (std::ranges::any_of(wanted, [&](const auto& word) { return text.has(word); }))
      found.push_back(topic);
  }
  std::ranges::stable_sort(found, std::greater(), [&](TopicId topic) {
    return std::pair(history.careers()[topic].last, -history.careers()[topic].best_rank);
  });
  return found;
}

Message outcome_of(const History& history, std::size_t found, int days) {
  const std::vector<Board>& boards = history.boards();
  if (boards.empty()) {
    return Message("metric_trend.no_boards",
                   "No board was collected in the last {} day(s), so nothing is known.", days);
  }
  return Message("metric_trend.searched", "{} topic(s) found on {} board(s), from {} to {}.", found,
                 boards.size(), boards.front().time_text, boards.back().time_text);
}

Json search(Call call, const SearchArguments& arguments) {
  const Time now = now_of(call);
  const topics::Names words = words_typed_in(arguments.words);
  const History history =
      topics::read_history(call, {now - std::chrono::days(arguments.days), Time::max(), "", now});
  std::vector<TopicId> found = topics_with(words, history);
  const std::size_t count = found.size();
  found.resize(std::min(count, most_found));

  const Table table = found_table(history, found);
  const Table course = course_table(history, found);
  Json text = Json::array({call.translate(outcome_of(history, count, arguments.days))});
  if (count > 0) {
    text.push_back(
        for_terminal(call, table, {"topic", "best_rank", "minutes", "first_seen", "last_seen"}));
  }
  if (count > most_found) {
    text.push_back(call.translate(
        Message("metric_trend.latest_listed", "The latest {} are listed.", most_found)));
  }
  if (const Phrase gaps = gaps_notice(history); !gaps.empty()) text.push_back(words_in(call, gaps));
  add_line(call, text, client_line(arguments.run));
  Json watching = watching_of(history);
  if (!history.boards().empty()) {
    const Board& last = history.boards().back();
    add_line(call, text, age_warning(last.time, now, history.longest_step()));
    if (now - last.time > history.longest_step())
      watching["gaps"].push_back({{"since", last.time_text}, {"until", topics::beijing_time(now)}});
  }
  return {{"text", text},
          {"words", words},
          {"count", count},
          {"found", table},
          {"timeline", course.rows.empty() ? Json() : Json(course)},
          {"watching", watching}};
}

template <class Arguments>
Arguments arguments_in(const Json& request) {
  Arguments arguments;
  read_into(request, arguments);
  return arguments;
}

}  // namespace

std::vector<Command> commands() {
  return {{.name = "trend board",
           .summary = "Show a run's board, with its matches and those that have left",
           .arguments = schema_of<BoardArguments>(),
           .only_reads = true},
          {.name = "trend search",
           .summary = "Find a word in every board that is kept",
           .arguments = schema_of<SearchArguments>(),
           .only_reads = true}};
}

Json answer(Call call, const Json& request) {
  if (request.at("command") == "trend board")
    return show_board(call, arguments_in<BoardArguments>(request));
  return search(call, arguments_in<SearchArguments>(request));
}

}  // namespace sounding::trend
