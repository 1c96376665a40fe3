#include "page_data.hpp"

#include "document.hpp"
#include "selection.hpp"
#include "sources.hpp"
#include "stand_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

namespace sounding::report_page {
namespace {

constexpr std::size_t longest_list = 1000;
constexpr std::size_t most_failure_reasons = 100;
constexpr std::size_t longest_failure_reason = 300;

/// A copy in which a long list `x` is cut, and `x_left_out` says by how much.
Json shortened(const Json& value) {
  if (!value.is_structured()) return value;
  Json copy(value.type());
  if (value.is_array()) {
    for (std::size_t at = 0; at < std::min(value.size(), longest_list); ++at) {
      copy.push_back(shortened(value[at]));
    }
    return copy;
  }
  for (const auto& [name, member] : value.items()) {
    copy[name] = shortened(member);
    if (member.is_array() && member.size() > longest_list) {
      copy[name + "_left_out"] = member.size() - longest_list;
    }
  }
  return copy;
}

/// The page may go to anyone, so it gets only what it shows: no parameter, path, cost or thinking.
Json outline_of(const Json& document) {
  Json outline = shortened(document);
  for (std::size_t index = 0; index < outline["metrics"].size(); ++index) {
    Json& metric = outline["metrics"][index];
    // A list is what its reader came for, so all of it is there.
    if (metric.contains("tables") && pick(metric["traits"], {"form"})["form"] == "list")
      metric["tables"] = document["metrics"][index]["tables"];
    metric.erase("params");
    metric.erase("alerts");
    metric["traits"] = pick(metric["traits"], {"also_shown", "form", "hidden", "lead_label",
                                               "order", "question_types", "report_title", "title"});
  }
  return pick(outline, {"run_id", "experiment", "client", "collected_at", "rejudge_of", "partial",
                        "summary", "platforms", "notices", "metrics", "history", "before", "after",
                        "treated", "channels", "periods"});
}

/// The judges that metrics read, or one empty id.
std::vector<std::string> judges_of(const Json& run) {
  std::vector<std::string> judges;
  for (const Json& metric : run.at("metrics")) {
    const Json& judge = metric.at("judge");
    if (judge.is_string() && std::ranges::count(judges, judge.get<std::string>()) == 0) {
      judges.push_back(judge);
    }
  }
  if (judges.empty()) judges.emplace_back();
  return judges;
}

Json describe_judge(const Json& run, const std::string& id) {
  Json described = {{"id", id}, {"labels", Json::object()}};
  for (const Json& judge : run.at("judges")) {
    if (judge["id"] != id) continue;
    for (const Json& schemas : pick(judge["traits"], {"words", "labels"})) {
      if (schemas.is_object()) described["labels"].update(schemas);
    }
    described.update(pick(judge, {"marks"}));
    described.update(pick(judge["traits"], {"subject"}));
  }
  return described;
}

Json describe_answer(const Record& record) {
  const Json details = Json::parse(record.details);
  Json answer = pick(details, {"repeat", "model", "tags"});
  if (record.kind != "answer") {
    answer.update(pick(details, {"source_url", "parent_id"}));
    answer["fields"] =
        pick(details.value("fields", Json()), {"rank", "heat", "label", "stale", "author", "date"});
  }

  answer["kind"] = record.kind;
  answer["output_id"] = record.output_id;
  answer["platform"] = record.platform;
  answer["query"] = record.query;
  answer["text"] = record.text;
  return answer;
}

/// The tags that the page shows or goes by. An imported answer's others may be anything.
std::set<std::string> tags_in_use(const Json& run) {
  std::set<std::string> tags{"author", "date", "rank"};
  for (const Json& metric : run.at("metrics")) {
    for (const Json& tag : metric.at("by_tag")) tags.insert(tag.value("name", ""));
  }
  return tags;
}

bool is_written_sample(const Record& record) {
  if (record.details.find("\"sample\"") == std::string_view::npos) return false;
  const Json tags = Json::parse(record.details).value("tags", Json());
  return tags.contains("sample") && tags["sample"] == true;
}

/// The metric's own, and those by which page/evidence.ts knows the record's type and figures.
std::vector<std::string> facets_in(const Json& counting, const auto& shown_id) {
  std::vector<std::string> facets = counting["facets"];
  facets.push_back("#type " + counting.value("question_type", ""));
  if (!counting["figures"].empty()) facets.emplace_back("#tallied");
  for (const auto& [figure, is_in_numerator] : counting["figures"].items()) {
    facets.push_back("#among " + shown_id(figure));
    if (is_in_numerator == true) facets.push_back("#counted " + shown_id(figure));
  }
  return facets;
}

/// Counts records by platform, status and reason.
class Failures {
 public:
  void add(const Record& record, std::string_view status, const std::string& reason) {
    Key key{std::string(record.platform), std::string(status),
            reason.substr(0, longest_failure_reason)};
    if (counts_.size() >= most_failure_reasons && !counts_.contains(key)) key[2] = "…";
    ++counts_[key];
  }

  Json list() const {
    Json rows = Json::array();
    for (const auto& [key, count] : counts_) {
      rows.push_back(
          {{"platform", key[0]}, {"status", key[1]}, {"reason", key[2]}, {"count", count}});
    }
    return rows;
  }

 private:
  using Key = std::array<std::string, 3>;
  std::map<Key, std::size_t> counts_;
};

/// What the page takes from the records themselves.
class Records {
 public:
  Records(Call call, const Json& run, const citing::Publishers& publishers, const Edition& edition)
      : call_(call),
        edition_(edition),
        judges_(judges_of(run)),
        tags_(tags_in_use(run)),
        selection_(edition.medium.most_answers, edition.medium.most_bytes),
        sources_(call, run, publishers, judges_.front()) {
    for (const Json& metric : run.at("metrics")) metrics_.push_back(metric.at("id"));
    for (const std::string& judge : judges_) {
      described_.push_back(describe_judge(run, judge));
      std::size_t index = 0;
      call.each_record(judge, [&](const Record& record) {
        add(index++, record, judge);
        return true;
      });
    }
  }

  /// Each of `answers` is a list: the answer, then a verdict for each of the run's `judges`.
  std::string page_data(const Json& run) {
    Json outline = outline_of(run);
    outline["judges"] = described_;
    outline["has_samples"] = has_samples_;
    outline["kinds"] = kinds_;
    outline["facets"] = facets_;
    outline["failures"] = failures_.list();
    outline["cap"] = {{"answers", selection_.most_answers}, {"bytes", selection_.most_bytes}};
    if (kinds_.contains("answer")) sources_.add_tables(outline);
    if (edition_.client) {
      outline = edition_.client->of(std::move(outline));
      stand_ins_.put_into(outline);
    }
    std::string answers;
    for (const auto& [index, text] : selection_.chosen()) {
      answers += fmt::format("{}[{}]", answers.empty() ? "" : ",", text);
    }
    return fmt::format(R"({{"run":{},"answers":[{}]}})", inert(dump(outline)), answers);
  }

 private:
  void add(std::size_t index, const Record& record, const std::string& judge) {
    const bool is_ok = record.is_ok();
    const bool lacks_verdict = is_ok && !judge.empty() && record.verdict.empty();
    if (lacks_verdict) add_failure(record, "failed_verdicts");
    if (judge != judges_.front()) {
      if (selection_.chosen().contains(index)) selection_.extend(index, verdict_text(record));
      return;
    }
    if (!is_ok) return add_failure(record, record.status);
    ++kinds_[std::string(record.kind)];
    has_samples_ = has_samples_ || is_written_sample(record);
    if (!edition_.medium.is_paper || record.kind == "topic") {
      selection_.offer(index, record.platform, record.query,
                       [&] { return answer_text(record, !lacks_verdict) + verdict_text(record); });
    }
    if (record.kind == "answer" && !lacks_verdict) sources_.count(record);
  }

  void add_failure(const Record& record, std::string_view status) {
    const Message reason = read_coded(record.error, record.coded_error);
    failures_.add(record, status,
                  edition_.client ? "" : call_.translate(reason, edition_.language));
  }

  std::string shown_id(const std::string& id) { return edition_.client ? stand_ins_.of(id) : id; }

  /// It is of the judge whose verdicts are being read.
  std::string verdict_text(const Record& record) const {
    if (record.verdict.empty()) return ",null";
    if (!edition_.client) return "," + inert(record.verdict);
    return "," + inert(dump(shown_verdict(Json::parse(record.verdict), described_.back())));
  }

  void edit_for(const presentation::ClientCopy& client, Json& answer) {
    answer["platform"] = client.platform(answer["platform"].get<std::string>());
    answer["output_id"] = stand_ins_.of_record(answer["output_id"].get<std::string>());
    answer.erase("model");
    answer.erase("parent_id");
    const Json all = std::exchange(answer["tags"], Json::object());
    for (const std::string& tag : tags_) {
      if (all.contains(tag)) answer["tags"][tag] = all[tag];
    }
  }

  std::string answer_text(const Record& record, bool is_judged) {
    Json answer = describe_answer(record);
    answer.update(sources_.describe(record));
    if (edition_.client) edit_for(*edition_.client, answer);
    const auto shown = [this](const std::string& id) { return shown_id(id); };
    Json& counted = answer["counted"] = Json::object();
    for (const std::string& metric : metrics_) {
      const Json counting = call_.counted(metric, record.output_id);
      if (!counting.is_null()) counted[shown(metric)] = numbered(facets_in(counting, shown));
    }
    if (record.kind == "answer" && is_judged) counted[""] = numbered(sources_.facets_of(record));
    return inert(dump(answer));
  }

  /// Answers share most of their facets, so the file has each once.
  std::vector<std::size_t> numbered(const std::vector<std::string>& facets) {
    std::vector<std::size_t> numbers;
    for (const std::string& facet : facets) {
      const auto [found, is_new] = facet_numbers_.emplace(facet, facets_.size());
      if (is_new) facets_.push_back(facet);
      numbers.push_back(found->second);
    }
    return numbers;
  }

  Call call_;
  const Edition& edition_;
  std::vector<std::string> metrics_;
  std::vector<std::string> facets_;
  std::map<std::string, std::size_t> facet_numbers_;
  std::vector<std::string> judges_;
  std::vector<Json> described_;
  std::set<std::string> tags_;
  StandIns stand_ins_;
  Selection selection_;
  Sources sources_;
  Failures failures_;
  std::map<std::string, std::size_t> kinds_;
  bool has_samples_ = false;
};

}  // namespace

std::string report_data(Call call, const Json& run, const citing::Publishers& publishers,
                        const Edition& edition) {
  return Records(call, run, publishers, edition).page_data(run);
}

std::string comparison_data(const Json& comparison, const Edition& edition) {
  Json outline = outline_of(comparison);
  if (edition.client) {
    outline = edition.client->of(std::move(outline));
    StandIns().put_into(outline);
  }
  return inert(dump({{"comparison", outline}}));
}

}  // namespace sounding::report_page
