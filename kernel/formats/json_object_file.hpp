#pragma once

#include "formats/whole_file.hpp"

#include <sounding/json.hpp>

#include <string>

namespace sounding {

/// An indented JSON object, written a member at a time, with secrets redacted.
class JsonObjectFile {
 public:
  explicit JsonObjectFile(const std::filesystem::path& path);

  void add(const std::string& key, const Json& value);

  /// Adds an object, whose members are those that `write` adds.
  template <class Write>
  void add_object(const std::string& key, const Write& write) {
    start_member(key);
    open();
    write();
    close();
  }

  void commit();

 private:
  void start_member(const std::string& key);
  void open();
  void close();

  WholeFile file_;
  std::string new_line_ = "\n";  ///< With the indent.
  bool is_empty_ = true;         ///< Of the innermost open object.
};

}  // namespace sounding
