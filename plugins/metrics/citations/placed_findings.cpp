#include "placed_findings.hpp"

#include "placed_course.hpp"

#include <cmath>

namespace sounding::citing {
namespace {

constexpr std::size_t collections_shown = 8;
constexpr std::size_t platforms_shown = 5;

const Column article_column{"title", {"Article", "文章"}};
const Column address_column{
    .id = "url", .label = {"Address", "链接"}, .unit = Unit::link, .role = Role::address};

/// Fisher's exact test, by doubling the lesser tail, of the questions that cite an article at all.
/// The two groups share no question, so they cannot be paired.
double p_value_of(const Divided& cited, const Divided& answers) {
  const auto questions = [](const QuestionCounts& counts) {
    return static_cast<int>(counts.by_question().size());
  };
  const auto ways = [](int all, int chosen) {
    double logarithm = 0;
    for (int step = 1; step <= chosen; ++step) logarithm += std::log((all - step + 1.0) / step);
    return logarithm;
  };
  const int on = questions(answers.on_target);
  const int off = questions(answers.off_target);
  const int seen = questions(cited.on_target);
  const int hits = seen + questions(cited.off_target);
  const int least = std::max(0, hits - off);
  double logarithm = ways(on, least) + ways(off, hits - least) - ways(on + off, hits);
  double at_most = 0;
  double at_least = 0;
  for (int count = least; count <= std::min(on, hits); ++count) {
    if (count > least) {
      logarithm += std::log((on - count + 1.0) * (hits - count + 1) / count / (off - hits + count));
    }
    if (count <= seen) at_most += std::exp(logarithm);
    if (count >= seen) at_least += std::exp(logarithm);
  }
  return 2 * std::min(at_most, at_least);
}

/// All that is said of one article.
struct Outcome {
  const PlacedCounts::OfArticle& counts;
  const Course& course;
  Estimate on_target;
  Estimate off_target;
  Phrase difference;

  const Article& article() const { return *counts.article; }
  std::string name() const { return counts.title.empty() ? article().url : counts.title; }
  int days_to(const FirstCitation& first) const {
    return static_cast<int>((first.date - article().date).count());
  }
};

class PlacedWriter {
 public:
  PlacedWriter(Call call, const PlacedCounts& counts, const Askings& askings, Findings& findings)
      : courses_(call, counts, askings), findings_(findings) {
    for (std::size_t at = 0; at < counts.articles.size(); ++at) {
      outcomes_.push_back(outcome_of(call, counts, at));
    }
  }

  void write() {
    findings_.memo = courses_.memo;
    add_table();
    add_course();
    add_events();
    for (const Outcome& outcome : outcomes_) add_alert(outcome);
    add_key_finding();
  }

 private:
  Outcome outcome_of(Call call, const PlacedCounts& counts, std::size_t at) const {
    const PlacedCounts::OfArticle& article = counts.articles[at];
    Outcome outcome{article, courses_.of_articles[at]};
    const std::optional<Sighting>& now = outcome.course.sightings.back();
    if (article.article->aim.empty() || !now || !now->rate.value) return outcome;
    const Divided answers = counts.answers_for(article);
    outcome.on_target = estimate_rate(call, article.in_rates.on_target, answers.on_target);
    outcome.off_target = estimate_rate(call, article.in_rates.off_target, answers.off_target);
    if (!outcome.on_target.value || !outcome.off_target.value || now->cited == 0) return outcome;
    const auto tests = static_cast<double>(counts.articles.size());
    if (p_value_of(article.in_rates, answers) * tests >= 0.05) {
      outcome.difference = {"Not clear", "不明确"};
    } else if (outcome.on_target.value > outcome.off_target.value) {
      outcome.difference = {"More in its targets", "目标问题更高"};
    } else {
      outcome.difference = {"More in the others", "其他问题更高"};
    }
    return outcome;
  }

  /// Whether a collection since its placing could have shown it.
  bool was_looked_for(const Outcome& outcome) const {
    for (std::size_t at = 0; at < courses_.dates.size(); ++at) {
      if (outcome.course.sightings[at] && courses_.dates[at] >= outcome.article().date) return true;
    }
    return false;
  }

  /// Such as "on 2026-03-09, 4 days after it was placed, by doubao".
  static Phrase when_first_cited(const Outcome& outcome, const FirstCitation& first) {
    const int days = outcome.days_to(first);
    Phrase delay = phrase("day {} after placing", "投放后第 {} 天", days);
    if (days == 0) delay = {"the day of placing", "投放当天"};
    if (days < 0) delay = phrase("{} day(s) before its date", "早于所填投放日期 {} 天", -days);
    return filled({"{} ({}), by {}", "{}（{}），{}"}, day_text(first.date), delay,
                  first_few(first.platforms, platforms_shown));
  }

  Phrase status_of(const Outcome& outcome) const {
    if (const std::optional<FirstCitation>& first = outcome.course.first) {
      Phrase words = when_first_cited(outcome, *first);
      if (first->may_be_earlier) append(words, {"; perhaps earlier", "；也可能更早"});
      return words;
    }
    if (was_looked_for(outcome)) return {"Not seen cited yet", "尚未见到引用"};
    if (!courses_.dates.empty() && courses_.dates.back() < outcome.article().date)
      return {"Placed after this collection", "本次采集时尚未投放"};
    return {"Unknown", "未知"};
  }

  static Table empty_table() {
    const std::string cites = std::string(facet::page.cited) + "{}";
    Table table{
        "placed",
        {"Placed articles", "已投放文章"},
        {article_column,
         address_column,
         {"date", {"Placed on", "投放日期"}},
         {"status", {"First cited", "首次被引用"}},
         {"cited", {"Answers citing it now", "本期引用它的回答"}, Unit::count, Evidence{{cites}}}}};
    table.note = {
        "A first citation is the first that a collection saw. The shares are of this "
        "collection's answers.",
        "“首次被引用”指历次采集中第一次见到引用。各比例按本期的回答计算。"};
    const auto add_rate = [&](const char* id, Phrase label, const char* among) {
      table.add_estimated({.id = id,
                           .label = std::move(label),
                           .unit = Unit::rate,
                           .evidence = Evidence{{std::string(among) + "{}"}, cites},
                           .split = {{"Citing", "有引用"}, {"Not citing", "无引用"}}});
    };
    add_rate("target_rate", {"In its target questions", "目标问题中"}, facet::on_target);
    add_rate("other_rate", {"In the others", "其他问题中"}, facet::off_target);
    table.columns.insert(table.columns.end(), {{"difference", {"Difference", "两者差异"}},
                                               {.id = "first_cited",
                                                .label = {"Date of first citation", "首次引用日期"},
                                                .role = Role::detail},
                                               {.id = "days",
                                                .label = {"Days after placing", "距投放天数"},
                                                .unit = Unit::count,
                                                .role = Role::detail}});
    return table;
  }

  void add_table() {
    Table table = empty_table();
    Texts early;
    for (const Outcome& outcome : outcomes_) {
      const std::optional<Sighting>& now = outcome.course.sightings.back();
      const std::optional<FirstCitation>& first = outcome.course.first;
      Json& row = table.rows.emplace_back(Json::array(
          {outcome.counts.title, outcome.article().url, day_text(outcome.article().date),
           status_of(outcome), now ? Json(now->cited) : Json()}));
      outcome.on_target.add_to(row);
      outcome.off_target.add_to(row);
      row.push_back(outcome.difference.empty() ? Json("") : Json(outcome.difference));
      row.push_back(first ? Json(day_text(first->date)) : Json());
      row.push_back(first ? Json(outcome.days_to(*first)) : Json());
      table.keys.push_back({outcome.article().page, PlacedCounts::aim_key(outcome.counts.aim)});
      if (first && outcome.days_to(*first) < 0) early.push_back(outcome.name());
    }
    findings_.tables.push_back(std::move(table));
    if (early.empty()) return;
    findings_.notices.push_back(filled(
        {"Cited before the date given for it, so the date is wrong or the page is older: {}.",
         "以下文章在所填投放日期之前就已被引用，可能是日期有误，或页面早已存在：{}。"},
        first_few(early, 10)));
  }

  void add_course() {
    const std::size_t count = courses_.dates.size();
    if (count < 2) return;
    Table table{"placed_course",
                {"Placed articles over time", "已投放文章的引用走势"},
                {article_column, address_column}};
    table.form = "heat";
    table.heading = {"Articles over time", "文章引用走势"};
    table.note = {
        "The share of each collection's answers that cite it. A dash means that this is unknown.",
        "各次采集中引用该文章的回答占比。“–”表示未知，而不是没有引用。"};
    const std::size_t begin = count - std::min(count, collections_shown);
    for (std::size_t at = begin; at < count; ++at) {
      table.add_estimated({fmt::format("collection_{}", at + 1),
                           in_both(day_text(courses_.dates[at])), Unit::rate});
    }
    // The earlier collections' answers are in their own reports.
    table.columns[table.columns.size() - 3].evidence = {{facet::in_watched},
                                                        std::string(facet::page.cited) + "{}"};
    for (const Outcome& outcome : outcomes_) {
      Json& row =
          table.rows.emplace_back(Json::array({outcome.counts.title, outcome.article().url}));
      for (std::size_t at = begin; at < count; ++at)
        outcome.course.sightings[at].value_or(Sighting()).rate.add_to(row);
      table.keys.push_back({outcome.article().page});
    }
    findings_.tables.push_back(std::move(table));
  }

  void add_events() {
    std::map<std::chrono::sys_days, Texts> by_day;
    for (const Outcome& outcome : outcomes_)
      by_day[outcome.article().date].push_back(outcome.name());
    for (const auto& [day, names] : by_day) {
      findings_.events.push_back(
          {day_text(day), names.size() == 1
                              ? phrase("Placed: {}", "投放：{}", names.front())
                              : phrase("{} articles placed", "投放 {} 篇文章", names.size())});
    }
  }

  void add_alert(const Outcome& outcome) {
    const std::optional<FirstCitation>& first = outcome.course.first;
    if (!first || !first->is_new) return;
    Phrase text = filled({"The placed article \"{}\" was first seen cited on {}.",
                          "已投放文章《{}》首次见到被引用：{}。"},
                         outcome.name(), when_first_cited(outcome, *first));
    if (first->may_be_earlier) {
      append(text, {" Whether an earlier collection cited it is not known yet.",
                    "更早的采集是否引用过它，目前未知。"});
    }
    findings_.alerts.push_back({.kind = "first_citation",
                                .key = outcome.article().page,
                                .text = text,
                                .details = {{"url", outcome.article().url},
                                            {"placed", day_text(outcome.article().date)},
                                            {"first_cited", day_text(first->date)},
                                            {"days", outcome.days_to(*first)},
                                            {"platforms", first->platforms},
                                            {"answers", outcome.counts.cited.total()}}});
  }

  void add_key_finding() {
    const Outcome* best = nullptr;
    std::size_t followed = 0;
    std::size_t cited = 0;
    for (const Outcome& outcome : outcomes_) {
      if (!outcome.course.first && !was_looked_for(outcome)) continue;
      ++followed;
      if (!outcome.course.first) continue;
      ++cited;
      if (best == nullptr || outcome.counts.cited.total() > best->counts.cited.total())
        best = &outcome;
    }
    if (followed == 0) return;
    Phrase words = phrase("Placed articles seen cited so far: {} of {}.",
                          "已投放的 {1} 篇文章中，已有 {0} 篇被引用。", cited, followed);
    if (best == nullptr) {
      words = phrase("Placed articles seen cited so far: none of {}.",
                     "已投放的 {} 篇文章尚未见到被引用。", followed);
    } else {
      append(words, result_of(*best));
    }
    findings_.key_findings.push_back(without_braces(words));
  }

  Phrase result_of(const Outcome& outcome) const {
    Phrase words = filled({" \"{}\" was first cited on {}.", "《{}》首次被引用：{}。"},
                          outcome.name(), status_of(outcome));
    const Estimate overall = outcome.course.sightings.back().value_or(Sighting()).rate;
    if (outcome.on_target.value) {
      append(words, filled({" It is now cited in {} of the answers to its target questions.",
                            "本期在目标问题的回答中，其引用率为 {}。"},
                           rate_in_words(outcome.on_target)));
    } else if (overall.value) {
      append(words, filled({" It is now cited in {} of the answers.", "本期其引用率为 {}。"},
                           rate_in_words(overall)));
    }
    return words;
  }

  Courses courses_;
  std::vector<Outcome> outcomes_;
  Findings& findings_;
};

}  // namespace

void add_placed(Call call, const PlacedCounts& counts, const Askings& askings, Findings& findings) {
  if (counts.articles.empty()) return;
  PlacedWriter(call, counts, askings, findings).write();
  std::ranges::copy(counts.notices(askings), std::back_inserter(findings.notices));
}

}  // namespace sounding::citing
