// What else an answer may call a brand, going by the name that the user typed.
#pragma once

#include "brand.hpp"

#include <string_view>

namespace sounding::brand {

/// The names that were typed as one: 蔚来 and NIO in 蔚来/NIO, 蔚来 NIO or 蔚来（NIO）. Empty for
/// one name.
std::vector<std::string> names_within(std::string_view name);

/// What a company of this name is called: 青禾装饰 and 青禾.
std::vector<std::string> short_names(std::string_view name);

/// Whether a company only shares a common word with a well-known brand of another trade, as
/// 长城装饰 does with the car maker.
bool is_namesake(std::string_view name);

/// Fills `derived`. A name goes to nobody if the user gave it to anyone, or if two companies could
/// claim it.
void add_derived_names(std::vector<Named>& names);

}  // namespace sounding::brand
