#include "app/doctor_checks.hpp"

#include "host/record_details.hpp"
#include "scheduling/pricing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sounding {
namespace {

Json check_result(const char* status, const std::string& detail) {
  return {{"status", status}, {"detail", detail}};
}

Json detail_in(const Json& details, const char* name) { return details.value(name, Json()); }

Json check_answer(const Reply& reply, const Json& details) {
  if (reply.failure) return check_result("failed", reply.failure->what());
  if (reply.record.status != "ok") {
    return check_result(
        "failed", fmt::format("the answer was {}: {}", reply.record.status, reply.record.error));
  }
  if (const Json markup = detail_in(details, "unknown_markup"); !markup.is_null()) {
    return check_result("unknown", "the answer holds markup that no preset knows: " + dump(markup));
  }
  const std::string model = read_text(reply.record.details, "model");
  return check_result(
      "passed", fmt::format("it answered in {:.1f} s{}", in_seconds(reply.ended - reply.started),
                            model.empty() ? "" : ", as " + model));
}

Json check_search(const Json& details) {
  const Json searched = detail_in(details, "searched");
  if (searched == true) return check_result("passed", "it searched the web");
  if (detail_in(details, "search_requested") != true) {
    return check_result("skipped", "it was not asked to search");
  }
  if (searched == false) return check_result("failed", "it was asked to search, and did not");
  return check_result("unknown", "it was asked to search, and does not show whether it did");
}

Json check_sources(const Json& details, const Json& search) {
  const Json sources = detail_in(details, "sources");
  const bool hides_citations = detail_in(details, "citations_known") == false;
  if (sources.empty()) {
    if (search["status"] == "passed" || search["status"] == "unknown" || hides_citations) {
      return check_result("failed", "no sources came with the answer, so its citations are lost");
    }
    return check_result("skipped", "there was no search");
  }
  const std::string pages = fmt::format("{} page{}", sources.size(), sources.size() > 1 ? "s" : "");
  const auto cited = std::ranges::count_if(
      sources, [](const Json& page) { return detail_in(page, "cited") == true; });
  if (std::ranges::all_of(sources,
                          [](const Json& page) { return page.value("url", "").empty(); })) {
    return check_result("unknown", pages + " with no address, so their sites cannot be told");
  }
  if (hides_citations) {
    return check_result("unknown", pages + ", but it does not tell which of them are cited");
  }
  if (cited == 0) return check_result("unknown", pages + ", but this answer cites none");
  return check_result("passed", fmt::format("{}, {} cited", pages, cited));
}

Json check_usage(const Reply& reply, const Json& details, const std::optional<Price>& price) {
  const ReportedUsage usage = read_usage(reply.record.details, !reply.record.text.empty());
  if (usage.input && usage.output) {
    return check_result("passed",
                        fmt::format("{} input and {} output tokens", *usage.input, *usage.output));
  }
  const Json channel = detail_in(details, "channel");
  if (channel == "web" || channel == "app" || (price && cost_of({1, 1, 1}, *price) == 0)) {
    return check_result("skipped", "it is not billed by tokens");
  }
  return check_result("unknown", "it reports no token counts, so its cost cannot be known");
}

}  // namespace

Json check_reply(const Reply& reply, const std::optional<Price>& price) {
  Json details = Json::parse(reply.record.details, nullptr, false);
  if (!details.is_object()) details = Json::object();
  const Json answer = check_answer(reply, details);
  if (answer["status"] == "failed") {
    const Json skipped = check_result("skipped", "there was no whole answer");
    return {{"answer", answer}, {"search", skipped}, {"sources", skipped}, {"usage", skipped}};
  }
  const Json search = check_search(details);
  return {{"answer", answer},
          {"search", search},
          {"sources", check_sources(details, search)},
          {"usage", check_usage(reply, details, price)}};
}

}  // namespace sounding
