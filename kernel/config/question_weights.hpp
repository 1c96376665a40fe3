// The weights of questions, as people write them. docs/reference/input-files.md has the rules.
#pragma once

#include "base/errors.hpp"

#include <sounding/json.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace sounding {

/// Whether a key or a header is `weight`, or a word for it such as 搜索量.
bool names_a_weight(std::string_view key);

/// The number in a text such as "1,200", "1.2万" or "３５％". It may be negative.
std::optional<double> amount_in(std::string_view text);

/// If the questions have a column of weights, gives each a number as its `weight` in place of that
/// column. Throws InputError, at the question's origin, for one that cannot be used.
void settle_weights(Json& questions, std::span<const Origin> origins);

/// `[{query, weight}]` of settled questions. Empty where they have no weights, or equal ones.
Json weights_in(const Json& questions);

/// Whether a settled question has a weight, and not a tag of that name.
bool has_weight(const Json& question);

}  // namespace sounding
