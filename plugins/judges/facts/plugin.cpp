#include "model_reader.hpp"
#include "verdict.hpp"

#include <sounding/plugin.hpp>

#include <filesystem>

namespace sounding::facts {
namespace {

constexpr char verdict_schema[] = {
#include "verdict_schema.inc"
};

/// Runs are compared only if they were judged by the same method. Raise it when verdicts change.
constexpr int method = 2;

class FactsJudge {
 public:
  struct Params {
    std::string sheet;
    std::vector<std::string> competitor_brands;
    Aliases aliases;
    std::optional<std::string> llm;
    std::string encoding;

    void declare(Fields& field) {
      field("sheet", sheet,
            "The facts, with the columns product, attribute and value, in xlsx or CSV.")
          .required()
          .path();
      field("competitor_brands", competitor_brands,
            "Other brands and products, whose figures are not checked.");
      field("aliases", aliases, "Other names, by product.");
      field("llm", llm, "A model to quote what answers say of facts that are not quantities.")
          .model();
      field("encoding", encoding, "That of a CSV file, unless it is UTF-8, GBK or UTF-16.");
    }
  };

  static About about() {
    return {.name = "facts",
            .version = SOUNDING_VERSION,
            .summary = "Checks what a text says of products against a sheet of facts.",
            .gives = "facts",
            .verdict = Json::parse(std::begin(verdict_schema), std::end(verdict_schema))};
  }

  FactsJudge(const Params& params, const Setup& setup) : params_(params) {
    // A new run cannot name a missing file, so this is a stored one, whose verdicts stand alone.
    std::error_code unknown;
    if (setup.context.value("for_review", false) || !std::filesystem::exists(params.sheet, unknown))
      return;
    sheet_.emplace(read_sheet(setup.call, {params.sheet, params.encoding}));
    check_aliases();
    finder_.emplace(*sheet_, params.competitor_brands, params.aliases);
  }

  Traits traits() const {
    Traits traits{.method = Json{{"verdicts", method}, {"sheet", sheet_ ? sheet_->digest : ""}},
                  .labels = correctable_labels()};
    traits.others = {{"words", derived_words()}};
    if (params_.llm) {
      traits.blocking = false;
      traits.models = {*params_.llm};
      traits.caches_replies = true;
      (*traits.method)["prompt"] = prompt_version;
    } else if (sheet_) {
      traits.others["unchecked"] = Json::array();
      for (const Product& product : sheet_->products)
        add_facts_in_words(product, traits.others["unchecked"]);
    }
    return traits;
  }

  Json judge(const Record& record) {
    read(record);
    Json verdict = verdict_of(finder_->quantities(), record.text);
    Json unchecked = Json::array();
    for (const Product* product : finder_->products()) add_facts_in_words(*product, unchecked);
    if (!unchecked.empty()) verdict["unchecked"] = std::move(unchecked);
    return verdict;
  }

  Task<Json> judge(Call call, const Record& record) {
    read(record);
    std::vector<Claim> claims = finder_->quantities();
    const Quoted quoted = co_await quote_claims(call, *params_.llm, *finder_, record);
    claims.insert(claims.end(), quoted.claims.begin(), quoted.claims.end());
    Json verdict = verdict_of(std::move(claims), record.text);
    if (quoted.dropped > 0) verdict["dropped"] = quoted.dropped;
    co_return verdict;
  }

  static Json correct(const Record& record, const Json& correction) {
    return corrected(Json::parse(record.verdict), correction);
  }

 private:
  static void add_facts_in_words(const Product& product, Json& list) {
    for (const Fact& fact : product.facts) {
      if (!fact.is_quantity()) list.push_back(product.name + ' ' + fact.attribute);
    }
  }

  void check_aliases() const {
    const auto key = [](std::string_view name) { return prose::key_of(name); };
    for (const auto& [name, others] : params_.aliases) {
      const auto is_it = [&](const std::string& one) { return key(one) == key(name); };
      if (std::ranges::any_of(sheet_->products, is_it, &Product::name) ||
          std::ranges::any_of(params_.competitor_brands, is_it))
        continue;
      throw bad_param(
          "/aliases",
          Message("judge_facts.unknown_name",
                  "\"{}\" is neither a product of the sheet nor one of the competitor_brands",
                  name));
    }
  }

  void read(const Record& record) {
    if (!finder_) {
      throw Failure(Status::blocked,
                    Message("judge_facts.sheet_gone",
                            "the fact sheet {} is no longer there. Put it back, or judge again "
                            "with an experiment that names its new place",
                            params_.sheet));
    }
    finder_->read(record.query, record.text);
  }

  Params params_;
  std::optional<Sheet> sheet_;
  std::optional<ClaimFinder> finder_;
};

}  // namespace
}  // namespace sounding::facts

SOUNDING_PLUGIN(sounding::facts::FactsJudge)
