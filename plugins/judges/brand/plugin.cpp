#include "keyword_judge.hpp"
#include "settings.hpp"

#include <sounding/plugin.hpp>

namespace sounding::brand {
namespace {

class BrandJudge {
 public:
  struct Params : Settings {
    void declare(Fields& field) {
      field("target_brand", target_brand, "The brand that the figures are about.").required();
      field("competitor_brands", competitor_brands, "The other brands to count.");
      field("aliases", aliases, "Other names, by brand.");
      field("exclude", exclude, "Phrases in which a name is not the brand, by brand.");
      field("domains", domains, "The hosts of its own sites, by brand.");
      field("key_dimensions", key_dimensions, "What answers should say of the target.");
      field("dimension_keywords", dimension_keywords,
            "The words that speak of each dimension. One with none is its own keyword.");
      field("use_llm", use_llm, "Whether a model judges. Only keyword mode (false) is available.");
    }
  };

  static About about() {
    return {.name = "brand",
            .version = SOUNDING_VERSION,
            .summary = "Finds the brands that a text names, and what it says of the target.",
            .also_known_as = {"judges.brand_dimension_judge.BrandDimensionJudge"},
            .gives = "brand"};
  }

  explicit BrandJudge(Params params)
      : settings_(std::move(params)),
        keywords_(tracked_brands(settings_), key_dimensions(settings_)) {
    if (settings_.use_llm.value_or(false)) {
      throw bad_param("/use_llm",
                      "only keyword mode is available: set use_llm to false, and list the "
                      "competitor_brands and dimension_keywords");
    }
  }

  Json traits() const {
    Json names = Json::array();
    for (const Brand& brand : keywords_.brands()) names.push_back(brand.name);
    return {{"target_brand", settings_.target_brand},
            {"brands", names},
            {"key_dimensions", settings_.key_dimensions},
            {"domains", settings_.domains},
            {"mode", "keywords"}};
  }

  RawJson judge(const Record& record) { return keywords_.judge(record.query, record.text); }

 private:
  Settings settings_;
  KeywordJudge keywords_;
};

}  // namespace
}  // namespace sounding::brand

SOUNDING_PLUGIN(sounding::brand::BrandJudge)
