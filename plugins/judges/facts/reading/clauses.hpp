// What the words around a figure make of it.
#pragma once

#include "reading.hpp"

namespace sounding::facts {

/// The bracket that is open at a position of a passage.
std::optional<std::uint32_t> opening_bracket(Letters letters, Range passage, std::uint32_t at);

/// The clause of some words, with the label before its colon.
Range clause_of(const Reading& reading, Range passage, Range words);

/// False for a budget, a difference, a denial, a supposition and a question.
bool is_asserted(const Reading& reading, Range clause, Range figure);

/// Whether a figure has no words of its own in its clause or its brackets, except for names.
bool is_bare(const Reading& reading, Range clause, Range figure);

/// Whether it goes with a charging time: 充电10分钟，续航300公里, or 200 miles in 15 minutes.
bool goes_with_minutes(const Reading& reading, Range clause, const Quantity& quantity);

/// Whether a date says when it was, or will be, so: 2019年有30家, or 到2028年，门店达300家.
bool is_dated(const Reading& reading, Range clause, const Quantity& quantity);

/// Whether a clause that names no product starts with a subject of its own, which ends by `at`.
bool has_own_subject(const Reading& reading, Range clause, std::uint32_t at);

/// Whether a noun stands in the words between an attribute and its figure.
bool has_subject_between(const Reading& reading, Range words);

/// Whether a noun before a position may be what the clause is about: 滤芯的价格, 电池质保.
bool has_own_noun(const Reading& reading, Range clause, std::uint32_t at, const Fact& fact);

}  // namespace sounding::facts
