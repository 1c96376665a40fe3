// English only: these words are for a model.
#include "mcp/fitting.hpp"

#include "mcp/json_parts.hpp"

#include <sounding/code_points.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace sounding::mcp {
namespace {

/// About 10,000 tokens, whether of JSON or of Chinese.
constexpr std::size_t longest_result = 30'000;

constexpr std::size_t characters_for_an_item = 100;

/// A small number keeps four digits too, so that no p-value or price becomes 0.
double rounded(double number) {
  const std::string text =
      std::abs(number) < 1 ? fmt::format("{:.4g}", number) : fmt::format("{:.4f}", number);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Json cut_to(const Json& value, std::size_t items) {
  if (value.is_string()) return shortened(value.get<std::string>(), items * characters_for_an_item);
  if (!value.is_structured()) return value;
  Json kept(value.type());
  if (value.is_object()) {
    for (const auto& [name, member] : value.items()) kept[name] = cut_to(member, items);
    return kept;
  }
  for (std::size_t index = 0; index < std::min(items, value.size()); ++index)
    kept.push_back(cut_to(value[index], items));
  if (value.size() > items)
    kept.push_back(fmt::format("[{} more items are left out]", value.size() - items));
  return kept;
}

}  // namespace

Json compacted(Json value, const std::string& language) {
  if (value.is_number_float()) return rounded(value.get<double>());
  if (member_of(value, "en").is_string() && member_of(value, "zh").is_string()) {
    if (value.size() == 2) return value.at(language);
    value.erase(language == "zh" ? "en" : "zh");
  }
  if (!value.is_structured()) return value;
  for (Json& part : value) part = compacted(std::move(part), language);
  return value;
}

bool fits(const Json& result, std::size_t taken) {
  return dump(result).size() + taken <= longest_result;
}

std::string shortened(const std::string& text, std::size_t characters) {
  const std::size_t length = count_code_points(text);
  if (length <= characters) return text;
  return fmt::format("{}[{} more characters are left out]",
                     slice(text, {0, static_cast<std::uint32_t>(characters)}), length - characters);
}

Json fitted(const Json& result, std::size_t taken) {
  if (fits(result, taken)) return result;
  for (std::size_t items = 256; items >= 2; items = items * 3 / 4) {
    Json cut = cut_to(result, items);
    cut["left_out"] = "The result was too long. Each cut is marked. Ask for less to see the rest.";
    if (fits(cut, taken)) return cut;
  }
  return {{"left_out", "The whole result is left out, since it is too long. Ask for less."}};
}

}  // namespace sounding::mcp
