#include "team/worker.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "config/resolve.hpp"
#include "run/cast.hpp"
#include "run/services.hpp"
#include "team/news.hpp"

#include <random>

namespace sounding {

Worker::Worker(Workspace& workspace, const Catalog& catalog, Settings settings)
    : workspace_(workspace),
      catalog_(catalog),
      settings_(std::move(settings)),
      browser_(resolve_surroundings(settings_.config).browser),
      trust_(catalog, workspace.root(), settings_.config, settings_.platforms) {
  if (!workspace.is_shared())
    throw InputError("a worker needs a PostgreSQL ledger: set SOUNDING_DATABASE_URL");
}

Json Worker::run() {
  os::raise_open_file_limit();
  Ledger& ledger = workspace_.ledger();
  LedgerWriter writer(loop_, ledger.connect());
  Services owned(loop_, workspace_.root(), browser_);
  const Shift::Post post{
      fmt::format("{}-{:06x}", os::host_name(), std::random_device()() & 0xFFFFFFU),
      loop_,
      owned.offered(),
      ledger,
      writer,
      workspace_.store(),
      halt_};
  Loop::Guard end_of_grace;
  on_stop_ = [&](Duration grace) {
    for (const auto& [place, shift] : shifts_) shift->close();
    end_of_grace = post.services.cancel_after(grace, "the worker was stopped");
  };
  const Loop::Guard forget([this] {
    on_stop_ = {};
    shifts_.clear();
  });
  log::info("{} is waiting for work", post.worker);
  loop_.run(work(post));
  return {{"worker", post.worker}, {"samples", samples_}, {"refused", refused_}};
}

void Worker::request_stop(Duration grace) {
  halt_.requested = true;
  loop_.post([this, grace] {
    if (on_stop_) on_stop_(grace);
  });
}

Task<> Worker::work(const Shift::Post& post) {
  News news(loop_, post.ledger);
  std::vector<Offer> offers;
  const LedgerWriter::Write check_in = [&](Ledger& ledger) {
    Team team(ledger);
    team.renew_lease(post.worker, settings_.lease.count() / 1000);
    offers = team.offers();
  };
  while (true) {
    const std::uint64_t seen = news.count();
    try {
      if (!error_) co_await post.writer.commit(check_in);
      attend(post, offers);
    } catch (...) {
      fail(std::current_exception());
    }
    const bool is_idle = !std::exchange(has_just_ended_, false) && settings_.exit_when_idle;
    if (shifts_.empty() && (halt_.requested || is_idle)) break;
    co_await news.wait(seen);
  }
  if (error_) std::rethrow_exception(error_);
  const LedgerWriter::Write leave = [&](Ledger& ledger) { Team(ledger).leave(post.worker); };
  co_await post.writer.commit(leave);
}

void Worker::fail(const std::exception_ptr& error) {
  if (error_) return;
  error_ = error;
  request_stop({});
}

void Worker::attend(const Shift::Post& post, const std::vector<Offer>& offers) {
  std::map<Place, const Offer::Stance*> stances;  // Null for an offer that is new, or made afresh.
  for (const Offer& offer : offers) {
    const auto own = std::ranges::find(offer.stances, post.worker, &Offer::Stance::worker);
    const auto* stance = stances[{offer.run, offer.collector}] =
        own == offer.stances.end() ? nullptr : &*own;
    const bool has_refused = stance != nullptr && !stance->refusal.empty();
    if (!has_refused && !halt_.requested && !shifts_.contains({offer.run, offer.collector}))
      consider(post, offer);
  }
  for (auto each = shifts_.begin(); each != shifts_.end();) {
    Shift& shift = *each->second;
    if (!shift.has_ended()) {
      // An offer that is made afresh may have another budget, so it gets another shift.
      shift.has_declared() && stances[each->first] == nullptr ? shift.close() : shift.nudge();
      ++each;
      continue;
    }
    if (shift.error()) fail(shift.error());
    samples_ += shift.samples_done();
    // Idle only once a look at the queue has followed its end.
    has_just_ended_ = true;
    each = shifts_.erase(each);
  }
}

void Worker::consider(const Shift::Post& post, const Offer& offer) {
  try {
    const Run run = post.ledger.find_run(offer.run_id).value();
    Experiment experiment = workspace_.experiment_of(run);
    experiment.browser = browser_;
    const bool is_source = std::ranges::count(experiment.sources, offer.collector, &Step::id) > 0;
    const std::vector<Step>& steps = is_source ? experiment.sources : experiment.platforms;
    const auto offered = std::ranges::find(steps, offer.collector, &Step::id);
    if (offered == steps.end()) throw InputError("the run has no such platform");
    const Plugin& plugin = catalog_.require(is_source ? "source" : "platform", offered->type);
    if (!can_be_delegated(plugin)) throw InputError("that source is not for workers");
    Step step = trust_.admit(plugin, *offered);
    auto shift = std::make_unique<Shift>(post, run, std::move(experiment), plugin, std::move(step));
    if (!shift->profile().empty() &&
        !std::filesystem::exists(Services::profiles_in(workspace_.root(), browser_) /
                                 shift->profile())) {
      throw InputError(
          fmt::format("it has no login here: run `sounding init-profile {}`", shift->profile()));
    }
    log::info("Taking {} of {}", offer.collector, offer.run_id);
    shifts_.emplace(Place(offer.run, offer.collector), std::move(shift)).first->second->begin();
  } catch (const InputError& error) {
    const Offer::Stance stance{post.worker, redact_message(error.what())};
    log::info("Leaving {} of {}: {}", offer.collector, offer.run_id, stance.refusal);
    refused_.push_back(
        {{"run_id", offer.run_id}, {"platform", offer.collector}, {"reason", stance.refusal}});
    post.writer.submit([offer, stance](Ledger& ledger) {
      Team(ledger).take_stance(offer.run, offer.collector, stance);
    });
  }
}

}  // namespace sounding
