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
    const prose::Line* first_item = nullptr;
  };

  bool covers(const Title& title, const prose::Line& next) const;
  Frame frame_over(const prose::Line& line);
  bool take_title(const prose::Line& line, const Frame& above);
  bool take_label(Range label, Frame& frame) const;
  void read_line(const prose::Line& line);
  void read_row(const prose::Line& line, bool may_be_header);
  void read_passage(Range passage, const Frame& above);
  void read_clause(Range clause, std::span<const Cue> cues, Frame& frame);
  void drop_refuted(Range passage, std::size_t first_remark);
  void add_unsaid(Range words, const Frame& frame, std::size_t first_remark);

  const Vocabulary& vocabulary_;
  ClauseReader clause_;
  Letters letters_{{}};
  std::span<const Cue> cues_;

  // Kept between texts for their memory.
  std::vector<Title> titles_;  ///< Each is under the one before.
  std::vector<Range> header_;
  std::vector<Range> cells_;
  std::vector<Remark> remarks_;
};

}  // namespace sounding::brand
