// What the figures and tables leave out.
#include "common/basics/phrase.hpp"
#include "findings.hpp"

namespace sounding::reputation {

std::vector<Phrase> notices_of(const Counts& counts, const Queue& queue, bool has_model) {
  const BrandCounts& target = counts.target;
  std::vector<Phrase> notices;
  if (counts.outdated > 0) {
    notices.push_back(phrase(
        "{0} of {1} answers were judged in an earlier way, so their praise and criticism are "
        "unknown. `sounding rejudge` brings the run up to date, as does Rejudge in the workbench.",
        "{1} 条回答中有 {0} 条按旧的方式评判，其中的好评和批评未知。"
        "在工作台点击“重新评判”，或运行 sounding rejudge，即可更新。",
        counts.outdated, counts.answers));
  }
  for (const Side side : sides) {
    const std::int64_t unknown = target.named - target.known[side].total();
    if (unknown == 0) continue;
    notices.push_back(phrase(
        "Of {0} answers that name {1}, it is not known whether {2} {3} it, so they are left out of "
        "that rate. A review can settle each.",
        "提到{1}的 {0} 条回答中，有 {2} "
        "条无法确定是否带有{4}，未计入相应的比例。可以逐条复核补上。",
        target.named, target.name, unknown, side == praise ? "praise" : "criticise",
        side == praise ? "好评" : "批评"));
  }
  if (!has_model && target.named > 0) {
    notices.push_back(
        {"Praise and criticism were found by rules, which miss some wordings and misread a few. "
         "Read the negative answers before you act on them.",
         "好评和批评由规则识别，会漏掉一些说法，也偶有误判。据此行动之前，请先读一遍负面回答。"});
  }
  if (counts.compared_target() == nullptr && target.named > 0) {
    notices.push_back(phrase(
        "{0} is named only where the question names it, so it is not compared with its rivals.",
        "只有在问题点名{0}时，回答才会提到它，因此未将它与竞品比较。", target.name));
  }
  if (queue.left_out() > 0) {
    notices.push_back(phrase(
        "The list of negative answers has the first {}. The figures also count the other {}.",
        "负面回答只列出前 {} 条，其余 {} 条已计入各项数字。", Queue::capacity, queue.left_out()));
  }
  if (counts.themes.has_overflowed()) {
    const Phrase& general = counts.themes.title(counts.themes.general());
    notices.push_back(
        phrase("Answers raise over {0} uncommon themes. The later ones are counted under \"{1}\".",
               "回答中不常见的话题超过了 {0} 个，其后出现的都计入“{2}”。", Themes::most_found,
               general.en, general.zh));
  }
  if (counts.compared().is_full) {
    notices.push_back(phrase("Only the first {} untracked brands are compared.",
                             "未追踪的品牌只比较最先出现的 {} 个。", Field::most_untracked));
  }
  return notices;
}

}  // namespace sounding::reputation
