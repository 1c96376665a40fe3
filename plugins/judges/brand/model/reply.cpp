#include "reply.hpp"

#include "common/basics/model_reply.hpp"
#include "common/prose/prose.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <utility>

namespace sounding::brand {
namespace {

namespace dom = simdjson::dom;
using Value = simdjson::simdjson_result<dom::element>;

constexpr std::size_t longest_quote = 300;

/// Says whether it is a list that is short enough to be read.
template <class Visit>
bool read_list(Value value, Visit visit) {
  dom::array list;
  if (value.get(list) != simdjson::SUCCESS || list.size() > most_items) return false;
  for (const dom::element item : list) visit(Value(dom::element(item)));
  return true;
}

std::string read_text(Value value, std::size_t longest) {
  std::string_view text;
  const bool has_words = value.get(text) == simdjson::SUCCESS &&
                         count_code_points(text) <= longest &&
                         std::ranges::any_of(prose::spell(text), &prose::Letter::is_wordlike);
  return has_words ? std::string(trimmed(text)) : "";
}

/// A name is one line, and has no marks of emphasis.
std::string read_name(Value value, std::size_t longest = longest_name) {
  std::string name = read_text(value, longest);
  std::erase_if(name, [](char byte) { return byte == '*' || byte == '`' || byte == '\\'; });
  std::ranges::replace_if(
      name, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  return name;
}

Reply::View read_opinion(Value item) {
  return {
      read_name(item["theme"], longest_theme),
      from_name<Polarity>(read_text(item["polarity"], longest_name)).value_or(Polarity::unknown),
      read_text(item["quote"], longest_quote)};
}

Reply::Named read_brand(Value item) {
  Reply::Named brand{.name = read_name(item["name"]),
                     .stance = read_text(item["stance"], longest_name),
                     .quote = read_text(item["quote"], longest_quote)};
  read_list(item["spellings"], [&](Value value) { brand.spellings.push_back(read_name(value)); });
  if (item["spellings"].is_string()) brand.spellings.push_back(read_name(item["spellings"]));
  if (brand.stance != "recommended" && brand.stance != "named" && brand.stance != "warned_against")
    brand.stance.clear();
  brand.has_opinions = read_list(
      item["opinions"], [&](Value value) { brand.opinions.push_back(read_opinion(value)); });
  return brand;
}

}  // namespace

void DroppedParts::add(std::string of, std::string reason) {
  constexpr std::size_t most_parts = 50;
  Part part{std::move(of), std::move(reason)};
  if (parts.size() < most_parts && std::ranges::count(parts, part) == 0)
    parts.push_back(std::move(part));
}

Problems DroppedParts::as_problems() const {
  Problems problems;
  for (const auto& [of, reason] : parts) problems.push_back(fmt::format("{}: {}", of, reason));
  return problems;
}

Reply read_reply(std::string_view text) {
  const simdjson::padded_string json(model_reply::object_in(text));
  dom::parser parser;
  dom::object root;
  if (parser.parse(json).get(root) != simdjson::SUCCESS) {
    throw BadReply(Message("judge_brand.not_an_object", "the reply is not one JSON object"));
  }
  Reply reply;
  if (!read_list(root["brands"], [&](Value item) { reply.brands.push_back(read_brand(item)); })) {
    throw BadReply(Message("judge_brand.no_brand_list", "brands must be a list of at most {} items",
                           most_items));
  }
  reply.has_all_claims = read_list(root["dimensions"], [&](Value item) {
    reply.claims.push_back(
        {read_text(item["name"], longest_quote), read_text(item["quote"], longest_quote)});
  });
  return reply;
}

}  // namespace sounding::brand
