#include "run/gathering.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "run/phrase.hpp"

#include <algorithm>
#include <cmath>

namespace sounding {
namespace {

constexpr Duration observation_interval = std::chrono::milliseconds(200);

/// For the ledger, the logs, the export and name lookups.
constexpr double files_in_reserve = 128;

/// The part of the platforms' concurrency that fits within the limit on open files.
double affordable_share(const Cast& cast) {
  double wanted = 0;
  for (const auto& collector : cast.collectors) wanted += collector->step.limits.concurrency;
  for (const auto& model : cast.models) wanted += model->step.limits.concurrency;
  const auto limit = static_cast<double>(os::raise_open_file_limit());
  const double available = std::max(limit - files_in_reserve, limit / 4);
  if (wanted <= available) return 1;
  log::warn("this process may open {} files, so it makes {} calls at once instead of {}", limit,
            available, wanted);
  return available / wanted;
}

}  // namespace

Gathering::Gathering(RunContext& context, const Cast& cast, Halt& halt, Observer observer)
    : context_(context),
      halt_(halt),
      observer_(std::move(observer)),
      started_(context.loop.now()),
      pool_(context.loop, std::clamp(std::thread::hardware_concurrency(), 1U, 8U)),
      models_(context, cast.models),
      lanes_(models_.lanes()) {
  const double share = affordable_share(cast);
  for (const auto& instance : cast.collectors) {
    const int concurrency =
        std::max(1, static_cast<int>(share * instance->step.limits.concurrency));
    collectors_.push_back(instance->plugin.kind == "platform"
                              ? collect_answers(context, *instance, concurrency)
                              : collect_records(context, *instance));
    lanes_.push_back(&collectors_.back()->lane());
  }
  for (const auto& judge : cast.judges) judgings_.emplace_back(context, *judge, pool_, models_);
  context.budget.owed_to_judges = [this] {
    double owed = 0;
    for (const Judging& judging : judgings_) owed += judging.owed();
    return owed;
  };
  context.stop_collecting = [this] {
    for (const auto& collector : collectors_) collector->lane().close();
  };
}

Task<> Gathering::run() {
  for (const std::int64_t sample : context_.ledger.finished_samples(context_.run.collection)) {
    for (Judging& judging : judgings_) judging.offer(sample);
  }
  std::vector<Task<>> stages;
  stages.push_back(collect());
  for (Judging& judging : judgings_) stages.push_back(judge(judging));
  observe();
  const std::function<void()> give_up = [this] { stop({}); };
  co_await run_together(std::move(stages), give_up);
  next_observation_ = {};
  end_of_grace_ = {};
}

Task<> Gathering::collect() {
  const Loop::Guard close_judging([this] {
    for (Judging& judging : judgings_) judging.close();
  });
  const Collector::Listener offer = [this](std::int64_t sample) {
    for (Judging& judging : judgings_) judging.offer(sample);
  };
  std::vector<Task<>> tasks;
  tasks.reserve(collectors_.size());
  for (const auto& collector : collectors_) tasks.push_back(collector->run(offer));
  const std::function<void()> give_up = [this] { stop({}); };
  co_await run_together(std::move(tasks), give_up);
}

Task<> Gathering::judge(Judging& judging) {
  co_await judging.run();
  co_await models_.drain();
}

void Gathering::stop(Duration grace) {
  halt_.requested = true;
  for (Lane* lane : lanes_) lane->close();
  end_of_grace_ = context_.loop.after(grace, [this] {
    halt_.now = true;
    context_.services.cancel_all({Status::cancelled, "the run was stopped"});
  });
}

void Gathering::observe() {
  if (!observer_) return;
  context_.progress.elapsed_s = in_seconds(context_.loop.now() - started_);
  observer_(context_.progress);
  next_observation_ = context_.loop.after(observation_interval, [this] { observe(); });
}

Json Gathering::notices() const {
  Json notices = Json::array();
  for (const Lane* each : lanes_) {
    const Lane& lane = *each;
    if (lane.stop_reason().empty()) continue;
    notices.emplace_back(phrase("{} stopped early: {}", "{} 已提前停止：{}", lane.name(),
                                lane.stop_reason()))["logged"] = true;
  }
  return notices;
}

}  // namespace sounding
