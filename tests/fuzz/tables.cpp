// Users' files of rows. The form is a file's ending, or the part of a workbook that is given.
#include "base/json_text.hpp"
#include "formats/number_format.hpp"
#include "formats/rows.hpp"
#include "fuzzing.hpp"
#include "support/scratch.hpp"

#include <zip.h>

#include <fstream>
#include <map>
#include <set>

using namespace sounding;

namespace {

const std::map<std::string_view, std::string_view> workbook_parts{
    {"_rels/.rels", R"(<R><Relationship Type="officeDocument" Target="book"/></R>)"},
    {"_rels/book.rels", R"(<R><Relationship Id="1" Type="worksheet" Target="sheet"/>
        <Relationship Type="styles" Target="styles"/>
        <Relationship Type="sharedStrings" Target="strings"/></R>)"},
    {"book", R"(<workbook><sheet name="a" id="1"/></workbook>)"},
    {"styles", R"(<s><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></s>)"},
    {"strings", "<sst><si><t>query</t></si><si><t>final_answer</t></si></sst>"},
    {"sheet", R"(<w><sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>
        <row><c s="1"><v>46000.5</v></c><c><v>-1.25</v></c></row></sheetData></w>)"}};

void write_workbook(const std::filesystem::path& path, const fuzzing::Input& input) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, usual] : workbook_parts) {
    const std::string_view xml = name == input.form ? input.content : usual;
    zip_source_t* source = zip_source_buffer(archive, xml.data(), xml.size(), 0);
    const auto index = zip_file_add(archive, std::string(name).c_str(), source, 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  fuzzing::require(zip_close(archive) == 0, "the workbook can be written");
}

void read_file(const std::filesystem::path& path) {
  for (const auto content : {RowFile::Content::records, RowFile::Content::questions}) {
    const RowFile file{.path = path, .content = content};
    const bool is_table = !file.is_json() && path.extension() != ".yaml";
    try {
      read_rows(file, [&](std::string_view row, int line) {
        fuzzing::require(line >= 1, "a row has a line");
        fuzzing::require(!is_table || is_json_object(row), "a table's row is an object");
        return true;
      });
    } catch (const InputError& refusal) {
      fuzzing::require(*refusal.what() != '\0', "a refusal has a reason");
    }
  }
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const testing::Scratch scratch;
  static const std::set<std::string_view> endings{"csv", "json", "jsonl", "tsv", "txt", "yaml"};
  const fuzzing::Input input(data, size);
  if (workbook_parts.contains(input.form)) {
    write_workbook(scratch.path / "rows.xlsx", input);
    read_file(scratch.path / "rows.xlsx");
  } else if (endings.contains(input.form)) {
    const auto path = scratch.path / ("rows." + std::string(input.form));
    std::ofstream(path, std::ios::binary) << input.content;
    read_file(path);
  } else if (is_utf8(input.content)) {
    const double number = std::strtod(std::string(input.form).c_str(), nullptr);
    fuzzing::require(is_utf8(show_number(number, input.content)), "a number is shown as text");
  }
  return 0;
}
