#pragma once

#include <sounding/json.hpp>

#include <string>

namespace sounding {

/// An absent name is an empty text in the kernel, and null in its JSON.
inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace sounding
