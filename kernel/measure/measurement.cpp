#include "measure/measurement.hpp"

#include "base/phrase.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "config/question_weights.hpp"
#include "host/plugin_rules.hpp"
#include "host/record_details.hpp"
#include "measure/record_batch.hpp"
#include "measure/weight_words.hpp"
#include "review/query_service.hpp"
#include "stats/figures.hpp"
#include "stats/weighted.hpp"
#include "workspace/workspace.hpp"

#include <algorithm>

namespace sounding {
namespace {

constexpr std::size_t most_tags_found = 8;
constexpr std::size_t most_values_of_a_found_tag = 20;

void call_or_throw(const Instance& metric, HostCall& call, const HostCall::Start& start) {
  if (const auto failure = call.run_now(start)) {
    throw Error(
        Message("where.metric", "metric '{}' failed: {}", metric.step.id, failure->message));
  }
}

/// The metric knows its judge by one id, which another run of a comparison may not have used.
void begin_run(const Instance& metric, const std::string& judge, const HostCall::Query& query) {
  const auto function = metric.plugin.functions<sounding_metric>().begin;
  if (function == nullptr) return;
  HostCall call(metric.callee);
  call.query = query;
  call.query.records = [&](const std::string& asked, const HostCall::Query::Visitor& visit) {
    query.records(asked == metric.step.judge ? judge : asked, visit);
  };
  call_or_throw(metric, call, [&](sounding_call* raw) { function(metric.self, raw); });
}

/// Numbers alone are counters, such as which repeat an answer was.
bool are_categories(const std::vector<std::string>& values) {
  return values.size() > 1 && std::ranges::any_of(values, [](const std::string& value) {
           return value.find_first_not_of("0123456789") != std::string::npos;
         });
}

/// Imported answers, and those of release 1.0, may have their questions' weights as a tag.
bool are_weights(const std::string& tag, const std::vector<std::string>& values) {
  return names_a_weight(tag) && std::ranges::all_of(values, [](const std::string& value) {
           return amount_in(value).has_value();
         });
}

Findings findings_of(const Instance& metric, const HostCall::Query& query) {
  Findings findings;
  const auto function = metric.plugin.functions<sounding_metric>().conclude;
  if (function == nullptr) return findings;
  HostCall call(metric.callee);
  call.query = query;
  call.on_json = [&](std::string_view text) {
    add_finding(findings, Json::parse(redact_content(text)));
  };
  call_or_throw(metric, call, [&](sounding_call* raw) { function(metric.self, raw); });
  return findings;
}

}  // namespace

Measurement::Measurement(const Instance& metric,
                         const std::optional<std::vector<std::string>>& tags)
    : metric_(metric), finds_tags_(!tags) {
  for (const std::string& tag : tags.value_or(std::vector<std::string>())) by_tag[tag];
  if (!metric.context.value("wants_facets", false)) return;
  std::vector<std::string> figures;
  for (const Figure& figure : metric.traits.figures) figures.push_back(figure.id);
  counted.emplace(std::move(figures));
}

void Measurement::add_run(Ledger& ledger, const Verdicts& verdicts, const std::string& judge,
                          const HostCall::Query& query) {
  begin_run(metric_, judge, query);
  RecordBatch batch;
  verdicts.each(ledger, judge, [&](const ReviewedRecord& judged) {
    if (!judged.is_read) return true;
    corrections_ += judged.correction == Correction::applied ? 1 : 0;
    corrections_unfit_ += judged.correction == Correction::unfit ? 1 : 0;
    const Record& record = judged.record;
    // A group with nothing that counts is shown as such.
    sums.questions.index_of(questions_.of(record.query));
    sums.platforms.index_of(platforms_.of(record.platform));
    if (!record.is_ok() || (!judge.empty() && record.verdict.empty())) return true;
    // The ledger lends each record only until the next, so a batch costs a copy.
    if (!metric_.traits.wants_batches) {
      tally({&record, 1});
    } else if (!batch.add(record)) {
      tally(std::exchange(batch, {}).records());
    }
    return true;
  });
  if (!batch.records().empty()) tally(batch.records());
  const Run& run = verdicts.run();
  weights_.try_emplace({run.collected_ms, run.collection}, ledger, run);
  weigh_questions();
}

/// A question that the newest run lacks keeps the last weight that it had.
std::optional<double> Measurement::weight_of(const std::string& question) const {
  for (const auto& [time, weights] : weights_) {
    if (const std::optional<double> weight = weights.of(question)) return weight;
  }
  return std::nullopt;
}

void Measurement::weigh_questions() {
  lacking_weights.clear();
  sums.weights.clear();
  for (auto& [tag, grouped] : by_tag) grouped.weights.clear();
  const auto is_count = [](const Figure& figure) { return figure.unit == Unit::count; };
  if (weights_.begin()->second.empty() || std::ranges::all_of(metric_.traits.figures, is_count))
    return;

  std::set<std::size_t> questions;
  for (const auto& [place, cell] : sums.cells) questions.insert(place.question);
  std::vector<double> known;
  for (const std::size_t question : questions) {
    const std::string& wording = sums.questions.in_order()[question];
    const std::optional<double> weight = weight_of(wording);
    weight ? known.push_back(*weight) : lacking_weights.push_back(wording);
  }
  // A metric of notes or topics has no questions to weigh.
  if (known.empty()) std::erase(lacking_weights, "");
  if (!lacking_weights.empty() || (are_alike(known) && std::ranges::count(known, 0) == 0)) return;
  const auto weigh = [&](Sums& some) {
    for (const std::string& question : some.questions.in_order())
      some.weights.push_back(weight_of(question).value_or(0));
  };
  weigh(sums);
  for (auto& [tag, grouped] : by_tag) weigh(grouped);
}

void Measurement::add_stored_run(Workspace& workspace, const Catalog& catalog, const Run& run,
                                 const std::string& judge) {
  const Verdicts verdicts(workspace, catalog, run, workspace.experiment_of(run).judges);
  Reading unused;
  add_run(workspace.ledger(), verdicts, judge, query_of(workspace.ledger(), verdicts, unused));
}

void Measurement::align_with(const Measurement& later) {
  questions_.learn(later.sums.questions);
  platforms_.learn(later.sums.platforms);
  for (const auto& [tag, grouped] : later.by_tag) {
    for (const auto& [place, cell] : grouped.cells) {
      const std::string& value = grouped.labels.in_order()[place.label];
      std::string& known = later_tags_[grouped.questions.in_order()[place.question]]
                               .emplace(tag, value)
                               .first->second;
      if (known != value) known.clear();
    }
  }
}

void Measurement::Spellings::learn(const Names& names) {
  for (const std::string& name : names.in_order()) {
    known_.emplace(bare_wording(name), name);
    known_[name] = name;
  }
}

std::string_view Measurement::Spellings::of(std::string_view name) {
  if (known_.empty()) return name;
  auto found = known_.find(name);
  if (found != known_.end()) return found->second;
  found = known_.find(bare_wording(name));
  return known_.emplace(name, found == known_.end() ? name : found->second).first->second;
}

void Measurement::tally(std::span<const Record> records) {
  AnsweredRecords answered(records.size());
  HostCall call(metric_.callee);
  call.on_tally = [&](std::size_t index, const sounding_tally& tally) {
    answered.claim(index);
    add_tally(records[index], tally);
  };
  views_.assign(records);
  call_or_throw(metric_, call, [&](sounding_call* raw) { views_.measure_with(metric_, raw); });
}

void Measurement::add_tally(const Record& record, const sounding_tally& tally) {
  check_tally(tally, metric_.traits.figures.size(), counted.has_value());
  const std::span ratios(tally.ratios, tally.count);
  std::string_view type = from_abi(tally.question_type);
  if (type.empty() && !record.query.empty()) type = metric_.question_types.of(record.verdict);
  if (counted) counted->add(record.output_id, tally, type);
  if (counted && ratios.empty()) return;
  sums.add(questions_.of(record.query), platforms_.of(record.platform), type, ratios);
  add_to_tags(record, ratios);
}

void Measurement::add_to_tags(const Record& record, std::span<const sounding_ratio> ratios) {
  const std::string_view question = questions_.of(record.query);
  const std::string_view platform = platforms_.of(record.platform);
  std::map<std::string, std::string> lacking;
  if (const auto later = later_tags_.find(question); later != later_tags_.end())
    lacking = later->second;
  each_tag(record.details, [&](std::string_view name, std::string_view value) {
    const std::string tag(name);
    if (!value.empty()) lacking.erase(tag);
    const bool may_add =
        finds_tags_ && by_tag.size() < most_tags_found && !too_varied_.contains(tag);
    if (!may_add && !by_tag.contains(tag)) {
      if (finds_tags_) too_varied_.insert(tag);  // Taken up later, it would lack these records.
      return;
    }
    Sums& grouped = by_tag[tag];
    grouped.add(question, platform, value, ratios);
    if (!finds_tags_ || grouped.labels.in_order().size() <= most_values_of_a_found_tag) return;
    by_tag.erase(tag);
    too_varied_.insert(tag);
  });
  for (const auto& [tag, value] : lacking) {
    if (!value.empty()) by_tag[tag].add(question, platform, value, ratios);
  }
}

MetricResult Measurement::conclude(const HostCall::Query& query) {
  const Traits& traits = metric_.traits;
  MetricResult result{metric_.as_metric(), {}, findings_of(metric_, query)};
  add_groups(result, sums, traits.figures);
  if (traits.figures.empty() && !result.values.is_null()) result.by_question.clear();
  result.lead_with(traits.lead);
  result.traits.figures.clear();
  result.figures = shown_figures(traits, [&](const Figure& figure) {
    return result.total.values.of(figure.id).value_or(Amount()).number == 0;
  });
  // Only questions are a sample of something, which groups could differ in by chance.
  const bool is_list = traits.other("form") == "list";
  const bool are_estimates = !is_list && !result.by_question.empty();
  const bool is_weighted = !sums.weights.empty();
  if (are_estimates) add_group_differences(result, sums, traits);
  for (const auto& [tag, grouped] : by_tag) {
    const std::vector<std::string>& values = grouped.labels.in_order();
    if (finds_tags_ && (!are_categories(values) || (is_weighted && are_weights(tag, values))))
      continue;
    result.by_tag.push_back({tag, groups_by_label(grouped, traits.figures)});
    if (are_estimates) add_tag_differences(result, grouped, traits, tag);
  }
  for (const Table& table : result.tables) {
    if (counted) counted->learn_facets(table);
  }
  result.corrections = corrections_;
  if (corrections_ > 0) {
    result.notices.push_back(phrase("These figures use {} correction(s) by reviewers.",
                                    "以上数字已采用 {} 条人工修正。", corrections_));
  }
  if (corrections_unfit_ > 0) {
    result.notices.push_back(
        phrase("{} correction(s) do not fit the judge's present settings, and are not used.",
               "有 {} 条人工更正与当前的评判设置不符，未予采用。", corrections_unfit_));
  }

  const auto asked = static_cast<std::size_t>(result.leading().questions);
  if (are_estimates && asked > 0 && asked < enough_questions) {
    result.notices.push_back(phrase(
        "With {} question(s), these figures and their intervals speak only of those questions. Ask "
        "at least five to say more.",
        "仅有 {} 个问题，以上数字及其区间只反映这些问题本身；至少需要 5 个问题才能推及同类问题。",
        asked));
  }
  if (is_weighted) mark_as_weighted(result, sums);
  const bool run_has_weights = !weights_.empty() && !weights_.begin()->second.empty();
  if (run_has_weights) note_what_is_unweighted(result, lacking_weights);
  return result;
}

std::vector<Figure> shown_figures(const Traits& traits,
                                  const std::function<bool(const Figure&)>& is_zero) {
  std::vector<Figure> shown = traits.figures;
  std::erase_if(shown, [&](const Figure& figure) {
    const Hidden when = traits.hidden.of(figure.id);
    return when == Hidden::always || (when == Hidden::at_zero && is_zero(figure));
  });
  return shown;
}

}  // namespace sounding
