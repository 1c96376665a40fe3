#include "news.hpp"

#include "leads.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace sounding::webhook {
namespace {

constexpr int top_ranks = 10;

Json member(const Json& object, const char* name) {
  return object.is_object() ? object.value(name, Json()) : Json();
}

/// An imported topic may have it among its tags.
Json field(const Json& details, const char* name) {
  const Json value = member(member(details, "fields"), name);
  return value.is_null() ? member(member(details, "tags"), name) : value;
}

Json text_or_null(const Json& value) { return value.is_string() ? value : Json(); }

Json count_or_null(const Json& value) {
  const std::string digits = value.is_string() ? value.get<std::string>() : dump(value);
  const char* end = digits.data() + digits.size();
  std::int64_t count = 0;
  return std::from_chars(digits.data(), end, count).ptr == end && count > 0 ? Json(count) : Json();
}

Json time_of(const Json& details) {
  const Json crawled = field(details, "crawl_time");
  return crawled.is_string() ? crawled : text_or_null(member(details, "collected_at"));
}

Item topic_item(const Record& record, const Json& details, const topics::Names& names,
                Call::Time forgotten) {
  const Json rank = count_or_null(field(details, "rank"));
  const Json label = text_or_null(field(details, "label"));
  Item item{.subject = topic_subject(record.text), .reasons = {"on_board"}};
  if (!rank.is_null() && rank <= top_ranks) item.reasons.emplace_back("top_ten");
  if (label == "沸") item.reasons.emplace_back("boiling");
  if (label == "爆") item.reasons.emplace_back("exploding");
  item.alert = {{"type", "topic"},
                {"word", record.text},
                {"rank", rank},
                {"heat", count_or_null(field(details, "heat"))},
                {"label", label},
                {"matches", names},
                {"source_url", text_or_null(member(details, "source_url"))},
                {"seen_at", time_of(details)}};
  const Call::Time expires{std::chrono::milliseconds(record.expires_ms)};
  item.expires = record.expires_ms == 0 ? forgotten : std::min(expires, forgotten);
  return item;
}

Json or_null(const auto& value) { return value ? Json(*value) : Json(); }

/// A figure, in the group that reports lead with.
Json figure_of(const MetricResult& metric, const Figure& figure) {
  const Group& group = metric.leading();
  const bool has_lead = !metric.lead.empty();
  const Phrase& lead_label = metric.traits.lead_label;
  return {
      {"metric", metric.id},
      {"target_brand", metric.traits.other("target_brand")},
      {"title", metric.traits.title.empty() ? Phrase{metric.id, metric.id} : metric.traits.title},
      {"figure", figure.id},
      {"label", figure.label},
      {"unit", figure.unit},
      {"question_type", has_lead ? Json(metric.lead) : Json()},
      {"question_type_label", has_lead && !lead_label.empty() ? Json(lead_label) : Json()},
      {"responses", group.responses},
      {"value", group.responses == 0 ? Json() : or_null(group.values.of(figure.id))},
      {"interval", or_null(group.intervals.of(figure.id))}};
}

/// The first figure, with the known ones that the metric relates to it.
Json headline_of(const MetricResult& metric) {
  Json headline = figure_of(metric, metric.figures.front());
  for (const Figure& figure : metric.figures) {
    if (std::ranges::count(metric.traits.related, figure.id) == 0) continue;
    if (Json more = figure_of(metric, figure); !more.at("value").is_null())
      headline["related"].push_back(std::move(more));
  }
  return headline;
}

/// Its reason is its counts, so that a resumed run is told again only if it got further.
Item summary_item(const Report& run, Call::Time forgotten) {
  Json headlines = Json::array();
  for (const MetricResult& metric : run.metrics) {
    if (!metric.figures.empty()) headlines.push_back(headline_of(metric));
  }
  const Json alert = {{"type", "summary"},
                      {"run_id", run.run_id},
                      {"partial", run.partial},
                      {"counts", run.summary},
                      {"headlines", headlines}};
  return {"run " + run.run_id, {dump(run.summary)}, alert, forgotten};
}

/// What the metrics found to be new. A collection's other judgings do not say it again.
void add_findings(News& news, const Report& run, Call::Time expires) {
  const std::string& collection = run.rejudge_of.empty() ? run.run_id : run.rejudge_of;
  for (const MetricResult& metric : run.metrics) {
    for (const Alert& found : metric.alerts) {
      const Json alert = {
          {"type", "finding"},       {"place", news.items.size()},
          {"kind", found.kind},      {"run_id", run.run_id},
          {"metric", metric.id},     {"subject", metric.traits.other("target_brand")},
          {"text", found.text},      {"quote", found.quote.empty() ? Json() : Json(found.quote)},
          {"details", found.details}};
      news.items.push_back(
          {dump({collection, metric.id, found.kind, found.key}), {"new"}, alert, expires});
    }
  }
}

class Survey {
 public:
  Survey(Call call, const std::vector<topics::Watch>& watches, std::string_view language)
      : call_(call),
        language_(language),
        forgotten_(call.now() + longest_memory),
        matches_all_(watches.empty()) {
    for (const topics::Watch& watch : watches) read_verdicts(watch);
    call.each_record("", [this](const Record& record) {
      read(record);
      return true;
    });
  }

  News news_of(const Report& run) && {
    const bool is_finished = run.summary.pending == 0;
    // Where notes were read, a failure is that of one reading, and the summary counts it.
    if (!has_notes_) troubles_.insert(troubles_.end(), failures_.begin(), failures_.end());
    News news{.platform = platform_, .retention = first_expiry_ - call_.now()};
    if (run.rejudge_of.empty()) {  // Otherwise the board is history.
      news.items = std::move(items_);
      news.has_board = has_topics_;
      const auto edit = std::ranges::find(run.notices, "(experiment)", &RunNotice::source);
      news.unused_edit = edit == run.notices.end() ? Phrase() : Phrase(*edit);
      if (is_finished || !troubles_.empty()) news.troubles = troubles_;
    }
    const bool found_nothing = !has_topics_ && failures_.empty() && is_finished;
    if (has_notes_) count_posts(run);
    if (has_answers_ || has_notes_ || found_nothing) {
      Item& summary = news.items.emplace_back(summary_item(run, forgotten_));
      if (!has_answers_ && notes_ + comments_ > 0)
        summary.alert.update({{"notes", notes_}, {"comments", comments_}});
    }
    add_findings(news, run, first_expiry_);
    add_leads(news, run, language_, first_expiry_);
    return news;
  }

 private:
  /// `error` stays English, for programs.
  Json trouble_of(const char* cause, std::string_view name, const Message& error) const {
    Json trouble = {{"cause", cause}, {"name", name}, {"error", error.text()}};
    if (const std::string words = call_.translate(error, language_); words != error.text())
      trouble["translated_error"] = words;
    return trouble;
  }

  /// Those that the figures are of, which leaves out the titles that a search only listed.
  void count_posts(const Report& run) {
    const std::string judge = run.metrics.empty() ? "" : run.metrics.front().judge;
    call_.each_record(judge, [&](const Record& record) {
      const bool was_judged = !record.verdict.empty() || !record.error.empty();
      if (!record.is_ok() || (!judge.empty() && !was_judged)) return true;
      notes_ += record.kind == "note" ? 1 : 0;
      comments_ += record.kind == "comment" ? 1 : 0;
      return true;
    });
  }

  void read_verdicts(const topics::Watch& watch) {
    Message error;
    bool has_verdicts = false;
    call_.each_record(watch.judge_id(), [&](const Record& record) {
      if (record.kind != "topic" || !record.is_ok()) return true;
      has_verdicts = has_verdicts || !record.verdict.empty();
      if (error.empty()) error = read_coded(record.error, record.coded_error);
      if (const auto names = watch.match(record.verdict)) add_match(record, *names);
      return true;
    });
    if (has_verdicts || error.empty()) return;
    troubles_.push_back(trouble_of("judge_failed", watch.judge_id(), error));
  }

  void add_match(const Record& record, const topics::Names& names) {
    topics::Names& known = matches_[std::string(record.output_id)];
    for (const std::string& name : names) {
      if (std::ranges::count(known, name) == 0) known.push_back(name);
    }
  }

  void read(const Record& record) {
    if (record.expires_ms != 0)
      first_expiry_ =
          std::min(first_expiry_, Call::Time(std::chrono::milliseconds(record.expires_ms)));
    if (record.kind == "topic") {
      if (!std::exchange(has_topics_, true)) platform_ = record.platform;
      if (record.is_ok()) read_topic(record);
    } else if (!record.query.empty() && record.kind == "answer") {
      has_answers_ = true;
    } else if (record.has_status(
                   RecordStatus::failed)) {  // With no question, it stands for a source's call.
      if (!failures_.empty() && failures_.back().at("name") == record.platform) return;
      failures_.push_back(trouble_of("source_failed", record.platform,
                                     read_coded(record.error, record.coded_error)));
    } else {
      has_notes_ = true;
    }
  }

  void read_topic(const Record& record) {
    const Json details = Json::parse(record.details);
    if (field(details, "stale") == true) {
      if (std::exchange(is_stale_, true)) return;
      troubles_.push_back(
          {{"cause", "stale"}, {"name", record.platform}, {"last_board_at", time_of(details)}});
      return;
    }
    const std::string output_id(record.output_id);
    if (!matches_all_ && !matches_.contains(output_id)) return;
    Item item = topic_item(record, details, matches_[output_id], forgotten_);
    // A file may hold a topic many times. Only a sighting that says more is kept.
    Reasons& known = reasons_[item.subject];
    const auto is_known = [&](const std::string& one) {
      return std::ranges::count(known, one) > 0;
    };
    if (std::ranges::all_of(item.reasons, is_known)) return;
    known.insert(known.end(), item.reasons.begin(), item.reasons.end());
    items_.push_back(std::move(item));
  }

  Call call_;
  std::string_view language_;
  Call::Time forgotten_;
  Call::Time first_expiry_ = forgotten_;
  bool matches_all_;
  std::string platform_;
  std::size_t notes_ = 0;
  std::size_t comments_ = 0;
  std::map<std::string, topics::Names> matches_;  ///< By output id.
  std::map<std::string, Reasons> reasons_;        ///< By subject.
  std::vector<Item> items_;
  std::vector<Json> troubles_;
  std::vector<Json> failures_;
  bool has_topics_ = false;
  bool has_answers_ = false;
  bool has_notes_ = false;
  bool is_stale_ = false;
};

}  // namespace

News news_of(Call call, const Report& run, const std::vector<topics::Watch>& watches,
             std::string_view language) {
  return Survey(call, watches, language).news_of(run);
}

}  // namespace sounding::webhook
