#include "templates.hpp"

#include "common/prose/lexicon.hpp"

#include <sounding/state.hpp>

#include <algorithm>

namespace sounding::brand {

void Templates::Kind::declare(Fields& field) {
  field("id", id, "Its name.").required();
  field("endings", endings, "A category that ends in one of these is of this kind.");
  field("needs_place", needs_place, "Whether its customers come from one town.");
}

void Templates::Group::declare(Fields& field) {
  field("intent", intent, "The tag of its questions.").required();
  field("kinds", kinds, "The kinds that it is for. Default: all.");
  field("questions", questions, "With {category}, {place} and {brand} as blanks.").required();
}

void Templates::OfFacts::declare(Fields& field) {
  field("intent", intent, "The tag of these questions.").required();
  field("amount", amount, "Asks for a number, with {product} and {attribute}.").required();
  field("other", other, "Asks for a date or for words.").required();
  field("product", product, "Joins {brand} to a {product} that lacks it.").required();
}

void Templates::declare(Fields& field) {
  field("platforms", platforms, "Those that a new experiment asks.").required();
  field("place", place, "How a question says where, with {place}.").required();
  field("tag", tag, "The name of the tag that holds a question's intent, as reports show it.");
  field("kinds", kinds, "The first is the default.").required().with("minItems", 1);
  field("unbranded", unbranded, "Questions that name no brand.").required().with("minItems", 1);
  field("branded", branded, "Questions that name the brand.");
  field("facts", facts, "Questions from a fact sheet.").required();
  field("prompt", prompt, "The instructions to a model.").required();
}

const Templates::Kind& Templates::kind_for(const std::string& id,
                                           const std::string& category) const {
  if (!id.empty()) {
    const auto found = std::ranges::find(kinds, id, &Kind::id);
    if (found != kinds.end()) return *found;
    std::vector<std::string> ids;
    for (const Kind& kind : kinds) ids.push_back(kind.id);
    throw bad_param("/kind", Message("judge_brand.no_kind", "there is no kind '{}'. There are: {}",
                                     id, listed(ids)));
  }
  const std::u32string key = prose::key_of(category);
  const Kind* best = &kinds.front();
  std::size_t longest = 0;
  for (const Kind& kind : kinds) {
    for (const std::string& word : kind.endings) {
      const std::u32string ending = prose::key_of(word);
      if (ending.size() <= longest || !(key.ends_with(ending) || key.ends_with(ending + U's')))
        continue;
      best = &kind;
      longest = ending.size();
    }
  }
  return *best;
}

Templates read_templates(Call call, const std::string& language) {
  const std::string name = "questions-" + language;
  const Json files = read_presets(call, schema_of<Templates>(), name);
  if (!files.contains(name)) {
    throw Failure(Status::blocked,
                  Message("judge_brand.no_templates",
                          "no plugin folder has the file presets/brand/{}.yaml", name));
  }
  Templates templates;
  read_into(files[name], templates);
  return templates;
}

std::string fill_blanks(std::string_view form, const Blanks& blanks) {
  std::string text;
  while (!form.empty()) {
    const auto blank = std::ranges::find_if(
        blanks, [&](const auto& each) { return form.starts_with('{' + each.first + '}'); });
    if (blank == blanks.end()) {
      text += form.front();
      form.remove_prefix(1);
    } else {
      text += blank->second;
      form.remove_prefix(blank->first.size() + 2);
    }
  }
  return text;
}

}  // namespace sounding::brand
