#pragma once

#include <sounding/members.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sounding::workbench {

// The SDK writes any struct that lists its members, if argument-dependent lookup can find it.
using sounding::to_json;  // NOLINT(misc-unused-using-decls)

enum class UserRole : std::uint8_t { viewer, analyst, admin };

constexpr auto enum_names(UserRole /*role*/) { return std::array{"viewer", "analyst", "admin"}; }

/// The least that a route asks of its user.
enum class Need : std::uint8_t { viewer, analyst, site_logins, admin };

constexpr auto enum_names(Need /*need*/) {
  return std::array{"viewer", "analyst", "site_logins", "admin"};
}

/// Whoever sends a request: a person, or a program with a token.
struct User {
  std::string name;
  UserRole role = UserRole::viewer;
  std::vector<std::string> clients;  ///< Those whose results a viewer sees.
  bool site_logins = false;          ///< An analyst may log in to sites.

  bool is_viewer() const { return role == UserRole::viewer; }

  bool sees(const std::string& client) const {
    return !is_viewer() || std::ranges::count(clients, client) > 0;
  }

  bool meets(Need need) const {
    if (role == UserRole::admin || need == Need::viewer) return true;
    return !is_viewer() && (need == Need::analyst || (need == Need::site_logins && site_logins));
  }

  static void members(auto& self, auto& member) {
    member("name", self.name);
    member("role", self.role);
    member("clients", self.clients);
    member("site_logins", self.site_logins);
  }
};

}  // namespace sounding::workbench
