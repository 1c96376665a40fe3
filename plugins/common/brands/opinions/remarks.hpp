// Divides a text into clauses, each under its labels, and reads them.
#pragma once

#include "clause.hpp"

#include <span>
#include <vector>

namespace sounding::brand {

class RemarkFinder {
 public:
  explicit RemarkFinder(const Vocabulary& vocabulary)
      : vocabulary_(vocabulary), clause_(vocabulary) {}

  /// The remarks of a text that has these cues, in order. They last until the next call.
  std::span<const Remark> find(const prose::Prose& prose, std::span<const Cue> cues);

 private:
  /// A line that labels those under it.
  struct Title {
    const prose::Line* line = nullptr;
    Frame frame;
    bool has_items = false;

    bool covers(const prose::Line& next) const;
  };

  bool take_label(Range label, Frame& frame) const;
  void read_line(const prose::Line& line);
  void read_row(const prose::Line& line, bool may_be_header);
  void read_passage(Range passage, const Frame& above);
  void read_clause(Range clause, std::span<const Cue> cues, Frame& frame);
  void add_unsaid(Range words, const Frame& frame, std::size_t first_remark);

  const Vocabulary& vocabulary_;
  ClauseReader clause_;
  Letters letters_{{}};
  std::span<const Cue> cues_;
  Title title_;

  // Kept between texts for their memory.
  std::vector<Range> header_;
  std::vector<Range> cells_;
  std::vector<Remark> remarks_;
};

}  // namespace sounding::brand
