#pragma once

#include "format.hpp"

#include <map>
#include <string>
#include <vector>

namespace sounding::path {

struct Feature {
  std::string id;
  Json title;
  Json entrance;
};

/// What all paths through a site share. One with no file has the defaults.
struct Site {
  /// Whether what happens there says something of this site, and not of a copy of it.
  bool owns(const std::string& origin) const;

  /// Whether it is the demo site, at the origin where Sounding starts it when it is needed.
  bool is_demo_at(const std::string& origin) const { return origin == demo_origin; }

  std::string name;
  Json title;
  std::string demo_origin;
  std::string home;
  std::vector<std::string> origins;
  std::vector<std::string> login_origins;
  Span pace = std::chrono::seconds(3);
  Json signs = Json::object();
  Column account;
  std::vector<std::string> zero_labels;
  std::vector<Feature> features;
};

std::map<std::string, Site> read_sites(Call call);
Site read_site(Call call, const std::string& name);

/// The plugin's files `PREFIX*.yaml` by the rest of their names.
Json read_files(Call call, const std::string& prefix);

/// A mistake in one of those files, saying where.
Failure in_file(const std::string& name, const Failure& mistake);

}  // namespace sounding::path
