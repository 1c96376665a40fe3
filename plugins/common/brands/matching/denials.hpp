// Tells a name that an assistant says it knows nothing of.
#pragma once

#include "../words/grammar.hpp"

namespace sounding::brand {

/// Whether the text says so of a name, or of a list of them: 没有找到关于X的信息.
bool is_denied(Letters letters, Range names);

/// Whether a name's sentence only supposes, or tells the reader to check: 如果X是新品牌.
bool is_hedged(Letters letters, Range name);

}  // namespace sounding::brand
