#include "workbench/auth/people.hpp"

#include "workbench/auth/secrets.hpp"

namespace sounding::workbench {
namespace {

std::string password_key(const std::string& name) { return "user/" + name; }
std::string rights_key(const std::string& name) { return "rights/" + name; }

}  // namespace

std::vector<User> People::all() {
  std::vector<User> people{find(admin).value()};
  for (const auto& [key, rights] : shared_state_.entries(accounts_owner, rights_key("")))
    people.push_back(read_as<User>(Json::parse(rights)));
  return people;
}

std::optional<User> People::find(const std::string& name) {
  if (name == admin) return User{.name = admin, .role = UserRole::admin};
  const std::string rights = shared_state_.get(accounts_owner, rights_key(name));
  return rights.empty() ? std::nullopt : std::optional(read_as<User>(Json::parse(rights)));
}

std::string People::digest_of(const std::string& name) {
  return shared_state_.get(accounts_owner, password_key(name));
}

std::optional<std::string> People::add(const User& person) {
  const std::string none;
  if (digest_of(person.name) != none) return std::nullopt;
  std::string password = new_password();
  if (!shared_state_.put(accounts_owner, password_key(person.name), digest_of_password(password),
                         &none))
    return std::nullopt;
  change(person);
  return password;
}

void People::change(const User& person) {
  if (person.name != admin)
    shared_state_.put(accounts_owner, rights_key(person.name), dump(Json(person)));
}

void People::set_password(const std::string& name, const std::string& password) {
  shared_state_.put(accounts_owner, password_key(name), digest_of_password(password));
}

std::string People::reset_password(const std::string& name) {
  std::string password = new_password();
  set_password(name, password);
  return password;
}

void People::remove(const std::string& name) {
  shared_state_.put(accounts_owner, password_key(name), "");
  shared_state_.put(accounts_owner, rights_key(name), "");
}

}  // namespace sounding::workbench
