#include "saved_workbook.hpp"
#include "support/catch.hpp"
#include "support/plugin_host.hpp"
#include "support/shared_data.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

using namespace sounding;
using namespace std::string_literals;
using testing::SavedRow;
using testing::SavedSheet;

namespace {

class Reporter {
 public:
  Reporter() {
    folder_ = std::filesystem::temp_directory_path() / "sounding-xlsx-XXXXXX";
    REQUIRE(mkdtemp(folder_.data()) != nullptr);
    host.run_directory = folder_;
    host.create(Json::object());
  }
  ~Reporter() { std::filesystem::remove_all(folder_); }

  std::vector<SavedSheet> sheets() {
    const testing::Outcome outcome = host.report(run);
    if (outcome.failure) FAIL(outcome.failure->what());
    return testing::read_workbook(host.run_directory / "report.xlsx");
  }

  /// What a reader finds in the cells that were given these texts.
  std::vector<std::string> shown(const std::vector<std::string>& texts) {
    Json& rows = run["metrics"][1]["tables"][0]["rows"] = Json::array();
    for (const std::string& text : texts) rows.push_back(Json::array({text, 0}));
    const SavedSheet sheet = sheets().back();
    CHECK_FALSE(sheet.has_formula);
    std::vector<std::string> cells;
    for (const SavedRow& row : std::span(sheet.rows).last(texts.size())) cells.push_back(row[0]);
    return cells;
  }

  testing::PluginHost host{"reporter_xlsx"};
  Json run = Json::parse(testing::read_file("tests/plugins/reporters/xlsx/synthetic_run.json"));

 private:
  std::string folder_;
};

/// `count` rows, from the first whose first cell starts with `start`.
std::vector<SavedRow> rows_from(const SavedSheet& sheet, const std::string& start,
                                std::ptrdiff_t count = 1) {
  const auto first = std::ranges::find_if(
      sheet.rows, [&](const SavedRow& row) { return row[0].starts_with(start); });
  return {first, first + std::min(count, sheet.rows.end() - first)};
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

using Rows = std::vector<SavedRow>;

}  // namespace

TEST_CASE_METHOD(Reporter, "the first sheet is the brand report") {
  CHECK(host.manifest()["is_default"] == true);
  const SavedSheet sheet = sheets().at(0);
  CHECK(sheet.name == "品牌报告");
  CHECK(rows_from(sheet, "HIQ", 5) == Rows{{"HIQ", "哪个牌子的绿茶好喝？"},
                                           {"", "青岚茶值得买吗？"},
                                           {"品牌名", "青岚茶"},
                                           {"关键维度", "香气、价格"},
                                           {"响应数", "8 as #,##0"}});
  CHECK(rows_from(sheet, "Model", 5) ==
        Rows{{"Model", "Inclusion Rate", "Share of Voice", "Share of Model",
              "First Mention Position", "First Mention Percentage", "Depth Coverage", "Responses"},
             {"north", "0.75 as 0.0%", "0.25 as 0.0%", "0.625 as 0.0%", "1234.5 as #,##0.00",
              "0.125 as 0.0%", "0.5 as 0.0%", "4 as #,##0"},
             {"south", "0 as 0.0%", "0.25 as 0.0%", "0 as 0.0%", "–", "–", "–", "4 as #,##0"},
             {"silent", "–", "–", "–", "–", "–", "–", "0 as #,##0"},
             {"合计", "0.375 as 0.0%", "0.25 as 0.0%", "0.25 as 0.0%", "1234.5 as #,##0.00",
              "0.125 as 0.0%", "0.5 as 0.0%", "8 as #,##0"}});
}

TEST_CASE_METHOD(Reporter, "shares say which brands they are among") {
  const auto [tracked, note] =
      GENERATE(table<Json, std::string>({{3, "份额在 3 个追踪品牌中计算"},
                                         {1, "份额需要与其他品牌比较"},
                                         {nullptr, "份额在评判器识别出的品牌中计算"}}));
  run["metrics"][0]["traits"]["tracked_brands"] = tracked;
  CHECK(rows_from(sheets().at(0), note).size() == 1);
}

TEST_CASE_METHOD(Reporter, "unbranded questions lead where both types occur") {
  host.create({{"language", "en"}});
  const Rows rows = rows_from(sheets().at(0), "Question Type", 5);
  CHECK(rows.at(1).at(0) == "Unbranded questions");
  CHECK(rows.at(1).at(1) == "0.25 as 0.0%");
  CHECK(rows.at(2).at(0) == "Branded questions");
  CHECK(rows.at(4).at(0) == "Model");

  run["metrics"][0]["by_question_type"].erase(0);
  CHECK(rows_from(sheets().at(0), "Question Type").empty());
}

TEST_CASE_METHOD(Reporter, "a long list of questions continues on the figures sheet") {
  host.create({{"language", "en"}});
  Json& questions = run["metrics"][0]["by_question"];
  while (questions.size() < 11) {
    questions.push_back(Json(questions[0]));
    questions.back()["name"] = "question " + std::to_string(questions.size());
  }
  const std::vector<SavedSheet> book = sheets();
  CHECK(rows_from(book.at(0), "HIQ", 9).back().at(1) == "… and 3 more, on the Figures sheet");
  CHECK(rows_from(book.at(1), "question 11").size() == 1);
}

TEST_CASE_METHOD(Reporter, "every sheet shows the counts and notices, and says if partial") {
  host.create({{"language", "en"}});
  for (const SavedSheet& sheet : sheets()) CHECK(rows_from(sheet, "Partial").empty());

  run["partial"] = true;
  run["summary"].update({{"planned", 19}, {"failed", 2}, {"pending", 5}, {"failed_verdicts", 6}});
  for (const SavedSheet& sheet : sheets()) {
    CHECK_THAT(sheet.rows.at(2).at(0), mentions("Partial run"));
    CHECK_THAT(sheet.rows.at(2).at(0), mentions("samples: 2. Pending: 5. Failed verdicts: 6."));
    CHECK(sheet.rows.at(3).at(0) == "These answers are synthetic.");
    CHECK(rows_from(sheet, "Platform", 5).back() == SavedRow{"Total", "19 as #,##0", "8 as #,##0",
                                                             "3 as #,##0", "1 as #,##0",
                                                             "2 as #,##0", "5 as #,##0"});
  }
}

TEST_CASE_METHOD(Reporter, "any metric is shown from its descriptions") {
  run["metrics"].erase(0);
  const std::vector<SavedSheet> book = sheets();
  REQUIRE(book.size() == 1);
  const Rows rows = rows_from(book[0], "sizes (third_party)", 11);
  CHECK(rows.at(1) == SavedRow{"Words are counted roughly."});
  CHECK(rows.at(2) == SavedRow{"平台", "响应数", "words", "Lists"});
  CHECK(rows.at(6) == SavedRow{"合计", "8 as #,##0", "41.5 as #,##0.00", "–"});
  CHECK(rows.at(7) == SavedRow{"网站"});
  CHECK(rows.at(8) == SavedRow{"site", "份额"});
  CHECK(rows.at(9) == SavedRow{"https://example.com/a", "0.5 as 0.0%"});
  CHECK(rows.at(10) == SavedRow{"001", "–"});
}

TEST_CASE_METHOD(Reporter, "text comes back as it was written, never as a formula") {
  std::vector<std::string> texts{"=1+1", "+1", "-1", "@SUM(A1)", "{=A1}", "<r>&amp;</r>", " a "};
  const std::array pieces{"_"s,  "_x"s, "0041"s, "005F"s, "_x0041_"s, "\0"s,     "\x01"s,  "\r"s,
                          "\n"s, "\t"s, "="s,    "茶"s,   "😀"s,      "\uFFFE"s, "\uFFFF"s};
  std::mt19937 random(2);
  while (texts.size() < 2000) {
    std::string& text = texts.emplace_back();
    for (auto left = 1 + (random() % 8); left > 0; --left) text += pieces[random() % pieces.size()];
  }
  const std::vector<std::string> cells = shown(texts);
  for (std::size_t index = 0; index < texts.size(); ++index) REQUIRE(cells[index] == texts[index]);
}

TEST_CASE_METHOD(Reporter, "text over the limit of a cell is cut visibly between characters") {
  const std::string mark = "……［超出单元格上限，已截断］";
  const std::size_t mark_units = 15;
  const std::vector<std::string> fitting{repeated("茶", 32'767), repeated("😀", 16'383) + "a"};
  CHECK((shown(fitting) == fitting));

  const auto [piece, units] = GENERATE(table<std::string, std::size_t>(
      {{"a", 1}, {"茶", 1}, {"😀", 2}, {"\x01", 1}, {"\0"s, 1}, {"\uFFFF", 1}}));
  const std::string cell = shown({repeated(piece, 32'768 / units)}).at(0);
  REQUIRE(cell.ends_with(mark));
  const std::size_t kept = (cell.size() - mark.size()) / piece.size();
  CHECK((cell == repeated(piece, kept) + mark));
  CHECK((kept * units) + mark_units <= 32'767);
  CHECK(kept > 4'000);
}

TEST_CASE_METHOD(Reporter, "a workbook that cannot be written fails the report") {
  SECTION("the folder is missing") { host.run_directory /= "missing"; }
  SECTION("a row does not match its columns") {
    run["metrics"][1]["tables"][0]["rows"][0].erase(0);
  }
  CHECK(host.report(run).failure.has_value());
  CHECK_FALSE(std::filesystem::exists(host.run_directory / "report.xlsx"));
}
