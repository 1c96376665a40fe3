#include "sites.hpp"

#include <sounding/failure.hpp>

namespace sounding::citing {
namespace {

struct KindEntry : Words {
  Words advice;

  void declare(Fields& field) {
    Words::declare(field);
    field("advice", advice, "What to do on such a site, with {site} for its name.");
  }
};

struct OwnerEntry : Words {
  Texts assistants;

  void declare(Fields& field) {
    Words::declare(field);
    field("assistants", assistants, "Words in the names of its assistants.");
  }
};

std::string host_in(const std::string& domain) {
  // An ending such as gov has no dot, and is no address.
  if (domain.find('.') == std::string::npos) return folded(domain);
  const std::optional<Url> url = parse_url(domain);
  if (!url || !url->path.empty()) {
    throw Error(Message("metric_citations.not_a_domain", "'{}' is not a domain such as example.com",
                        domain));
  }
  return url->host.substr(url->host.starts_with("www.") ? 4 : 0);
}

}  // namespace

struct Sites::Entry : Words {
  std::string domain;
  std::string owner;
  Texts also;
  bool closed = false;

  void declare(Fields& field) {
    field("domain", domain, "It stands for its subdomains too.").required();
    Words::declare(field);
    field("owner", owner, "One of the owners.");
    field("also", also, "Its other domains and names.");
    field("closed", closed, "It takes no outside content, although others of its kind do.");
  }

  struct File {
    std::map<std::string, KindEntry> kinds;
    std::map<std::string, OwnerEntry> owners;
    std::map<std::string, std::vector<Entry>> sites;

    void declare(Fields& field) {
      field("kinds", kinds, "The kinds of site.");
      field("owners", owners, "The companies that own sites.");
      field("sites", sites, "The sites of each kind.");
    }
  };
};

bool SiteOwner::owns_assistant(std::string_view platform) const {
  const std::string plain = bare(platform);
  return std::ranges::any_of(assistants, [&](const std::string& word) {
    return !word.empty() && plain.find(bare(word)) != std::string::npos;
  });
}

Sites::Sites(Call call, Sides sides) : sides_(std::move(sides)) {
  // A user's file may replace the bundled one, and lack these.
  for (const char* id : {"own", "rival", "unknown"}) kinds_[id] = {id, in_both(id)};
  for (const auto& [name, content] :
       presets_named(call, schema_of<Entry::File>(), "common/sites")) {
    Entry::File file;
    read_into(content, file);
    for (const auto& [id, kind] : file.kinds) kinds_[id] = {id, kind.both(), kind.advice.both()};
    for (const auto& [id, owner] : file.owners) owners_[id] = {owner.both(), owner.assistants};
    try {
      for (const auto& [kind, entries] : file.sites) {
        for (const Entry& entry : entries) add(entry, kind);
      }
    } catch (const Error& error) {
      throw Failure(Status::invalid_input, Message("metric_citations.bad_file",
                                                   "presets/{}.yaml: {}", name, error.message));
    }
  }
}

void Sites::add(const Entry& entry, const std::string& kind) {
  Site site{host_in(entry.domain), entry.both(), kind_named(kind)};
  site.is_closed = entry.closed;
  if (!entry.owner.empty()) {
    const auto owner = owners_.find(entry.owner);
    if (owner == owners_.end()) {
      throw Error(
          Message("metric_citations.no_such_owner", "'{}' is not one of the owners", entry.owner));
    }
    site.owner = &owner->second;
  }
  // A marketplace or a platform may itself be the client, or a rival.
  const Phrase owner = site.owner_name();
  for (const std::string& brand : sides_.all) {
    const auto is_brand = [&](const std::string& name) { return folded(name) == folded(brand); };
    if (std::ranges::any_of(Texts{site.name.en, site.name.zh, owner.en, owner.zh}, is_brand)) {
      give_to(brand, site);
    }
  }
  Texts names = entry.also;
  names.insert(names.end(), {site.key, site.name.en, site.name.zh});
  for (const std::string& name : names) {
    if (!name.empty()) keys_[folded(name)] = site.key;
  }
  sites_[site.key] = site;
}

const SiteKind* Sites::kind_named(const std::string& id) const {
  const auto kind = kinds_.find(id);
  if (kind != kinds_.end()) return &kind->second;
  throw Error(Message("metric_citations.no_such_kind", "'{}' is not one of the kinds", id));
}

void Sites::give_to(const std::string& brand, Site& site) const {
  site.brand = brand;
  site.kind = kind_named(std::ranges::count(sides_.own, brand) > 0 ? "own" : "rival");
  site.is_closed = true;
}

Site Sites::of(const Place& place, std::string_view publisher) const {
  if (!place.owner.empty()) {
    Site site{place.site, in_both(place.site)};
    give_to(place.owner, site);
    return site;
  }
  const Site* known = find(place, publisher);
  Site site = known != nullptr ? *known : Site{.kind = kind_named("unknown")};
  if (site.name.empty()) {
    site.key = place.site;
    site.name = in_both(publisher.empty() ? place.site : shortened(publisher));
  }
  return site;
}

/// A publisher's name decides only where there is no address, since one site reprints another.
const Site* Sites::find(const Place& place, std::string_view publisher) const {
  const auto named = [this](std::string_view name) -> const Site* {
    const auto key = keys_.find(name);
    return key == keys_.end() ? nullptr : &sites_.at(key->second);
  };
  if (!place.shows_domain) {
    if (const Site* site = named(folded(trimmed(publisher)))) return site;
  }
  if (!place.has_domain) return nullptr;
  const std::string_view page = place.page;
  for (const std::string_view host :
       {page.substr(0, page.find_first_of(":/?#")), std::string_view(place.site)}) {
    for (std::string_view domain = host; !domain.empty(); domain = parent_of(domain)) {
      // The ending .target is not the shop of that name.
      const Site* site = named(domain);
      const bool is_ending = domain.find('.') == std::string_view::npos;
      if (site != nullptr && (!is_ending || site->key == domain)) return site;
    }
  }
  return nullptr;
}

}  // namespace sounding::citing
