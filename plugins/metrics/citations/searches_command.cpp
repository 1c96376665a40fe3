#include "searches_command.hpp"

#include "common/tabular/csv_line.hpp"
#include "searches.hpp"

#include <sounding/text.hpp>

#include <filesystem>
#include <fstream>

namespace sounding::citing {
namespace {

struct SearchesArguments {
  Json run;
  std::string file;
  bool force = false;
  int limit = 50;

  void declare(Fields& field) {
    field("run", run, "The run whose answers to read.")
        .with("type", "string")
        .with("format", "run")
        .required()
        .positional();
    field("file", file, "Write them to this CSV file of questions.");
    field("force", force, "Replace the file if it exists.");
    field("limit", limit, "The most to offer, the commonest first.").at_least(1);
  }
};

/// The quote that would guard a formula in a sheet would be asked as part of the question.
std::string as_a_question(std::string_view search) {
  while (tabular::could_be_formula(search) || search.starts_with(' ')) {
    search.remove_prefix(tabular::first_character(search).size());
  }
  std::string question(search);
  std::ranges::replace_if(question, [](unsigned char byte) { return byte < ' '; }, ' ');
  return question;
}

/// The searches that are no near copy of a question, the commonest first.
Json new_questions(Call call, bool& has_searches) {
  Searches searches(Vocabulary::read(call).fillers, "");
  Askings askings;
  const std::vector<Figure> no_figures;
  Tally unused(no_figures);
  call.each_record("", [&](const Record& record) {
    if (record.kind == "answer" && record.is_ok())
      searches.add(read_answer(record), askings.add(record), unused);
    return true;
  });
  const auto& entries = searches.all().entries();
  has_searches = !entries.empty();
  std::set<std::string> asked;
  call.each_record("", [&](const Record& record) {
    if (std::string key = searches.key_of(record.query); entries.contains(key))
      asked.insert(std::move(key));
    return true;
  });
  Json questions = Json::array();
  for (const auto* named : greatest_first(entries, &Search::weight)) {
    const auto& [key, search] = *named;
    if (asked.contains(key)) continue;
    // The id is the same in every run, and clashes with none of the user's.
    questions.push_back({{"id", "s-" + short_digest(key)},
                         {"query", as_a_question(search.text)},
                         {"answers", search.answers.total()},
                         {"platforms", search.answers.platforms(askings)}});
  }
  return questions;
}

void write_questions(const SearchesArguments& given, const Json& questions) {
  std::ofstream file(given.file, std::ios::binary);
  file << tabular::csv_start << tabular::csv_line({"id", "query", "origin"}, "");
  for (const Json& question : questions) {
    file << tabular::csv_line(
        {question["id"].get<std::string>(), question["query"].get<std::string>(), "search"}, "");
  }
  file.close();
  if (!file) {
    throw bad_param("/file",
                    Message("metric_citations.cannot_write", "cannot write {}", given.file));
  }
}

void check_file(const SearchesArguments& given) {
  if (given.file.empty()) return;
  if (!ascii_lower(given.file).ends_with(".csv"))
    throw bad_param("/file",
                    Message("metric_citations.not_csv", "the file's name must end in .csv"));
  if (!given.force && std::filesystem::exists(given.file)) {
    throw bad_param("/file", Message("metric_citations.file_exists",
                                     "{} exists. To replace it, add --force", given.file));
  }
}

Json listing_of(Call call, const Json& questions) {
  Json rows = Json::array();
  rows.push_back(Json::array({call.translate(Message("metric_citations.answers", "Answers")),
                              call.translate(Message("metric_citations.search", "Search"))}));
  for (const Json& question : questions)
    rows.push_back(Json::array({question["answers"].dump(), question["query"]}));
  return {{"rows", rows}, {"right", Json::array({0})}};
}

}  // namespace

Command searches_command() {
  return {.name = "citations searches",
          .summary = "Offer the searches that assistants ran as new questions",
          .arguments = schema_of<SearchesArguments>(),
          .terminal_only = true};
}

Json answer_searches(Call call, const Json& request) {
  SearchesArguments given;
  read_into(request, given);
  check_file(given);
  bool has_searches = false;
  Json questions = new_questions(call, has_searches);
  if (!has_searches) {
    throw bad_param("/run", Message("metric_citations.no_searches",
                                    "no answer of this run says what was searched for"));
  }
  const std::size_t total = questions.size();
  if (std::cmp_greater(total, given.limit))
    questions.erase(questions.begin() + given.limit, questions.end());
  Json result = {{"total", total}, {"questions", questions}};
  if (total == 0) {
    result["text"] = call.translate(
        Message("metric_citations.all_asked", "Every search is already one of the questions."));
  } else if (given.file.empty()) {
    result["text"] = Json::array(
        {listing_of(call, questions),
         call.translate(Message("metric_citations.offered",
                                "These are {} of {} searches that are not yet questions. To write "
                                "them to a file, add --file NAME.csv",
                                questions.size(), total))});
  } else {
    write_questions(given, questions);
    result["file"] = given.file;
    result["text"] = call.translate(
        Message("metric_citations.written",
                "Wrote {} of {} new questions to {}. Copy those that you want into your questions.",
                questions.size(), total, given.file));
  }
  return result;
}

}  // namespace sounding::citing
