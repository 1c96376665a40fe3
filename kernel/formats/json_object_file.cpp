#include "formats/json_object_file.hpp"

#include "base/redaction.hpp"
#include "base/text.hpp"

#include <utility>

namespace sounding {
namespace {

constexpr int indent_width = 2;

}  // namespace

JsonObjectFile::JsonObjectFile(const std::filesystem::path& path) : file_(path) { open(); }

void JsonObjectFile::add(const std::string& key, const Json& value) {
  start_member(key);
  std::string text = dump(value, indent_width);
  replace_all(text, "\n", new_line_);
  file_.append(redact_content(text));
}

void JsonObjectFile::commit() {
  close();
  file_.append("\n");
  file_.commit();
}

void JsonObjectFile::start_member(const std::string& key) {
  const char* separator = std::exchange(is_empty_, false) ? "" : ",";
  file_.append(separator + new_line_ + redact_content(dump(key)) + ": ");
}

void JsonObjectFile::open() {
  file_.append("{");
  new_line_.append(indent_width, ' ');
  is_empty_ = true;
}

void JsonObjectFile::close() {
  new_line_.resize(new_line_.size() - indent_width);
  file_.append(std::exchange(is_empty_, false) ? "}" : new_line_ + '}');
}

}  // namespace sounding
