#include "sources.hpp"

#include <algorithm>

namespace sounding::report_page {
namespace {

citing::Study study_of(const Json& run, const std::string& judge) {
  for (const Json& each : run.at("judges")) {
    if (each["id"] == judge) return citing::study_of(each);
  }
  return {};
}

bool counts_sources(const Json& metric) { return metric["traits"].value("counts_sources", false); }

}  // namespace

Sources::Sources(Call call, const Json& run, const citing::Publishers& publishers,
                 const std::string& judge)
    : counts_(publishers, coverage_, study_of(run, judge)),
      is_counted_elsewhere_(std::ranges::any_of(run.at("metrics"), counts_sources)) {
  coverage_.survey(call, publishers);
}

Json Sources::describe(const Record& record) const {
  const citing::Answer answer = citing::read_answer(record);
  Json sources = Json::array();
  for (const citing::Answer::Source& source : answer.sources) {
    Json& json = sources.emplace_back(
        Json{{"url", source.url}, {"title", source.title}, {"cited", source.cited}});
    if (!source.publisher.empty()) json["publisher"] = source.publisher;
    if (!source.positions.empty()) json["positions"] = source.positions;
    if (const auto place = counts_.locator.locate(source))
      json["keys"] = Json::array({place->site, place->page});
  }
  return {{"sources", sources}, {"citations_known", coverage_.knows_citations(answer)}};
}

std::vector<std::string> Sources::facets_of(const Record& record) const {
  std::vector<std::string> facets;
  if (is_counted_elsewhere_) return facets;
  counts_.explain(citing::read_answer(record), [&](std::string_view facet, std::string_view key) {
    facets.push_back(std::string(facet).append(key));
  });
  return facets;
}

void Sources::count(const Record& record) {
  if (!is_counted_elsewhere_) counts_.add(citing::read_answer(record));
}

void Sources::add_tables(Json& outline) const {
  if (is_counted_elsewhere_) return;
  const Findings findings = citing::findings_of(counts_, citing::default_max_rows);
  outline["sources"] = {{"tables", findings.tables}, {"notices", findings.notices}};
}

}  // namespace sounding::report_page
