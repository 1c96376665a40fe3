#include "saved_workbook.hpp"

#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>
#include <stdexcept>

namespace sounding::testing {
namespace {

pugi::xml_document read_part(const std::filesystem::path& file, const std::string& name) {
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  zip_stat_t entry;
  if (!archive || zip_stat(archive.get(), name.c_str(), 0, &entry) != 0) {
    throw std::runtime_error(file.string() + " has no " + name);
  }
  std::string xml(entry.size, '\0');
  zip_file_t* part = zip_fopen(archive.get(), name.c_str(), 0);
  zip_fread(part, xml.data(), xml.size());
  zip_fclose(part);

  // pugixml accepts characters that XML forbids and Excel refuses.
  const auto is_control = [](unsigned char byte) { return byte < ' ' && std::isspace(byte) == 0; };
  pugi::xml_document document;
  if (std::ranges::any_of(xml, is_control) || xml.find("\xEF\xBF\xBE") != std::string::npos ||
      xml.find("\xEF\xBF\xBF") != std::string::npos ||
      !document.load_string(xml.c_str(), pugi::parse_default | pugi::parse_ws_pcdata_single)) {
    throw std::runtime_error(name + " is not XML");
  }
  return document;
}

std::string utf8_of(unsigned long code) {
  return code == 0 ? std::string(1, '\0')
                   : pugi::as_utf8(std::wstring(1, static_cast<wchar_t>(code)));
}

std::string unescaped(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const bool is_escape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
                           text.find_first_not_of("0123456789ABCDEFabcdef", 2) == 6;
    shown += is_escape ? utf8_of(std::stoul(std::string(text.substr(2, 4)), nullptr, 16))
                       : std::string(1, text.front());
    text.remove_prefix(is_escape ? 7 : 1);
  }
  return shown;
}

std::vector<std::string> read_strings(const std::filesystem::path& file) {
  const pugi::xml_document part = read_part(file, "xl/sharedStrings.xml");
  std::vector<std::string> strings;
  for (const auto& text : part.select_nodes("/sst/si/t")) {
    strings.push_back(unescaped(text.node().child_value()));
  }
  return strings;
}

std::vector<std::string> read_number_formats(const std::filesystem::path& file) {
  const pugi::xml_document part = read_part(file, "xl/styles.xml");
  std::map<int, std::string> codes{{3, "#,##0"}, {4, "#,##0.00"}};  // Built into Excel.
  for (const auto& format : part.select_nodes("//numFmt")) {
    codes[format.node().attribute("numFmtId").as_int()] =
        format.node().attribute("formatCode").value();
  }
  std::vector<std::string> by_style;
  for (const auto& style : part.select_nodes("//cellXfs/xf")) {
    by_style.push_back(codes[style.node().attribute("numFmtId").as_int()]);
  }
  return by_style;
}

}  // namespace

std::vector<SavedSheet> read_workbook(const std::filesystem::path& file) {
  const std::vector<std::string> strings = read_strings(file);
  const std::vector<std::string> formats = read_number_formats(file);
  const auto shown = [&](const pugi::xml_node& cell) -> std::string {
    const std::string value = cell.child_value("v");
    if (value.empty()) return "";
    if (cell.attribute("t").value() == std::string("s")) return strings.at(std::stoul(value));
    return value + " as " + formats.at(cell.attribute("s").as_uint());
  };

  std::vector<SavedSheet> sheets;
  const pugi::xml_document book = read_part(file, "xl/workbook.xml");
  for (const auto& listed : book.select_nodes("//sheet")) {
    SavedSheet& sheet = sheets.emplace_back();
    const pugi::xml_document part =
        read_part(file, "xl/worksheets/sheet" + std::to_string(sheets.size()) + ".xml");
    sheet.name = listed.node().attribute("name").value();
    sheet.has_formula = !part.select_nodes("//f").empty();
    for (const auto& cells : part.select_nodes("//row")) {
      SavedRow row;
      for (const pugi::xml_node& cell : cells.node().children("c")) row.push_back(shown(cell));
      while (!row.empty() && row.back().empty()) row.pop_back();
      if (!row.empty()) sheet.rows.push_back(row);
    }
  }
  return sheets;
}

}  // namespace sounding::testing
