// A run's records, with their verdicts and reviews.
#include "app/review_service.hpp"
#include "base/translation.hpp"
#include "review/verdicts.hpp"
#include "workbench/api/api.hpp"
#include "workbench/api/stored_json.hpp"

#include <sounding/json_writer.hpp>

#include <fmt/format.h>

#include <cstring>
#include <set>
#include <sstream>

namespace sounding::workbench {
namespace {

/// Of those that the database lets through, so that a rare match cannot make one request long.
constexpr std::int64_t most_examined = 20'000;

/// `{"rank": [1, 2], "brands.name": "A"}`: each member names a path and its alternatives.
std::vector<Criterion> criteria_of(const Json& members) {
  std::vector<Criterion> criteria;
  for (const auto& [key, value] : members.items()) {
    Criterion& criterion = criteria.emplace_back();
    std::istringstream path(key);
    for (std::string part; std::getline(path, part, '.');) criterion.path.push_back(part);
    if (value.is_object()) criterion.all = criteria_of(value);
    for (const Json& each : value.is_array() ? value : Json::array({value}))
      criterion.values.push_back(dump(each));
  }
  return criteria;
}

std::vector<Criterion> criteria_in(const Request& request, const char* name) {
  if (request.param(name).empty()) return {};
  const Json members = parse_json(request.param(name), name);
  if (!members.is_object())
    throw InputError(Message("workbench.not_object", "'{}' must be a JSON object", name));
  return criteria_of(members);
}

/// The part of a request's filter that the database cannot apply, or only slowly.
class Sieve {
 public:
  Sieve(const Request& request, std::optional<EvidenceTest> evidence)
      : evidence_(std::move(evidence)),
        where_(criteria_in(request, "where")),
        unless_(criteria_in(request, "unless")),
        details_(criteria_in(request, "details")),
        review_(request.param("review")),
        text_(request.param("text")),
        wants_failures_(request.param("verdict") == "failed") {
    std::istringstream ids(request.param("output_ids"));
    for (std::string id; std::getline(ids, id, ',');) output_ids_.insert(id);
    if (const std::string parent = request.param("parent"); !parent.empty())
      details_.push_back({{"parent_id"}, {dump(parent)}});
    const std::set<std::string> states{"",        "none",      "any",         "needs_correction",
                                       "correct", "uncertain", "cannot_check"};
    if (!states.contains(review_))
      throw InputError(
          Message("workbench.bad_review_filter", "'review' is none, any or a decision"));
  }

  bool is_open() const {
    return !evidence_ && where_.empty() && unless_.empty() && details_.empty() && review_.empty() &&
           text_.empty() && output_ids_.empty() && !wants_failures_;
  }

  bool passes(const JudgedRecord& judged) const {
    const Record& record = judged.record;
    if (wants_failures_ && judged.verdict_error.empty()) return false;
    if (!output_ids_.empty() && !output_ids_.contains(record.output_id)) return false;
    return (!evidence_ || evidence_->passes(record)) && has_review_state(record) &&
           has_text(record.text) && meets(record.verdict, where_) &&
           (unless_.empty() || (!record.verdict.empty() && !meets(record.verdict, unless_))) &&
           meets(record.details, details_);
  }

 private:
  /// Both find() and SQLite stop at each first byte, which most Chinese characters share.
  bool has_text(std::string_view text) const {
    return text_.empty() || memmem(text.data(), text.size(), text_.data(), text_.size()) != nullptr;
  }

  bool has_review_state(const Record& record) const {
    if (review_.empty()) return true;
    if (review_ == "none") return record.review.empty() && !record.verdict.empty();
    if (record.review.empty()) return false;
    if (review_ == "any") return true;
    const std::vector<Criterion> decided{{{"decision"}, {dump(review_)}}};
    return meets(record.review, decided);
  }

  std::optional<EvidenceTest> evidence_;
  std::vector<Criterion> where_;
  std::vector<Criterion> unless_;
  std::vector<Criterion> details_;
  std::string review_;
  std::string text_;
  bool wants_failures_;
  std::set<std::string, std::less<>> output_ids_;
};

std::optional<EvidenceTest> evidence_in(const ChildExchange& exchange, const Run& run) {
  const std::string text = exchange.request.param("evidence");
  if (text.empty()) return std::nullopt;
  const Json asked = checked_object(text, "'evidence'", EvidenceTest::members, {"metric"});
  auto counts =
      exchange.recent_counts.of(exchange.workspace, exchange.setup.catalog, run, asked["metric"]);
  if (!counts) throw not_found("such metric");
  return EvidenceTest(asked, std::move(counts));
}

RecordFilter filter_in(const Request& request) {
  RecordFilter filter{.collector = request.param("source"),
                      .output_id = request.param("output_id"),
                      .kind = request.param("kind"),
                      .status = request.param("status"),
                      .id = request.param("id"),
                      .platform = request.param("platform"),
                      .query = request.param("query")};
  if (const std::string after = request.param("after"); !after.empty()) {
    std::istringstream cursor(after);
    char dot = 0;
    if (!(cursor >> filter.after_sample >> dot >> filter.after_key) || dot != '.')
      throw InputError(
          Message("workbench.bad_cursor", "'after' is not the 'next' of an earlier page"));
  }
  return filter;
}

std::string_view or_null(std::string_view json) { return json.empty() ? "null" : json; }

void write_record(JsonWriter& json, const ReviewedRecord& judged, const Reader& reader) {
  const Record& record = judged.record;
  json.begin_object().member("output_id", record.output_id).member("kind", record.kind);
  json.member("status", record.status)
      .member("error", translate(read_coded(record.error, record.coded_error), reader))
      .member("id", record.id);
  json.member("platform", record.platform).member("query", record.query);
  json.member("text", record.text).member("source", judged.collector);
  json.member("sample", judged.sample).key("details").raw(or_null(record.details));
  json.key("verdict")
      .raw(or_null(record.verdict))
      .member("verdict_error", translate(judged.verdict_failure(), reader));
  json.key("review").raw(or_null(record.review));
  json.member("corrected", judged.correction == Correction::applied).end_object();
}

/// Errors tell of the agency's keys and accounts, usage of its costs, and reviews of its people.
void write_for_viewer(JsonWriter& json, const ReviewedRecord& whole, const Reader& reader) {
  ReviewedRecord judged = whole;
  Record& record = judged.record;
  Json details = record.details.empty() ? Json::object() : Json::parse(record.details);
  details.erase("token_usage");
  const std::string shown = dump(details);
  record.details = shown;
  record.error = record.coded_error = record.review = {};
  judged.verdict_error = judged.coded_verdict_error = {};
  write_record(json, judged, reader);
}

/// The judge that the request names, else the run's first. Without the questions, which are long.
std::vector<Step> judge_in(const Exchange& exchange, const Run& run) {
  const Json config = Json::parse(exchange.workspace.ledger().document(run.key, "config"));
  const std::string name = exchange.request.param("judge");
  for (Step& judge : Experiment::from_json(config, Json::array()).judges) {
    if (name.empty() || judge.id == name) return {std::move(judge)};
  }
  if (name.empty()) return {};
  throw not_found("such judge");
}

}  // namespace

Response list_records(const ChildExchange& exchange) {
  const Run run = exchange.run();
  const Sieve sieve(exchange.request, evidence_in(exchange, run));
  const auto limit = static_cast<std::int64_t>(exchange.number("limit", 50, 500));
  if (limit == 0) throw InputError(Message("workbench.no_limit", "'limit' must be at least 1"));
  RecordFilter filter = filter_in(exchange.request);
  const bool only_counts = exchange.request.param("count") == "true";
  filter.limit = (sieve.is_open() && !only_counts ? limit : most_examined) + 1;
  const bool is_one_sample = !exchange.request.param("sample").empty();
  const auto sample = static_cast<std::int64_t>(exchange.number("sample", 0, INT32_MAX));
  if (sample > filter.after_sample) filter.after_key = 0;
  filter.after_sample = std::max(filter.after_sample, sample);

  const Verdicts verdicts(exchange.workspace, exchange.setup.catalog, run, judge_in(exchange, run));
  const std::string judge = verdicts.judges().empty() ? "" : verdicts.judges().front().id;
  const auto write = exchange.user.is_viewer() ? write_for_viewer : write_record;
  JsonWriter json;
  json.begin_object().member("judge", judge).key("records").begin_array();
  std::int64_t examined = 0;
  std::int64_t given = 0;
  std::pair<std::int64_t, Key> last;
  std::optional<std::string> next;
  verdicts.each(exchange.workspace.ledger(), judge, filter, [&](const ReviewedRecord& judged) {
    if (is_one_sample && judged.sample != sample) return false;
    const bool passes = sieve.passes(judged);
    if (++examined == filter.limit || (passes && !only_counts && given == limit)) {
      next = fmt::format("{}.{}", last.first, last.second);
      return false;
    }
    last = {judged.sample, judged.key};
    if (passes && !only_counts) write(json, judged, exchange.reader);
    given += passes ? 1 : 0;
    return true;
  });
  json.end_array().member("next", next);
  if (only_counts) json.member("count", given);
  return {.body = json.end_object().take().text};
}

Response show_review(const Exchange& exchange) {
  const ReviewService service(exchange.workspace, exchange.setup.catalog, exchange.run(),
                              exchange.request.param("judge"));
  return reply(service.show(exchange.parts[1]));
}

Response add_review(const Exchange& exchange) {
  const Run run = exchange.run();
  const ReviewService service(exchange.workspace, exchange.setup.catalog, run,
                              exchange.request.param("judge"));
  Json review = parse_json(exchange.request.body, the_body());
  // Only an admin can enter a review in another's name.
  if (review.is_object() && !(review.contains("reviewer") && exchange.user.meets(Need::admin)))
    review["reviewer"] = exchange.user.name;
  return reply(service.add(exchange.parts[1], review));
}

}  // namespace sounding::workbench
