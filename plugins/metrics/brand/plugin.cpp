#include "advice_command.hpp"
#include "common/basics/question_types.hpp"
#include "facets.hpp"
#include "findings.hpp"
#include "rivals_command.hpp"
#include "standings.hpp"
#include "trial_command.hpp"
#include "verdict.hpp"

#include <sounding/code_points.hpp>
#include <sounding/plugin.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace sounding::brand {
namespace {

using Entry = Standings::Entry;

/// What the judge says of itself or, failing that, what it was told.
template <class T>
std::optional<T> judge_setting(const Json& context, const char* name) {
  for (const char* part : {"traits", "params"}) {
    const Json::json_pointer pointer(fmt::format("/judge/{}/{}", part, name));
    if (context.contains(pointer)) return context.at(pointer).get<T>();
  }
  return std::nullopt;
}

std::string choose_target(const std::optional<std::string>& own, const Json& context) {
  const auto judged = judge_setting<std::string>(context, "target_brand");
  if (own && judged && *own != *judged) {
    throw bad_param("/target_brand",
                    Message("metric_brand.other_target",
                            "the judge's target_brand is \"{}\", not \"{}\"", *judged, *own));
  }
  std::string target = own.value_or(judged.value_or(""));
  if (target.empty())
    throw bad_param("/target_brand", Message("metric_brand.no_target",
                                             "target_brand is needed: the judge has none"));
  return target;
}

Names choose_dimensions(const std::optional<Names>& own, const Json& context) {
  const auto judged = judge_setting<Names>(context, "key_dimensions");
  if (!own) return judged.value_or(Names());
  for (auto name = own->begin(); name != own->end(); ++name) {
    const std::string pointer = fmt::format("/key_dimensions/{}", name - own->begin());
    if (std::find(own->begin(), name, *name) != name) {
      throw bad_param(pointer,
                      Message("metric_brand.listed_twice", "\"{}\" is listed twice", *name));
    }
    if (judged && std::ranges::find(*judged, *name) == judged->end()) {
      throw bad_param(pointer, Message("metric_brand.not_a_dimension",
                                       "\"{}\" is not one of the judge's key_dimensions: [{}]",
                                       *name, listed(*judged)));
    }
  }
  return *own;
}

/// Only from the traits: the judge's parameter `products` lacks those that it derives.
NamesByBrand names_by_brand(const Json& context, const char* trait) {
  auto names = context.value(Json::json_pointer("/judge/traits") / trait, Json::object())
                   .get<NamesByBrand>();
  std::erase_if(names, [](const auto& of_brand) { return of_brand.second.empty(); });
  return names;
}

/// `rank` is 0 for an answer that does not name the target.
void add_ranks(Tally& tally, std::uint64_t rank, std::string_view top1, std::string_view top3,
               std::string_view mean) {
  tally.add(top1, rank == 1 ? 1 : 0);
  if (!top3.empty()) tally.add(top3, rank >= 1 && rank <= 3 ? 1 : 0);
  if (rank > 0) tally.add(mean, static_cast<double>(rank));
}

class BrandMetric {
 public:
  struct Params {
    std::optional<std::string> target_brand;
    std::optional<Names> key_dimensions;

    void declare(Fields& field) {
      field("target_brand", target_brand, "The brand to measure. Default: the judge's.");
      field("key_dimensions", key_dimensions,
            "The judge's dimensions that depth_coverage counts. Default: all.");
    }
  };

  static About about() {
    return {.name = "brand",
            .version = SOUNDING_VERSION,
            .summary = "How often, how early and how fully answers name a brand.",
            .also_known_as = {"metrics.brand_metric.BrandMetric", "metrics.BrandMetric",
                              "orchestrator.metrics.brand_metric.BrandMetric",
                              "orchestrator.metrics.BrandMetric"},
            .reads = "brand",
            .match = {"target_brand"},
            .commands = {rivals_command(), trial_command(), advice_command()}};
  }

  static Task<Json> command(Call call, const Json& request) {
    if (request.at("command") == "brand trial") co_return answer_trial(call, request);
    const auto answer = request.at("command") == "brand advice" ? answer_advice : answer_rivals;
    co_return answer(call, request, [call](const Json& given, const Json& context) {
      Params params;
      read_into(given, params);
      return BrandMetric(params, {call, context}).standings_.study;
    });
  }

  BrandMetric(const Params& params, const Setup& setup)
      : standings_(
            {.target = choose_target(params.target_brand, setup.context),
             .dimensions = choose_dimensions(params.key_dimensions, setup.context),
             .brands = judge_setting<Names>(setup.context, "brands").value_or(Names()),
             .competitors =
                 judge_setting<Names>(setup.context, "competitor_brands").value_or(Names()),
             .not_rivals = judge_setting<Names>(setup.context, "not_rivals").value_or(Names()),
             .products = names_by_brand(setup.context, "products"),
             .derived_names = names_by_brand(setup.context, "derived_names"),
             .has_stances = judge_setting<std::string>(setup.context, "mode") == "model"}) {}

  std::vector<Figure> figures() const { return describe_figures(standings_.study); }

  Traits traits() const {
    const Study& study = standings_.study;
    const Json others = {
        {"report_title", Phrase{"AI visibility report", "AI 品牌可见度报告"}},
        {"order", leading_figures()},
        {"also_shown", {{"branded", {"warned_rate", "denied_rate"}}}},
        {"scorecard", scorecard_of(study)},
        {"sheets", sheet_layouts()},
        {"target_brand", study.target},
        {"key_dimensions", study.dimensions},
        {"tracked_brands", study.finds_brands() ? Json() : Json(study.ranked_brands(false))},
        {"not_rivals", study.not_rivals}};
    return with_question_types({.title = {study.target},
                                .hidden = hidden_figures(study),
                                .related = related_figures(study),
                                .others = others});
  }

  void measure(const Record& record, Tally& tally) {
    const Study& study = standings_.study;
    const Verdict& verdict = reader_.read(record.verdict);
    const std::span<const Entry> brands = standings_.add(record, verdict);
    if (!record.query.empty()) tally.set_question_type(verdict.branded ? "branded" : "unbranded");
    has_questions_ = has_questions_ || !record.query.empty();
    add_facets(standings_, verdict, brands, tally);

    const auto target = std::ranges::find(brands, 0U, &Entry::place);
    const bool named = target != brands.end();
    tally.add("inclusion_rate", named ? 1 : 0);
    if (named) add_own_figures(record, verdict, *target, tally);
    if (!verdict.is_outdated)
      tally.add("denied_rate", std::ranges::count(verdict.denied, study.target) > 0 ? 1 : 0);
    if (standings_.knows_field(verdict)) {
      add_ranks(tally, named ? target->field_rank : 0, "field_top1_rate", "field_top3_rate",
                "field_mean_rank");
    }
    if (!study.has_rivals(verdict.is_outdated) || verdict.may_lack_brands) return;

    double mentions = 0;
    for (const Entry& brand : brands)
      mentions += brand.is_rival ? static_cast<double>(brand.count) : 0;
    tally.add("share_of_voice", named ? static_cast<double>(target->count) : 0, mentions);
    add_ranks(tally, named ? target->rank : 0, "top1_rate",
              study.has_top_three(verdict.is_outdated) ? "top3_rate" : "", "mean_rank");
  }

  Findings conclude() const {
    return {.tables = tables_of(standings_),
            .notices = notices_of(standings_),
            .gist = gist_of(standings_),
            .key_findings = has_questions_ ? key_findings_of(standings_) : std::vector<Phrase>()};
  }

 private:
  /// The figures that do not depend on who else is tracked.
  void add_own_figures(const Record& record, const Verdict& verdict, const Entry& target,
                       Tally& tally) const {
    const auto position = static_cast<double>(target.first_position);
    tally.add("first_mention_position", position);
    if (const std::size_t length = count_code_points(record.text); length > 0) {
      tally.add("first_mention_percentage", position / static_cast<double>(length));
    }
    if (standings_.study.has_stances && target.stance != Stance::unknown) {
      tally.add("recommended_rate", target.stance == Stance::recommended ? 1 : 0);
      tally.add("warned_rate", target.stance == Stance::warned_against ? 1 : 0);
    }
    const Names& dimensions = standings_.study.dimensions;
    const auto among = [&](const std::vector<std::string_view>& names) {
      return static_cast<double>(std::ranges::count_if(dimensions, [&](const std::string& name) {
        return std::ranges::count(names, name) > 0;
      }));
    };
    const double known = static_cast<double>(dimensions.size()) - among(verdict.unknown_dimensions);
    if (known > 0) tally.add("depth_coverage", among(verdict.dimensions) / known);
  }

  Standings standings_;
  VerdictReader reader_;
  bool has_questions_ = false;
};

}  // namespace
}  // namespace sounding::brand

SOUNDING_PLUGIN(sounding::brand::BrandMetric)
