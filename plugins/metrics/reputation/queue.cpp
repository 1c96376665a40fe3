#include "queue.hpp"

#include "common/basics/phrase.hpp"
#include "common/citing/answer.hpp"

#include <sounding/sentences.hpp>

#include <algorithm>

namespace sounding::reputation {
namespace {

constexpr std::size_t pages_of_a_kind = 3;

/// Where a mark may stand that cites for a quote: in its sentences, or among the marks after them.
Span reach_of(Span quote, const std::vector<Sentence>& sentences) {
  Span reach = quote;
  bool follows = false;
  for (const Sentence& sentence : sentences) {
    if (sentence.span.end <= quote.begin) continue;
    const bool is_mark = sentence.text.starts_with("([") || sentence.text.starts_with("[");
    const bool is_attached = follows && is_mark && sentence.span.begin <= reach.end + 1;
    if (sentence.span.begin >= quote.end && !is_attached) break;
    reach = {std::min(reach.begin, sentence.span.begin), sentence.span.end};
    follows = true;
  }
  return reach;
}

/// Adds the number of cited pages, those cited at the quotes, and the others.
void add_pages(const Record& record, const std::vector<Span>& quotes, Json& row) {
  const citing::Answer answer = citing::read_answer(record);
  std::vector<Span> reaches;
  if (!answer.sources.empty()) {
    const std::vector<Sentence> sentences = sentences_of(record.text);
    for (const Span quote : quotes) reaches.push_back(reach_of(quote, sentences));
  }
  const auto is_at_quote = [&](std::int64_t at) {
    return std::ranges::any_of(reaches, [at](Span one) { return one.begin < at && at <= one.end; });
  };
  std::array<std::vector<std::string_view>, 2> pages;
  for (const citing::Answer::Source& source : answer.sources) {
    if (source.cited && !source.url.empty())
      pages[std::ranges::any_of(source.positions, is_at_quote) ? 0 : 1].push_back(source.url);
  }
  const std::size_t count = pages[0].size() + pages[1].size();
  row.push_back(count > 0 || answer.citations_known.value_or(false) ? Json(count) : Json());
  for (auto& urls : pages) {
    urls.resize(pages_of_a_kind, "");
    for (const std::string_view url : urls) row.push_back(url);
  }
}

Phrase review_words(std::string_view review) {
  if (review.empty()) return {"Not reviewed", "未复核"};
  const std::string decision = Json::parse(review).value("decision", "");
  if (decision == "correct") return {"Confirmed", "判断正确"};
  if (decision == "needs_correction") return {"Corrected", "已更正"};
  return {"Uncertain", "暂不能确定"};
}

}  // namespace

void Queue::add(const Record& record, const std::vector<Said>& said, const Themes& themes) {
  const auto criticises = [](const Said& one) { return one.opinion->side == criticism; };
  const std::ptrdiff_t count = std::ranges::count_if(said, criticises);
  if (count == 0) return;
  ++total_;
  Place place(!record.review.empty(), -count, total_);
  if (rows_.size() == capacity) {
    if (place > rows_.rbegin()->first) return;
    rows_.erase(std::prev(rows_.end()));
  }
  Phrase titles;
  std::string words;
  std::vector<Span> quotes;
  for (const Said& one : said) {
    if (!criticises(one)) continue;
    add_to_list(titles, themes.title(one.theme));
    const Span span = one.opinion->span;
    if (std::ranges::count(quotes, span.begin, &Span::begin) > 0) continue;
    quotes.push_back(span);
    words += (words.empty() ? "" : " … ") + plain_quote(one.opinion->quote);
  }
  Json row = Json::array({titles, words, record.platform, record.query});
  add_pages(record, quotes, row);
  row.push_back(review_words(record.review));
  row.push_back(record.output_id);
  rows_.emplace(std::move(place), std::move(row));
}

Table Queue::table(const std::string& target) const {
  Table table{
      .id = "negative_answers",
      .title = phrase("Answers that criticise {}", "批评{}的回答", target),
      .columns = {{"themes", {"Criticised for", "批评的方面"}},
                  {"quote", {"What it says", "原话"}},
                  {"platform", {"Assistant", "AI 助手"}},
                  {"question", {"Question", "问题"}},
                  {.id = "pages",
                   .label = {"Pages cited", "引用页面数"},
                   .unit = Unit::count,
                   .role = Role::detail}},
      .form = "cards",
      .heading = {"Negative answers", "负面回答"},
      .note = {"Those that nobody has checked come first. A page that is cited at the sentence is "
               "the first place to look for where a criticism comes from.",
               "尚未复核的排在前面。要追查批评的来源，请先看该句引用的页面。"},
      .placement = Placement::last};
  const auto add_links = [&](const char* id, const char* en, const char* zh) {
    for (std::size_t number = 1; number <= pages_of_a_kind; ++number) {
      table.columns.push_back(
          {.id = id + std::to_string(number), .label = phrase(en, zh, number), .unit = Unit::link});
    }
  };
  add_links("cited_here_", "Cited at the sentence {}", "该句引用 {}");
  add_links("cited_elsewhere_", "Also cited {}", "回答还引用 {}");
  table.columns.push_back({.id = "review", .label = {"Review", "复核"}, .is_internal = true});
  table.columns.push_back({"output_id", {"Whole answer", "回答全文"}});
  for (const auto& [place, row] : rows_) table.rows.push_back(row);
  return table;
}

}  // namespace sounding::reputation
