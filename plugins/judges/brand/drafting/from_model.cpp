#include "from_model.hpp"

#include "common/basics/model_reply.hpp"

#include <sounding/model.hpp>

#include <algorithm>

namespace sounding::brand {
namespace {

constexpr std::size_t most_model_questions = 20;
constexpr std::size_t longest_model_question = 160;
constexpr std::size_t most_model_names = 6;
constexpr std::size_t most_model_competitors = 20;

std::vector<std::string> intents_of(const Templates& templates) {
  std::vector<std::string> intents;
  for (const Templates::Group& group : templates.unbranded) {
    if (std::ranges::count(intents, group.intent) == 0) intents.push_back(group.intent);
  }
  return intents;
}

Json drafting_schema(const std::vector<std::string>& intents) {
  namespace form = model_reply;
  const Json name = form::text(longest_drafted_name);
  const Json names = form::array_of(name, 0, most_model_names);
  const Json question = form::object(
      {{"query", form::text(longest_model_question)}, {"intent", form::choice(intents)}});
  const Json dimension = form::object({{"name", name}, {"keywords", names}});
  return form::object({{"aliases", names},
                       {"competitors", form::array_of(name, 0, most_model_competitors)},
                       {"dimensions", form::array_of(dimension, 0, most_model_names)},
                       {"questions", form::array_of(question, 1, most_model_questions)}});
}

/// The first items of a member that should be a list.
std::vector<Json> items_given(const Json& owner, const char* member, std::size_t most) {
  if (!owner.contains(member) || !owner[member].is_array()) return {};
  const auto& items = owner[member].get_ref<const Json::array_t&>();
  return {items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(most, items.size()))};
}

/// An object's member or, from a model that gave no object, the text itself.
std::string line_given(const Json& item, const char* member, std::size_t longest) {
  const Json& text = item.contains(member) ? item[member] : item;
  return text.is_string() ? as_one_line(text.get<std::string>(), longest) : "";
}

std::vector<std::string> names_given(const Json& owner, const char* member, std::size_t most) {
  std::vector<std::string> names;
  for (const Json& item : items_given(owner, member, most)) {
    std::string name = line_given(item, "name", longest_drafted_name);
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return names;
}

/// Whether it has a number such as 2026, which a price such as 2000元 is not.
bool names_a_year(const std::string& query) {
  const std::u32string text = U' ' + bare_letters(query) + U' ';
  const auto is_digit = [](char32_t code) { return code >= U'0' && code <= U'9'; };
  for (std::size_t at = text.find(U"20"); at != text.npos; at = text.find(U"20", at + 1)) {
    if (at + 4 < text.size() && !is_digit(text[at - 1]) && text[at + 2] >= U'1' &&
        text[at + 2] <= U'4' && is_digit(text[at + 3]) && !is_digit(text[at + 4])) {
      return true;
    }
  }
  return false;
}

Json take_model_reply(const Json& reply, const std::vector<std::string>& intents, Draft& draft) {
  const std::vector<Json> questions = items_given(reply, "questions", most_model_questions);
  if (questions.empty()) {
    throw Failure(Status::transient,
                  Message("judge_brand.no_drafted_questions", "its reply has no questions"));
  }
  std::vector<std::string> rivals = names_given(reply, "competitors", most_model_competitors);
  const auto names_rival = [&](const std::string& text) {
    return std::ranges::any_of(rivals, [letters = bare_letters(text)](const std::string& rival) {
      return letters.find(bare_letters(rival)) != letters.npos;
    });
  };
  std::erase_if(rivals, [&](const std::string& rival) { return draft.names_target(rival); });
  for (const std::string& alias : names_given(reply, "aliases", most_model_names)) {
    if (!names_rival(alias)) draft.add_alias(alias);
  }
  for (const Json& item : items_given(reply, "dimensions", most_model_names)) {
    const std::string name = line_given(item, "name", longest_drafted_name);
    if (!name.empty()) draft.add_dimension(name, names_given(item, "keywords", most_model_names));
  }
  std::size_t added = 0;
  for (const Json& item : questions) {
    const std::string query = line_given(item, "query", longest_model_question);
    const auto intent =
        std::ranges::find(intents, line_given(item, "intent", longest_drafted_name));
    if (bare_letters(query).size() < 4 || names_a_year(query) || names_rival(query) ||
        draft.names_target(query) || draft.names_known_brand(query)) {
      continue;
    }
    if (draft.add({query, intent == intents.end() ? intents.front() : *intent, "model"})) ++added;
  }
  return {{"added", added}, {"dropped", questions.size() - added}};
}

}  // namespace

Task<Json> draft_from_model(Call call, const std::string& model, const std::string& place,
                            const Templates& templates, Draft& draft) {
  const std::vector<std::string> intents = intents_of(templates);
  std::vector<std::string> drafted;
  for (const DraftedQuestion& each : draft.questions()) {
    if (!each.is_branded) drafted.push_back(each.query);
  }
  Json given;
  given["brand"] = draft.settings().target_brand;
  given["category"] = draft.category();
  if (!place.empty()) given["place"] = place;
  given["intents"] = intents;
  given["existing_questions"] = drafted;
  const std::string message = dump(given);
  const Question question{.text = message,
                          .instructions = templates.prompt,
                          .wants_json = true,
                          .schema = dump(drafting_schema(intents))};
  constexpr ModelTerms terms{.attempts = 1, .default_timeout_s = 180};
  const std::string reply = co_await ask_model(call, model, question, terms);
  co_return take_model_reply(Json::parse(model_reply::object_in(reply), nullptr, false), intents,
                             draft);
}

}  // namespace sounding::brand
