#include "record_rows.hpp"

#include "characters.hpp"
#include "common/citing/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>
#include <iterator>

namespace sounding::tabular {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;
using Texts = std::vector<std::string>;

/// Valid until this thread parses again.
Element parse(std::string_view json) {
  if (json.empty()) return simdjson::EMPTY;  // Its data may be null.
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

/// The target's place among tracked and other brands. Unknown where the verdict lists no others.
Value field_rank(const Element& verdict) {
  std::uint64_t rank = 0;
  std::uint64_t position = 0;
  if (!verdict["other_brands"].is_array() || verdict["brands_incomplete"].is_bool() ||
      verdict["rank"].get(rank) != simdjson::SUCCESS ||
      verdict["first_position"].get(position) != simdjson::SUCCESS)
    return {};
  const auto brands = items_of(verdict["brands"]);
  for (const auto other : items_of(verdict["other_brands"])) {
    // A model's verdict has them in `brands` too, and so in its rank.
    const bool is_ranked = std::ranges::any_of(
        brands, [&](auto brand) { return text_of(brand["name"]) == text_of(other["name"]); });
    if (std::uint64_t at = 0; other["first_position"].get(at) == simdjson::SUCCESS)
      rank += !is_ranked && at < position ? 1 : 0;
  }
  return static_cast<double>(rank);
}

std::string names_in(const Element& list, Language say) {
  Texts names;
  for (const auto item : items_of(list)) {
    std::string name = text_of(item["name"]);
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return joined(names, say(", ", "、"));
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
          field_rank(verdict),
          number_of(verdict["rank"]),
          number_of(verdict["mention_count"]),
          stance,
          joined(dimensions, say(", ", "、")),
          mentions,
          joined(brands, say(", ", "、")),
          names_in(verdict["other_brands"], say),
          names_in(verdict["denied"], say)};
}

Row label_values(const Record& record, const Judge& judge, Language say) {
  const Element verdict = parse(record.verdict);
  const auto texts_in = [](const Element& value) {
    Texts texts;
    for (auto item : items_of(value)) texts.push_back(text_of(std::move(item)));
    return value.is_array() ? texts : Texts{text_of(value)};
  };
  Row row;
  for (const Label& label : judge.labels) {
    Texts texts = texts_in(verdict[label.id]);
    for (std::string& text : texts) {
      if (label.choices.contains(text)) text = label.choices.at(text);
    }
    row.emplace_back(joined(texts, say(", ", "、")));
  }
  row.emplace_back(joined(texts_in(verdict["evidence"]), "\n"));
  return row;
}

template <class T>
void append(std::vector<T>& list, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(list));
}

std::string cited_in(Record record) {
  record.verdict = {};  // Its brands are not needed.
  Texts cited;
  for (const citing::Answer::Source& source : citing::read_answer(record).sources) {
    if (!source.cited) continue;
    const char* between = source.publisher.empty() || source.title.empty() ? "" : ": ";
    cited.push_back(source.url.empty()
                        ? fmt::format("{}{}{}", source.publisher, between, source.title)
                        : std::string(source.url));
  }
  return joined(cited, "\n");
}

std::vector<Heading> detail_columns(Kinds kinds, Language say) {
  using enum Format;
  std::vector<Heading> columns;
  if (kinds.answers) {
    append(columns, {{say("Sources cited", "引用的信源"), text, "sources"},
                     {say("Model", "模型"), text, "model"},
                     {say("Repeat", "轮次"), integer, "repeat"}});
  }
  if (kinds.topics) {
    append(columns, {{say("Board rank", "热搜排名"), integer, "board_rank"},
                     {say("Heat", "热度"), integer, "heat"},
                     {say("Label", "标记"), text, "label"},
                     {say("Stale", "已过时"), text, "stale"}});
  }
  if (kinds.posts) {
    append(columns, {{say("Author", "作者"), text, "author"},
                     {say("Date", "发布时间"), text, "date"},
                     {say("Id", "内容编号"), text, "id"},
                     {say("Parent", "所属内容"), text, "parent_id"}});
  }
  if (kinds.topics || kinds.posts) columns.push_back({say("Link", "链接"), link, "source_url"});
  append(columns, {{say("Collected at", "采集时间"), text, "collected_at"},
                   {say("Tags", "标签"), text, "tags"}});
  return columns;
}

Row detail_values(const Record& record, Kinds kinds, Language say) {
  const Element details = parse(record.details);
  const Element fields = details["fields"];
  // An imported record has its fields among its tags.
  const auto field = [&](const char* name) {
    const std::string own = text_of(fields[name]);
    return own.empty() ? text_of(details["tags"][name]) : own;
  };
  Row row;
  if (kinds.answers) {
    append(row, {cited_in(record), text_of(details["model"]), number_of(details["repeat"])});
  }
  if (kinds.topics) {
    append(row, {number_of(fields["rank"]), number_of(fields["heat"]), field("label"),
                 field("stale") == "true" ? say("Yes", "是") : ""});
  }
  if (kinds.posts) {
    append(row,
           {field("author"), field("date"), std::string(record.id), text_of(details["parent_id"])});
  }
  if (kinds.topics || kinds.posts) row.emplace_back(text_of(details["source_url"]));
  Texts tags;
  if (simdjson::dom::object all; details["tags"].get(all) == simdjson::SUCCESS) {
    for (auto [name, value] : all) {
      tags.push_back(fmt::format("{}: {}", name, text_of(std::move(value))));
    }
  }
  append(row, {text_of(details["collected_at"]), joined(tags, "\n")});
  return row;
}

}  // namespace

EachRecord records_in(Language language, Call call) {
  return [=](std::string_view judge, const std::function<bool(const Record&)>& visitor) {
    call.each_record(judge, [&](Record record) {
      const std::string error =
          call.translate(read_coded(record.error, record.coded_error), language.code());
      record.error = error;
      return visitor(record);
    });
  };
}

Kinds kinds_among(const EachRecord& each_record) {
  Kinds kinds{.answers = false};
  each_record("", [&](const Record& record) {
    if (!record.is_ok() && record.query.empty()) return true;  // A source's failure.
    (record.kind == "answer"  ? kinds.answers
     : record.kind == "topic" ? kinds.topics
                              : kinds.posts) = true;
    if (!kinds.samples && record.details.find("\"sample\"") != std::string_view::npos)
      kinds.samples = text_of(parse(record.details)["tags"]["sample"]) == "true";
    return true;
  });
  kinds.answers = kinds.answers || !(kinds.topics || kinds.posts);
  return kinds;
}

std::vector<Judge> judges_to_read(const WordedReport& report) {
  return report.judges.empty() ? std::vector<Judge>(1) : report.judges;
}

std::vector<Heading> record_columns(const Judge& judge, const WordedReport& report) {
  using enum Format;
  const Language say = report.language;
  const bool has_answers = report.kinds.answers;
  std::vector<Heading> columns{
      {say("No.", has_answers ? "回答编号" : "记录编号"), text, "output_id"},
      {say("Platform", "平台"), text, "platform"},
      {has_answers ? say("Question", "问题") : say("Text", "内容"), text,
       has_answers ? "query" : "text"},
      {say("Status", "状态"), text, "status"},
      {say("Error", "错误原因"), text, "error"}};
  if (judge.gives_brands) {
    append(columns,
           {{say("Target named", "是否提及"), text, "mentioned"},
            {say("Rank (All Brands)", "排名（全部品牌）"), integer, "field_rank"},
            {say("Rank (Tracked Only)", "排名（仅追踪品牌）"), integer, "rank"},
            {say("Mentions", "提及次数"), integer, "mention_count"},
            {say("Stance", "态度"), text, "stance"},
            {say("Dimensions", "谈到的维度"), text, "dimensions"},
            {say("First mentions in context", "提及处（前三处）"), text, "mentions"},
            {say("Brands, in order", "各品牌（按出现先后）"), text, "brands"},
            {say("Other brands, in order", "未追踪的品牌（按出现先后）"), text, "other_brands"},
            {say("Said to be unknown", "回答称不了解的品牌"), text, "denied"}});
  }
  for (const Label& label : judge.labels)
    columns.push_back({label.title, text, "label:" + label.id});
  if (!judge.labels.empty()) columns.push_back({say("Evidence", "原文依据"), text, "evidence"});
  if (!judge.id.empty()) columns.push_back({say("Verdict", "评判结果"), text, "verdict"});
  if (has_answers) columns.push_back({say("Answer", "回答"), text, "text"});
  append(columns, detail_columns(report.kinds, say));
  return columns;
}

Row record_row(const Record& record, const Judge& judge, const WordedReport& report) {
  const Language say = report.language;
  const bool has_answers = report.kinds.answers;
  Row row;
  for (const std::string_view text :
       {record.output_id, record.platform, has_answers ? record.query : record.text, record.status,
        record.error}) {
    row.emplace_back(std::string(text));
  }
  if (judge.gives_brands) append(row, brand_values(record, judge, say));
  if (!judge.labels.empty()) append(row, label_values(record, judge, say));
  if (!judge.id.empty()) row.emplace_back(std::string(record.verdict));
  if (has_answers) row.emplace_back(std::string(record.text));
  append(row, detail_values(record, report.kinds, say));
  return row;
}

}  // namespace sounding::tabular
