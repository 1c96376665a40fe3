#pragma once

#include "../matching/tracker.hpp"
#include "layout.hpp"

namespace sounding::brand {

/// The trades whose well-known brands are the options of one answer.
class FieldTrades {
 public:
  /// The slots must have their known names. `usual` are the trades of the tracked brands.
  FieldTrades(const Layout& layout, const Asked& asked, const Trades& usual);

  bool include(const Term& term) const;

  /// Whether the question asks only for a service to such a brand's products.
  bool are_served(const KnownBrand* brand) const {
    return brand != nullptr && (brand->trades & served_).any();
  }

 private:
  Trades served_;
  Trades trades_;
};

/// Whether a name is only a supplier, a parent, a partner or a shop here: 搭载华为, 广药旗下.
bool is_in_background(const Layout& layout, Range name);

}  // namespace sounding::brand
