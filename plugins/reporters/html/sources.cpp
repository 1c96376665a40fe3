#include "sources.hpp"

namespace sounding::html {
namespace {

Json describe_counting(const citing::CitationCounts& citation_counts,
                       const citing::Answer& answer) {
  const citing::Counted counted = citation_counts.weigh(answer);
  Json figures = Json::object();
  for (const citing::Part& part : counted.parts) figures[std::string(part.figure)] = part.numerator;
  Json rows = Json::array();
  for (const citing::Answer::Source& source : answer.sources) {
    const citing::Place place = citation_counts.locator.locate(source).value_or(citing::Place());
    rows.push_back({{"domain", place.site}, {"page", place.page}});
  }
  return {{"is_known", counted.is_known},
          {"figures", figures},
          {"in_share",
           {{"domains", counted.in_domains},
            {"pages", counted.in_pages},
            {"watch_urls", counted.in_watched}}},
          {"rows", rows}};
}

}  // namespace

citing::Study study_of(const Json& run, const std::string& judge) {
  for (const Json& each : run.at("judges")) {
    if (each["id"] == judge && each["traits"].contains("target_brand"))
      return citing::study_of(each);
  }
  return {};
}

Sources::Sources(Call call, const Json& run, const citing::Publishers& publishers,
                 const std::string& judge) {
  coverage_.survey(call, publishers);
  for (const Json& metric : run.at("metrics")) {
    if (metric["type"] != "citations") continue;
    citing::Study study = study_of(run, metric["judge"].is_string() ? metric["judge"] : "");
    study.watch_urls = metric["params"].value("watch_urls", std::vector<std::string>());
    counts_.try_emplace(metric["id"].get<std::string>(), publishers, coverage_, study);
  }
  if (counts_.empty()) counts_.try_emplace("", publishers, coverage_, study_of(run, judge));
}

Json Sources::describe(const Record& record) const {
  const citing::Answer answer = citing::read_answer(record);
  Json sources = Json::array();
  for (const citing::Answer::Source& source : answer.sources) {
    Json& json = sources.emplace_back(
        Json{{"url", source.url}, {"title", source.title}, {"cited", source.cited}});
    if (!source.publisher.empty()) json["publisher"] = source.publisher;
    if (!source.positions.empty()) json["positions"] = source.positions;
  }
  Json counted = Json::object();
  for (const auto& [metric, citation_counts] : counts_) {
    if (record.kind == "answer") counted[metric] = describe_counting(citation_counts, answer);
  }
  return {{"sources", sources}, {"counted", counted}};
}

void Sources::count(const Record& record) {
  const auto own = counts_.find("");
  if (own != counts_.end()) own->second.add(citing::read_answer(record));
}

void Sources::add_tables(Json& outline) const {
  const auto own = counts_.find("");
  if (own == counts_.end()) return;
  const Findings findings = citing::findings_of(own->second, citing::default_max_rows);
  outline["sources"] = {{"tables", findings.tables}, {"notices", findings.notices}};
}

}  // namespace sounding::html
