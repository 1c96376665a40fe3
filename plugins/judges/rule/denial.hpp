// The Chinese and English wording by which a comparable text affirms, denies or only asks.
#pragma once

#include "text.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sounding::rule {

enum class Stance : std::uint8_t { affirms, denies, asks };

/// What the words around an occurrence make of it.
Stance stance_on(const Occurrence& found);

/// Whether the question asks for what is denied: 不支持5G answers 它不支持什么 with 5G.
bool asks_for_denial(std::string_view question, const Occurrence& found);

/// A clause that says only yes or no.
struct Reply {
  bool is_yes = false;
  std::size_t at = 0;
};

std::optional<Reply> first_reply(std::string_view answer);

/// Whether the text leads up to an answer, as 答案是 and "it is" do.
bool introduces_answer(std::string_view before);

/// Whether only a negation, if anything, stands between the start of the clause and here.
bool starts_clause(std::string_view before);

/// Whether only particles and marks stand between here and the end of the clause.
bool ends_clause(std::string_view after);

}  // namespace sounding::rule
