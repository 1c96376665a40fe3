#include "config/dataset.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "config/question_weights.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace sounding {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t most_question_bytes = 64U << 20U;
constexpr std::size_t longest_question = 1U << 20U;

Message fault_of(const Json& row, Dataset::Id id) {
  if (!row.is_object()) return Message("config.not_an_object", "it is not an object");
  for (const char* key : {"id", "query"}) {
    if (!row.contains(key) && key == "id"sv && id == Dataset::Id::optional) continue;
    if (!row.contains(key)) return Message("config.lacks_member", "it has no '{}'", key);
    if (!row[key].is_string())
      return Message("config.member_not_text", "its '{}' is not text in quotes", key);
    if (is_blank(row[key].get_ref<const std::string&>())) {
      return Message("config.member_empty", "its '{}' is empty", key);
    }
  }
  return {};
}

Json parse_row(std::string_view text, Origin origin) {
  std::set<std::string> keys;
  const auto check = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > 64)
      throw InputError(origin, Message("formats.too_deep", "nested more than 64 levels deep"));
    if (depth == 1 && event == Json::parse_event_t::key && !keys.insert(value).second) {
      throw InputError(origin,
                       Message("config.member_twice", "this question has {} twice", dump(value)));
    }
    return true;
  };
  try {
    return Json::parse(text, check);
  } catch (const Json::out_of_range&) {
    throw InputError(
        origin, Message("config.number_too_large", "this question has a number that is too large"));
  } catch (const Json::parse_error& error) {
    origin.line += static_cast<int>(std::ranges::count(text.substr(0, error.byte - 1), '\n'));
    const std::string_view rest = text.substr(std::min(error.byte - 1, text.size()));
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
      throw InputError(origin,
                       Message("config.not_a_number",
                               "not valid JSON: it has no NaN or Infinity; write null instead"));
    }
    const std::string_view reason = error.what();
    throw InputError(origin, Message("config.invalid_json", "not valid JSON: {}",
                                     fmt::format("{:.200}", reason.substr(reason.find(": ") + 2))));
  }
}

}  // namespace

void Dataset::add(Json row, const Origin& origin, Id id) {
  if (const Message fault = fault_of(row, id); !fault.empty()) {
    log::warn(located(origin,
                      Message("config.skipped_question", "skipped a question, because {}", fault)));
    return;
  }
  if (row.contains("id")) {
    const auto [first, is_new] = ids_.emplace(row["id"], origin);
    if (!is_new) {
      throw InputError(origin,
                       Message("config.id_used", "the question id '{}' is already used at {}",
                               first->first, first->second.text()));
    }
  }
  questions_.push_back(std::move(row));
  origins_.push_back(origin);
}

void Dataset::add_file(const RowFile& file) {
  const Id id = file.is_json() ? Id::required : Id::optional;
  std::size_t rows = 0;
  std::size_t bytes = 0;
  read_rows(file, [&](std::string_view row, int line) {
    // They are all kept in memory, and a workbook may hold far more than its own size.
    bytes += row.size();
    if (++rows > most_questions || bytes > most_question_bytes)
      throw InputError(file.at(line),
                       Message("config.too_many_questions",
                               "a dataset can have 200,000 questions, and 64 MiB of them"));
    if (row.size() > longest_question)
      throw InputError(file.at(line), Message("config.question_too_large",
                                              "a question with its tags can have 1 MiB"));
    add(parse_row(row, file.at(line)), file.at(line), id);
    return true;
  });
}

Json Dataset::take(const Origin& origin) {
  if (questions_.empty()) {
    throw InputError(
        origin,
        Message(
            "config.no_question",
            "there is no valid question. One looks like {{\"id\": \"q1\", \"query\": \"...\"}}."));
  }
  settle_weights(questions_, origins_);
  for (std::size_t index = 0; index < questions_.size(); ++index) {
    if (questions_[index].contains("id")) continue;
    std::string id = fmt::format("q{}", index + 1);
    for (int suffix = 2; ids_.contains(id); ++suffix) id = fmt::format("q{}-{}", index + 1, suffix);
    Json named = {{"id", id}};
    named.update(questions_[index]);
    questions_[index] = std::move(named);
  }
  return std::move(questions_);
}

std::vector<std::string> repeated_questions(const Json& questions) {
  std::vector<std::string> repeated;
  std::unordered_map<std::string, int> counts;
  for (const Json& question : questions) {
    const auto& query = question["query"].get_ref<const std::string&>();
    if (++counts[bare_wording(query)] == 2) repeated.push_back(query);
  }
  return repeated;
}

}  // namespace sounding
