#include "app/titles.hpp"

#include "base/phrase.hpp"
#include "loader/manifest_words.hpp"

#include <algorithm>

namespace sounding {
namespace {

Phrase plugin_title(const Plugin& plugin) {
  const auto in = [&](const char* language) {
    return words_of(plugin, {.language = language, .in_page = true}).value("title", plugin.name);
  };
  return {in("en"), in("zh")};
}

/// From the plugin's preset `site-NAME`. Empty where it has none, or that has no title.
Phrase site_title(const Plugin& plugin, const std::string& name) {
  const auto file = std::ranges::find_if(
      plugin.presets, [&](const auto& each) { return each.stem().string() == "site-" + name; });
  if (file == plugin.presets.end()) return {};
  const Node site = load_yaml(*file);
  const Node* title = site.find("title");
  if (title == nullptr) return {};
  const auto in = [&](const char* language, const std::string& fallback) {
    const Node* words = title->is_scalar() ? title : title->find(language);
    return words != nullptr ? words->text : fallback;
  };
  return {in("en", name), in("zh", in("en", name))};
}

/// Empty for a name that the user chose.
Phrase known_title(const std::string& name, const Experiment& experiment, const Catalog& catalog) {
  const Preset* preset = catalog.find_preset(PluginKind::platform, name);
  const auto asked = std::ranges::find(experiment.platforms, name, &Step::id);
  const bool is_asked = asked != experiment.platforms.end();
  if (preset != nullptr && !preset->is_defaults())
    return is_asked && asked->type != preset->plugin->name ? Phrase() : preset->title;
  if (const Plugin* plugin = catalog.find(PluginKind::platform, name)) return plugin_title(*plugin);
  if (is_asked) return {};
  for (const Step& source : experiment.sources) {
    const Plugin* plugin = catalog.find(PluginKind::source, source.type);
    if (plugin == nullptr) continue;
    // A source of one site is named after it, as in SITE_reader.
    if (plugin->name == name || plugin->name.starts_with(name + '_')) return plugin_title(*plugin);
    if (Phrase title = site_title(*plugin, name); !title.empty()) return title;
  }
  return {};
}

}  // namespace

ByName<Phrase> titles_of(const std::set<std::string>& names, const Experiment& experiment,
                         const Catalog& catalog) {
  ByName<Phrase> titles;
  ByName<Phrase> known;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    const Phrase title = known_title(name, experiment, catalog);
    if (title.empty()) {
      titles.emplace_back(name, Phrase{name, name});
    } else {
      known.emplace_back(name, title);
    }
  }
  const auto is_taken = [&](const Phrase& title) {
    return std::ranges::any_of(titles, [&](const auto& other) {
      return other.second.en == title.en || other.second.zh == title.zh;
    });
  };
  for (const auto& [name, title] : known) {
    Phrase unique = title;
    for (int copy = 2; is_taken(unique); ++copy)
      unique = phrase("{0} ({2})", "{1}（{2}）", title.en, title.zh, copy);
    titles.emplace_back(name, unique);
  }
  return titles;
}

ByName<Phrase> titles_of(const RunOverview& run, const Experiment& experiment,
                         const Catalog& catalog) {
  std::set<std::string> names;
  for (const PlatformCounts& platform : run.platforms) names.insert(platform.name);
  return titles_of(names, experiment, catalog);
}

}  // namespace sounding
