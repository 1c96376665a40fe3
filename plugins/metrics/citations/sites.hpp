// What a cited site is and whose, from presets/sites*.yaml and the judge's brands.
#pragma once

#include "common/citing/locator.hpp"
#include "wording.hpp"

#include <map>
#include <string>

namespace sounding::citing {

struct SiteKind {
  std::string id;
  Phrase name;
  Phrase advice;  ///< With {site}. Empty where such sites take no outside content.
};

struct SiteOwner {
  Phrase name;
  Texts assistants;

  bool owns_assistant(std::string_view platform) const;
};

struct Site {
  std::string key;  ///< A domain, else a publisher's name.
  Phrase name;
  const SiteKind* kind = nullptr;  ///< Never null, since "unknown" is a kind.
  const SiteOwner* owner = nullptr;
  std::string brand;  ///< Whose own site it is.
  bool is_closed = false;

  bool is_unknown() const { return kind->id == "unknown"; }
  bool takes_outside_content() const { return !is_closed && !kind->advice.empty(); }
  Phrase owner_name() const { return owner != nullptr ? owner->name : in_both(brand); }
};

/// The judge's tracked brands.
struct Sides {
  Texts own;  ///< The target, and its brand if it is a product.
  Texts all;
};

class Sites {
 public:
  /// Refuses a bad entry, and names its file.
  Sites(Call call, Sides sides);

  /// For a place that has a site.
  Site of(const Place& place, std::string_view publisher) const;

 private:
  struct Entry;

  void add(const Entry& entry, const std::string& kind);
  const Site* find(const Place& place, std::string_view publisher) const;
  const SiteKind* kind_named(const std::string& id) const;
  void give_to(const std::string& brand, Site& site) const;

  Sides sides_;
  std::map<std::string, SiteKind> kinds_;
  std::map<std::string, SiteOwner> owners_;
  std::map<std::string, Site> sites_;                     ///< By domain.
  std::map<std::string, std::string, std::less<>> keys_;  ///< By folded domain or name.
};

}  // namespace sounding::citing
