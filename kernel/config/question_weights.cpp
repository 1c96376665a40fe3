#include "config/question_weights.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "formats/columns.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

namespace sounding {
namespace {

/// Of several columns with numbers, the one whose name is first here has the weights.
constexpr std::array<std::string_view, 5> weight_names{"weight", "权重", "權重", "搜索量",
                                                       "搜尋量"};

constexpr std::array<std::pair<std::string_view, double>, 9> weight_units{{{"%", 0.01},
                                                                           {"k", 1e3},
                                                                           {"千", 1e3},
                                                                           {"w", 1e4},
                                                                           {"万", 1e4},
                                                                           {"萬", 1e4},
                                                                           {"m", 1e6},
                                                                           {"亿", 1e8},
                                                                           {"億", 1e8}}};

/// Between these, a weight's square can be summed with any other's.
constexpr double lightest_weight = 1e-15;
constexpr double heaviest_weight = 1e15;

/// A search volume's header often says more, as 月搜索量 does.
std::size_t rank_as_a_weight(std::string_view key) {
  const std::string spelling(spelling_of(key));
  const auto is_named = [&spelling](std::string_view name) {
    return name.starts_with("搜") ? spelling.find(name) != std::string::npos : spelling == name;
  };
  return std::ranges::find_if(weight_names, is_named) - weight_names.begin();
}

/// In one case and width.
std::string folded_amount(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::string folded;
  if (folder == nullptr) return std::string(text);
  folder->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(folded);
  replace_all(folded, "−", "-");
  return folded;
}

/// Takes out the commas or spaces between thousands. Any other stays, since 1,5 may mean 1.5.
std::string without_thousands(std::string_view number) {
  const std::size_t end = std::min(number.find_first_of(".e"), number.size());
  const bool has_thousands = !number.starts_with('0');
  std::string kept;
  for (std::size_t at = 0; at < number.size(); ++at) {
    const bool is_in_place = has_thousands && at > 0 && at < end && (end - at) % 4 == 0;
    if (!is_in_place || (number[at] != ',' && number[at] != ' ')) kept += number[at];
  }
  return kept;
}

Json weight_cell(const Json& question, const std::string& key) {
  const Json cell = question.value(key, Json());
  return cell.is_string() && is_blank(cell.get_ref<const std::string&>()) ? Json() : cell;
}

std::string excerpt_of_cell(const Json& cell) {
  return fmt::format("{:.40}", cell.is_string() ? cell.get<std::string>() : dump(cell));
}

std::optional<double> amount_of_cell(const Json& cell) {
  if (cell.is_number()) return cell.get<double>();
  return cell.is_string() ? amount_in(cell.get_ref<const std::string&>()) : std::nullopt;
}

/// A column in which nothing is a number, such as one of "high" and "low", is a tag.
std::optional<std::string> column_of_weights(const Json& questions,
                                             std::span<const Origin> origins) {
  std::set<std::string> keys;
  for (const Json& question : questions) {
    for (const auto& member : question.items()) keys.insert(member.key());
  }
  std::multimap<std::size_t, std::string> candidates;
  for (const std::string& key : keys) {
    if (names_a_weight(key)) candidates.emplace(rank_as_a_weight(key), key);
  }
  for (const auto& [rank, key] : candidates) {
    std::optional<std::size_t> with_digits;
    for (std::size_t at = 0; at < questions.size(); ++at) {
      const Json cell = weight_cell(questions[at], key);
      if (amount_of_cell(cell)) return key;
      if (!with_digits && dump(cell).find_first_of("0123456789") != std::string::npos)
        with_digits = at;
    }
    if (!with_digits) continue;
    log::warn(located(origins[*with_digits],
                      Message("config.weights_are_a_tag",
                              "'{}' is only a tag and weights nothing, since none of its values, "
                              "such as '{}', is a number",
                              key, excerpt_of_cell(questions[*with_digits][key]))));
  }
  return std::nullopt;
}

double checked_weight(const Json& question, const std::string& key, const Origin& origin) {
  const Json cell = weight_cell(question, key);
  const std::string query = excerpt_of_cell(question["query"]);
  if (cell.is_null()) {
    throw InputError(origin, Message("config.weight_missing",
                                     "the question '{}' has no '{}', although others have. Give "
                                     "it one, or 0 if it is to count for nothing.",
                                     query, key));
  }
  const std::string written = excerpt_of_cell(cell);
  const std::optional<double> weight = amount_of_cell(cell);
  if (!weight) {
    throw InputError(origin,
                     Message("config.weight_not_a_number",
                             "the question '{}' has '{}' as its '{}', which is not a number "
                             "such as 1200, 1,200 or 1.2万",
                             query, written, key));
  }
  if (*weight < 0) {
    throw InputError(origin, Message("config.weight_negative",
                                     "the question '{}' has '{}' as its '{}', which cannot be "
                                     "negative",
                                     query, written, key));
  }
  if (*weight != 0 && (*weight < lightest_weight || *weight > heaviest_weight)) {
    throw InputError(origin, Message("config.weight_out_of_range",
                                     "the question '{}' has '{}' as its '{}', which must be 0, or "
                                     "between 1e-15 and 1e15",
                                     query, written, key));
  }
  return *weight;
}

/// 12.000 beside 800 is twelve thousand in much of Europe, and twelve elsewhere.
void refuse_dotted_thousands(const Json& questions, const std::string& key,
                             std::span<const Origin> origins) {
  std::optional<std::size_t> dotted;
  bool has_whole_hundreds = false;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    const std::string text = excerpt_of_cell(weight_cell(questions[at], key));
    const std::size_t dot = text.find('.');
    const bool is_plain = text.find_first_not_of("0123456789.") == std::string::npos;
    if (dot == std::string::npos)
      has_whole_hundreds = has_whole_hundreds || (is_plain && text.size() == 3);
    if (is_plain && dot <= 3 && dot + 4 == text.size() && text.front() != '0') dotted = at;
  }
  if (!dotted || !has_whole_hundreds) return;
  throw InputError(origins[*dotted],
                   Message("config.weight_ambiguous",
                           "'{}' as a '{}' may mean thousands or decimals. Write thousands with no "
                           "dot, and decimals with other than three places.",
                           excerpt_of_cell(questions[*dotted][key]), key));
}

/// A text that has the name `weight`, beside another column of weights, stays a tag.
void put_weight(Json& question, const std::string& key, double weight) {
  question.erase(key);
  if (question.contains("weight")) {
    Json tags = question.value("tags", Json::object());
    if (!tags.is_object()) tags = Json{{"tags", tags}};
    tags["weight"] = question["weight"];
    question["tags"] = std::move(tags);
  }
  question["weight"] = weight == std::round(weight) ? Json(std::llround(weight)) : Json(weight);
}

}  // namespace

bool names_a_weight(std::string_view key) { return rank_as_a_weight(key) < weight_names.size(); }

std::optional<double> amount_in(std::string_view text) {
  const std::string folded = folded_amount(text);
  std::string_view number = trim_cell(folded);
  const auto* const unit = std::ranges::find_if(
      weight_units, [&](const auto& each) { return number.ends_with(each.first); });
  if (unit != weight_units.end())
    number = trim_cell(number.substr(0, number.size() - unit->first.size()));
  if (number.starts_with('+')) number.remove_prefix(1);
  const std::string digits = without_thousands(number);
  double amount = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), amount);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(amount))
    return std::nullopt;
  if (unit == weight_units.end()) return amount;
  // By way of its digits, since 1.1 times 10,000 is not quite 11,000.
  return std::strtod(fmt::format("{:.15g}", amount * unit->second).c_str(), nullptr);
}

void settle_weights(Json& questions, std::span<const Origin> origins) {
  const std::optional<std::string> key = column_of_weights(questions, origins);
  if (!key) return;
  refuse_dotted_thousands(questions, *key, origins);
  std::map<std::string, std::size_t> firsts;
  bool has_any = false;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    Json& question = questions[at];
    const double weight = checked_weight(question, *key, origins[at]);
    put_weight(question, *key, weight);
    has_any = has_any || weight > 0;
    const std::size_t first = firsts.emplace(question["query"], at).first->second;
    if (questions[first]["weight"] == question["weight"]) continue;
    throw InputError(origins[at],
                     Message("config.weights_disagree",
                             "the question '{}' is also at {}, with another '{}'. A question "
                             "has one weight, so join the two.",
                             excerpt_of_cell(question["query"]), origins[first].text(), *key));
  }
  if (has_any) return;
  throw InputError(origins.front(),
                   Message("config.weights_all_zero",
                           "every question has 0 as its '{}', so none would count", *key));
}

bool has_weight(const Json& question) {
  const auto weight = question.find("weight");
  return weight != question.end() && weight->is_number();
}

Json weights_in(const Json& questions) {
  Json weights = Json::array();
  bool are_equal = true;
  for (const Json& question : questions) {
    if (!has_weight(question)) return Json::array();
    weights.push_back({{"query", question["query"]}, {"weight", question["weight"]}});
    are_equal = are_equal && question["weight"] == questions.front()["weight"];
  }
  return are_equal ? Json::array() : weights;
}

}  // namespace sounding
