#pragma once

#include "follow_up.hpp"
#include "lead.hpp"

#include <sounding/figures.hpp>

#include <vector>

namespace sounding::leads {

/// `remark` is the member of a result that says what is wrong with each row.
std::vector<Column> columns_with(const Column& remark);

inline Column still_unknown() { return {"missing", {"Still unknown", "待补充"}}; }

using ByPerson = std::map<std::string, FollowUp>;

ByPerson follow_ups_of(const std::vector<Lead>& leads, const FollowUps& follow_ups);

/// The leads, best first, and then any that the brief rules out. `traits` are the judge's, which
/// have the words for its results. Archived people are in neither.
std::vector<Table> tables_of(const std::vector<Lead>& leads, const Json& traits,
                             const ByPerson& by_person);

/// For the list over time, which must tell a post that is no lead from one that was not analysed.
/// Each row is an `output_id`, a `lead_id` and, for a lead who is archived, a `person_id`.
Table passed_over_table(std::vector<Json> rows);

/// The trait `sheets`.
Json sheet_layout();

}  // namespace sounding::leads
