#include "themes.hpp"

#include "common/prose/lexicon.hpp"

#include <sounding/failure.hpp>

#include <set>

namespace sounding::reputation {

Themes::Themes(const Json& judge, const Merges& merges) {
  for (const std::string name : judge.value("key_dimensions", Json::array()))
    add(name, {name, name});
  const Json common = judge.value("themes", Json::object());
  for (const auto& [name, title] : common.items()) add(name, Phrase::read(title));
  merge(merges);
  general_ = enter(judge.value("general_theme", "overall"));
}

ThemeId Themes::add(const std::string& name, const Phrase& title) {
  for (const std::string& wording : {name, title.en, title.zh})
    by_key_.try_emplace(prose::key_of(wording), themes_.size());
  themes_.push_back({name, title});
  return themes_.size() - 1;
}

void Themes::merge(const Merges& merges) {
  std::set<ThemeId> given;
  const auto take = [&](const std::string& wording) {
    if (prose::key_of(wording).empty())
      throw bad_param("/themes", Message("metric_reputation.blank_theme", "a theme has no name"));
    const std::optional<ThemeId> known = find(wording);
    return known ? *known : add(wording, {wording, wording});
  };
  for (const auto& [name, wordings] : merges) given.insert(take(name));
  std::map<ThemeId, ThemeId> merged;
  for (const auto& [name, wordings] : merges) {
    const ThemeId into = take(name);
    for (const std::string& wording : wordings) {
      const ThemeId theme = take(wording);
      if (theme == into) continue;
      if (!given.contains(theme) && merged.try_emplace(theme, into).first->second == into) continue;
      throw bad_param("/themes", Message("metric_reputation.merged_twice",
                                         "the theme \"{}\" is listed more than once, and can be "
                                         "merged into only one",
                                         wording));
    }
  }
  for (auto& [key, theme] : by_key_) {
    if (merged.contains(theme)) theme = merged[theme];
  }
}

std::optional<ThemeId> Themes::find(std::string_view wording) const {
  const auto found = by_key_.find(prose::key_of(wording));
  return found == by_key_.end() ? std::nullopt : std::optional(found->second);
}

ThemeId Themes::enter(std::string_view wording) {
  if (const auto found = by_name_.find(wording); found != by_name_.end()) return found->second;
  std::optional<ThemeId> theme = find(wording);
  const std::string name(wording);
  if (!theme && room_ > 0) {
    --room_;
    theme = add(name, {name, name});
  }
  has_overflowed_ = has_overflowed_ || !theme;
  if (theme && by_name_.size() < 4 * themes_.size()) by_name_.emplace(name, *theme);
  return theme.value_or(general_);
}

}  // namespace sounding::reputation
