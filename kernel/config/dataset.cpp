#include "config/dataset.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "files/rows.hpp"

#include <algorithm>
#include <set>

namespace sounding {
namespace {

std::string fault_of(const Json& row) {
  if (!row.is_object()) return "it is not an object";
  for (const char* key : {"id", "query"}) {
    if (!row.contains(key)) return fmt::format("it has no '{}'", key);
    if (!row[key].is_string()) return fmt::format("its '{}' is not text in quotes", key);
    if (is_blank(row[key].get_ref<const std::string&>())) {
      return fmt::format("its '{}' is empty", key);
    }
  }
  return "";
}

Json parse_row(std::string_view text, Origin origin) {
  std::set<std::string> keys;
  const auto check = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > 64) throw InputError(origin, "nested more than 64 levels deep");
    if (depth == 1 && event == Json::parse_event_t::key && !keys.insert(value).second) {
      throw InputError(origin, fmt::format("this question has {} twice", dump(value)));
    }
    return true;
  };
  try {
    return Json::parse(text, check);
  } catch (const Json::out_of_range&) {
    throw InputError(origin, "this question has a number that is too large");
  } catch (const Json::parse_error& error) {
    origin.line += static_cast<int>(std::ranges::count(text.substr(0, error.byte - 1), '\n'));
    const std::string_view reason = error.what();
    throw InputError(origin,
                     fmt::format("not valid JSON: {:.200}", reason.substr(reason.find(": ") + 2)));
  }
}

}  // namespace

void Dataset::add(Json row, const Origin& origin) {
  if (const std::string fault = fault_of(row); !fault.empty()) {
    log::warn("{}: skipped a question, because {}", origin.text(), fault);
    return;
  }
  const auto [first, is_new] = ids_.emplace(row["id"], origin);
  if (!is_new) {
    throw InputError(origin, fmt::format("the question id '{}' is already used at {}", first->first,
                                         first->second.text()));
  }
  questions_.push_back(std::move(row));
}

void Dataset::add_file(const std::filesystem::path& path) {
  read_rows(path, [&](std::string_view row, int line) {
    const Origin origin{path.string(), line};
    add(parse_row(row, origin), origin);
    return true;
  });
}

Json Dataset::take(const Origin& origin) {
  if (questions_.empty()) {
    throw InputError(origin,
                     R"(there is no valid question. One looks like {"id": "q1", "query": "..."}.)");
  }
  return std::move(questions_);
}

}  // namespace sounding
