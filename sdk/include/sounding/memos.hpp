// What a metric noted of the earlier collections of its series. Only `conclude` can read it.
#pragma once

#include <sounding/call.hpp>
#include <sounding/members.hpp>

#include <string>
#include <vector>

namespace sounding {

inline constexpr std::string_view memo_kind = "#memo";

/// One collection, and the `Findings::memo` that the metric gave for it.
struct Memo {
  std::string collected_at;
  bool partial = false;
  bool is_alike = false;  ///< It was judged and measured with today's settings.
  bool is_own = false;    ///< It is the one being measured, which has no value yet.
  Json value;             ///< Null where the metric gave none.
  Json original;  ///< The one from the run that collected it, before any rejudging, or null.

  static void members(auto& self, auto& member) {
    member("collected_at", self.collected_at);
    member("partial", self.partial);
    member("is_alike", self.is_alike);
    member("is_own", self.is_own);
    member("value", self.value);
    member("original", self.original);
  }
};

/// Oldest first, and the run's own collection last. None where a run is only counted again.
inline std::vector<Memo> read_memos(Call call) {
  std::vector<Memo> memos;
  call.each_earlier(memo_kind, {}, [&](std::string_view /*run_id*/, const Record& record) {
    memos.push_back(read_as<Memo>(Json::parse(record.details)));
    return true;
  });
  return memos;
}

}  // namespace sounding
