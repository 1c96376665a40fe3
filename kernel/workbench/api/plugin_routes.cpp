// What is installed: plugins and their pages.
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "base/translation.hpp"
#include "config/experiment_schema.hpp"
#include "loader/manifest_words.hpp"
#include "workbench/api/api.hpp"

#include <sounding/digest.hpp>
#include <sounding/message_json.hpp>
#include <sounding/text.hpp>

#include <algorithm>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

fs::path page_file(const Plugin& plugin, const char* ending) {
  return plugin.file.parent_path() / "pages" / (plugin.stem() + ending);
}

/// Each after those whose pages it needs. One that needs an absent plugin is left out.
std::vector<const Plugin*> plugins_with_pages(const Catalog& catalog) {
  std::vector<const Plugin*> ordered;
  const auto is_met = [&](const std::string& id) {
    const auto needed = std::ranges::find(catalog.plugins(), id, &Plugin::id);
    return needed != catalog.plugins().end() &&
           (!needed->pages || std::ranges::count(ordered, &*needed) > 0);
  };
  for (std::size_t had = SIZE_MAX; std::exchange(had, ordered.size()) != ordered.size();) {
    for (const Plugin& plugin : catalog.plugins()) {
      if (plugin.pages && std::ranges::count(ordered, &plugin) == 0 &&
          std::ranges::all_of(plugin.pages->needs, is_met))
        ordered.push_back(&plugin);
    }
  }
  return ordered;
}

/// Also changes with the pages that it needs, since it holds on to what they have shared.
std::string version_of_pages(const Plugin& plugin, const Catalog& catalog) {
  if (!plugin.pages) return "";
  std::string all =
      os::version_of(page_file(plugin, ".js")) + os::version_of(page_file(plugin, ".css"));
  for (const std::string& id : plugin.pages->needs)
    all += version_of_pages(*std::ranges::find(catalog.plugins(), id, &Plugin::id), catalog);
  return sha256(all).substr(0, 16);
}

Json texts_of(const std::vector<Message>& problems, const Exchange& exchange) {
  Json texts = Json::array();
  if (exchange.user.is_viewer()) return texts;  // They name files, and other clients' runs.
  for (const Message& problem : problems)
    texts.push_back(translate(redacted(problem), exchange.reader));
  return texts;
}

Json describe_pages(const Catalog& catalog) {
  Json pages = Json::array();
  for (const Plugin* plugin : plugins_with_pages(catalog)) {
    const auto address = [&](const char* ending) {
      return "/api/pages/" + percent_encoded(page_file(*plugin, ending).filename().string());
    };
    pages.push_back(
        {{"plugin", plugin->id()},
         {"version", version_of_pages(*plugin, catalog)},
         {"script", address(".js")},
         {"style", fs::exists(page_file(*plugin, ".css")) ? Json(address(".css")) : Json()}});
  }
  return pages;
}

Json describe_plugin(const Plugin& plugin, const Reader& reader) {
  Json described = {{"kind", plugin.kind},       {"name", plugin.name},
                    {"version", plugin.version}, {"also_known_as", plugin.also_known_as},
                    {"gives", plugin.gives},     {"reads", plugin.reads},
                    {"match", plugin.match},     {"is_default", plugin.is_default},
                    {"sends", plugin.sends},     {"uses_login", plugin.uses_login}};
  described.update(words_of(plugin, reader));
  std::erase_if(described["commands"].get_ref<Json::array_t&>(),
                [](const Json& command) { return command.value("terminal_only", false); });
  if (const Json marks = plugin.marks(); !marks.is_null()) described["marks"] = marks;
  return described;
}

}  // namespace

Response list_plugins(const ChildExchange& exchange) {
  const Catalog& catalog = exchange.setup.catalog;
  Json plugins = Json::array();
  for (const Plugin& plugin : catalog.plugins())
    plugins.push_back(describe_plugin(plugin, exchange.reader));
  Json presets = Json::array();
  for (const Preset& preset : catalog.presets()) {
    const std::string& title = exchange.reader.language == "zh" ? preset.title.zh : preset.title.en;
    presets.push_back({{"name", preset.name}, {"type", preset.plugin->name}, {"title", title}});
  }
  return reply({{"experiment", experiment_schema(exchange.reader)},
                {"plugins", plugins},
                {"presets", presets},
                {"pages", exchange.user.is_viewer() ? Json::array() : describe_pages(catalog)},
                {"version", exchange.server.version()},
                {"problems", texts_of(exchange.server.problems(), exchange)}});
}

Response show_status(const ServerExchange& exchange) {
  return reply({{"plugins_version", exchange.starter.version()},
                {"problems", texts_of(exchange.refresher.problems(), exchange)}});
}

Response translate_messages(const Exchange& exchange) {
  const Json body = exchange.body(R"({"messages": {"type": "array"}})", {"messages"});
  Json texts = Json::array();
  for (const Json& message : body["messages"])
    texts.push_back(translate(read_message(message), exchange.reader));
  return reply(texts);
}

Response send_page(const Exchange& exchange) {
  for (const Plugin* plugin : plugins_with_pages(exchange.setup.catalog)) {
    for (const auto& [ending, type] : {std::pair(".js", "text/javascript; charset=utf-8"),
                                       std::pair(".css", "text/css; charset=utf-8")}) {
      const fs::path file = page_file(*plugin, ending);
      if (file.filename() == exchange.parts[0] && fs::is_regular_file(file))
        return {.type = type, .file = file};
    }
  }
  throw not_found("such page");
}

}  // namespace sounding::workbench
