#include "opinion_labels.hpp"

#include <sounding/figure.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace sounding::brand {
namespace {

struct OpinionLabel {
  const char* name;
  const char* polarity;
};

constexpr std::array<OpinionLabel, 2> both_labels{
    {{"praised", "praise"}, {"criticised", "criticism"}}};

Json::array_t& list_in(Json& verdict, const char* name) {
  if (!verdict.contains(name)) verdict[name] = Json::array();
  return verdict[name].get_ref<Json::array_t&>();
}

void set_themes(Json::array_t& opinions, const Json& blank,
                const std::vector<std::string>& themes) {
  const auto has = [&](const Json& opinion, const Json& polarity) {
    return opinion.at("brand") == blank.at("brand") && opinion.at("polarity") == polarity;
  };
  std::erase_if(opinions, [&](const Json& opinion) {
    const bool is_listed = std::ranges::count(themes, opinion.at("theme").get<std::string>()) > 0;
    return has(opinion, is_listed ? Json("unknown") : blank.at("polarity"));
  });
  for (const std::string& theme : themes) {
    const auto is_known = [&](const Json& opinion) {
      return has(opinion, blank.at("polarity")) && opinion.at("theme") == theme;
    };
    if (std::ranges::none_of(opinions, is_known)) opinions.emplace_back(blank)["theme"] = theme;
  }
}

}  // namespace

Json opinion_labels(const std::string& target_name) {
  const auto label = [](const Phrase& title) {
    return Json{{"type", "array"},
                {"items", {{"type", "string"}}},
                {"title", title},
                {"x-only-if", {{"mentioned", Json::array({true})}}}};
  };
  return {
      {"praised", label({"Praises " + target_name + " for", "称赞" + target_name + "的哪些方面"})},
      {"criticised",
       label({"Criticises " + target_name + " for", "批评" + target_name + "的哪些方面"})}};
}

void mark_unread(Json& verdict, const std::string& brand) {
  for (const OpinionLabel& label : both_labels)
    list_in(verdict, "unknown_opinions")
        .push_back({{"brand", brand}, {"polarity", label.polarity}});
}

void correct_opinions(Json& verdict, const std::string& target_name, const Json& labels,
                      const Json& evidence, Vocabulary& vocabulary) {
  if (!verdict.contains("opinions")) {
    // An older verdict. What the review does not settle stays unknown.
    verdict.erase("unknown_opinions");
    if (!labels.contains("praised") && !labels.contains("criticised")) return;
    for (const char* list : {"brands", "other_brands"}) {
      for (const Json& brand : verdict.value(list, Json::array()))
        mark_unread(verdict, brand.at("name"));
    }
  }
  for (const auto& [name, polarity] : both_labels) {
    if (labels.contains(name)) {
      std::vector<std::string> themes;
      for (const std::string wording : labels[name]) themes.push_back(vocabulary.name_for(wording));
      Json blank = {{"brand", target_name}, {"theme", nullptr}, {"polarity", polarity}};
      blank.update(evidence);
      set_themes(list_in(verdict, "opinions"), blank, themes);
      std::erase(list_in(verdict, "unknown_opinions"),
                 Json{{"brand", target_name}, {"polarity", polarity}});
    }
    Json themes = Json::array();
    for (const Json& opinion : list_in(verdict, "opinions")) {
      if (opinion.at("brand") == target_name && opinion.at("polarity") == polarity)
        themes.push_back(opinion.at("theme"));
    }
    verdict[name] = std::move(themes);
  }
  if (list_in(verdict, "unknown_opinions").empty()) verdict.erase("unknown_opinions");
}

}  // namespace sounding::brand
