#include "common/basics/phrase.hpp"
#include "findings.hpp"

namespace sounding::facts {
namespace {

Evidence among(const char* facet) { return {.among = {std::string(facet) + "{}"}}; }

Column count_column(const char* id, Phrase label, const char* facet) {
  return {.id = id, .label = std::move(label), .unit = Unit::count, .evidence = among(facet)};
}

Phrase status_of(const Mistake& mistake) {
  return mistake.is_outdated ? Phrase{"Outdated", "已过时"} : Phrase{"Wrong", "错误"};
}

Phrase source_of(const Mistake& mistake) {
  const auto pages = pages_of(mistake);
  if (pages.empty()) return {"None known", "未见引用"};
  const std::string& title = pages.front().second.title;
  if (pages.front().second.there > 0) return {title, title};
  return {"Not known: the answers do not say where they cite", "不详（回答未标明引用位置）"};
}

}  // namespace

Phrase heading_of(const Mistake& mistake) {
  return phrase("{}, {}: “{}”", "{} {}：“{}”", mistake.fact->product, mistake.fact->attribute,
                mistake.stated);
}

Phrase platforms_of(const Mistake& mistake) {
  std::vector<std::pair<std::string, std::int64_t>> platforms(mistake.platforms.begin(),
                                                              mistake.platforms.end());
  std::ranges::stable_sort(platforms, std::greater(),
                           &std::pair<std::string, std::int64_t>::second);
  Phrase list;
  for (const auto& [name, answers] : platforms) {
    if (!name.empty()) add_to_list(list, phrase("{} ({})", "{}（{}）", name, answers));
  }
  return list;
}

std::vector<std::pair<std::string, CitedPage>> pages_of(const Mistake& mistake) {
  std::vector<std::pair<std::string, CitedPage>> pages(mistake.pages.begin(), mistake.pages.end());
  std::ranges::stable_sort(pages, std::greater(), [](const auto& page) {
    return std::pair(page.second.there, page.second.somewhere);
  });
  return pages;
}

Table mistakes_table(std::span<const Listed> mistakes) {
  Table table{
      .id = "errors",
      .title = {"Wrong and outdated statements", "错误和过时的说法"},
      .columns = {{.id = "statement", .label = {"Statement", "说法"}},
                  {.id = "status", .label = {"Finding", "判定"}},
                  {.id = "product", .label = {"Product", "产品"}, .role = Role::detail},
                  {.id = "attribute", .label = {"Attribute", "属性"}, .role = Role::detail},
                  {.id = "stated", .label = {"Stated", "回答所说"}, .role = Role::detail},
                  {.id = "expected", .label = {"Right value", "正确的值"}},
                  count_column("answers", {"Answers", "回答数"}, facet::repeats),
                  {.id = "platforms", .label = {"Assistants", "出现的平台"}},
                  {.id = "source", .label = {"Most cited at that sentence", "该句最常引用"}},
                  {.id = "quote", .label = {"Example", "原文示例"}}},
      .form = "cards",
      .note = {"Equal values are one statement, whatever their units. The commonest come first.",
               "数值相同的说法合为一条，不论单位和写法。出现最多的排在前面。"},
      .placement = Placement::first};
  for (const auto& [key, mistake] : mistakes) {
    const FactCount& fact = *mistake->fact;
    table.rows.push_back(
        Json::array({heading_of(*mistake), status_of(*mistake), fact.product, fact.attribute,
                     mistake->stated, fact.expected, mistake->answers, platforms_of(*mistake),
                     source_of(*mistake), mistake->quote}));
    table.keys.push_back({key});
  }
  return table;
}

Table pages_table(std::span<const Listed> mistakes) {
  constexpr std::size_t most_pages = 3;
  Table table{
      .id = "error_pages",
      .title = {"Pages cited with those statements", "这些说法引用的页面"},
      .columns =
          {{.id = "page", .label = {"Page", "页面"}},
           {.id = "url", .label = {"Address", "网址"}, .unit = Unit::link, .role = Role::address},
           {.id = "statement", .label = {"Statement", "说法"}, .role = Role::caption},
           count_column("at_sentence", {"Cited at that sentence", "在该句引用"},
                        facet::cites_there),
           count_column("in_answer", {"Cited, place unknown", "引用位置不详"},
                        facet::cites_somewhere)},
      .note = {"Up to three pages for each statement, counted by answers. A cited page need not "
               "hold the mistake, so read it before you ask for a correction.",
               "每条说法最多列三个页面，按回答数计。被引用的页面不一定含有该错误，请先打开核实，再"
               "联系更正。"}};
  for (const auto& [key, mistake] : mistakes) {
    const auto pages = pages_of(*mistake);
    for (const auto& [name, page] : std::span(pages).first(std::min(pages.size(), most_pages))) {
      table.rows.push_back(
          Json::array({page.title, page.url.empty() ? Json() : Json(page.url), heading_of(*mistake),
                       page.there > 0 ? Json(page.there) : Json(), page.somewhere}));
      table.keys.push_back({key + name});
    }
  }
  return table;
}

Table facts_table(Call call, const FactCounts& counts) {
  Table table{
      .id = "facts",
      .title = {"By product and attribute", "各产品、各属性的核对结果"},
      .columns = {{.id = "fact", .label = {"Fact", "事实"}},
                  {.id = "expected", .label = {"Right value", "正确的值"}, .role = Role::caption},
                  {.id = "product", .label = {"Product", "产品"}, .role = Role::detail},
                  {.id = "attribute", .label = {"Attribute", "属性"}, .role = Role::detail},
                  count_column("answers", {"Answers stating it", "回答数"}, facet::states),
                  count_column("right", {"Right", "正确"}, facet::right),
                  count_column("outdated", {"Outdated", "过时"}, facet::outdated),
                  count_column("wrong", {"Wrong", "错误"}, facet::wrong)},
      .heading = {"By fact", "各项事实"},
      .note = {"An answer that gives two values may be in two columns. A fact that no answer "
               "states is not listed.",
               "一条回答给出两个值时，可能计入两列。没有回答说到的事实不列出。"}};
  Evidence evidence = among(facet::states);
  evidence.counted = std::string(facet::misstates) + "{}";
  table.add_estimated({.id = "error_rate",
                       .label = {"Wrong or outdated", "出错率"},
                       .unit = Unit::rate,
                       .evidence = evidence,
                       .split = {{"Wrong or outdated", "错误或过时"}, {"Right", "正确"}}});
  std::vector<const std::pair<const std::string, FactCount>*> order;
  for (const auto& entry : counts.facts) order.push_back(&entry);
  std::ranges::stable_sort(order, std::greater(), [](const auto* entry) {
    return std::pair(entry->second.misstating.total(), entry->second.stating.total());
  });
  for (const auto* entry : order) {
    const auto& [key, fact] = *entry;
    Json row =
        Json::array({fact.product + ' ' + fact.attribute, fact.expected, fact.product,
                     fact.attribute, fact.stating.total(), fact.right, fact.outdated, fact.wrong});
    estimate_rate(call, fact.misstating, fact.stating).add_to(row);
    table.rows.push_back(std::move(row));
    table.keys.push_back({key});
  }
  return table;
}

}  // namespace sounding::facts
