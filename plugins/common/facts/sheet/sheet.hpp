// What is true of each product, according to the client.
#pragma once

#include "../quantities/quantity.hpp"
#include "attributes.hpp"
#include "entries.hpp"

namespace sounding::facts {

struct Fact {
  std::string attribute;  ///< Without its unit.
  std::string expected;   ///< The values as the sheet has them, with their unit.
  std::string former;
  std::vector<Quantity> values;  ///< None where the fact is in words, which only a model checks.
  std::vector<Quantity> former_values;
  std::vector<std::string> keywords;  ///< Its name is the first.
  Kinship kinship;
  std::u32string wording;  ///< All that the sheet says of it, folded.

  bool is_quantity() const { return !values.empty(); }
};

struct Product {
  std::string name;
  std::vector<Fact> facts;
};

struct Sheet {
  Units units;
  std::vector<Product> products;
  std::string digest;  ///< Of the facts, so that saving them in another way does not change it.
};

/// Throws a Failure that names the row of a mistake.
Sheet read_sheet(Call call, const SheetFile& file);

}  // namespace sounding::facts
