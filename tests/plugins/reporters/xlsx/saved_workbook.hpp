#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sounding::testing {

/// The cells up to the last that is not empty. A number is "<value> as <number format>", and text
/// is as Excel shows it, with its escapes undone.
using SavedRow = std::vector<std::string>;

struct SavedSheet {
  std::string name;
  std::vector<SavedRow> rows;  ///< Without the empty ones.
  bool has_formula = false;
};

std::vector<SavedSheet> read_workbook(const std::filesystem::path& file);

}  // namespace sounding::testing
