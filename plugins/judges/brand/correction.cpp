#include "correction.hpp"

#include "common/brands/names/near_names.hpp"
#include "common/prose/prose.hpp"
#include "opinion_labels.hpp"

#include <sounding/failure.hpp>
#include <sounding/figures.hpp>

#include <algorithm>
#include <optional>

namespace sounding::brand {
namespace {

using Names = std::vector<std::string>;

bool lists(const Json& list, const std::string& name) {
  return std::find(list.begin(), list.end(), name) != list.end();
}

Json list_label(const Phrase& title, const Names& choices) {
  return {{"type", "array"}, {"items", {{"type", "string"}, {"enum", choices}}}, {"title", title}};
}

Json json_of(Span span) { return Json::array({span.begin, span.end}); }

bool overlaps(const Json& entry, Span span) {
  const Json& spans = entry.at("spans");
  return std::any_of(spans.begin(), spans.end(), [span](const Json& taken) {
    return taken.at(0) < span.end && taken.at(1) > span.begin;
  });
}

/// Where a name is in a quote, in any case, width and spacing, even where the judge would not count
/// it.
std::vector<Span> places_of(const std::string& name, std::string_view quote) {
  std::vector<Letter> letters = prose::spell(quote);
  std::erase_if(letters, [](const Letter& letter) { return letter.is_joiner(); });
  std::u32string codes;
  for (const Letter& letter : letters) codes += letter.code;
  const std::u32string key = prose::key_of(name);
  std::vector<Span> places;
  for (auto at = codes.find(key); at != std::u32string::npos; at = codes.find(key, at + 1)) {
    places.push_back({letters[at].begin, letters[at + key.size() - 1].end()});
  }
  return places;
}

class Correction {
 public:
  Correction(const Settings& settings, Vocabulary& vocabulary, const Record& record,
             const Json& correction)
      : settings_(settings),
        vocabulary_(vocabulary),
        tracked_(tracked_brands(settings)),
        text_(record.text),
        quote_(correction.at("quote")),
        labels_(correction.at("labels")),
        choices_(correction.value("choices", Json::object())),
        result_(Json::parse(record.verdict)),
        has_evidence_(result_.contains("dimension_evidence")) {}

  Json apply() && {
    std::vector<const Brand*> missed;
    for (const Brand& brand : tracked_) {
      const bool is_found = entry_of(brand.name) != nullptr;
      if (is_named(brand.name).value_or(is_found) == is_found) continue;
      forget(brand);
      if (!is_found) missed.push_back(&brand);
    }
    // Those that the quote spells come first, so that the whole quote never takes their place.
    std::erase_if(missed, [this](const Brand* brand) { return add_by_name(*brand); });
    for (const Brand* brand : missed) add_by_quote(*brand);
    std::ranges::stable_sort(result_["brands"].get_ref<Json::array_t&>(), {},
                             [](const Json& brand) { return brand.value("first_position", 0); });
    derive_target();
    correct_stance();
    correct_dimensions();
    correct_themes();
    return std::move(result_);
  }

 private:
  /// A list says nothing of what was no choice when it was made, such as a brand tracked since.
  std::optional<bool> is_listed(const char* label, const std::string& name) const {
    if (!labels_.contains(label)) return std::nullopt;
    if (choices_.contains(label) && !lists(choices_[label], name)) return std::nullopt;
    return lists(labels_[label], name);
  }

  std::optional<bool> is_named(const std::string& name) const {
    const std::optional<bool> listed = is_listed("brands", name);
    if (name != settings_.target_brand || !labels_.contains("mentioned")) return listed;
    const bool mentioned = labels_["mentioned"];
    if (listed.value_or(mentioned) == mentioned) return mentioned;
    throw bad_param("/labels/brands",
                    Message("judge_brand.labels_disagree",
                            "mentioned and brands disagree on whether {} is named", name));
  }

  Json* entry_of(const std::string& name) {
    for (Json& brand : result_["brands"]) {
      if (brand.at("name") == name) return &brand;
    }
    return nullptr;
  }

  /// Each place of the quote in the text.
  std::vector<Span> quote_places() const {
    const auto length = static_cast<std::uint32_t>(count_code_points(quote_));
    std::vector<Span> places;
    std::size_t passed = 0;
    std::uint32_t begin = 0;
    for (auto at = text_.find(quote_); at != text_.npos; at = text_.find(quote_, at + 1)) {
      begin += static_cast<std::uint32_t>(count_code_points(text_.substr(passed, at - passed)));
      passed = at;
      places.push_back({begin, begin + length});
    }
    if (places.empty()) {
      throw bad_param("/quote", Message("judge_brand.quote_not_found",
                                        "the quote is not in the text, word for word"));
    }
    return places;
  }

  bool is_free(Span span) const {
    const Json& brands = result_.at("brands");
    return std::none_of(brands.begin(), brands.end(), [span](const Json& brand) {
      return brand.value("rival", true) && overlaps(brand, span);
    });
  }

  template <class Test>
  void erase_from(const char* list, Test is_unwanted) {
    if (result_.contains(list))
      std::erase_if(result_[list].template get_ref<Json::array_t&>(), is_unwanted);
  }

  /// Removes all that the judge said of a brand.
  void forget(const Brand& brand) {
    const auto is_named = [&brand](const Json& item) { return item.at("name") == brand.name; };
    for (const char* list : {"brands", "products", "doubtful", "denied", "rival_near_matches"})
      erase_from(list, is_named);
    for (const char* list : {"opinions", "unknown_opinions"})
      erase_from(list, [&brand](const Json& item) { return item.at("brand") == brand.name; });
    // A product that is ranked by itself has its own entry to answer for it.
    erase_from("products", [&](const Json& item) {
      return item.at("brand") == brand.name &&
             std::ranges::count(tracked_, item.at("name").get<std::string>(), &Brand::name) == 0;
    });
  }

  /// What was taken for another brand is a tracked one.
  void forget_others_at(Span span) {
    for (const Json& other : result_.value("other_brands", Json::array())) {
      if (!overlaps(other, span)) continue;
      erase_from("opinions", [&](const Json& one) { return one.at("brand") == other.at("name"); });
    }
    erase_from("other_brands", [span](const Json& other) { return overlaps(other, span); });
  }

  /// Adds one mention, at the first of these parts of the quote that is no other brand's.
  bool add_at(const Brand& brand, const std::vector<Span>& parts) {
    for (const Span quote : quote_places()) {
      for (const Span part : parts) {
        const Span span{quote.begin + part.begin, quote.begin + part.end};
        if (!is_free(span)) continue;
        Json entry = {{"name", brand.name},
                      {"count", 1},
                      {"first_position", span.begin},
                      {"spans", Json::array({json_of(span)})}};
        if (has_evidence_) {
          entry.update({{"spellings", Json::array({slice(text_, span)})},
                        {"stance", nullptr},
                        {"quote", quote_},
                        {"quote_span", json_of(quote)}});
        }
        if (!brand.is_rival) entry["rival"] = false;
        if (brand.parent) {
          result_["products"].push_back({{"name", brand.name},
                                         {"brand", tracked_[*brand.parent].name},
                                         {"count", 1},
                                         {"first_position", span.begin},
                                         {"spans", entry["spans"]}});
        }
        result_["brands"].push_back(std::move(entry));
        forget_others_at(span);
        mark_unread(result_, brand.name);
        return true;
      }
    }
    return false;
  }

  bool add_by_name(const Brand& brand) {
    Names names = brand.all_names();
    for (const Named& product : brand.products)
      std::ranges::copy(product.all_names(), std::back_inserter(names));
    std::ranges::copy(near_names(brand), std::back_inserter(names));
    return std::ranges::any_of(
        names, [&](const std::string& name) { return add_at(brand, places_of(name, quote_)); });
  }

  void add_by_quote(const Brand& brand) {
    if (add_at(brand, {{0, static_cast<std::uint32_t>(count_code_points(quote_))}})) return;
    throw bad_param("/quote", Message("judge_brand.quote_unclear",
                                      "the quote also names another brand, so the place of {} is "
                                      "unclear: quote only the words that name it",
                                      brand.name));
  }

  void derive_target() {
    const Json* entry = entry_of(settings_.target_brand);
    Json derived = {
        {"mentioned", false}, {"mention_count", 0}, {"first_position", nullptr}, {"rank", nullptr}};
    if (entry != nullptr) {
      const Json* first = &result_["brands"].front();
      const auto is_rival = [](const Json& brand) { return brand.value("rival", true); };
      derived = {{"mentioned", true},
                 {"mention_count", entry->at("count")},
                 {"first_position", entry->at("first_position")},
                 {"rank", std::count_if(first, entry, is_rival) + 1}};
      result_.erase("near_matches");
    }
    result_.update(derived);
  }

  void require_target(const std::string& label, const Message& what) const {
    if (result_.at("mentioned") == true) return;
    throw bad_param("/labels/" + label, Message("judge_brand.not_mentioned",
                                                "{} is not mentioned, so the text has no {} of it",
                                                settings_.target_brand, what));
  }

  Json evidence() const {
    return {{"quote", quote_}, {"quote_span", json_of(quote_places().front())}};
  }

  void correct_stance() {
    if (!labels_.contains("stance")) return;
    require_target("stance", Message("judge_brand.stance", "stance"));
    Json& entry = *entry_of(settings_.target_brand);
    if (entry["stance"] == labels_["stance"]) return;
    entry["stance"] = labels_["stance"];
    entry.update(evidence());
  }

  void settle_unknown_dimensions() {
    const auto unknown = result_.find("unknown_dimensions");
    if (unknown == result_.end()) return;
    std::erase_if(unknown->get_ref<Json::array_t&>(), [this](const Json& name) {
      return result_.at("mentioned") == false || is_listed("dimensions", name).has_value();
    });
    if (unknown->empty()) result_.erase(unknown);
  }

  void correct_dimensions() {
    if (!labels_.value("dimensions", Json()).empty())
      require_target("dimensions", Message("judge_brand.dimensions", "dimensions"));
    Names said;
    for (const std::string& name : settings_.key_dimensions) {
      const bool is_found = lists(result_["dimensions"], name);
      if (result_["mentioned"] == true && is_listed("dimensions", name).value_or(is_found)) {
        said.push_back(name);
      }
    }
    result_["dimensions"] = said;
    settle_unknown_dimensions();
    if (!has_evidence_) return;
    const Json before = std::exchange(result_["dimension_evidence"], Json::array());
    for (const std::string& name : said) {
      const auto known = std::find_if(before.begin(), before.end(),
                                      [&name](const Json& one) { return one.at("name") == name; });
      Json& entry = result_["dimension_evidence"].emplace_back(Json{{"name", name}});
      entry.update(known != before.end() ? *known : evidence());
    }
  }

  void correct_themes() {
    Json quoted = Json::object();
    for (const char* label : {"praised", "criticised"}) {
      if (labels_.value(label, Json()).empty()) continue;
      require_target(label, Message("judge_brand.opinion", "opinion"));
      quoted = {{"quote", quote_}, {"span", json_of(quote_places().front())}};
    }
    correct_opinions(result_, settings_.target_brand, labels_, quoted, vocabulary_);
  }

  const Settings& settings_;
  Vocabulary& vocabulary_;
  std::vector<Brand> tracked_;
  std::string_view text_;
  std::string quote_;
  Json labels_;
  Json choices_;
  Json result_;
  bool has_evidence_;  ///< A model's verdict.
};

}  // namespace

Json correctable_labels(const Settings& settings) {
  Names brands;
  for (const Brand& brand : tracked_brands(settings)) brands.push_back(brand.name);
  const std::string& name = settings.target_brand;
  const Json if_mentioned = {{"mentioned", Json::array({true})}};
  Json labels = {
      {"mentioned", {{"type", "boolean"}, {"title", Phrase{"Names " + name, "提及" + name}}}},
      {"brands", list_label({"Tracked brands that it names", "提及的监测品牌"}, brands)}};
  labels["mentioned"]["x-same-as-item"] = {{"brands", name}};
  if (!settings.key_dimensions.empty()) {
    labels["dimensions"] = list_label({"Dimensions said of " + name, "谈到" + name + "的哪些维度"},
                                      settings.key_dimensions);
    labels["dimensions"]["x-only-if"] = if_mentioned;
  }
  if (model_to_ask(settings)) {
    const Json stances = {{"recommended", Phrase{"Recommended", "推荐"}},
                          {"named", Phrase{"Only named", "仅提及"}},
                          {"warned_against", Phrase{"Warned against", "不推荐"}}};
    labels["stance"] = {{"type", "string"},
                        {"enum", Json::array({"recommended", "named", "warned_against"})},
                        {"title", Phrase{"Stance on " + name, "对" + name + "的态度"}},
                        {"x-choices", stances},
                        {"x-only-if", if_mentioned}};
  }
  if (settings.opinions) labels.update(opinion_labels(name));
  return labels;
}

Json corrected(const Settings& settings, Vocabulary& vocabulary, const Record& record,
               const Json& correction) {
  return Correction(settings, vocabulary, record, correction).apply();
}

}  // namespace sounding::brand
