#include "collect/plan.hpp"

namespace sounding {

void write_plan(Ledger& ledger, const Run& run, const Experiment& experiment) {
  std::int64_t position = 0;
  for (const Step& platform : experiment.platforms) {
    for (int repeat = 1; repeat <= platform.repeat_count; ++repeat) {
      for (int question = 0; question < std::ssize(experiment.questions); ++question) {
        ledger.add_sample(run.key, platform.id, {position++, question, repeat});
      }
    }
  }
  for (const Step& source : experiment.sources) {
    ledger.add_sample(
        run.key, source.id,
        {position++, source.from.is_null() ? Sample::of_source : Sample::to_be_chosen});
  }
}

bool has_open_samples(Ledger& ledger, const Run& run, const Experiment& experiment) {
  return std::ranges::any_of(experiment.collectors(), [&](const Step* collector) {
    return ledger.count_open_samples(run.collection, collector->id) > 0;
  });
}

}  // namespace sounding
