#pragma once

#include "common/citing/publishers.hpp"
#include "common/presentation/client_wording.hpp"
#include "common/presentation/letterhead.hpp"

#include <sounding/about.hpp>

#include <string>

namespace sounding::report_page {

/// What a page is made for, and how much of the answers' text it may hold.
struct Medium {
  bool is_paper = false;
  std::size_t most_answers = 0;
  std::size_t most_bytes = 0;
};

class PageWriter {
 public:
  PageWriter(const presentation::Params& params, const Setup& setup, Medium medium);

  /// The page of what a reporter is given: a run's report, or a comparison.
  std::string html_of(Call call, const Json& document) const;

  const presentation::Letterhead& letterhead() const { return letterhead_; }

 private:
  presentation::Letterhead letterhead_;
  presentation::ClientWording wording_;
  citing::Publishers publishers_;
  Medium medium_;
};

/// Adds report.ENDING to the reporter's files or, for a comparison, compare.ENDING.
void save(Call call, const Json& document, const char* ending, std::string_view bytes);

}  // namespace sounding::report_page
