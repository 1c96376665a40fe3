#include "formats/rows.hpp"

#include "base/errors.hpp"
#include "formats/number_format.hpp"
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
  read_rows({path}, [&](std::string_view row, int) {
    rows.push_back(Json::parse(row));
    return true;
  });
  return rows;
}

template <class Item>
Item pick(std::mt19937& random, const std::vector<Item>& items) {
  return items[random() % items.size()];
}

/// A table, and the same saved with random habits.
struct SavedTable {
  SavedTable(std::mt19937& random, std::size_t row_count)
      : random_(random),
        separator_(pick<char>(random, {',', ';', '\t'})),
        line_end_(pick<std::string>(random, {"\n", "\r\n", "\r"})),
        margin_(random() % 3, separator_) {
    text = pick<std::string>(random, {"", "\uFEFF"});
    if (random() % 2 == 0) write({pick<std::string>(random, {"问题", "周报, 六月; 初稿", "平台"})});
    write({pick<std::string>(random, {"query", " Question ", "问题："}),
           pick<std::string>(random, {"final_answer", "Final Answer", "回答"}),
           pick<std::string>(random, {"city", "CITY"})});
    while (rows.size() < row_count) {
      if (random() % 5 == 0) write(std::vector<std::string>(random() % 4));
      const std::vector<std::string> cells{cell(), cell(), random() % 3 == 0 ? "" : cell()};
      Json& row = rows.emplace_back(Json{{"query", cells[0]}, {"final_answer", cells[1]}});
      if (!cells[2].empty()) row["city"] = cells[2];
      lines.push_back(line_);
      write(cells);
    }
    if (random() % 2 == 0) text.resize(text.size() - line_end_.size());
  }

  std::string text;
  Json rows = Json::array();
  std::vector<int> lines;

 private:
  std::string cell() {
    std::string content = "甲";
    for (auto count = random_() % 12; count > 0; --count) {
      content += pick<std::string>(random_, {"\"", ",", ";", "\t", "\n", " ", "\\", "理想", "🚗"});
    }
    return content + pick<std::string>(random_, {"z", "\""});
  }

  void write(const std::vector<std::string>& cells) {
    text += margin_;
    for (const std::string& content : cells) {
      const bool quoted =
          content.find_first_of({separator_, '\n'}) != std::string::npos || random_() % 3 == 0;
      if (quoted) text += '"';
      for (const char byte : content) {
        line_ += byte == '\n' ? 1 : 0;
        text += byte == '\n' ? line_end_ : std::string(quoted && byte == '"' ? 2 : 1, byte);
      }
      if (quoted) text += '"';
      if (&content != &cells.back() || random_() % 4 == 0) text += separator_;
    }
    text += line_end_;
    ++line_;
  }

  std::mt19937& random_;
  char separator_;
  std::string line_end_;
  std::string margin_;
  int line_ = 1;
};

}  // namespace

TEST_CASE("rows come back whole, wherever the file's blocks end") {
  const testing::Scratch scratch;
  std::mt19937 random(3);
  Json rows = Json::array();
  std::string lines = "\uFEFF";
  while (lines.size() < 400'000)
    lines += rows.emplace_back(Json{{"k", random_value(random, 3)}}).dump() + "\r\n\n";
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

TEST_CASE("a table gives the same rows and true line numbers, however it is saved") {
  const testing::Scratch scratch;
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    const SavedTable table(random, round % 50 == 0 ? 4000 : 1 + random() % 40);
    CAPTURE(round, table.text.substr(0, 300));
    Json rows = Json::array();
    std::vector<int> lines;
    read_rows({scratch.write("a.csv", table.text)}, [&](std::string_view row, int line) {
      rows.push_back(Json::parse(row));
      lines.push_back(line);
      return true;
    });
    REQUIRE(rows == table.rows);
    REQUIRE(lines == table.lines);
  }
}

TEST_CASE("a damaged table is refused or still gives JSON objects") {
  const testing::Scratch scratch;
  std::mt19937 random(5);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = SavedTable(random, 5).text;
    text.insert(random() % text.size(), 1, pick<char>(random, {'"', ',', '\n', '\0'}));
    try {
      for (const Json& row : rows_of(scratch.write("a.csv", text))) REQUIRE(row.is_object());
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("a table's reader stops when it is told to") {
  const testing::Scratch scratch;
  std::mt19937 random(6);
  const auto path = scratch.write("a.csv", SavedTable(random, 100).text);
  for (const int wanted : {1, 50}) {
    int visits = 0;
    read_rows({path}, [&](std::string_view, int) { return ++visits < wanted; });
    CHECK(visits == wanted);
  }
}

TEST_CASE("numbers read as Excel shows them") {
  CHECK(show_number(0.1 + 0.2, "General") == "0.3");
  CHECK(show_number(13800138000, "") == "13800138000");
  CHECK(show_number(7, "000") == "007");
  CHECK(show_number(7, R"("Q"00)") == "Q07");
  CHECK(show_number(1.005, "0.00_ ") == "1.01");
  CHECK(show_number(2.5, "0") == "3");
  CHECK(show_number(1.5, "0.0##") == "1.5");
  CHECK(show_number(0.256, "0.0%") == "25.6%");
  CHECK(show_number(-1234567.8, "[$¥-804]#,##0.00") == "-¥1,234,567.80");
  CHECK(show_number(-5, R"(0_);[Red]\(0\))") == "(5)");
  CHECK(show_number(-5, "0;[Red]0") == "-5");
  CHECK(show_number(30, R"(0" days")") == "30 days");
  CHECK(show_number(46193, R"(yyyy"年"m"月"d"日";@)") == "2026-06-20");
  CHECK(show_number(46193.604166666664, builtin_number_format(22)) == "2026-06-20T14:30:00");
  CHECK(show_number(46193 - 1462, builtin_number_format(31), true) == "2026-06-20");
  CHECK(show_number(1.5, "[h]:mm") == "36:00:00");
}
