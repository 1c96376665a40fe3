#include "files/rows.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "files/decode.hpp"

#include <string>
#include <utility>

namespace sounding {
namespace {

constexpr std::size_t longest_row = 32U << 20U;

/// Gathers the text of one row at a time.
class RowBuffer {
 public:
  RowBuffer(const std::filesystem::path& path, const RowVisitor& visit)
      : origin{path.string(), 1}, visit_(visit) {}

  void append(std::string_view text) {
    row_ += text;
    if (row_.size() > longest_row) throw InputError(origin, "a row is larger than 32 MiB");
  }

  bool deliver(int line) {
    const std::string_view row = trim(row_);
    wanted = row.empty() || visit_(row, line);
    row_.clear();
    return wanted;
  }

  Origin origin;
  bool wanted = true;

 private:
  const RowVisitor& visit_;
  std::string row_;
};

void read_lines(const std::filesystem::path& path, RowBuffer& rows) {
  decode_file(path, "UTF-8", [&](std::string_view text) {
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      rows.append(text.substr(0, end));
      if (!rows.deliver(rows.origin.line++)) return false;
      text.remove_prefix(end + 1);
    }
    rows.append(text);
    return true;
  });
  if (rows.wanted) rows.deliver(rows.origin.line);
}

/// Cuts a JSON array at its top-level commas, so that a huge one is never held whole.
class ArraySplitter {
 public:
  explicit ArraySplitter(RowBuffer& rows) : rows_(rows) {}

  bool feed(std::string_view text) {
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char byte = text[at];
      if (in_string_) {
        follow_string(byte);
      } else if (byte == '\n') {
        ++rows_.origin.line;
      } else if (byte == ' ' || byte == '\t' || byte == '\r') {
        continue;
      } else if (depth_ == 0) {
        open_list(byte);
        start = at + 1;
      } else if (depth_ == 1 && (byte == ',' || byte == ']')) {
        rows_.append(text.substr(start, at - start));
        if (!rows_.deliver(std::exchange(row_line_, 0))) return false;
        start = at + 1;
        if (byte == ']') depth_ = 0;
      } else {
        follow_structure(byte);
      }
    }
    if (depth_ > 0) rows_.append(text.substr(start));
    return true;
  }

  void finish() const {
    if (!opened_) throw InputError(Origin{rows_.origin.file}, "the file is empty");
    if (depth_ > 0) throw InputError(rows_.origin, "the file ends before its list is closed");
  }

 private:
  void open_list(char byte) {
    if (opened_) throw InputError(rows_.origin, "there is more text after the end of the list");
    if (byte != '[') {
      throw InputError(rows_.origin,
                       "expected a list, as in [{...}, {...}]. A file with one object on each line "
                       "needs the ending .jsonl.");
    }
    opened_ = true;
    depth_ = 1;
  }

  void follow_string(char byte) {
    if (byte == '\n') throw InputError(rows_.origin, "a quotation mark is not closed on this line");
    if (std::exchange(escaped_, false)) return;
    escaped_ = byte == '\\';
    in_string_ = byte != '"';
  }

  void follow_structure(char byte) {
    if (row_line_ == 0) row_line_ = rows_.origin.line;
    in_string_ = byte == '"';
    if (byte == '[' || byte == '{') ++depth_;
    if ((byte == ']' || byte == '}') && --depth_ == 0) {
      throw InputError(rows_.origin, "this '}' closes nothing");
    }
  }

  RowBuffer& rows_;
  int depth_ = 0;
  int row_line_ = 0;
  bool opened_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

void read_rows(const std::filesystem::path& path, const RowVisitor& visit) {
  RowBuffer rows(path, visit);
  if (path.extension() == ".jsonl" || path.extension() == ".ndjson") return read_lines(path, rows);
  ArraySplitter splitter(rows);
  decode_file(path, "UTF-8", [&](std::string_view text) { return splitter.feed(text); });
  if (rows.wanted) splitter.finish();
}

}  // namespace sounding
