#include "from_sheet.hpp"

#include "common/brands/names/model_name.hpp"
#include "common/facts/sheet/sheet.hpp"

#include <algorithm>

namespace sounding::brand {
namespace {

/// So that most questions still name no brand.
constexpr std::size_t most_fact_questions = 12;

struct FactToAsk {
  std::string product;
  const facts::Fact* fact = nullptr;
  std::size_t row = 0;  ///< Among its product's facts.
};

void add_fact_questions(std::vector<FactToAsk> all, const Templates::OfFacts& forms, Draft& draft) {
  // Only quantities are checked without a model, and every product gets its turn.
  std::ranges::stable_sort(
      all, {}, [](const FactToAsk& one) { return std::pair(!one.fact->is_quantity(), one.row); });
  std::size_t added = 0;
  for (const auto& [product, fact, row] : all) {
    const bool is_amount = fact->is_quantity() && !fact->values.front().is_date();
    const std::string query =
        as_one_line(fill_blanks(is_amount ? forms.amount : forms.other,
                                {{"product", product}, {"attribute", fact->attribute}}),
                    4 * longest_drafted_name);
    if (!query.empty() && draft.add({query, forms.intent, "sheet", true})) ++added;
    if (added == most_fact_questions) break;
  }
  if (added == all.size()) return;
  draft.notices.push_back(Message("judge_brand.some_facts_asked",
                                  "{} of the sheet's {} facts have a question. The others are "
                                  "checked where answers state them.",
                                  added, all.size()));
}

}  // namespace

void draft_from_sheet(Call call, const std::string& path, const Templates::OfFacts& forms,
                      Draft& draft) {
  const facts::Sheet sheet = facts::read_sheet(call, {path, ""});
  std::vector<std::string> own;
  std::vector<std::string> doubtful;
  std::vector<FactToAsk> to_ask;
  for (const facts::Product& product : sheet.products) {
    const bool has_brand = draft.names_target(product.name);
    const std::string name =
        has_brand ? product.name
                  : fill_blanks(forms.product, {{"brand", draft.settings().target_brand},
                                                {"product", product.name}});
    // A name such as 全包套餐 would count anyone's offer for the brand, and 清澜X1 is a rival's.
    const bool is_own = has_brand || is_model_code(product.name);
    is_own ? own.push_back(name) : doubtful.push_back(product.name);
    if (!is_own && (split_model(product.name) || draft.names_known_brand(product.name))) continue;
    for (std::size_t row = 0; row < product.facts.size(); ++row)
      to_ask.push_back({name, &product.facts[row], row});
  }
  draft.add_products(own);
  add_fact_questions(std::move(to_ask), forms, draft);
  if (doubtful.empty()) return;
  draft.notices.push_back(
      Message("judge_brand.products_left_out",
              "These names in the sheet lack the brand's, so they do not count as a mention of it: "
              "{}. Add those that only this brand uses to its products.",
              listed(doubtful)));
}

}  // namespace sounding::brand
