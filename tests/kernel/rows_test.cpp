#include "files/rows.hpp"

#include "base/errors.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

#include <sounding/json.hpp>

using namespace sounding;

namespace {

Json random_value(std::mt19937& random, int depth) {
  const std::vector<std::string> pieces{"\"", "\\", ",",    "]",      "}",
                                        "[",  "\n", "理想", "\u2028", "🚗"};
  Json value = random() % 2 == 0 ? Json::array() : Json::object();
  std::string text;
  for (auto count = random() % 40; count > 0; --count) text += pieces[random() % pieces.size()];
  if (depth == 0) return text;
  for (auto count = random() % 4; count > 0; --count) {
    (value.is_array() ? value.emplace_back() : value[text += 'k']) =
        random_value(random, depth - 1);
  }
  return value;
}

Json rows_of(const std::filesystem::path& path) {
  Json rows = Json::array();
  read_rows(path, [&](std::string_view row, int) {
    rows.push_back(Json::parse(row));
    return true;
  });
  return rows;
}

}  // namespace

TEST_CASE("rows come back whole, wherever the file's blocks end") {
  const testing::Scratch scratch;
  std::mt19937 random(3);
  Json rows = Json::array();
  std::string lines = "\uFEFF";
  while (lines.size() < 400'000)
    lines += rows.emplace_back(random_value(random, 3)).dump() + "\r\n\n";
  CHECK(rows_of(scratch.write("a.jsonl", lines)) == rows);
  CHECK(rows_of(scratch.write("a.json", rows.dump())) == rows);
  CHECK(rows_of(scratch.write("b.json", rows.dump(2, '\t', true))) == rows);
}

TEST_CASE("a list that is cut anywhere is refused") {
  const testing::Scratch scratch;
  const std::string whole = R"([{"a": "理]想"}, {"b": [1, "\""]}])";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(rows_of(scratch.write("a.json", whole.substr(0, size))), InputError);
  }
}
