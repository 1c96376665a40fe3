#include "formats/additions.hpp"
#include "formats/yaml_text.hpp"
#include "support/catch.hpp"

#include <random>

using namespace sounding;

namespace {

std::string inserted(const std::string& yaml, const char* additions, const char* place = "") {
  return insert_into_yaml(yaml, {{Json::json_pointer(place), Json::parse(additions)}})
      .value_or("refused");
}

constexpr const char* one_more = R"({"a": ["新"]})";

/// Writes random documents in random layouts, with comments wherever they may stand.
class RandomYaml {
 public:
  explicit RandomYaml(unsigned seed) : random_(seed) {}

  std::string name() {
    static const std::vector<std::string> names{
        "茶里", "L'Oréal", "a, b",   "#1",  "x: y",  "[z]", "say \"hi\"", "no",
        "007",  "A&W",     "*stars", "- a", "a # b", "🚗",  "back\\",     "two words"};
    return names[below(names.size())] + (below(2) == 0 ? "" : std::to_string(below(50)));
  }

  Json value(int depth) {
    if (depth == 0 || below(5) == 0) return name();
    Json made = below(2) == 0 ? Json::array() : Json::object();
    for (std::size_t count = below(4); count > 0; --count)
      (made.is_array() ? made.emplace_back() : made[name()]) = value(depth - 1);
    return made;
  }

  std::string block(const Json& collection, std::size_t indent) {
    std::string text;
    for (const auto& [key, item] : collection.items()) {
      text += std::string(indent, ' ') + (collection.is_array() ? "-" : scalar(key) + ':');
      if (item.is_primitive() || item.empty() || below(3) == 0) {
        text += ' ' + flow(item, indent + 2) + line_end();
        continue;
      }
      const bool may_be_flush = collection.is_object() && item.is_array();
      text += line_end();
      text += block(item, indent + (may_be_flush ? 0 : 2) + below(3));
    }
    return text;
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

 private:
  std::string line_end() {
    return std::array{"\n", "\n", "  # it's ] \"\n", "\n\n", "\n# - a: [\n"}.at(below(5));
  }

  std::string scalar(const std::string& text) {
    if (below(2) == 0) return flow_yaml(text);
    std::string quoted = "'";
    for (const char byte : text) quoted.append(byte == '\'' ? 2 : 1, byte);
    return quoted + '\'';
  }

  std::string flow(const Json& json, std::size_t indent) {
    if (json.is_string()) return scalar(json);
    const bool has_lines = below(3) == 0;
    const auto gap = [&] { return has_lines ? line_end() + std::string(indent, ' ') : " "; };
    std::string text;
    for (const auto& [key, item] : json.items()) {
      text += (text.empty() ? "" : ",") + gap();
      if (json.is_object()) text += scalar(key) + ": ";
      text += flow(item, indent + 1);
    }
    if (!text.empty() && below(4) == 0) text += ',';
    return (json.is_array() ? '[' : '{') + text + gap() + (json.is_array() ? ']' : '}');
  }

  std::mt19937 random_;
};

bool has_in_order(std::string_view longer, std::string_view bytes) {
  for (const char byte : longer) {
    if (bytes.starts_with(byte)) bytes.remove_prefix(1);
  }
  return bytes.empty();
}

}  // namespace

TEST_CASE("an item joins a list in the list's own layout") {
  CHECK(inserted("a: [x, y]  # 竞品\n", one_more) == "a: [x, y, 新]  # 竞品\n");
  CHECK(inserted("a: []", one_more) == "a: [新]");
  CHECK(inserted("a: [L'Oréal, 'x]', \"\\\"]\"]", one_more) == "a: [L'Oréal, 'x]', \"\\\"]\", 新]");
  CHECK(inserted("a: [\n  x  # why\n]\n", one_more) == "a: [\n  x,  # why\n  新\n]\n");
  CHECK(inserted("a: [\n  x,\n]\n", one_more) == "a: [\n  x,\n  新,\n]\n");
  CHECK(inserted("a:\n  - x  # why\n\n# b\nb: 1\n", one_more) ==
        "a:\n  - x  # why\n  - 新\n\n# b\nb: 1\n");
  CHECK(inserted("a:\n- x\nb: 1", one_more) == "a:\n- x\n- 新\nb: 1");
  CHECK(inserted("a:\n- x", one_more) == "a:\n- x\n- 新");
}

TEST_CASE("a member that is absent or empty is written") {
  CHECK(inserted("j:\n  - b: 1\n    c:\n    - d\n  - e\n", one_more, "/j/0") ==
        "j:\n  - b: 1\n    c:\n    - d\n    a: [新]\n  - e\n");
  CHECK(inserted("{b: 1}", one_more) == "{b: 1, a: [新]}");
  CHECK(inserted("a:  # none yet\nb: 1\n", one_more) == "a: [新]  # none yet\nb: 1\n");
  CHECK(inserted("a: ~\n", one_more) == "a: [新]\n");
  CHECK(inserted("a: {x: [y]}", R"({"a": {"x": ["z"], "no": ["1", 2]}})") ==
        R"(a: {x: [y, z], "no": ["1", 2]})");
}

TEST_CASE("a byte order mark, Windows' line ends and JSON stay as they are") {
  CHECK(inserted("\uFEFF# 说明\r\na:\r\n  - 旧\r\n", one_more) ==
        "\uFEFF# 说明\r\na:\r\n  - 旧\r\n  - 新\r\n");
  CHECK(inserted("{\n \"b\": [\n  1\n ]\n}", one_more) ==
        "{\n \"b\": [\n  1\n ],\n \"a\": [\"新\"]\n}");
}

TEST_CASE("what is there already is not added again") {
  CHECK(inserted("a: ['新', 7]\n", R"({"a": ["新", 7, "7"]})") == "a: ['新', 7]\n");
}

TEST_CASE("a list that is shared gains an item only if all who share it do") {
  const std::string aliased = "p: {a: &all [x]}\nq: {a: *all}\n";
  const std::string merged = "p: &base\n  a: [x]\nq: {<<: *base, b: 1}\n";
  const std::vector<Insertion> both{{Json::json_pointer("/p"), Json::parse(one_more)},
                                    {Json::json_pointer("/q"), Json::parse(one_more)}};
  CHECK(insert_into_yaml(aliased, both) == "p: {a: &all [x, 新]}\nq: {a: *all}\n");
  CHECK(insert_into_yaml(merged, both) == "p: &base\n  a: [x, 新]\nq: {<<: *base, b: 1}\n");
  for (const char* place : {"/p", "/q"}) {
    CHECK(inserted(aliased, one_more, place) == "refused");
    CHECK(inserted(merged, one_more, place) == "refused");
  }
}

TEST_CASE("what cannot gain the additions is refused") {
  CHECK(inserted("a: text\n", one_more) == "refused");
  CHECK(inserted("a: {b: c}\n", one_more) == "refused");
  CHECK(inserted("a: [x\n", one_more) == "refused");
  CHECK(inserted("a: [x]\n", one_more, "/b/0") == "refused");
}

TEST_CASE("any layout gains the additions, and keeps every byte") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    RandomYaml random(seed);
    const auto names = [&] { return Json::array({random.name(), random.name()}); };
    Json params = {{"other", random.value(2)}};
    if (random.below(4) > 0) params["list"] = names();
    if (random.below(2) > 0) params["map"] = {{"known", names()}};
    if (random.below(2) > 0) params["last"] = random.value(2);
    Json document = {{"before", random.value(3)},
                     {"judges", Json::array({random.value(2), {{"params", params}}})}};
    if (random.below(2) > 0) document["after"] = random.value(2);
    const std::string yaml = random.block(document, 0);
    const Json map = {{"known", names()}, {random.name(), names()}};
    const Json additions = {{"params", {{"list", names()}, {"map", map}}}};
    CAPTURE(seed, yaml, dump(additions));

    const auto edited = insert_into_yaml(yaml, {{Json::json_pointer("/judges/1"), additions}});
    REQUIRE(edited.has_value());
    add_to(document["judges"][1], additions);
    REQUIRE(untyped_json(parse_yaml(*edited, "")) == document);
    REQUIRE(has_in_order(*edited, yaml));
  }
}
