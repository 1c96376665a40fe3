// Takes single records out of the ledger, with what was made from them. All are for a transaction.
#pragma once

#include "ledger/ledger.hpp"

namespace sounding {

/// With its verdicts, its reviews, its cached verdicts and its copies in replaced attempts.
void remove_record(Ledger& ledger, Key collection, const StoredRecord& record);

/// Once they are gone: the models' replies that the run has cached, where those quote them. The
/// other records keep their cached verdicts, so nothing need be paid for again.
void remove_replies_quoting(Ledger& ledger, Key run, const std::vector<StoredRecord>& records);

/// The names of the collection's evidence.
std::vector<std::string> evidence_of(Ledger& ledger, Key collection);
void remove_evidence(Ledger& ledger, Key collection, const std::string& name);

/// Keeps its place among the record's revisions.
void rewrite_review(Ledger& ledger, const Review& review);

void remove_document(Ledger& ledger, Key run, const std::string& name);

}  // namespace sounding
