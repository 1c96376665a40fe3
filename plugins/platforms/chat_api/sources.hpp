#pragma once

#include <sounding/answer.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::chat_api {

/// The pages behind one answer, each once, in order of arrival. Streams repeat them freely.
class SourceList {
 public:
  /// `number` is what a marker in the text, such as [2], calls the page.
  void add_retrieved(std::string_view url, std::string_view title,
                     std::optional<std::int64_t> number = {});
  void add_cited(std::string_view url, std::string_view title);

  /// The list, with the pages that the markers in `text` point at also marked as cited.
  std::vector<Source> take(std::string_view text);

 private:
  std::size_t place_of(std::string_view url, std::string_view title);

  std::vector<Source> sources_;
  std::map<std::string, std::size_t, std::less<>> place_by_url_;
  std::map<std::int64_t, std::size_t> place_by_number_;
};

/// The numbers in "2", "ref_2", "^2" or "1, 2". Anything else has none.
std::vector<std::int64_t> marker_numbers(std::string_view marker);

}  // namespace sounding::chat_api
