// Additions are JSON in the shape of what gains them: a list gains the items that it lacks, and a
// map the members. Nothing is removed or replaced.
#pragma once

#include "formats/node.hpp"

#include <sounding/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sounding {

/// What `value` does not have yet of `additions`. Null if it has them all.
Json lacking_in(const Json& value, const Json& additions);

void add_to(Json& value, const Json& additions);

/// With every scalar as text, for there is no schema to type it by.
Json untyped_json(const Node& node);

/// Additions to one place of a document, such as /judges/0/params.
struct Insertion {
  Json::json_pointer place;
  Json additions;
};

/// The YAML or JSON with the insertions made, in its own layout and with each of its bytes kept.
/// Nothing if the result would not read back as the same document with just those additions.
std::optional<std::string> insert_into_yaml(const std::string& yaml,
                                            const std::vector<Insertion>& insertions);

}  // namespace sounding
