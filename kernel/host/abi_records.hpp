#pragma once

#include "host/instance.hpp"
#include "ledger/ledger.hpp"

#include <span>
#include <vector>

namespace sounding {

/// Records as a judge is given them. They must outlive this.
class AbiRecords {
 public:
  explicit AbiRecords(std::span<const StoredRecord> records)
      : views_(records.size()), pointers_(records.size()) {
    for (std::size_t index = 0; index < records.size(); ++index)
      pointers_[index] = &(views_[index] = to_abi(records[index].view()));
  }

  void judge_with(const Instance& judge, sounding_call* call) const {
    judge.plugin.functions<sounding_judge>().judge(judge.self, call, pointers_.data(),
                                                   pointers_.size());
  }

 private:
  std::vector<sounding_record> views_;
  std::vector<const sounding_record*> pointers_;
};

}  // namespace sounding
