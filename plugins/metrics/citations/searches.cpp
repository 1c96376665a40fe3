#include "searches.hpp"

#include "common/citing/locator.hpp"

namespace sounding::citing {
namespace {

// English only: keys, which no page shows.
constexpr const char* searched_facet = "searched:";
constexpr const char* named_facet = "names target";

bool is_a_year(const std::string& unit) {
  return unit.size() == 4 && unit >= "2015" && unit <= "2049" &&
         unit.find_first_not_of("0123456789") == std::string::npos;
}

Table empty_searches(bool has_target) {
  Table table{"searches",
              {"What assistants searched for", "AI 实际搜索了什么"},
              {{"search", {"Search", "搜索词"}},
               {"answers",
                {"Answers", "回答数"},
                Unit::count,
                Evidence{{std::string(searched_facet) + "{}"}}}}};
  table.heading = {"Searches", "AI 的搜索词"};
  table.note = {
      "An assistant searches the web in its own words before it answers, and an article has to be "
      "found by those. Each search is shown with its questions. Near copies are merged.",
      "AI 回答前会用自己的措辞联网搜索，文章要能被这些词搜到才有机会被引用。"
      "每个搜索词都附有引出它的问题，相近的搜索词已合并。"};
  if (has_target) {
    table.add_estimated({.id = "named_rate",
                         .label = {"Of those, naming us", "其中提及本品牌"},
                         .unit = Unit::rate,
                         .evidence = Evidence{{std::string(searched_facet) + "{}"}, named_facet},
                         .split = {{"Named", "提及"}, {"Not named", "未提及"}}});
  }
  table.columns.push_back({"platforms", {"Assistants", "AI 平台"}});
  table.columns.push_back(
      {.id = "questions", .label = {"For the questions", "来自哪些问题"}, .role = Role::caption});
  return table;
}

}  // namespace

std::string Searches::key_of(std::string_view text) const {
  // A filler in Chinese is several units.
  std::string rest = folded(text);
  for (const std::string& filler : fillers_) {
    if (filler.empty() || static_cast<unsigned char>(filler.front()) < 0x80) continue;
    for (std::size_t at = 0; (at = rest.find(filler, at)) != std::string::npos;)
      rest.replace(at, filler.size(), " ");
  }
  Texts units = units_of(rest);
  std::erase_if(units, [&](const std::string& unit) {
    return is_a_year(unit) || std::ranges::count(fillers_, unit) > 0;
  });
  std::ranges::sort(units);
  std::string key;
  for (const std::string& unit : units) key.append(unit) += ' ';
  return key;
}

void Searches::add(const Answer& answer, Asking asking, Tally& tally) {
  if (answer.searches.empty()) return;
  const bool names_target = std::ranges::count(answer.brands, target_) > 0;
  if (names_target) tally.add_facet(named_facet);
  std::set<std::string> seen;
  for (const std::string_view written : answer.searches) {
    const std::string text = shortened(trimmed(written));
    const std::string key = key_of(text);
    if (key.empty()) continue;
    telling_.insert(asking.platform);
    Search& search = searches_[key];
    if (search.text.empty() || text.size() < search.text.size()) search.text = text;
    if (!seen.insert(key).second) continue;
    search.answers.add(asking);
    if (names_target) search.with_target.add(asking);
    tally.add_facet(searched_facet, key);
  }
}

void Searches::add_table(Call call, const Askings& askings, std::size_t max_rows,
                         Findings& findings) const {
  if (telling_.empty()) return;
  Table table = empty_searches(!target_.empty());
  Texts silent;
  for (std::size_t platform = 0; platform < askings.platforms.size(); ++platform) {
    if (!telling_.contains(platform)) silent.push_back(askings.platforms[platform]);
  }
  if (!silent.empty()) {
    append(table.note, filled({" No searches are known for {}.", "以下平台没有给出搜索词：{}。"},
                              first_few(silent, 10)));
  }
  auto ranked = greatest_first(searches_.entries(), &Search::weight);
  cap_rows(ranked, max_rows, searches_.shortfall(), table.title, findings.notices);
  for (const auto* named : ranked) {
    const auto& [key, search] = *named;
    Json& row = table.rows.emplace_back(Json::array({search.text, search.answers.total()}));
    if (!target_.empty())
      estimate_rate(call, search.with_target.by_question(), search.answers.by_question())
          .add_to(row);
    Texts questions;
    for (const std::size_t question : search.answers.questions(askings))
      questions.push_back(shortened(askings.questions[question].text));
    row.push_back(first_few(search.answers.platforms(askings), 5));
    row.push_back(first_few(questions, 2, {" / ", " / "}));
    table.keys.push_back({key});
  }
  findings.tables.push_back(std::move(table));
}

}  // namespace sounding::citing
