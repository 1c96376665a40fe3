#include "verdict.hpp"

#include "common/prose/prose.hpp"

#include <sounding/failure.hpp>

#include <simdjson.h>

#include <algorithm>

namespace sounding::reputation {
namespace {

namespace dom = simdjson::dom;

std::optional<Side> side_of(std::string_view polarity) {
  if (polarity == "praise") return praise;
  return polarity == "criticism" ? std::optional(criticism) : std::nullopt;
}

std::uint32_t position_of(std::uint64_t number) { return static_cast<std::uint32_t>(number); }

void read_brands(dom::array list, Verdict& verdict) {
  for (const dom::element brand : list) {
    bool is_rival = true;
    if (brand["rival"].get(is_rival) != simdjson::SUCCESS) is_rival = true;
    const std::string_view name = brand["name"];
    if (is_rival && verdict.find(name) == nullptr) verdict.brands.push_back({name});
  }
}

void read_members(dom::object result, Verdict& verdict) {
  read_brands(result["brands"], verdict);
  dom::array list;
  const auto has = [&](const char* name) { return result[name].get(list) == simdjson::SUCCESS; };
  if (has("other_brands")) read_brands(list, verdict);
  if (result["branded"].get(verdict.branded) != simdjson::SUCCESS) verdict.branded = false;
  verdict.has_opinions = has("opinions");
  if (!verdict.has_opinions) return;
  for (const dom::element opinion : list) {
    const dom::array span = opinion["span"];
    verdict.opinions.push_back({opinion["brand"],
                                opinion["theme"],
                                side_of(opinion["polarity"]),
                                opinion["quote"],
                                {position_of(span.at(0)), position_of(span.at(1))}});
  }
  if (!has("unknown_opinions")) return;
  for (const dom::element unknown : list) {
    const auto brand = std::ranges::find(verdict.brands, std::string_view(unknown["brand"]),
                                         &Verdict::Named::name);
    const std::optional<Side> side = side_of(unknown["polarity"]);
    if (brand != verdict.brands.end() && side) brand->is_known[*side] = false;
  }
}

}  // namespace

const Verdict::Named* Verdict::find(std::string_view name) const {
  const auto found = std::ranges::find(brands, name, &Named::name);
  return found == brands.end() ? nullptr : &*found;
}

const Verdict& read_verdict(std::string_view json) {
  thread_local dom::parser parser;
  thread_local Verdict verdict;
  verdict.brands.clear();
  verdict.opinions.clear();
  try {
    read_members(parser.parse(json.data(), json.size()), verdict);
  } catch (const simdjson::simdjson_error& error) {
    throw Failure(Status::invalid_input,
                  Message("metric_reputation.not_a_verdict",
                          "the judge's result is not a brand verdict: {}", error.what()));
  }
  return verdict;
}

std::string plain_quote(std::string_view quote) {
  constexpr std::uint32_t longest = 300;  // A reviewer may quote a whole answer.
  const std::string_view kept = slice(quote, {0, longest});
  prose::Prose prose;
  prose.read(kept);
  std::string words;
  for (const prose::Letter& letter : prose.letters().all()) {
    if (letter.kind == prose::Kind::newline || letter.kind == prose::Kind::cell_edge) {
      words += ' ';
    } else if (letter.code != U'\uFFFC') {
      words += slice(kept, {letter.begin, letter.end()});
    }
  }
  return kept.size() < quote.size() ? words + "…" : words;
}

}  // namespace sounding::reputation
