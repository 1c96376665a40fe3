#pragma once

#include <sounding/record.hpp>

#include <string_view>
#include <vector>

namespace sounding::citing {

struct Answer {
  struct Source {
    std::string_view url;
    std::string_view title;
    bool cited = false;
  };

  std::string_view platform;
  std::vector<Source> sources;
  bool has_only_text_references = false;  ///< What it cites is then unknown.
  std::vector<std::string_view> brands;   ///< From a brand verdict, if there is one.
  bool branded = false;
};

/// The answer borrows from the record, and lasts until this thread reads the next.
Answer read_answer(const Record& record);

}  // namespace sounding::citing
