// What a plugin meets in Sounding 1.0, so that authors can test against it.
#include "check/open_call.hpp"

#include <sounding/abi/messages.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/statistics.h>

namespace sounding::check {

sounding_record as_given(const PluginHost& host, const Record& record) {
  sounding_record raw = to_abi(record);
  if (!host.is_first_release) return raw;
  raw.size = offsetof(sounding_record, coded_error);
  raw.coded_error = to_abi("?");  // So that reading beyond the size shows.
  return raw;
}

const void* first_release_service(std::string_view id) {
  if (id == SOUNDING_MESSAGES || id == SOUNDING_EVIDENCE || id == SOUNDING_STATISTICS)
    return nullptr;
  if (id != SOUNDING_PACING) return scripted_service(id);
  const auto* whole = static_cast<const sounding_pacing*>(scripted_service(id));
  static const sounding_pacing pacing{offsetof(sounding_pacing, take_next), whole->take,
                                      whole->rest};
  return &pacing;
}

}  // namespace sounding::check
