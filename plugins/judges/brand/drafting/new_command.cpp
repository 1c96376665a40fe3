#include "new_command.hpp"

#include "from_model.hpp"
#include "from_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace sounding::brand {
namespace {

struct NewBrand {
  std::string name;
  std::string category;
  std::string place;
  std::string kind;
  std::string sheet;
  std::string llm;
  std::string client;
  std::vector<std::string> platform;
  std::string language;
  bool dry_run = false;

  void declare(Fields& field) {
    field("name", name, "The brand, as customers write it.")
        .required()
        .positional()
        .with("x-client", true);
    field("category", category, "What it sells or is, such as 净水器 or CRM software.").required();
    field("place", place, "The town, for a business whose customers live nearby.");
    field("kind", kind,
          "product, service, software, local, health or lodging. Default: by the category.");
    field("sheet", sheet, "A fact sheet, for its products and for questions about them.").path();
    field("llm", llm, "A model that adds questions, aliases and dimensions.").model();
    field("client", client, "Whose work this is. Default: the brand.").with("x-client", true);
    field("platform", platform, "The preset of a platform to ask.");
    field("language", language, "Of the questions. Default: the category's.").one_of({"zh", "en"});
    field("dry_run", dry_run, "Show the draft, and write no file. A model is still asked.");
  }
};

void tidy_argument(std::string& text, const std::string& name) {
  text = as_one_line(text, longest_drafted_name);
  if (!text.empty()) return;
  throw bad_param('/' + name,
                  Message("judge_brand.not_a_name",
                          "{} takes a name of up to {} characters, with a letter or a digit in it",
                          name == "name" ? "NAME" : "--" + name, longest_drafted_name));
}

/// Chinese has words such as SUV and CRM too.
std::string language_for(const NewBrand& given) {
  const auto is_chinese = [](const std::string& text) {
    return std::ranges::any_of(prose::spell(text), &prose::Letter::is_ideograph);
  };
  const bool is_code =
      std::ranges::none_of(given.category, [](char byte) { return byte >= 'a' && byte <= 'z'; });
  return is_chinese(given.category) || (is_code && is_chinese(given.name + given.place)) ? "zh"
                                                                                         : "en";
}

NewBrand read_new_brand(const Json& request) {
  NewBrand given;
  read_into(request, given);
  tidy_argument(given.name, "name");
  tidy_argument(given.category, "category");
  if (!given.place.empty()) tidy_argument(given.place, "place");
  if (given.client.empty()) given.client = given.name;
  tidy_argument(given.client, "client");
  if (given.language.empty()) given.language = language_for(given);
  if (!given.sheet.empty()) given.sheet = std::filesystem::weakly_canonical(given.sheet).string();
  return given;
}

/// Says whether most of them were taken.
bool add_groups(const std::vector<Templates::Group>& groups, const std::string& kind,
                const Blanks& blanks, bool are_branded, Draft& draft) {
  int balance = 0;
  for (const auto& [intent, kinds, forms] : groups) {
    if (!kinds.empty() && std::ranges::count(kinds, kind) == 0) continue;
    for (const std::string& form : forms)
      balance += draft.add({fill_blanks(form, blanks), intent, "template", are_branded}) ? 1 : -1;
  }
  return balance >= 0;
}

void draft_from_templates(const NewBrand& given, const Templates& templates,
                          const Templates::Kind& kind, Draft& draft) {
  const bool says_place =
      !given.place.empty() && given.category.find(given.place) == std::string::npos;
  const Blanks blanks{
      {"brand", given.name},
      {"category", given.category},
      {"place", says_place ? fill_blanks(templates.place, {{"place", given.place}}) : ""}};
  if (!add_groups(templates.unbranded, kind.id, blanks, false, draft)) {
    throw bad_param("/category",
                    Message("judge_brand.brand_in_category",
                            "questions about \"{}\" would name \"{}\", and so tell nothing of "
                            "whether assistants think of it. Give the category without the brand",
                            given.category, given.name));
  }
  if (!add_groups(templates.branded, kind.id, blanks, true, draft)) {
    draft.notices.push_back(
        Message("judge_brand.name_not_found",
                "The judge does not find \"{}\" in questions that name it, so those were left out. "
                "Check the name, or add the aliases that answers use.",
                given.name));
  }
  if (kind.needs_place && given.place.empty()) {
    draft.notices.push_back(Message(
        "judge_brand.no_place",
        "Unless the category names a town, assistants will answer for the whole country. For a "
        "local business, give --place."));
  }
}

/// The draft stands without the model, so its failure is told and is not fatal.
Task<Json> try_model(Call call, const NewBrand& given, const Templates& templates, Draft& draft) {
  Json outcome;
  try {
    outcome = co_await draft_from_model(call, given.llm, given.place, templates, draft);
    Message said("judge_brand.model_drafted", "The model added {} question(s).",
                 outcome["added"].dump());
    if (outcome["dropped"] != 0) {
      said = sentences(said, Message("judge_brand.model_dropped",
                                     "{} more were dropped, because they named a brand or a year, "
                                     "repeated another, or were no question.",
                                     outcome["dropped"].dump()));
    }
    draft.notices.push_back(said);
  } catch (const Failure& failure) {
    if (failure.status == Status::cancelled) throw;
    const Message said("judge_brand.model_failed",
                       "The model {} failed, so the draft has nothing from it: {}", given.llm,
                       failure.message);
    call.warn(said);
    outcome["error"] = call.translate(said);
  }
  co_return outcome;
}

Json questions_of(const Draft& draft) {
  std::vector<DraftedQuestion> all = draft.questions();
  std::ranges::stable_sort(all, {}, &DraftedQuestion::is_branded);
  Json questions = Json::array();
  for (const DraftedQuestion& question : all) {
    questions.push_back({{"id", fmt::format("q{:02}", questions.size() + 1)},
                         {"query", question.query},
                         {"intent", question.intent},
                         {"branded", question.is_branded},
                         {"origin", question.origin}});
  }
  return questions;
}

Json experiment_of(const NewBrand& given, const Settings& settings, const Json& questions,
                   const std::string& tag) {
  Json params = {{"target_brand", settings.target_brand},
                 {"competitor_brands", Json::array()},
                 {"products", settings.products},
                 {"aliases", settings.aliases},
                 {"key_dimensions", settings.key_dimensions},
                 {"dimension_keywords", settings.dimension_keywords}};
  for (const char* name : {"products", "aliases", "key_dimensions", "dimension_keywords"}) {
    if (params[name].empty()) params.erase(name);
  }
  Json judges = Json::array();
  judges.push_back({{"type", "brand"}, {"params", params}});
  Json metrics = Json::array({"brand", "reputation", "citations"});
  if (!given.sheet.empty()) {
    judges.push_back({{"type", "facts"}, {"params", {{"sheet", given.sheet}}}});
    metrics.push_back("facts");
  }
  Json inputs = Json::array();
  for (const Json& question : questions)
    inputs.push_back(
        {{"id", question["id"]}, {"query", question["query"]}, {tag, question["intent"]}});
  return {{"client", given.client}, {"language", given.language}, {"platforms", given.platform},
          {"repeat_count", 3},      {"judges", judges},           {"metrics", metrics},
          {"inputs", inputs}};
}

Json listing_of(const Call& call, const Json& result, const Settings& settings) {
  Json rows = Json::array();
  for (const Json& question : result["questions"])
    rows.push_back(Json::array({question["id"], question["intent"], question["query"]}));
  Json text = Json::array();
  text.push_back({{"rows", rows}});
  text.push_back("");
  const auto tell = [&](const Message& line) { text.push_back(call.translate(line)); };
  tell(Message("judge_brand.drafted",
               "These {} questions are for the kind '{}'. If that does not fit, give --kind.",
               rows.size(), result.value("kind", "")));
  for (const auto& [brand, names] : settings.products)
    tell(Message("judge_brand.drafted_products", "Products: {}", listed(names)));
  for (const auto& [brand, names] : settings.aliases)
    tell(Message("judge_brand.drafted_aliases", "Aliases, to be checked: {}", listed(names)));
  if (!settings.key_dimensions.empty()) {
    tell(Message("judge_brand.drafted_dimensions", "Dimensions, to be checked: {}",
                 listed(settings.key_dimensions)));
  }
  text.insert(text.end(), result["notices"].begin(), result["notices"].end());
  return text;
}

/// The request comes back once the kernel has saved the experiment.
Json after_saving(const Call& call, const Json& request) {
  Json result = request.at("drafted");
  const std::string file = request.at("experiment_file");
  result["experiment_file"] = file;
  result["text"].push_back(call.translate(
      Message("judge_brand.draft_saved",
              "Wrote {}, which asks {}. Read its questions, and change what you like.\n"
              "To find rivals with a small trial: sounding brand trial FILE\n"
              "To run it: sounding run FILE",
              file, listed(request.at("platforms").get<std::vector<std::string>>()))));
  return result;
}

}  // namespace

Command new_brand_command() {
  return {"brand new", "Draft an experiment and its questions for a brand", schema_of<NewBrand>()};
}

Task<Json> answer_new_brand(Call call, const Json& request) {
  if (request.contains("experiment_file")) co_return after_saving(call, request);
  NewBrand given = read_new_brand(request);
  const Templates templates = read_templates(call, given.language);
  const Templates::Kind& kind = templates.kind_for(given.kind, given.category);
  if (given.platform.empty()) given.platform = templates.platforms;

  Draft draft(given.name, given.category);
  draft_from_templates(given, templates, kind, draft);
  if (!given.sheet.empty()) draft_from_sheet(call, given.sheet, templates.facts, draft);
  Json result;
  if (!given.llm.empty()) {
    const Json outcome = co_await try_model(call, given, templates, draft);
    result["model"] = outcome;
  }

  result["kind"] = kind.id;
  result["questions"] = questions_of(draft);
  result["notices"] = Json::array();
  for (const Message& notice : draft.notices) result["notices"].push_back(call.translate(notice));
  const Json text = listing_of(call, result, draft.settings());
  result["text"] = text;
  const Json experiment =
      experiment_of(given, draft.settings(), result["questions"], templates.tag);
  if (given.dry_run) {
    result["config"] = experiment;
    co_return result;
  }
  Json saving;
  saving["save"]["name"] = given.name;
  saving["save"]["experiment"] = experiment;
  saving["then"]["command"] = request.at("command");
  saving["then"]["platforms"] = given.platform;
  saving["then"]["drafted"] = result;
  co_return saving;
}

}  // namespace sounding::brand
