// A reviewer says on which themes the target is praised and criticised. The opinions follow.
#pragma once

#include "common/brands/opinions/vocabulary.hpp"

#include <sounding/json.hpp>

#include <string>

namespace sounding::brand {

/// The schemas of `praised` and `criticised`.
Json opinion_labels(const std::string& target_name);

/// Notes that nobody has read what a text says of a brand, as of one that a reviewer adds.
void mark_unread(Json& verdict, const std::string& brand);

/// Makes the target's opinions those of the labels. A new one gets the members of `evidence`.
void correct_opinions(Json& verdict, const std::string& target_name, const Json& labels,
                      const Json& evidence, Vocabulary& vocabulary);

}  // namespace sounding::brand
