#include "site.hpp"

#include <sounding/state.hpp>

#include <algorithm>

namespace sounding::path {
namespace {

Json read_title(const Place& owner, const std::string& fallback) {
  if (!owner.has("title")) return {{"en", fallback}, {"zh", fallback}};
  owner["title"].allow({"en", "zh"});
  return {{"en", owner["title"]["en"].text()}, {"zh", owner["title"]["zh"].text()}};
}

Site site_of(const std::string& name, const Json& document) try {
  const Place file(document, "", Message("source_path.a_site", "a site"));
  file.allow({"title", "home", "origins", "pace_s", "signs", "account", "zero_labels", "features",
              "comments", "demo_origin", "login_origins"});
  if (file.has("comments")) file["comments"].allow({"empty", "end", "limit", "replies"});
  Site site{.name = name,
            .title = read_title(file, name),
            .demo_origin = file.text_or("demo_origin", ""),
            .home = file.text_or("home", ""),
            .origins = read_origins(file),
            .login_origins = read_origins(file, "login_origins"),
            .pace = span_of(file.number("pace_s", 3, 0, 600)),
            .signs = read_signs(file)};
  if (file.has("home") && std::ranges::count(site.origins, written_origin(site.home)) == 0)
    file["home"].refuse(
        Message("source_path.home_elsewhere", "'home' must be on one of 'origins'"));
  Vocabulary words;
  if (file.has("account")) site.account = words.column(file["account"], "account");
  for (const Place& label : file.list("zero_labels")) site.zero_labels.push_back(label.text());
  for (const Place& feature : file.list("features")) {
    feature.allow({"id", "title", "entrance"});
    const std::string id = feature["id"].name();
    site.features.push_back(
        {id, read_title(feature, id), words.target_or_null(feature, "entrance")});
  }
  return site;
} catch (const Failure& mistake) {
  throw in_file("site-" + name, mistake);
}

}  // namespace

bool Site::owns(const std::string& origin) const {
  return origins.empty() || origin.empty() || std::ranges::count(origins, origin) > 0;
}

Json read_files(Call call, const std::string& prefix) {
  const Json presets = read_presets(call, {{"type", "object"}}, prefix);
  Json files = Json::object();
  for (const auto& [name, content] : presets.items()) files[name.substr(prefix.size())] = content;
  return files;
}

Failure in_file(const std::string& name, const Failure& mistake) {
  return bad_param("/version", Message("source_path.in_preset", "in presets/path/{}.yaml at {}: {}",
                                       name, mistake.param, mistake.message));
}

std::map<std::string, Site> read_sites(Call call) {
  const Json files = read_files(call, "site-");
  std::map<std::string, Site> sites;
  for (const auto& [name, document] : files.items()) sites.emplace(name, site_of(name, document));
  return sites;
}

Site read_site(Call call, const std::string& name) {
  return site_of(name, read_files(call, "site-" + name).value("", Json::object()));
}

Json find_site(Call call, const std::string& name) {
  Json document = read_files(call, "site-" + name).value("", Json::object());
  site_of(name, document);
  return document;
}

}  // namespace sounding::path
