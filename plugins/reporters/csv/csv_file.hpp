#pragma once

#include "common/tabular/grid.hpp"

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::csv {

/// A file that Excel opens as it is meant: UTF-8 with a BOM, CRLF, and no text taken for a formula.
class CsvFile {
 public:
  CsvFile(const std::string& path, const std::vector<tabular::Heading>& columns,
          std::string_view cut_mark);

  void write(const tabular::Row& row);

  /// Throws if anything could not be written.
  void close();

 private:
  void append_text(std::string_view text);

  std::ofstream file_;
  std::string_view cut_mark_;
  std::string line_;
};

}  // namespace sounding::csv
