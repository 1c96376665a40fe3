#include "measure/lift_words.hpp"

#include "stats/paired.hpp"
#include "stats/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace sounding {
namespace {

/// With fewer in both, no lift can be clear.
constexpr std::int64_t fewest_in_each_group = 4;

/// As in "+25.0 points, 95% interval +10.0 to +40.0, p = 0.002".
Phrase size_of_lift(const Change& lift, const Figure& figure) {
  const Phrase size = difference_words(lift.difference.value(), figure);
  Phrase interval;
  if (lift.interval) {
    interval =
        phrase("95% interval {} to {}, ", "95% 区间 {} 至 {}，",
               signed_text(lift.interval->low, figure), signed_text(lift.interval->high, figure));
  }
  return phrase("{0} ({2}{4})", "{1}（{3}{4}）", size.en, size.zh, interval.en, interval.zh,
                p_text(lift.p_value.value()));
}

Phrase verdict_on(const Change& lift, const Figure& figure) {
  const Phrase size = size_of_lift(lift, figure);
  const auto say = [&](const char* english, const char* chinese) {
    return phrase(english, chinese, figure.label.en, figure.label.zh, size.en, size.zh);
  };
  if (!lift.is_clear()) {
    return say(
        "{0} shows no clear lift: the targeted questions' change less that of the others is "
        "{2}, which is within chance.",
        "{1}未见明确的净提升：目标问题的变化减去其余问题的变化为 {3}，在随机波动范围内。");
  }
  if (lift.is_better.value_or(false)) {
    return say("{0} did better in the targeted questions than in the others: the lift is {2}.",
               "目标问题的{1}表现优于其余问题：净提升为 {3}。");
  }
  return say("{0} did worse in the targeted questions than in the others: the lift is {2}.",
             "目标问题的{1}表现不如其余问题：净变化为 {3}。");
}

Phrase both_courses(const Lift& lift, const Figure& figure) {
  const Change treated = lift.treated.changes.of(figure.id);
  const Change control = lift.control.changes.of(figure.id);
  const auto text = [&](const std::optional<double>& value) {
    return value_text(value.value(), figure);
  };
  return phrase(
      "The {} targeted question(s) went from {} to {}, and the {} other(s) from {} to {}.",
      "{} 个目标问题由 {} 变为 {}，其余 {} 个问题由 {} 变为 {}。", lift.treated.questions,
      text(treated.before), text(treated.after), lift.control.questions, text(control.before),
      text(control.after));
}

/// The labels of those after the first that have a lift one way, allowing for their number.
Phrase other_figures(const Lift& lift, std::span<const Figure> tested, bool is_better) {
  Phrase labels;
  for (const Figure& figure : tested.subspan(1)) {
    const Change change = lift.changes.of(figure.id);
    const double corrected = change.p_value.value() * static_cast<double>(tested.size());
    if (corrected >= significance || change.is_better != is_better) continue;
    labels.en += (labels.en.empty() ? "" : ", ") + figure.label.en;
    labels.zh += (labels.zh.empty() ? "" : "、") + figure.label.zh;
  }
  return labels;
}

}  // namespace

std::vector<Phrase> lift_words(const Changes::Lifted& lift, const std::vector<Figure>& figures) {
  std::vector<Figure> tested = figures;
  std::erase_if(tested, [&](const Figure& figure) { return !lift.changes.of(figure.id).p_value; });
  if (tested.empty()) {
    return {
        {"No lift can be given: it needs targeted questions and others, each with a figure on "
         "both sides.",
         "无法计算净提升：目标问题和其余问题都必须在两期中有可比的数字。"}};
  }
  const Figure& headline = tested.front();
  const Change first = lift.changes.of(headline.id);
  std::vector<Phrase> words{verdict_on(first, headline), both_courses(lift, headline)};
  if (!first.is_clear() &&
      std::min(lift.treated.questions, lift.control.questions) < fewest_in_each_group) {
    words.front() = phrase("There are too few questions in a group to tell whether {0} has a lift.",
                           "其中一组的问题太少，无法判断{1}是否有净提升。", headline.label.en,
                           headline.label.zh);
  }
  if (!lift.platforms_left_out.empty()) {
    words.push_back(
        phrase("Left out, since only one of the two groups has answers there on both sides: {0}.",
               "以下平台上只有一组问题在两期都有回答，因此未计入：{1}。",
               fmt::to_string(fmt::join(lift.platforms_left_out, ", ")),
               fmt::to_string(fmt::join(lift.platforms_left_out, "、"))));
  }
  if (!first.why_unclear.empty()) words.push_back(first.why_unclear);
  for (const bool is_better : {true, false}) {
    const Phrase others = other_figures(lift, tested, is_better);
    if (others.empty()) continue;
    words.push_back(phrase("Of the other figures, they did clearly {0} in: {2}.",
                           "其他指标中，目标问题明显{1}的有：{3}。", is_better ? "better" : "worse",
                           is_better ? "更好" : "更差", others.en, others.zh));
  }
  if (!first.is_better.value_or(false)) return words;
  words.push_back(
      {"Whatever moved all questions alike is taken out. Anything else that touched only the "
       "targeted questions in that time would count as lift too.",
       "对所有问题一视同仁的变化已经扣除；但同期只影响目标问题的其他因素，也会被算作净提升。"});
  if (lift.began_worse) {
    words.push_back(
        {"The targeted questions began clearly worse. If they were chosen for being low in this "
         "very run, some would have recovered by chance alone. Then take a run before that was not "
         "used to choose them.",
         "目标问题的起点明显更差。如果它们正是因为在前期这次运行中偏低才被选中，那么仅凭随机波动也"
         "会有"
         "所回升；此时请改用一次未参与挑选问题的运行作为前期。"});
  }
  return words;
}

}  // namespace sounding
