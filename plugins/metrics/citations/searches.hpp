// The web searches that assistants ran on the way to their answers.
#pragma once

#include "common/citing/answer.hpp"
#include "common/citing/top_list.hpp"
#include "questions.hpp"

#include <sounding/figures.hpp>

#include <set>

namespace sounding::citing {

struct Search {
  std::string text;  ///< The shortest of its near copies.
  Answers answers;
  Answers with_target;

  std::uint64_t weight() const { return static_cast<std::uint64_t>(answers.total()); }
};

class Searches {
 public:
  Searches(Texts fillers, std::string target)
      : fillers_(std::move(fillers)), target_(std::move(target)) {}

  void add(const Answer& answer, Asking asking, Tally& tally);

  /// The same for near copies, which differ in order, punctuation, years and filler words.
  std::string key_of(std::string_view text) const;

  /// By their keys.
  const TopList<Search>& all() const { return searches_; }

  /// The table `searches`, if any answer tells of one.
  void add_table(Call call, const Askings& askings, std::size_t max_rows, Findings& findings) const;

 private:
  Texts fillers_;
  std::string target_;
  TopList<Search> searches_;
  std::set<std::size_t> telling_;  ///< The platforms that told of any.
};

}  // namespace sounding::citing
