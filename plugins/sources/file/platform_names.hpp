#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace sounding::file {

/// Gives a platform one name, however its rows are typed: in any case or width, with spaces, or
/// with punctuation around it.
class PlatformNames {
 public:
  /// Goes through the platform of every row. It is used only once one looks mistyped.
  using EachName = std::function<void(const std::function<void(std::string_view)>&)>;

  struct Name {
    std::string_view text;  ///< The file's first tidy spelling, or else its first.
    bool is_news = false;   ///< It is not what was typed, and that was not typed before.
  };

  explicit PlatformNames(EachName each_name) : each_name_(std::move(each_name)) {}

  Name name_for(std::string_view typed);

 private:
  void find_tidy_spellings();

  EachName each_name_;
  std::map<std::string, std::string, std::less<>> by_spelling_;
  std::map<std::string, std::string> by_letters_;
};

}  // namespace sounding::file
