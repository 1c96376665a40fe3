// `sounding brand new`, which drafts an experiment from a brand's name and its category.
#pragma once

#include <sounding/about.hpp>

namespace sounding::brand {

Command new_brand_command();

Task<Json> answer_new_brand(Call call, const Json& request);

}  // namespace sounding::brand
