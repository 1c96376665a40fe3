// The words and arithmetic that figures, tables and notices share.
#pragma once

#include "common/basics/phrase.hpp"

#include <sounding/figures.hpp>

#include <cstdint>

namespace sounding::brand {

inline const Phrase inclusion_label{"Inclusion Rate", "被引用率"};
inline const Phrase position_label{"First Mention Position", "首次提及位置"};
inline const Phrase percentage_label{"First Mention Percentage", "首次提及百分比"};
inline const Phrase depth_label{"Depth Coverage", "深度覆盖"};
inline const Phrase voice_label{"Share of Voice", "话语份额"};
inline const Phrase top1_label{"Top-1 Rate", "首位提及率"};
inline const Phrase top3_label{"Top-3 Rate", "前三提及率"};
inline const Phrase rank_label{"Mean Rank", "平均排名"};
inline const Phrase recommended_label{"Recommended Rate", "推荐率"};
inline const Phrase warned_label{"Warned-Against Rate", "不推荐率"};

inline const Split named_split{{"Named", "提及"}, {"Not named", "未提及"}};
inline const Split first_split{{"Named first", "首位提及"}};
inline const Split top_three_split{{"In the first three", "位列前三"}};
inline const Split recommended_split{{"Recommended", "推荐"}};
inline const Split warned_split{{"Warned against", "不推荐"}};

inline Phrase among_all(const Phrase& label) {
  return {label.en + " (All Brands)", label.zh + "（全部品牌）"};
}

inline Phrase among_tracked(const Phrase& label) {
  return {label.en + " (Tracked Only)", label.zh + "（仅追踪品牌）"};
}

inline Json ratio(std::uint64_t numerator, std::uint64_t denominator) {
  if (denominator == 0) return nullptr;
  return static_cast<double>(numerator) / static_cast<double>(denominator);
}

/// For a table that is cut short. Chinese needs the `measure_word` of its rows.
inline Phrase cut_short(std::size_t rows, const char* measure_word) {
  return phrase(" The table lists {0}; evals.json has all.",
                "表中列出 {0} {1}；全部见 evals.json。", rows, measure_word);
}

}  // namespace sounding::brand
