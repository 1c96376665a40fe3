#include "measure/plain_words.hpp"

#include "stats/paired.hpp"
#include "stats/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sounding {
namespace {

constexpr std::size_t names_shown = 5;

using Words = std::vector<Phrase>;

Phrase list_of(const std::vector<std::string>& names) {
  Phrase list;
  for (std::size_t at = 0; at < std::min(names.size(), names_shown); ++at) {
    list.en += (at == 0 ? "" : ", ") + dump(names[at]);
    list.zh += "“" + names[at] + "”";
  }
  return names.size() > names_shown ? Phrase{list.en + ", ...", list.zh + "等"} : list;
}

void say_unmatched(const Unmatched::Side& unmatched, const Phrase& side, Words& words) {
  const auto say = [&](const std::vector<std::string>& names, const Phrase& what) {
    if (names.empty()) return;
    const Phrase list = list_of(names);
    words.push_back(phrase("Left out, with no counterpart: {0} of the {1} {2} ({5}).",
                           "{4}有 {0} 个{3}无法配对，未参与比较：{6}。", names.size(), what.en,
                           side.en, what.zh, side.zh, list.en, list.zh));
  };
  say(unmatched.questions, {"questions", "问题"});
  say(unmatched.platforms, {"platforms", "平台"});
}

void say_what_it_would_take(std::int64_t asked, const Change& change, Words& words) {
  if (change.questions_needed) {
    words.push_back(
        phrase("To see a 5-point change would take about {} questions; this comparison has {}.",
               "要看出 5 个百分点的变化，大约需要 {} 个问题；本次比较有 {} 个。",
               std::max(*change.questions_needed, fewest_questions_to_tell), asked));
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

void say_platforms(const std::vector<ChangedGroup>& platforms, const Figure& figure, Words& words) {
  if (platforms.size() < 2) return;
  for (const ChangedGroup& platform : platforms) {
    const Change change = platform.changes.of(figure.id);
    if (change.is_clear()) words.push_back(change_words(figure, change, platform.name));
  }
}

/// Of two channels, neither of which came first. `looks` is as for `change_words`.
Phrase gap_words(const Figure& figure, const Change& change,
                 const std::vector<std::string>& channels, int looks) {
  const auto say = [&](const char* english, const char* chinese) {
    return phrase(english, chinese, figure.label.en, figure.label.zh, channels[0],
                  value_text(change.before.value(), figure), channels[1],
                  value_text(change.after.value(), figure), p_text(change.p_value.value()), looks);
  };
  if (!change.is_clear()) {
    return say("{0} does not clearly differ: {3} on {2} and {5} on {4} is within chance ({6}).",
               "{1}没有明确差异：{2} 为 {3}，{4} 为 {5}，在随机波动范围内（{6}）。");
  }
  if (change.p_value.value() * looks >= significance) {
    return say("{0} is {3} on {2} and {5} on {4} ({6}). Among {7} figures, that is only a hint.",
               "{1}在 {2} 为 {3}，在 {4} 为 {5}（{6}）；因同时检验了 {7} 项指标，这只是迹象。");
  }
  return say("{0} differs on the same questions: {3} on {2}, against {5} on {4} ({6}).",
             "同样的问题，{1}确有差异：{2} 为 {3}，{4} 为 {5}（{6}）。");
}

/// One group that moved beside one that did not clearly move is no proof that they differ.
void say_differences(const ComparedMetric& metric, const Figure& figure, Words& words) {
  for (const GroupDifference& difference : metric.differences) {
    if (difference.figure == figure.id && difference.by != "question_type")
      words.push_back(difference.words);
  }
}

/// A value that rose, shown by itself, would pass for proof.
void say_untagged(const ComparedMetric& metric, Words& words) {
  for (const auto& [tag, groups] : metric.by_tag) {
    if (groups.size() != 1 || groups.front().questions == metric.total.questions || metric.lift)
      continue;
    words.push_back(phrase(
        "The other questions have no {0}, and may have moved just as much. To test that: --treated "
        "{0}={1}",
        "其余问题没有标签“{0}”，它们可能也有同样的变化。要检验这一点，请使用 --treated {0}={1}",
        tag, groups.front().name));
  }
}

void say_changes(const ComparedMetric& metric, const std::vector<std::string>& channels,
                 Words& words) {
  const auto sentence = [&](const Figure& figure, const Change& change, int looks) {
    return channels.empty() ? change_words(figure, change, "", looks)
                            : gap_words(figure, change, channels, looks);
  };
  const ChangedGroup& group = metric.leading();
  const auto is_tested = [&](const Figure& figure) {
    return group.changes.of(figure.id).p_value.has_value();
  };
  const auto tested = static_cast<int>(std::ranges::count_if(metric.figures, is_tested));
  const Change* first = nullptr;
  for (const Figure& figure : metric.figures) {
    if (!is_tested(figure)) continue;
    const Change& change = *group.changes.find(figure.id);
    if (first != nullptr) {
      if (change.is_clear()) words.push_back(sentence(figure, change, tested));
      continue;
    }
    first = &change;
    words.push_back(sentence(figure, change, 1));
    if (!change.why_unclear.empty()) words.push_back(change.why_unclear);
    say_platforms(metric.leading_platforms(), figure, words);
    say_differences(metric, figure, words);
  }
  if (first == nullptr && !channels.empty()) {
    words.push_back(phrase("{} and {} have no question on which both have a figure to compare.",
                           "没有哪个问题在 {} 和 {} 上都有可供比较的数字。", channels[0],
                           channels[1]));
  } else if (first == nullptr) {
    words.push_back(
        phrase("The two sides have no question and platform in common with a figure to compare.",
               "两期没有可供比较的相同问题和平台。"));
  } else if (!first->is_clear()) {
    say_what_it_would_take(group.questions, *first, words);
  }
}

}  // namespace

Phrase change_words(const Figure& figure, const Change& change, const std::string& place,
                    int looks) {
  const bool up = change.verdict == ChangeVerdict::up;
  const bool is_better = change.is_better.value_or(false);
  const double p_value = change.p_value.value();
  const auto say = [&](const char* english, const char* chinese) {
    return phrase(english, chinese, figure.label.en, figure.label.zh,
                  value_text(change.before.value(), figure),
                  value_text(change.after.value(), figure), p_text(p_value),
                  place.empty() ? "" : " on " + place, place.empty() ? "" : place + " 上的",
                  up ? "rose" : "fell", up ? "上升" : "下降", looks, is_better ? "better" : "worse",
                  is_better ? "变好" : "变差");
  };
  if (change.is_clear() && p_value * looks >= significance) {
    return say(
        "{0}{5} went from {2} to {3} ({4}), which would be {10}. Among {9} figures, that is only a "
        "hint.",
        "{6}{1}由 {2} 到 {3}（{4}），可能{11}；因同时检验了 {9} "
        "项指标，这只是迹象，尚不能下结论。");
  }
  // A rank that "rises" is read as a better one.
  if (change.is_clear() && !figure.higher_is_better)
    return say("{0}{5} got {10}: from {2} to {3} ({4}).", "{6}{1}{11}：由 {2} 变为 {3}（{4}）。");
  if (change.is_clear())
    return say("{0}{5} {7} from {2} to {3} ({4}), which is {10}.",
               "{6}{1}由 {2} {8}到 {3}（{4}），表现{11}。");
  return say("{0}{5} shows no clear change: from {2} to {3} is within chance ({4}).",
             "{6}{1}没有明确变化：由 {2} 到 {3}，在随机波动范围内（{4}）。");
}

std::vector<Phrase> plain_words(const ComparedMetric& metric,
                                const std::vector<std::string>& channels) {
  Words words;
  if (!metric.comparable) {
    words.push_back(phrase(
        "Not comparable: the runs were judged with different settings, such as another list of "
        "brands, or by judges that count differently. Judge them alike, then compare the new run: "
        "{}",
        "无法比较：两期的评判设置（例如品牌列表）或评判方式不同。请先按相同设置重新评判，再比较新的"
        "运行：{}",
        fmt::to_string(fmt::join(metric.rejudge, "; "))));
    return words;
  }
  say_changes(metric, channels, words);
  if (!channels.empty() && metric.total.questions == 0) return words;
  say_untagged(metric, words);
  if (!metric.lead.empty()) {
    const Phrase& label = metric.traits.lead_label;
    const Phrase name = label.empty() ? Phrase{metric.lead, metric.lead} : label;
    words.push_back(phrase("This is said of the {0} {1} questions.", "以上结论基于 {0} 个{2}问题。",
                           metric.leading().questions, name.en, name.zh));
  }
  const auto side = [&](std::size_t at, const Phrase& time) {
    return channels.empty() ? time : phrase("on {}", "{} ", channels[at]);
  };
  say_unmatched(metric.unmatched.before, side(0, {"before", "前期"}), words);
  say_unmatched(metric.unmatched.after, side(1, {"after", "本期"}), words);
  return words;
}

}  // namespace sounding
