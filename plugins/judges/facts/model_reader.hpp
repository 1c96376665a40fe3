// Has a model quote what an answer says of the facts that are in words, such as 已停产.
#pragma once

#include "claim_finder.hpp"

#include <sounding/task.hpp>

namespace sounding::facts {

/// Raise it when the prompt changes.
inline constexpr int prompt_version = 1;

struct Quoted {
  std::vector<Claim> claims;
  int dropped = 0;  ///< The model's claims that the answer does not bear out.
};

/// `finder` has just read the record, and may have read others by the time that this ends. No model
/// is asked unless the answer names a product with such a fact.
Task<Quoted> quote_claims(Call call, std::string model, ClaimFinder& finder, Record record);

}  // namespace sounding::facts
