// The themes of all answers, merged by their wording and by the user's list.
#pragma once

#include <sounding/figure.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::reputation {

using ThemeId = std::size_t;
using Merges = std::map<std::string, std::vector<std::string>>;

class Themes {
 public:
  /// Of the themes that only answers give.
  static constexpr std::size_t most_found = 200;

  /// `judge` has the brand judge's traits. Throws `bad_param` for a mistake in `merges`.
  Themes(const Json& judge, const Merges& merges);

  /// When there is no room for a new theme, it is counted as the general one.
  ThemeId enter(std::string_view wording);
  std::optional<ThemeId> find(std::string_view wording) const;

  const std::string& name(ThemeId theme) const { return themes_[theme].name; }
  const Phrase& title(ThemeId theme) const { return themes_[theme].title; }
  ThemeId general() const { return general_; }
  bool has_overflowed() const { return has_overflowed_; }

 private:
  struct Theme {
    std::string name;
    Phrase title;
  };

  ThemeId add(const std::string& name, const Phrase& title);
  void merge(const Merges& merges);

  std::vector<Theme> themes_;
  std::map<std::u32string, ThemeId> by_key_;
  std::map<std::string, ThemeId, std::less<>> by_name_;  ///< Saves folding the usual wordings.
  ThemeId general_ = 0;
  std::size_t room_ = most_found;
  bool has_overflowed_ = false;
};

}  // namespace sounding::reputation
