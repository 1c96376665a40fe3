#include "formats/rows.hpp"

#include "formats/columns.hpp"
#include "formats/row_readers.hpp"
#include "formats/workbook.hpp"

#include <sounding/json.hpp>

#include <map>

namespace sounding {
namespace {

constexpr std::uintmax_t largest_dataset = 64ULL << 20U;
constexpr std::uintmax_t largest_import = 32ULL << 30U;

using RowReader = void (*)(const RowRequest&, const RowVisitor&);

RowReader reader_of(const RowFile& file) {
  static const std::map<std::string, RowReader> readers{{"", read_json},
                                                        {".json", read_json},
                                                        {".jsonl", read_json_lines},
                                                        {".ndjson", read_json_lines},
                                                        {".yaml", read_yaml},
                                                        {".yml", read_yaml},
                                                        {".csv", read_csv},
                                                        {".tsv", read_tsv},
                                                        {".txt", read_text_lines},
                                                        {".xlsx", read_xlsx},
                                                        {".xlsm", read_xlsx}};
  const std::string ending = file.path.extension().string();
  const auto found = readers.find(lower_case(ending));
  if (found != readers.end()) return found->second;
  throw InputError(
      file.at(),
      Message(
          "formats.unknown_ending",
          "a {} file cannot be read. Save it as .xlsx, .csv, .tsv, .json, .jsonl, .yaml or .txt.",
          ending));
}

}  // namespace

Encoding RowFile::text_encoding() const {
  return {encoding, content == Content::questions
                        ? Message("formats.beside_dataset", "beside 'dataset' (or with --encoding)")
                        : Message("formats.beside_path", "beside the file's name")};
}

bool RowFile::is_json() const {
  const RowReader reader = reader_of(*this);
  return reader == read_json || reader == read_json_lines;
}

std::optional<Vocabulary> vocabulary_in(std::string_view options) {
  const Json given = Json::parse(options).value("as_written", Json());
  if (!given.is_object()) return std::nullopt;
  const auto words = [&](const char* name) {
    return given.value(name, std::vector<std::string>());
  };
  Vocabulary vocabulary;
  for (const std::string& word : words("headers")) vocabulary.headers.insert(spelling_of(word));
  for (const std::string& word : words("bodies")) vocabulary.bodies.push_back(spelling_of(word));
  for (const std::string& word : words("lists")) vocabulary.lists.insert(word);
  vocabulary.headers.erase("");
  std::erase(vocabulary.bodies, "");
  return vocabulary;
}

void read_rows(const RowFile& file, const RowVisitor& visit) {
  read_requested_rows({file, std::nullopt}, visit);
}

void read_requested_rows(const RowRequest& file, const RowVisitor& visit) {
  const RowReader read = reader_of(file);
  if (!file.sheet.empty() && read != read_xlsx) {
    throw InputError(file.at(),
                     Message("formats.no_sheets", "only an xlsx file has sheets; remove 'sheet'"));
  }
  const bool has_questions = file.content == RowFile::Content::questions;
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(file.path, unknown);
  if (!unknown && size > (has_questions ? largest_dataset : largest_import)) {
    throw InputError(
        file.at(),
        has_questions
            ? Message("formats.questions_too_large", "a file of questions can have 64 MiB")
            : Message("formats.records_too_large", "a file of records can have 32 GiB; split it"));
  }
  read(file, visit);
}

std::vector<std::string> sheets_of(const RowFile& file) {
  std::vector<std::string> names;
  if (reader_of(file) != read_xlsx) return names;
  const Workbook workbook(file.path);
  for (const Workbook::Sheet& sheet : workbook.sheets()) names.push_back(sheet.name);
  return names;
}

void check_row_size(std::size_t bytes, const Origin& origin) {
  if (bytes > 32U << 20U)
    throw InputError(origin, Message("formats.row_too_large", "a row is larger than 32 MiB"));
}

}  // namespace sounding
