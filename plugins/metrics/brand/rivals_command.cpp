#include "rivals_command.hpp"

#include "rivals_list.hpp"
#include "rivals_tracking.hpp"

#include <sounding/figures.hpp>
#include <sounding/params.hpp>

namespace sounding::brand {
namespace {

struct RivalsArguments {
  Json run;
  Names track;
  std::string judge;
  bool all = false;

  void declare(Fields& field) {
    const Json button = {
        {"tables", Json::array({"other_brands", "brands"})},
        {"column", "brand"},
        {"label", Phrase{"Track", "追踪"}},
        {"except", Json::array({"/params/target_brand", "/params/competitor_brands",
                                "/traits/brands", "/traits/products"})}};
    field("run", run, "The run whose answers to read.")
        .with("type", "string")
        .with("format", "run")
        .required()
        .positional();
    field("track", track,
          "Add this brand to the competitors, here and in the experiment's file, and rejudge.")
        .with("x-row-action", button)
        .with("x-acts", true);
    field("judge", judge, "Only this one of the run's brand judges.");
    field("all", all, "Also show the brands that are named least often.");
  }
};

/// The parameters of the brand metric that reads the judge. Null where none does.
Json metric_params_for(const Json& run, const Json& judge) {
  for (const Json& metric : run.at("metrics")) {
    if (metric.at("type") == "brand" && metric.at("judge") == judge.at("id"))
      return metric.at("params");
  }
  return nullptr;
}

std::vector<Json> brand_judges(const Json& run, const std::string& wanted) {
  std::vector<Json> judges;
  Names ids;
  for (const Json& judge : run.at("judges")) {
    if (judge.value("gives", "") != "brand" && metric_params_for(run, judge).is_null()) continue;
    ids.push_back(judge.at("id"));
    if (wanted.empty() || wanted == ids.back()) judges.push_back(judge);
  }
  if (ids.empty()) {
    throw bad_param("/run", Message("metric_brand.no_judge",
                                    "{0} has no brand judge. Put one in an experiment, and run: "
                                    "sounding rejudge {0} --config EXPERIMENT",
                                    run.value("run_id", "")));
  }
  if (judges.empty()) {
    throw bad_param("/judge",
                    Message("metric_brand.no_such_judge",
                            "the run has no brand judge '{}'. It has: {}", wanted, listed(ids)));
  }
  return judges;
}

}  // namespace

std::vector<Rivals> rivals_by_judge(const Call& call, const Json& run, const std::string& judge,
                                    const StudyMaker& make_study) {
  std::vector<Rivals> by_judge;
  for (const Json& each : brand_judges(run, judge)) {
    const Study study = make_study(metric_params_for(run, each), {{"judge", each}});
    by_judge.push_back(count_rivals(call, each, study));
  }
  return by_judge;
}

Command rivals_command() {
  return {.name = "brand rivals",
          .summary = "List the brands that a run's answers name, or track one",
          .arguments = schema_of<RivalsArguments>(),
          .only_reads = true};
}

Json answer_rivals(const Call& call, const Json& request, const StudyMaker& make_study) {
  RivalsArguments arguments;
  read_into(request, arguments);
  std::vector<Rivals> by_judge = rivals_by_judge(call, arguments.run, arguments.judge, make_study);
  if (!arguments.track.empty()) return track_rivals(call, by_judge, arguments.track);
  for (Rivals& rivals : by_judge) add_examples(call, rivals);
  return list_rivals(call, arguments.run.at("run_id"), by_judge, arguments.all);
}

}  // namespace sounding::brand
