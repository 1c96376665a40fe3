#include "reply.hpp"

#include "common/prose/prose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

namespace dom = simdjson::dom;
using Value = simdjson::simdjson_result<dom::element>;

constexpr std::size_t most_problems = 10;
constexpr std::size_t most_items = 100;
constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_quote = 300;

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  text = trim(text);
  if (!text.starts_with(fence) || !text.substr(fence.size()).ends_with(fence)) return text;
  text = text.substr(fence.size(), text.size() - 2 * fence.size());
  return text.starts_with("json") || text.starts_with("JSON") ? text.substr(4) : text;
}

/// Reads on after a fault, so that one repair can mend them all.
class Reader {
 public:
  Reply read(dom::object root) {
    Reply reply;
    for_each(root["brands"], "brands", [&](Value item, const std::string& path) {
      reply.brands.push_back(read_brand(item, path));
    });
    for_each(root["dimensions"], "dimensions", [&](Value item, const std::string& path) {
      reply.claims.push_back({read_text(item["name"], path + ".name", longest_quote),
                              read_text(item["quote"], path + ".quote", longest_quote)});
    });
    if (!problems_.empty()) throw BadReply(std::move(problems_));
    return reply;
  }

 private:
  template <class Visit>
  void for_each(Value value, const std::string& path, Visit visit) {
    dom::array list;
    if (value.get(list) != simdjson::SUCCESS || list.size() > most_items) {
      problems_.push_back(fmt::format("{} must be a list of at most {} items", path, most_items));
      return;
    }
    std::size_t index = 0;
    for (const dom::element item : list) {
      visit(Value(dom::element(item)), fmt::format("{}[{}]", path, index++));
    }
  }

  Reply::Named read_brand(Value item, const std::string& path) {
    Reply::Named brand{.name = read_name(item["name"], path + ".name")};
    for_each(item["spellings"], path + ".spellings", [&](Value spelling, const std::string& at) {
      brand.spellings.push_back(read_name(spelling, at));
    });
    if (brand.spellings.empty()) {
      problems_.push_back(path + " has no spellings: list only brands that the answer names");
    }
    std::string_view stance;
    if (item["stance"].get(stance) != simdjson::SUCCESS ||
        (stance != "recommended" && stance != "named" && stance != "warned_against")) {
      problems_.push_back(path + ".stance must be recommended, named or warned_against");
    }
    brand.stance = stance;
    brand.quote = read_text(item["quote"], path + ".quote", longest_quote);
    return brand;
  }

  /// A name is one line, and has no marks of emphasis.
  std::string read_name(Value value, const std::string& path) {
    std::string name = read_text(value, path, longest_name);
    std::erase_if(name, [](char byte) { return byte == '*' || byte == '`' || byte == '\\'; });
    std::ranges::replace_if(
        name, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
    return name;
  }

  std::string read_text(Value value, const std::string& path, std::size_t longest) {
    std::string_view text;
    if (value.get(text) != simdjson::SUCCESS || prose::count_code_points(text) > longest ||
        std::ranges::none_of(prose::spell(text), &prose::Letter::is_wordlike)) {
      problems_.push_back(
          fmt::format("{} must be a string of words, at most {} characters long", path, longest));
      return {};
    }
    return std::string(trim(text));
  }

  Problems problems_;
};

Problems& shorten(Problems& problems) {
  problems.resize(std::min(problems.size(), most_problems));
  return problems;
}

}  // namespace

BadReply::BadReply(Problems found)
    : std::runtime_error(fmt::format("{}", fmt::join(shorten(found), "; "))),
      problems(std::move(found)) {}

Reply read_reply(std::string_view text) {
  const simdjson::padded_string json(without_fence(text));
  dom::parser parser;
  dom::object root;
  if (parser.parse(json).get(root) != simdjson::SUCCESS) {
    throw BadReply(Problems{"the reply is not one JSON object"});
  }
  return Reader().read(root);
}

}  // namespace sounding::brand
