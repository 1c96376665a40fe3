// The cells of a fact sheet, whichever way it is laid out.
#pragma once

#include <sounding/call.hpp>

#include <string>
#include <vector>

namespace sounding::facts {

struct SheetFile {
  std::string path;
  std::string encoding;  ///< Empty for the usual ones.
};

/// What one row, or one cell of a wide table, says of a product.
struct Entry {
  std::string product;
  std::string attribute;
  std::string value;
  std::string former;
  std::string keywords;
  std::string unit;
  std::string tab;  ///< Of a workbook.
  std::uint64_t line = 0;
};

/// There is at least one. Throws a Failure that names the row of a mistake.
std::vector<Entry> read_entries(Call call, const SheetFile& file);

Failure mistake_at(const SheetFile& file, const Entry& entry, const Message& cause);

}  // namespace sounding::facts
