#include "measure/plain_words.hpp"

#include "base/phrase.hpp"
#include "stats/changes.hpp"
#include "stats/figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding {
namespace {

/// With fewer, even a change in every question has a p-value above 0.05.
constexpr int fewest_questions_to_tell = 6;
constexpr std::size_t names_shown = 5;

bool has_moved(const Json& change) {
  return change["verdict"] == "up" || change["verdict"] == "down";
}

std::string value_text(const Json& value, const Json& figure) {
  return is_fraction(figure) ? fmt::format("{:.1f}%", value.get<double>() * 100)
                             : fmt::format("{:.1f}", value.get<double>());
}

/// `place` is a platform, or empty for all.
/// `looks` is the number of figures among which this one was picked for having moved.
Json sentence(const Json& figure, const Json& change, const std::string& place, int looks = 1) {
  const bool up = change["verdict"] == "up";
  const bool is_better = change.value("is_better", false);
  const double p_value = change["p_value"];
  const auto say = [&](const char* english, const char* chinese) {
    return phrase(english, chinese, figure["label"]["en"].get<std::string>(),
                  figure["label"].value("zh", ""), value_text(change["before"], figure),
                  value_text(change["after"], figure),
                  p_value < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", p_value),
                  place.empty() ? "" : " on " + place, place.empty() ? "" : place + " 上的",
                  up ? "rose" : "fell", up ? "上升" : "下降", looks, is_better ? "better" : "worse",
                  is_better ? "变好" : "变差");
  };
  if (has_moved(change) && p_value * looks >= significance) {
    return say(
        "{0}{5} went from {2} to {3} ({4}), which would be {10}. Among {9} figures, that is only a "
        "hint.",
        "{6}{1}由 {2} 到 {3}（{4}），可能{11}；因同时检验了 {9} "
        "项指标，这只是迹象，尚不能下结论。");
  }
  // A rank that "rises" is read as a better one.
  if (has_moved(change) && figure["higher_is_better"] == false)
    return say("{0}{5} got {10}: from {2} to {3} ({4}).", "{6}{1}{11}：由 {2} 变为 {3}（{4}）。");
  if (has_moved(change))
    return say("{0}{5} {7} from {2} to {3} ({4}), which is {10}.",
               "{6}{1}由 {2} {8}到 {3}（{4}），表现{11}。");
  return say("{0}{5} shows no clear change: from {2} to {3} is within chance ({4}).",
             "{6}{1}没有明确变化：由 {2} 到 {3}，在随机波动范围内（{4}）。");
}

std::string list_of(const Json& names) {
  std::vector<std::string> shown;
  for (const Json& name : names) shown.push_back(shown.size() < names_shown ? dump(name) : "...");
  shown.resize(std::min(shown.size(), names_shown + 1));
  return fmt::to_string(fmt::join(shown, ", "));
}

void say_unmatched(const Json& unmatched, Json& words) {
  for (const auto& [side, lists] : unmatched.items()) {
    for (const auto& [what, names] : lists.items()) {
      if (names.empty()) continue;
      words.push_back(phrase("Left out, with no counterpart: {0} of the {1} {2} ({5}).",
                             "{4}有 {0} 个{3}无法配对，未参与比较：{5}。", names.size(), what, side,
                             what == "questions" ? "问题" : "平台",
                             side == "before" ? "前期" : "本期", list_of(names)));
    }
  }
}

void say_what_it_would_take(const Json& group, const Json& change, Json& words) {
  const int asked = group["questions"];
  if (change.contains("questions_needed")) {
    words.push_back(
        phrase("To see a 5-point change would take about {} questions; this comparison has {}.",
               "要看出 5 个百分点的变化，大约需要 {} 个问题；本次比较有 {} 个。",
               std::max(change["questions_needed"].get<int>(), fewest_questions_to_tell), asked));
  } else if (asked >= 2) {
    words.push_back(
        phrase("Every question changed alike, so the number of questions that a 5-point change "
               "would need cannot be estimated.",
               "各问题的变化完全一致，无法估计看出 5 个百分点的变化需要多少问题。"));
  }
  if (asked < fewest_questions_to_tell) {
    words.push_back(phrase("With fewer than six questions, no change can be told from chance.",
                           "问题少于 6 个时，任何变化都无法与随机波动区分。"));
  }
}

void say_changes(const Json& metric, Json& words) {
  const Json& group = leading_group(metric);
  const auto is_tested = [&](const Json& figure) {
    const std::string id = figure["id"];
    return group["changes"].contains(id) && !group["changes"][id]["p_value"].is_null();
  };
  const auto tested = static_cast<int>(std::ranges::count_if(metric["figures"], is_tested));
  const Json* first = nullptr;
  bool any_moved = false;
  for (const Json& figure : metric["figures"]) {
    if (!is_tested(figure)) continue;
    const std::string id = figure["id"];
    const Json& change = group["changes"][id];
    const bool is_first = first == nullptr;
    if (is_first || has_moved(change)) {
      words.push_back(sentence(figure, change, "", is_first ? 1 : tested));
    }
    if (!is_first) continue;
    if (change.contains("why_unclear")) words.push_back(change["why_unclear"]);
    first = &change;
    any_moved = has_moved(change);
    const Json& platforms = metric["lead"].is_null() ? metric["by_platform"] : group["by_platform"];
    for (const Json& platform : platforms) {
      if (platforms.size() < 2 || !has_moved(platform["changes"][id])) continue;
      words.push_back(sentence(figure, platform["changes"][id], platform["name"]));
    }
  }
  if (first == nullptr) {
    words.push_back(
        phrase("The two sides have no question and platform in common with a figure to compare.",
               "两期没有可供比较的相同问题和平台。"));
  } else if (!any_moved) {
    say_what_it_would_take(group, *first, words);
  }
}

}  // namespace

Json plain_words(const Json& metric) {
  Json words = Json::array();
  if (metric["comparable"] == false) {
    const std::vector<std::string> commands = metric["rejudge"];
    words.push_back(phrase(
        "Not comparable: the runs were judged with different settings, such as another list of "
        "brands, or by judges that count differently. Judge them alike, then compare the new run: "
        "{}",
        "无法比较：两期的评判设置（例如品牌列表）或评判方式不同。请先按相同设置重新评判，再比较新的"
        "运行：{}",
        fmt::to_string(fmt::join(commands, "; "))));
    return words;
  }
  say_changes(metric, words);
  if (!metric["lead"].is_null()) {
    const Json name =
        metric["traits"].value("lead_label", Json{{"en", metric["lead"]}, {"zh", metric["lead"]}});
    words.push_back(phrase("This is said of the {0} {1} questions.", "以上结论基于 {0} 个{2}问题。",
                           leading_group(metric)["questions"].get<int>(), name.value("en", ""),
                           name.value("zh", "")));
  }
  say_unmatched(metric["unmatched"], words);
  return words;
}

}  // namespace sounding
