#include "source_tables.hpp"

namespace sounding::citing {
namespace {

/// New columns go last, so that the others keep their places in a sheet.
void add_caption(Table& table, const char* id, Phrase label) {
  table.columns.push_back({.id = id, .label = std::move(label), .role = Role::caption});
}

void describe_domains(const Sites& sites, Table& table) {
  add_caption(table, "site_name", {"Name", "网站名称"});
  add_caption(table, "site_kind", {"Kind", "网站类型"});
  for (Json& row : table.rows) {
    Place place{.site = row[0], .owner = row[1]};
    place.has_domain = place.shows_domain = place.site.find('.') != std::string::npos;
    const Site site = sites.of(place, place.has_domain ? "" : place.site);
    row.push_back(site.name.en == place.site ? Json("") : Json(site.name));
    row.push_back(site.kind->name);
  }
}

void describe_pages(const PageKinds& page_kinds, Table& table) {
  add_caption(table, "page_kind", {"Kind", "页面类型"});
  for (Json& row : table.rows) {
    const KindOfPage* kind = page_kinds.of(row[0].get<std::string>());
    row.push_back(kind != nullptr ? Json(kind->name) : Json(""));
  }
}

}  // namespace

void describe_sources(const Sites& sites, const PageKinds& page_kinds, Findings& findings) {
  for (Table& table : findings.tables) {
    if (table.id == "watch_urls") continue;
    table.placement = Placement::appendix;
    if (table.id == "domains") {
      describe_domains(sites, table);
    } else {
      describe_pages(page_kinds, table);
    }
  }
}

}  // namespace sounding::citing
