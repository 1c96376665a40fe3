#include "record_rows.hpp"

#include "characters.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <iterator>

namespace sounding::tabular {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;
using Texts = std::vector<std::string>;

/// Valid until this thread parses again.
Element parse(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  return parser.parse(json.data(), json.size());
}

std::string text_of(Element element) {
  if (element.error() != simdjson::SUCCESS || element.is_null()) return "";
  if (element.is_string()) return std::string(element.get_string().value_unsafe());
  return simdjson::minify(element.value_unsafe());
}

Value number_of(Element element) {
  double number = 0;
  return element.get(number) == simdjson::SUCCESS ? Value(number) : Value();
}

std::vector<simdjson::dom::element> items_of(Element element) {
  simdjson::dom::array list;
  if (element.get(list) != simdjson::SUCCESS) return {};
  return {list.begin(), list.end()};
}

std::string joined(const Texts& texts, std::string_view separator) {
  return fmt::format("{}", fmt::join(texts, separator));
}

/// The mention in brackets, with the words around it, on one line.
std::string excerpt(std::string_view text, std::size_t begin, std::size_t end, Language say) {
  const std::size_t lead = std::min<std::size_t>(begin, 10);
  const bool is_start = take_characters(text, begin - lead).empty();
  const std::string_view before = take_characters(text, lead);
  const std::string_view mention = take_characters(text, end - begin);
  const std::string_view after = take_characters(text, 24);
  std::string line = fmt::format("{}{}{}{}{}{}{}", is_start ? "" : "…", before, say("[", "【"),
                                 mention, say("]", "】"), after, text.empty() ? "" : "…");
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return line;
}

std::string excerpts(std::string_view text, Element spans, Language say) {
  constexpr std::size_t most_shown = 3;
  Texts lines;
  for (const auto span : items_of(spans)) {
    if (lines.size() == most_shown) break;
    lines.push_back(excerpt(text, span.at(0).get_uint64(), span.at(1).get_uint64(), say));
  }
  return joined(lines, "\n");
}

std::string stance_in_words(const std::string& stance, Language say) {
  if (stance == "recommended") return say("Recommended", "推荐");
  if (stance == "warned_against") return say("Warned against", "不推荐");
  return stance == "named" ? say("Named", "仅提及") : stance;
}

Row brand_values(const Record& record, const Judge& judge, Language say) {
  const Element verdict = parse(record.verdict);
  Texts brands;
  Texts dimensions;
  std::string stance;
  std::string mentions;
  for (const auto brand : items_of(verdict["brands"])) {
    const std::string name = text_of(brand["name"]);
    brands.push_back(fmt::format("{} ×{}", name, text_of(brand["count"])));
    if (name != judge.target_brand) continue;
    stance = stance_in_words(text_of(brand["stance"]), say);
    mentions = excerpts(record.text, brand["spans"], say);
  }
  for (auto name : items_of(verdict["dimensions"])) dimensions.push_back(text_of(std::move(name)));
  Value named;
  if (bool is_named = false; verdict["mentioned"].get(is_named) == simdjson::SUCCESS) {
    named = is_named ? say("Yes", "是") : say("No", "否");
  }
  return {named,
          number_of(verdict["rank"]),
          number_of(verdict["mention_count"]),
          stance,
          joined(dimensions, say(", ", "、")),
          mentions,
          joined(brands, say(", ", "、"))};
}

Row detail_values(const Record& record) {
  const Element details = parse(record.details);
  Texts cited;
  for (const auto source : items_of(details["sources"])) {
    if (text_of(source["cited"]) == "false") continue;
    const std::string url = text_of(source["url"]);
    cited.push_back(url.empty() ? text_of(source["title"]) : url);
  }
  Texts tags;
  if (simdjson::dom::object all; details["tags"].get(all) == simdjson::SUCCESS) {
    for (auto [name, value] : all) {
      tags.push_back(fmt::format("{}: {}", name, text_of(std::move(value))));
    }
  }
  return {joined(cited, "\n"), text_of(details["model"]), number_of(details["repeat"]),
          text_of(details["collected_at"]), joined(tags, "\n")};
}

template <class T>
void append(std::vector<T>& list, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(list));
}

}  // namespace

std::vector<Judge> judges_to_read(const Report& report) {
  return report.judges.empty() ? std::vector<Judge>(1) : report.judges;
}

std::vector<Heading> record_columns(const Judge& judge, Language say) {
  using enum Format;
  std::vector<Heading> columns{{say("No.", "回答编号"), text, "output_id"},
                               {say("Platform", "平台"), text, "platform"},
                               {say("Question", "问题"), text, "query"},
                               {say("Status", "状态"), text, "status"},
                               {say("Error", "错误原因"), text, "error"}};
  if (!judge.target_brand.empty()) {
    append(columns, {{say("Target named", "是否提及"), text, "mentioned"},
                     {say("Rank", "排名"), integer, "rank"},
                     {say("Mentions", "提及次数"), integer, "mention_count"},
                     {say("Stance", "态度"), text, "stance"},
                     {say("Dimensions", "谈到的维度"), text, "dimensions"},
                     {say("First mentions in context", "提及处（前三处）"), text, "mentions"},
                     {say("Brands, in order", "各品牌（按出现先后）"), text, "brands"}});
  }
  if (!judge.id.empty()) columns.push_back({say("Verdict", "评判结果"), text, "verdict"});
  append(columns, {{say("Answer", "回答"), text, "text"},
                   {say("Sources cited", "引用的信源"), text, "sources"},
                   {say("Model", "模型"), text, "model"},
                   {say("Repeat", "轮次"), integer, "repeat"},
                   {say("Collected at", "采集时间"), text, "collected_at"},
                   {say("Tags", "标签"), text, "tags"}});
  return columns;
}

Row record_row(const Record& record, const Judge& judge, Language say) {
  Row row;
  for (const std::string_view text :
       {record.output_id, record.platform, record.query, record.status, record.error}) {
    row.emplace_back(std::string(text));
  }
  if (!judge.target_brand.empty()) append(row, brand_values(record, judge, say));
  if (!judge.id.empty()) row.emplace_back(std::string(record.verdict));
  row.emplace_back(std::string(record.text));
  append(row, detail_values(record));
  return row;
}

}  // namespace sounding::tabular
