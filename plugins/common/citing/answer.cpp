#include "answer.hpp"

#include <simdjson.h>

namespace sounding::citing {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

template <class T>
T value_or(Element element, T fallback) {
  T value;
  return element.get(value) == simdjson::SUCCESS ? value : fallback;
}

std::string_view text_of(Element element) { return value_or(element, std::string_view()); }

}  // namespace

Answer read_answer(const Record& record) {
  thread_local simdjson::dom::parser details_parser;
  thread_local simdjson::dom::parser verdict_parser;
  Answer answer{.platform = record.platform};

  const Element details = details_parser.parse(record.details.data(), record.details.size());
  if (simdjson::dom::array list; details["sources"].get(list) == simdjson::SUCCESS) {
    for (const simdjson::dom::element source : list) {
      answer.sources.push_back(
          {text_of(source["url"]), text_of(source["title"]), value_or(source["cited"], true)});
    }
  }
  answer.has_only_text_references =
      answer.sources.empty() && !text_of(details["references"]).empty();
  if (record.verdict.empty()) return answer;

  const Element verdict = verdict_parser.parse(record.verdict.data(), record.verdict.size());
  if (simdjson::dom::array list; verdict["brands"].get(list) == simdjson::SUCCESS) {
    for (const simdjson::dom::element brand : list) answer.brands.push_back(text_of(brand["name"]));
  }
  answer.branded = value_or(verdict["branded"], false);
  return answer;
}

}  // namespace sounding::citing
