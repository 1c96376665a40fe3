#include "document.hpp"
#include "selection.hpp"
#include "sources.hpp"

#include <sounding/plugin.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace sounding::html {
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

/// The page goes to a client, so it gets only what it shows: no parameter, path, cost or thinking.
Json pick(const Json& object, std::initializer_list<const char*> names) {
  Json picked = Json::object();
  for (const char* name : names) {
    if (object.contains(name)) picked[name] = object[name];
  }
  return picked;
}

Json outline_of(const Json& document) {
  Json outline = shortened(document);
  for (Json& metric : outline["metrics"]) {
    metric.erase("params");
    metric["traits"] = pick(
        metric["traits"], {"hidden", "lead_label", "not_rivals", "target_brand", "tracked_brands"});
  }
  return pick(outline, {"run_id", "experiment", "collected_at", "rejudge_of", "partial", "summary",
                        "platforms", "notices", "metrics", "history", "before", "after"});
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
  Json labels = Json::object();
  for (const Json& judge : run.at("judges")) {
    if (judge["id"] != id) continue;
    for (const Json& schemas : pick(judge["traits"], {"words", "labels"})) {
      if (schemas.is_object()) labels.update(schemas);
    }
  }
  return {{"id", id}, {"target", study_of(run, id).target}, {"labels", labels}};
}

std::string answer_text(const Record& record, const Sources& sources) {
  const Json details = Json::parse(record.details);
  Json answer = pick(details, {"repeat", "model", "tags"});
  if (record.kind != "answer") {
    answer.update(pick(details, {"source_url", "parent_id"}));
    answer["fields"] =
        pick(details.value("fields", Json()), {"rank", "heat", "label", "stale", "author", "date"});
  }
  answer.update(sources.describe(record));
  answer["output_id"] = record.output_id;
  answer["platform"] = record.platform;
  answer["query"] = record.query;
  answer["text"] = record.text;
  return inert(dump(answer));
}

std::string verdict_text(const Record& record) {
  return "," + (record.verdict.empty() ? "null" : inert(record.verdict));
}

/// Counts records by platform, status and reason.
class Failures {
 public:
  void add(const Record& record, std::string_view status) {
    Key key{std::string(record.platform), std::string(status),
            std::string(record.error.substr(0, longest_failure_reason))};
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
class Evidence {
 public:
  Evidence(Call call, const Json& run, const citing::Publishers& publishers, Selection selection)
      : judges_(judges_of(run)),
        selection_(std::move(selection)),
        sources_(call, run, publishers, judges_.front()) {
    for (const std::string& judge : judges_) {
      std::size_t index = 0;
      call.each_record(judge, [&](const Record& record) {
        add(index++, record, judge);
        return true;
      });
    }
  }

  /// Each of `answers` is a list: the answer, then a verdict for each of the run's `judges`.
  std::string page_data(const Json& run) const {
    Json outline = outline_of(run);
    for (const std::string& id : judges_) outline["judges"].push_back(describe_judge(run, id));
    outline["kinds"] = kinds_;
    outline["failures"] = failures_.list();
    outline["cap"] = {{"answers", selection_.most_answers}, {"bytes", selection_.most_bytes}};
    if (kinds_.contains("answer")) sources_.add_tables(outline);
    std::string answers;
    for (const auto& [index, text] : selection_.chosen()) {
      answers += fmt::format("{}[{}]", answers.empty() ? "" : ",", text);
    }
    return fmt::format(R"({{"run":{},"answers":[{}]}})", inert(dump(outline)), answers);
  }

 private:
  void add(std::size_t index, const Record& record, const std::string& judge) {
    const bool is_ok = record.status == "ok";
    const bool lacks_verdict = is_ok && !judge.empty() && record.verdict.empty();
    if (lacks_verdict) failures_.add(record, "failed_verdicts");
    if (judge != judges_.front()) {
      if (selection_.chosen().contains(index)) selection_.extend(index, verdict_text(record));
      return;
    }
    if (!is_ok) return failures_.add(record, record.status);
    ++kinds_[std::string(record.kind)];
    selection_.offer(index, record.platform, record.query,
                     [&] { return answer_text(record, sources_) + verdict_text(record); });
    if (record.kind == "answer" && !lacks_verdict) sources_.count(record);
  }

  std::vector<std::string> judges_;
  Selection selection_;
  Sources sources_;
  Failures failures_;
  std::map<std::string, std::size_t> kinds_;
};

struct HtmlReporter {
  struct Params {
    std::string language = "zh";
    std::size_t max_answers = 2000;
    double max_megabytes = 12;
    void declare(Fields& field) {
      field("language", language, "The language of the report's words.").one_of({"zh", "en"});
      field("max_answers", max_answers, "The most answers that the page holds.")
          .at_least(0)
          .at_most(100'000);
      field("max_megabytes", max_megabytes, "The most that those answers add to the file.")
          .at_least(0)
          .at_most(200);
    }
  } params;
  citing::Publishers publishers;

  HtmlReporter(Params given, const Setup& setup)
      : params(std::move(given)), publishers(setup.call) {}

  static About about() {
    return {.name = "html",
            .version = SOUNDING_VERSION,
            .summary = "Writes report.html and compare.html: pages that open offline.",
            .is_default = true};
  }

  static Json traits() { return {{"compares", true}}; }

  void report(Call call, const Json& document) const {
    const bool is_chinese = params.language == "zh";
    if (document.contains("comparison")) {
      const Json data = {{"comparison", outline_of(document["comparison"])}};
      return write_document(call.stage("compare.html"), is_chinese, inert(dump(data)));
    }
    const auto bytes = static_cast<std::size_t>(std::llround(params.max_megabytes * 1e6));
    const Evidence evidence(call, document, publishers, Selection(params.max_answers, bytes));
    write_document(call.stage("report.html"), is_chinese, evidence.page_data(document));
  }
};

}  // namespace
}  // namespace sounding::html

SOUNDING_PLUGIN(sounding::html::HtmlReporter)
