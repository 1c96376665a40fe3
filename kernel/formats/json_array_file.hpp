#pragma once

#include "formats/whole_file.hpp"

#include <sounding/json_writer.hpp>

#include <string>
#include <utility>

namespace sounding {

/// A JSON array of any length, one object to a line, perhaps with JSON text around it.
class JsonArrayFile {
 public:
  explicit JsonArrayFile(const std::filesystem::path& path, const std::string& before = "",
                         std::string after = "")
      : file_(path), buffer_(before + '['), after_(std::move(after)) {}

  /// `write` adds the members of the next object.
  template <class Write>
  void add(const Write& write) {
    json_.clear();
    write(json_.begin_object());
    (buffer_ += std::exchange(separator_, ",\n")) += json_.end_object().text();
    if (buffer_.size() < 256U << 10U) return;
    file_.append(buffer_);
    buffer_.clear();
  }

  void commit() {
    file_.append(buffer_ + "\n]" + after_ + '\n');
    file_.commit();
  }

 private:
  WholeFile file_;
  JsonWriter json_;
  std::string buffer_;
  std::string after_;
  const char* separator_ = "\n";
};

}  // namespace sounding
