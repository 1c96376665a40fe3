#include "platform_names.hpp"

#include "cells.hpp"

#include <sounding/text.hpp>

#include <re2/re2.h>

#include <set>
#include <utility>

namespace sounding::file {
namespace {

/// A column with more is not one of platforms.
constexpr std::size_t most_spellings = 1000;

std::string trimmed_of_marks(std::string name) {
  static const RE2 edges(R"(^[^\pL\pN#%+]+|[^\pL\pN#%+]+$)");
  RE2::GlobalReplace(&name, edges, "");
  return name;
}

std::string letters_of(std::string_view typed) {
  static const RE2 gaps(R"([\pZ\pC])");
  std::string letters = ascii_lower(trimmed_of_marks(narrow(typed)));
  RE2::GlobalReplace(&letters, gaps, "");
  return letters.empty() ? std::string(typed) : letters;
}

bool is_tidy(std::string_view typed) {
  static const RE2 wide_letter("[０-９Ａ-Ｚａ-ｚ]");
  const std::string name = narrow(typed);
  return trimmed_of_marks(name) == name &&
         !RE2::PartialMatch({typed.data(), typed.size()}, wide_letter);
}

}  // namespace

PlatformNames::Name PlatformNames::name_for(std::string_view typed) {
  if (const auto known = by_spelling_.find(typed); known != by_spelling_.end())
    return {known->second};
  if (by_spelling_.size() == most_spellings || typed.empty()) return {typed};
  const std::string letters = letters_of(typed);
  if (each_name_ && !by_letters_.contains(letters) && !is_tidy(typed)) find_tidy_spellings();
  const std::string& name =
      by_spelling_.emplace(typed, by_letters_.emplace(letters, typed).first->second).first->second;
  return {name, name != typed};
}

void PlatformNames::find_tidy_spellings() {
  std::set<std::string, std::less<>> seen;
  std::exchange(each_name_, nullptr)([&](std::string_view typed) {
    if (seen.size() == most_spellings || typed.empty() || seen.contains(typed)) return;
    seen.emplace(typed);
    if (is_tidy(typed)) by_letters_.emplace(letters_of(typed), typed);
  });
}

}  // namespace sounding::file
