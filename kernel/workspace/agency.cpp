#include "workspace/agency.hpp"

#include "base/errors.hpp"
#include "base/one_line.hpp"
#include "base/text.hpp"

#include <sounding/digest.hpp>

namespace sounding {
namespace {

constexpr const char* agency_owner = "kernel/agency";
constexpr std::size_t widest_agency_name = 100;
constexpr std::size_t most_logo_bytes = 1U << 20U;

}  // namespace

std::string Agency::logo_type() const {
  if (logo.starts_with("\x89PNG\r\n\x1A\n")) return "png";
  return logo.starts_with("\xFF\xD8\xFF") ? "jpeg" : "";
}

Agency agency_of(SharedState& shared_state) {
  const std::string stored = shared_state.get(agency_owner, "agency");
  if (stored.empty()) return {};
  const Json agency = Json::parse(stored);
  return {agency.value("name", ""), decode_base64(agency.value("logo", ""))};
}

void save_agency(SharedState& shared_state, const Agency& agency) {
  const std::string& name = agency.name;
  if (!is_one_line(name, widest_agency_name)) {
    throw InputError(
        Message("reports.bad_agency", "an agency's name is one line of up to 100 letters"));
  }
  if (!agency.logo.empty() && (agency.logo_type().empty() || agency.logo.size() > most_logo_bytes))
    throw InputError(Message("reports.bad_logo", "a logo is a PNG or JPEG picture of up to 1 MB"));
  shared_state.put(agency_owner, "agency", dump({{"name", name}, {"logo", base64(agency.logo)}}));
}

}  // namespace sounding
