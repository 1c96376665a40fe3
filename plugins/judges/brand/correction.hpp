// A reviewer says which brands, dimensions and opinions a text has. The rest of the verdict
// follows.
#pragma once

#include "common/brands/opinions/vocabulary.hpp"
#include "settings.hpp"

#include <sounding/json.hpp>
#include <sounding/record.hpp>

namespace sounding::brand {

/// The judge's `labels` trait. A label with `x-only-if` applies only while the other label has one
/// of those values. One with `x-same-as-item` is true just when the other, a list, has that item.
Json correctable_labels(const Settings& settings);

/// The record's verdict as the correction makes it. Throws `bad_param` if that cannot be true.
Json corrected(const Settings& settings, Vocabulary& vocabulary, const Record& record,
               const Json& correction);

}  // namespace sounding::brand
