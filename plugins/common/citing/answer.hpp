#pragma once

#include <sounding/record.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sounding::citing {

struct Answer {
  struct Source {
    std::string_view url;
    std::string_view title;
    std::string_view publisher;
    bool cited = false;
    std::vector<std::int64_t> positions;
  };

  /// One place where a brand is named.
  struct Mention {
    std::string_view brand;
    std::optional<std::uint32_t> position;  ///< Nothing where the verdict gives no spans.
    bool is_rival = true;                   ///< False for the brand of a target that is a product.
  };

  std::string_view platform;
  std::string_view text;
  std::vector<Source> sources;  ///< With the links in its text.
  /// As the record says, but false where its references are only text.
  std::optional<bool> citations_known;
  bool did_not_search = false;
  std::vector<std::string_view> brands;  ///< From a brand verdict, if there is one.
  bool branded = false;
  std::vector<Mention> mentions;  ///< Of untracked brands too.
  std::vector<std::string_view> searches;
  std::vector<std::pair<std::string_view, std::string>> tags;
};

/// The answer borrows from the record, and lasts until this thread reads the next.
Answer read_answer(const Record& record);

}  // namespace sounding::citing
