// Finds the sheet's products in an answer, and the brands that are known to be others.
#pragma once

#include "common/brands/field/field_finder.hpp"
#include "reading.hpp"

#include <map>

namespace sounding::facts {

using Aliases = std::map<std::string, std::vector<std::string>>;

class NameFinder {
 public:
  /// The sheet must have a product.
  NameFinder(const Sheet& sheet, const std::vector<std::string>& rivals, const Aliases& aliases);

  /// Reads the text into `reading`, with its subjects. False if it names no product of the sheet,
  /// and then only the prose is read.
  bool read(std::string_view question, std::string_view text, Reading& reading);

 private:
  Subject subject_of(Letters letters, const brand::Mention& mention) const;
  std::optional<std::uint32_t> product_in(std::string_view question, const brand::Asked& asked);
  void drop_passing_makes(Reading& reading) const;

  std::vector<std::u32string> keys_;  ///< Of the products.
  brand::Tracker tracker_;
  brand::FieldFinder field_;
  std::vector<std::vector<std::uint32_t>> tracked_as_;  ///< By brand: itself, then its products.
  std::string text_;
};

}  // namespace sounding::facts
