#include "answer.hpp"

#include "common/marks/links.hpp"

#include <sounding/code_points.hpp>

#include <simdjson.h>

#include <algorithm>
#include <unordered_map>

namespace sounding::citing {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

template <class T>
T value_or(Element element, T fallback) {
  T value;
  return element.get(value) == simdjson::SUCCESS ? value : fallback;
}

std::string_view text_of(Element element) { return value_or(element, std::string_view()); }

Answer::Source read_source(simdjson::dom::element json) {
  Answer::Source source{text_of(json["url"]), text_of(json["title"]), text_of(json["publisher"]),
                        value_or(json["cited"], true)};
  if (simdjson::dom::array list; json["positions"].get(list) == simdjson::SUCCESS) {
    for (const simdjson::dom::element item : list) {
      if (std::int64_t at = 0; item.get(at) == simdjson::SUCCESS) source.positions.push_back(at);
    }
  }
  return source;
}

/// The items of a list, and none of anything else.
template <class Visit>
void each_item(Element element, Visit visit) {
  if (simdjson::dom::array list; element.get(list) == simdjson::SUCCESS) {
    for (const simdjson::dom::element item : list) visit(item);
  }
}

void add_mentions(simdjson::dom::element brand, std::vector<Answer::Mention>& mentions) {
  const Answer::Mention mention{text_of(brand["name"]), {}, value_or(brand["rival"], true)};
  const std::size_t before = mentions.size();
  each_item(brand["spans"], [&](simdjson::dom::element span) {
    mentions.emplace_back(mention).position =
        static_cast<std::uint32_t>(value_or(span.at(0), std::uint64_t{0}));
  });
  if (mentions.size() == before) mentions.push_back(mention);
}

void read_searches_and_tags(Element details, Answer& answer) {
  each_item(details["search_queries"], [&](simdjson::dom::element item) {
    if (std::string_view text; item.get(text) == simdjson::SUCCESS) answer.searches.push_back(text);
  });
  if (simdjson::dom::object tags; details["tags"].get(tags) == simdjson::SUCCESS) {
    for (const auto [name, value] : tags) {
      std::string_view text;
      answer.tags.emplace_back(
          name, value.get(text) == simdjson::SUCCESS ? std::string(text) : simdjson::minify(value));
    }
  }
}

void add_links(std::string_view text, std::vector<Answer::Source>& sources) {
  const std::vector<marks::Link> links = marks::links_in(text);
  if (links.empty()) return;
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t at = 0; at < sources.size(); ++at) places.try_emplace(sources[at].url, at);
  PositionCounter counter(text);
  for (const marks::Link& link : links) {
    const auto [place, is_new] = places.try_emplace(link.url, sources.size());
    if (is_new) sources.push_back({link.url, link.title});
    sources[place->second].cited = true;
    sources[place->second].positions.push_back(counter.at(link.end));
  }
}

}  // namespace

Answer read_answer(const Record& record) {
  thread_local simdjson::dom::parser details_parser;
  thread_local simdjson::dom::parser verdict_parser;
  Answer answer{.platform = record.platform, .text = record.text};

  const Element details = details_parser.parse(record.details.data(), record.details.size());
  if (simdjson::dom::array list; details["sources"].get(list) == simdjson::SUCCESS) {
    for (const simdjson::dom::element source : list) answer.sources.push_back(read_source(source));
  }
  if (answer.sources.empty() && !text_of(details["references"]).empty()) {
    answer.citations_known = false;
  } else if (bool known = false; details["citations_known"].get(known) == simdjson::SUCCESS) {
    answer.citations_known = known;
  }
  answer.did_not_search = !value_or(details["searched"], true);
  read_searches_and_tags(details, answer);

  // Whoever gives positions has listed the links too.
  const auto is_placed = [](const Answer::Source& source) { return !source.positions.empty(); };
  if (record.kind == "answer" && std::ranges::none_of(answer.sources, is_placed)) {
    add_links(record.text, answer.sources);
  }
  if (record.verdict.empty()) return answer;

  const Element verdict = verdict_parser.parse(record.verdict.data(), record.verdict.size());
  each_item(verdict["brands"], [&](simdjson::dom::element brand) {
    if (value_or(brand["rival"], true)) answer.brands.push_back(text_of(brand["name"]));
    add_mentions(brand, answer.mentions);
  });
  each_item(verdict["other_brands"],
            [&](simdjson::dom::element brand) { add_mentions(brand, answer.mentions); });
  answer.branded = value_or(verdict["branded"], false);
  return answer;
}

}  // namespace sounding::citing
