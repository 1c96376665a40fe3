// Adds to a user's YAML without writing it anew, which would lose its comments and layout. The
// parser says only where a value begins, so its end is looked for here, and the result is read
// back.
#include "formats/additions.hpp"
#include "formats/yaml_text.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace sounding {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";
constexpr const char* yaml_space = " \t\r\n";

/// A member as the parser found it, which for an alias is at the anchor.
struct WrittenMember {
  YAML::Node key;
  YAML::Node value;
};

/// Also one that the map takes from another with `<<`.
std::optional<WrittenMember> member_of(const YAML::Node& map, const std::string& name) {
  std::vector<YAML::Node> merged;
  for (const auto& member : map) {
    if (member.first.Scalar() == name) return WrittenMember{member.first, member.second};
    if (member.first.Scalar() != "<<") continue;
    if (member.second.IsMap()) {
      merged.push_back(member.second);
    } else {
      for (const YAML::Node& source : member.second) merged.push_back(source);
    }
  }
  for (const YAML::Node& source : merged) {
    if (auto found = member_of(source, name)) return found;
  }
  return std::nullopt;
}

/// Throws std::out_of_range where the text is not as it seemed to be.
class YamlText {
 public:
  explicit YamlText(std::string yaml)
      : text(std::move(yaml)),
        line_end_(text.find("\r\n") == std::string::npos ? "\n" : "\r\n"),
        is_json_(Json::accept(text)) {}

  /// Makes the first of the additions that is lacking. Positions are stale after that.
  void add_first(const Json::json_pointer& place, const Json& lacking) {
    add_first(node_at(place), lacking);
  }

  std::string text;

 private:
  YAML::Node node_at(const Json::json_pointer& place) const {
    if (place.empty()) return YAML::Load(text);
    const YAML::Node parent = node_at(place.parent_pointer());
    if (parent.IsSequence()) return parent[std::stoul(place.back())];
    const auto member = member_of(parent, place.back());
    if (!member) throw std::out_of_range(place.back());
    return member->value;
  }

  void add_first(const YAML::Node& node, const Json& lacking) {
    if (lacking.is_array()) return append(node, written(lacking.front()));
    const std::string& name = lacking.begin().key();
    const auto member = member_of(node, name);
    if (!member) return append(node, written(name) + ": " + written(lacking.front()));
    if (member->value.IsNull()) return fill(member->key, written(lacking.front()));
    add_first(member->value, lacking.front());
  }

  std::string written(const Json& value) const { return is_json_ ? dump(value) : flow_yaml(value); }

  std::size_t line_begin(std::size_t at) const {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  }
  std::size_t line_end(std::size_t at) const {
    return std::min(text.find_first_of("\r\n", at), text.size());
  }
  bool is_space(std::size_t at) const {
    return at >= text.size() || std::string_view(yaml_space).find(text[at]) != std::string::npos;
  }

  /// Past any anchor, tag and comment that comes before the value itself.
  std::size_t content_at(const YAML::Mark& mark) const {
    for (auto at = static_cast<std::size_t>(mark.pos);;) {
      at = text.find_first_not_of(yaml_space, at);
      const char first = text.at(at);
      if (first != '#' && first != '&' && first != '!') return at;
      at = first == '#' ? line_end(at) : text.find_first_of(yaml_space, at);
    }
  }

  /// The quote that ends the scalar which begins at `at`.
  std::size_t closing_quote(std::size_t at) const {
    const char quote = text[at];
    for (++at;; ++at) {
      const bool is_escape =
          quote == '"' ? text.at(at) == '\\' : text.at(at) == quote && text[at + 1] == quote;
      if (is_escape) {
        ++at;
      } else if (text[at] == quote) {
        return at;
      }
    }
  }

  /// Gives a key with no value, or with `null`, this one.
  void fill(const YAML::Node& key, const std::string& value) {
    std::size_t at = content_at(key.Mark());
    if (text[at] == '"' || text[at] == '\'') at = closing_quote(at);
    while (text.at(at) != ':') ++at;
    std::size_t end = ++at;
    const std::size_t next = std::min(text.find_first_not_of(" \t", at), text.size());
    for (const std::string_view null : {"~", "null", "Null", "NULL"}) {
      if (text.compare(next, null.size(), null) == 0) end = next + null.size();
    }
    text.replace(at, end - at, ' ' + value);
  }

  void append(const YAML::Node& collection, const std::string& entry) {
    if (collection.Style() == YAML::EmitterStyle::Flow) {
      append_in_brackets(content_at(collection.Mark()), entry);
    } else if (collection.IsSequence()) {
      append_line(content_at(collection.Mark()), "- " + entry, true);
    } else {
      append_line(static_cast<std::size_t>(collection.begin()->first.Mark().pos), entry, false);
    }
  }

  /// `first` is where the block's first entry begins.
  void append_line(std::size_t first, const std::string& entry, bool is_list) {
    const std::size_t column = first - line_begin(first);
    std::size_t end = line_end(first);
    for (std::size_t at = end; (at = text.find_first_not_of(yaml_space, at)) != std::string::npos;
         at = line_end(at)) {
      const std::size_t indent = at - line_begin(at);
      // Such a comment may speak of what follows the block.
      if (text[at] == '#' && indent <= column) continue;
      const bool is_entry = !is_list || (text[at] == '-' && is_space(at + 1));
      if (indent < column || (indent == column && !is_entry)) break;
      end = line_end(at);
    }
    text.insert(end, line_end_ + std::string(column, ' ') + entry);
  }

  struct Brackets {
    std::size_t last_entry = 0;  ///< Where it begins.
    std::size_t last = 0;        ///< The last character inside that is no space and no comment.
    std::size_t close = 0;
  };

  Brackets brackets_at(std::size_t open) const {
    Brackets found{.last_entry = open, .last = open};
    const auto is_one_of = [&](std::size_t at, std::string_view marks) {
      return marks.find(text.at(at)) != std::string_view::npos;
    };
    for (std::size_t at = open + 1, depth = 1;; ++at) {
      if (is_one_of(at, yaml_space)) continue;
      if (text[at] == '#' && is_space(at - 1)) {
        at = line_end(at);
        continue;
      }
      if (is_one_of(at, "]}") && --depth == 0) {
        found.close = at;
        return found;
      }
      if (depth == 1 && (found.last == open || text[found.last] == ',') && !is_one_of(at, "]}"))
        found.last_entry = at;
      if (is_one_of(at, "[{")) ++depth;
      if (is_one_of(at, "\"'") && is_one_of(found.last, "[{,:")) at = closing_quote(at);
      found.last = at;
    }
  }

  void append_in_brackets(std::size_t open, const std::string& entry) {
    const auto [last_entry, last, close] = brackets_at(open);
    if (last == open) {
      text.insert(open + 1, entry);
      return;
    }
    const bool ends_in_comma = text[last] == ',';
    const std::size_t begin = line_begin(last_entry);
    const bool has_own_line = text.find_first_not_of(" \t", begin) == last_entry;
    const std::string gap = has_own_line ? line_end_ + text.substr(begin, last_entry - begin) : " ";
    // A comment stays beside the entry that it speaks of.
    const std::size_t at = has_own_line && line_end(last) < close ? line_end(last) : last + 1;
    text.insert(at, gap + entry + (ends_in_comma ? "," : ""));
    if (!ends_in_comma) text.insert(last + 1, ",");
  }

  std::string line_end_;
  bool is_json_;
};

Json read_untyped(const std::string& yaml) { return untyped_json(parse_yaml(yaml, "")); }

/// The scalars of `json` as they read back with no schema.
Json with_text_scalars(Json json) {
  if (json.is_primitive()) return json.is_string() || json.is_null() ? json : Json(dump(json));
  for (Json& part : json) part = with_text_scalars(part);
  return json;
}

/// As lacking_in(), of a value whose scalars are all text, but in the types of the additions.
Json lacking_in_untyped(const Json& value, const Json& additions) {
  Json lacking;
  for (const auto& [key, wanted] : additions.items()) {
    if (additions.is_array()) {
      if (!lacking_in(value, Json::array({with_text_scalars(wanted)})).is_null())
        lacking.push_back(wanted);
    } else if (!value.contains(key) || value[key].is_null()) {
      if (Json part = lacking_in({}, wanted); !part.is_null()) lacking[key] = std::move(part);
    } else if (wanted.is_structured()) {
      if (Json part = lacking_in_untyped(value[key], wanted); !part.is_null())
        lacking[key] = std::move(part);
    }
  }
  return lacking;
}

}  // namespace

std::optional<std::string> insert_into_yaml(const std::string& yaml,
                                            const std::vector<Insertion>& insertions) {
  const std::size_t begin = yaml.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  try {
    YamlText edited(yaml.substr(begin));
    Json present = read_untyped(edited.text);
    Json expected = present;
    for (const auto& [place, additions] : insertions) {
      add_to(expected.at(place), with_text_scalars(additions));
      for (Json lacking; !(lacking = lacking_in_untyped(present.at(place), additions)).is_null();) {
        edited.add_first(place, lacking);
        present = read_untyped(edited.text);
        if (lacking_in_untyped(present.at(place), additions) == lacking) return std::nullopt;
      }
    }
    // The order of a map's members does not count.
    if (!Json::diff(present, expected).empty()) return std::nullopt;
    return yaml.substr(0, begin) + edited.text;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace sounding
