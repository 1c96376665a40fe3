// The list of leads as data, as text for a terminal, and as a sheet.
#pragma once

#include "lead_list.hpp"

#include <span>

namespace sounding::leads {

/// On one line, and with words for an author who is unknown.
std::string name_to_show(Call call, const std::string& who);

Json json_of(const Person& person);

/// A command's `text`.
Json text_of(Call call, std::span<const Person> people);

/// CSV in the reader's language, with a row for each lead and each person's rows together.
std::string sheet_of(Call call, std::span<const Person> people);

}  // namespace sounding::leads
