#include "correction.hpp"
#include "drafting/new_command.hpp"
#include "evaluate/commands.hpp"
#include "keyword_judge.hpp"
#include "model/model_judge.hpp"
#include "model/prompt.hpp"
#include "settings.hpp"

#include <sounding/plugin.hpp>

#include <algorithm>
#include <iterator>

namespace sounding::brand {
namespace {

constexpr char verdict_schema[] = {
#include "verdict_schema.inc"
};

/// Runs are compared only if they were judged by the same method. Raise it when verdicts change.
constexpr int method = 3;

/// The traits that say what became of the user's names.
Json describe(const std::vector<Brand>& brands) {
  Json names = {{"brands", Json::array()},
                {"not_rivals", Json::array()},
                {"products", Json::object()},
                {"derived_names", Json::object()}};
  const auto add_derived = [&names](const Named& named) {
    if (!named.derived.empty()) names["derived_names"][named.name] = named.derived;
  };
  for (const Brand& brand : brands) {
    names["brands"].push_back(brand.name);
    if (!brand.is_rival) names["not_rivals"].push_back(brand.name);
    if (brand.parent) names["products"][brands[*brand.parent].name].push_back(brand.name);
    add_derived(brand);
    for (const Named& product : brand.products) {
      names["products"][brand.name].push_back(product.name);
      add_derived(product);
    }
  }
  return names;
}

/// The trait that gives the common themes' names in both languages.
Json describe(std::span<const Theme> themes) {
  Json titles = Json::object();
  for (const Theme& theme : themes) {
    if (!theme.en.empty()) titles[theme.name] = Phrase{theme.en, theme.zh};
  }
  return titles;
}

class BrandJudge {
 public:
  struct Params : Settings {
    std::optional<std::vector<std::string>> brand_aliases;
    std::optional<Lists> competitor_aliases;
    std::optional<std::string> business_description;
    std::optional<double> llm_timeout;

    /// With the aliases that were given in geo-crawler's way among the others.
    Settings settings() const {
      Settings merged = *this;
      const auto add = [&](const std::string& brand, const std::vector<std::string>& names) {
        if (!names.empty()) std::ranges::copy(names, std::back_inserter(merged.aliases[brand]));
      };
      if (brand_aliases) add(target_brand, *brand_aliases);
      for (const auto& [brand, names] : competitor_aliases.value_or(Lists())) add(brand, names);
      return merged;
    }

    void declare(Fields& field) {
      field("target_brand", target_brand, "The brand that the figures are about.").required();
      field("competitor_brands", competitor_brands, "The other brands to count.");
      field("products", products,
            "Products whose names do not start with their brand's, by brand.");
      field("aliases", aliases, "Other names, by brand.");
      field("exclude", exclude, "Phrases in which a name is not the brand, by brand.");
      field("domains", domains, "The hosts of its own sites, by brand.");
      field("known_brands", known_brands,
            "Untracked brands to add to the bundled list, each with its other spellings.");
      field("not_brands", not_brands, "Names that are never one of the other brands.");
      field("key_dimensions", key_dimensions, "What answers should say of the target.");
      field("dimension_keywords", dimension_keywords,
            "The words that speak of each dimension. One with none is its own keyword.");
      field("opinions", opinions,
            "Whether to find praise and criticism. The reputation metric turns this on.")
          .with("x-needed-by", Json::array({"reputation"}));
      field("use_llm", use_llm, "Whether a model judges. Default: whether llm is given.")
          .default_from("JUDGE_METRIC_LLM_ENABLED");
      field("llm", llm, "The model to ask. Default: the one that JUDGE_METRIC_LLM_* describe.")
          .model("judge-env", "use_llm");
      field("brand_aliases", brand_aliases, "From geo-crawler: more aliases of the target.");
      field("competitor_aliases", competitor_aliases, "From geo-crawler: more aliases, by brand.");
      field("business_description", business_description, "From geo-crawler. It has no effect.")
          .with("x-changes-results", false);
      field("llm_timeout", llm_timeout, "From geo-crawler. It has no effect.")
          .with("x-changes-results", false);
    }
  };

  static About about() {
    std::vector<Command> commands = evaluate_commands();
    commands.push_back(new_brand_command());
    return {.name = "brand",
            .version = SOUNDING_VERSION,
            .summary = "Finds the brands that a text names, and what it says of them.",
            .also_known_as = {"judges.brand_dimension_judge.BrandDimensionJudge",
                              "judges.BrandDimensionJudge",
                              "orchestrator.judges.brand_dimension_judge.BrandDimensionJudge",
                              "orchestrator.judges.BrandDimensionJudge"},
            .gives = "brand",
            .commands = commands,
            .verdict = Json::parse(std::begin(verdict_schema), std::end(verdict_schema)),
            .pages = Pages{}};
  }

  static Task<Json> command(Call call, const Json& request) {
    if (request.at("command") == "brand new") co_return co_await answer_new_brand(call, request);
    co_return answer_evaluate(call, request);
  }

  BrandJudge(const Params& params, const Setup& setup)
      : settings_(params.settings()),
        vocabulary_(settings_.target_brand, key_dimensions(settings_)) {
    std::vector<Brand> brands = tracked_brands(settings_);
    // Release 1.0 took such settings, and its runs must stay readable.
    if (!setup.context.value("for_review", false)) check_can_count(settings_, brands);
    names_ = describe(brands);
    if (settings_.opinions) {
      names_["themes"] = describe(vocabulary_.themes());
      names_["general_theme"] = vocabulary_.themes()[vocabulary_.general()].name;
    }
    if (const auto model = model_to_ask(settings_)) {
      by_model_.emplace(*model, std::move(brands), settings_, vocabulary_);
      warn_of_unused(params, setup.call);
    } else {
      by_keywords_.emplace(std::move(brands), settings_, vocabulary_);
    }
  }

  Traits traits() const {
    Traits traits{.subject = settings_.target_brand,
                  .method = method,
                  .labels = correctable_labels(settings_),
                  .others = {{"target_brand", settings_.target_brand},
                             {"key_dimensions", settings_.key_dimensions},
                             {"domains", settings_.domains},
                             {"mode", by_model_ ? "model" : "keywords"}}};
    traits.others.update(names_);
    if (by_model_) {
      traits.others.erase("brands");
      traits.blocking = false;
      traits.models = {*settings_.llm};
      traits.method = Json{{"verdicts", method}, {"prompt", prompt_version}};
      traits.caches_replies = true;
    }
    return traits;
  }

  RawJson judge(const Record& record) { return by_keywords_->judge(record.query, record.text); }

  Task<RawJson> judge(Call call, const Record& record) { return by_model_->judge(call, record); }

  Json correct(const Record& record, const Json& correction) {
    return corrected(settings_, vocabulary_, record, correction);
  }

 private:
  /// In geo-crawler too, these matter only to a model.
  static void warn_of_unused(const Params& params, const Call& call) {
    if (!params.business_description.value_or("").empty()) {
      call.warn(Message("judge_brand.description_unused",
                        "business_description has no effect: the model is not told of it. Put "
                        "any name that is no rival in not_brands."));
    }
    if (params.llm_timeout) {
      call.warn(Message("judge_brand.timeout_unused",
                        "llm_timeout has no effect. Give the model its own limits.timeout_s."));
    }
  }

  Settings settings_;
  Json names_;
  Vocabulary vocabulary_;
  std::optional<KeywordJudge> by_keywords_;
  std::optional<ModelJudge> by_model_;
};

}  // namespace
}  // namespace sounding::brand

SOUNDING_PLUGIN(sounding::brand::BrandJudge)
