#include "formats/node.hpp"

#include <algorithm>

namespace sounding {

const Node* Node::find(std::string_view name) const {
  const auto member = std::ranges::find(children, name, &Node::key);
  return kind != Kind::map || member == children.end() || member->kind == Kind::null ? nullptr
                                                                                     : &*member;
}

const Node& Node::towards(std::string_view pointer) const {
  if (!pointer.starts_with('/')) return *this;
  const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (step == (kind == Kind::map ? children[index].key : std::to_string(index))) {
      return children[index].towards(pointer.substr(1 + step.size()));
    }
  }
  return *this;
}

Node& Node::set(const std::string& name, Node value) {
  kind = Kind::map;
  value.key = name;
  const auto member = std::ranges::find(children, name, &Node::key);
  return member == children.end() ? children.emplace_back(std::move(value))
                                  : *member = std::move(value);
}

void Node::erase(std::string_view name) {
  std::erase_if(children, [name](const Node& member) { return member.key == name; });
}

void Node::merge(const Node& overrides) {
  if (kind != Kind::map || overrides.kind != Kind::map) {
    *this = overrides;
    return;
  }
  origin = overrides.origin;
  for (const Node& member : overrides.children) {
    const auto own = std::ranges::find(children, member.key, &Node::key);
    if (own == children.end()) {
      children.push_back(member);
    } else {
      own->merge(member);
    }
  }
}

}  // namespace sounding
