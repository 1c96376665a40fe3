#pragma once

#include <sounding/json.hpp>

namespace sounding::cli {

std::string figure_text(const Json& value, const Json& unit);

/// A run's counts, figures and files, for a person.
void print_report(const Json& report);

/// A run's id, place, state and counts, for a program.
Json brief_of(const Json& report);

/// What a rejudging would ask and cost, in one sentence.
std::string rejudging_cost_text(const Json& plan);

void print_plan(const Json& plan);

}  // namespace sounding::cli
