#pragma once

#include "../words/grammar.hpp"
#include "common/prose/prose.hpp"

#include <string_view>
#include <vector>

namespace sounding::brand {

/// Whether a dimension is one of which less is better, going by its name: 低油耗, 价格.
bool prefers_less(std::string_view name);

/// Whether the words at a position find fault with what they are said of: 不行, 比较短.
bool is_fault(Letters letters, std::uint32_t at, bool less_is_better);

/// Whether the words around a keyword deny the dimension, or find fault with it: 不支持快充,
/// 续航不行.
bool is_negated(Letters letters, Range keyword, bool less_is_better);

/// What the text lists under a label such as 缺点, in order.
std::vector<Range> find_cons(const prose::Prose& prose);

}  // namespace sounding::brand
