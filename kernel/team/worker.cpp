#include "team/worker.hpp"

#include "base/log.hpp"
#include "base/os.hpp"
#include "base/redaction.hpp"
#include "base/translation.hpp"
#include "config/resolve.hpp"
#include "config/stored_keys.hpp"
#include "host/services.hpp"
#include "scheduling/plugin_set.hpp"
#include "team/queue_notifier.hpp"

#include <sounding/message_json.hpp>

namespace sounding {
namespace {

/// Renews the lease from a thread of its own. A plugin that hangs holds up the event loop, and its
/// sample would otherwise pass from worker to worker, and hang each.
std::jthread keep_lease(LedgerWriter& writer, const std::string& worker, Duration lease) {
  return std::jthread([&writer, worker, lease](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!never.wait_for(lock, stop, lease / 4, [&] { return stop.stop_requested(); })) {
      writer.submit([&](Ledger& ledger) { Team(ledger).renew_lease(worker, lease.count() / 1000); })
          .wait();
    }
  });
}

/// As the keeper remembers an offer.
Json place_of(Key run, const std::string& collector) { return Json::array({run, collector}); }

}  // namespace

Worker::Worker(Workspace& workspace, isolation::ParentLink& keeper, Settings settings)
    : workspace_(workspace),
      keeper_(keeper),
      settings_(std::move(settings)),
      order_(keeper.receive().data),
      browser_(resolve_surroundings(keeper.config()).browser),
      policy_(keeper.catalog(), workspace.root(), keeper.config(), settings_.platforms) {}

bool Worker::run() {
  keeper_.set_awaited(false);
  os::raise_open_file_limit();
  Ledger& ledger = workspace_.ledger();
  LedgerWriter writer(loop_, ledger.connect());
  Services owned(loop_, workspace_.root(), browser_);
  const ClaimLoop::Shared shared{order_["worker"],
                                 loop_,
                                 owned.offered(),
                                 ledger,
                                 writer,
                                 workspace_.shared_state(),
                                 halt_,
                                 [this](std::int64_t /*sample*/) { keeper_.send({"sample"}); }};
  Loop::Guard end_of_grace;
  on_stop_ = [&](Duration grace) {
    for (const auto& [place, claim_loop] : claim_loops_) claim_loop->close();
    end_of_grace = shared.services.cancel_after(
        grace, Message("team.worker_stopped", "the worker was stopped"));
  };
  const Loop::Guard forget([this] {
    on_stop_ = {};
    claim_loops_.clear();
  });
  const Loop::Guard listening = keeper_.listen([this](const isolation::Note& stop) {
    request_stop(Duration(stop.data.get<std::int64_t>()));
  });
  log::info(Message("team.waiting", "{} is waiting for work", shared.worker));
  {
    const std::jthread leasing = keep_lease(writer, shared.worker, settings_.lease);
    loop_.run(work(shared));
  }
  if (!has_old_plugins_) writer.submit([&](Ledger& own) { Team(own).leave(shared.worker); }).get();
  return has_old_plugins_;
}

void Worker::request_stop(Duration grace) {
  halt_.requested = true;
  loop_.post([this, grace] {
    if (on_stop_) on_stop_(grace);
  });
}

Task<> Worker::work(const ClaimLoop::Shared& shared) {
  co_await recover(shared);
  QueueNotifier notifier(loop_, shared.ledger);
  std::vector<Offer> offers;
  const LedgerWriter::Write check_in = [&](Ledger& ledger) {
    Team team(ledger);
    team.renew_lease(shared.worker, settings_.lease.count() / 1000);
    offers = team.offers();
  };
  while (true) {
    const std::uint64_t seen = notifier.count();
    try {
      if (!error_) co_await shared.writer.commit(check_in);
      look_at_plugins(shared, offers);
      attend(shared, offers);
    } catch (...) {
      fail(std::current_exception());
    }
    const bool is_idle = !std::exchange(has_just_ended_, false) && settings_.exit_when_idle;
    if (claim_loops_.empty() && (halt_.requested || is_idle)) break;
    co_await notifier.wait(seen);
  }
  if (error_) std::rethrow_exception(error_);
}

/// Takes up what the process before this one has left.
Task<> Worker::recover(const ClaimLoop::Shared& shared) {
  std::vector<Team::Claim> claims;
  const LedgerWriter::Write look = [&](Ledger& ledger) {
    Team team(ledger);
    team.renew_lease(shared.worker, settings_.lease.count() / 1000);
    if (order_["has_new_plugins"] == true) team.forget_stances(shared.worker);
    claims = team.recover(shared.worker);
  };
  co_await shared.writer.commit(look);
  for (const Team::Claim& claim : claims) co_await try_alone(shared, claim);
  if (order_["gives_up"] != true) co_return;
  // Only the offer as it stands, since the plugin may be mended before the run is resumed.
  const Offer::Stance stance{shared.worker, read_message(order_["crash"]), true};
  for (const Offer& offer : Team(shared.ledger).offers()) {
    if (is_given_up(offer)) refuse(shared, offer, stance);
  }
}

bool Worker::is_given_up(const Offer& offer) const {
  return order_["gives_up"] == true &&
         order_["culprit"]["place"] == place_of(offer.run, offer.collector);
}

/// With nothing else in flight, so that a second crash is this sample's, and loses no other call.
Task<> Worker::try_alone(const ClaimLoop::Shared& shared, const Team::Claim& claim) {
  const Offer offer{claim.run, claim.run_id, claim.collector};
  const Json alone = {{"place", place_of(claim.run, claim.collector)},
                      {"sample", claim.sample.position}};
  std::optional<Message> objection;
  if (order_["culprit"] == alone) objection = set_aside_for(read_message(order_["crash"]));
  const bool is_left = halt_.requested || (is_given_up(offer) && !objection);
  ClaimLoop* claim_loop = is_left ? nullptr : consider(shared, offer);
  if (claim_loop != nullptr) {
    if (objection) log::warn(labelled(claim.run_id + ' ' + output_id(claim.sample), *objection));
    keeper_.send({"doing", alone});
    co_await claim_loop->work_on_one(claim.sample, objection);
    claim_loops_.clear();
  }
  // It waits for the claim loop's release too, which this leaves as it is.
  const LedgerWriter::Write hand_back = [&](Ledger& ledger) {
    Team(ledger).release(claim.run, claim.sample.position, shared.worker, false);
  };
  co_await shared.writer.commit(hand_back);
  keeper_.send({"doing", nullptr});
}

/// Now and then, and before any new offer, so that no run gets plugins or keys older than it.
void Worker::look_at_plugins(const ClaimLoop::Shared& shared, const std::vector<Offer>& offers) {
  const auto is_new = [&](const Offer& offer) {
    return std::ranges::count(offer.stances, shared.worker, &Offer::Stance::worker) == 0;
  };
  if (halt_.requested || (loop_.now() < next_look_ && std::ranges::none_of(offers, is_new))) return;
  next_look_ = loop_.now() + std::chrono::seconds(1);
  has_old_plugins_ = keeper_.has_old_plugins() || have_keys_changed();
  if (has_old_plugins_) request_stop(until_answered);
}

void Worker::fail(const std::exception_ptr& error) {
  if (error_) return;
  error_ = error;
  request_stop({});
}

void Worker::attend(const ClaimLoop::Shared& shared, const std::vector<Offer>& offers) {
  std::map<Place, const Offer::Stance*> stances;  // Null for an offer that is new, or made afresh.
  for (const Offer& offer : offers) {
    const auto own = std::ranges::find(offer.stances, shared.worker, &Offer::Stance::worker);
    const auto* stance = stances[{offer.run, offer.collector}] =
        own == offer.stances.end() ? nullptr : &*own;
    const bool has_refused = stance != nullptr && !stance->refusal.empty();
    if (has_refused || halt_.requested || claim_loops_.contains({offer.run, offer.collector}))
      continue;
    if (ClaimLoop* claim_loop = consider(shared, offer)) {
      log::info(Message("team.taking", "Taking {} of {}", offer.collector, offer.run_id));
      claim_loop->begin();
    }
  }
  for (auto each = claim_loops_.begin(); each != claim_loops_.end();) {
    ClaimLoop& claim_loop = *each->second;
    if (!claim_loop.has_ended()) {
      // An offer that is made afresh may have another budget, so it gets another claim loop.
      claim_loop.has_declared() && stances[each->first] == nullptr ? claim_loop.close()
                                                                   : claim_loop.nudge();
      ++each;
      continue;
    }
    if (claim_loop.error()) fail(claim_loop.error());
    // Idle only once a look at the queue has followed its end.
    has_just_ended_ = true;
    each = claim_loops_.erase(each);
  }
}

/// Null where it refuses the offer.
ClaimLoop* Worker::consider(const ClaimLoop::Shared& shared, const Offer& offer) {
  keeper_.send({"doing", {{"place", place_of(offer.run, offer.collector)}}});
  const Loop::Guard done([this] { keeper_.send({"doing", nullptr}); });
  try {
    return claim_loops_.emplace(Place(offer.run, offer.collector), claim_loop_for(shared, offer))
        .first->second.get();
  } catch (const InputError& error) {
    refuse(shared, offer, {shared.worker, redacted(error.message)});
    return nullptr;
  }
}

std::unique_ptr<ClaimLoop> Worker::claim_loop_for(const ClaimLoop::Shared& shared,
                                                  const Offer& offer) {
  const Run run = shared.ledger.find_run(offer.run_id).value();
  Experiment experiment = workspace_.experiment_of(run);
  experiment.browser = browser_;
  const bool is_source = std::ranges::count(experiment.sources, offer.collector, &Step::id) > 0;
  const std::vector<Step>& steps = is_source ? experiment.sources : experiment.platforms;
  const auto offered = std::ranges::find(steps, offer.collector, &Step::id);
  if (offered == steps.end())
    throw InputError(Message("team.no_such_platform", "the run has no such platform"));
  const Plugin& plugin = keeper_.catalog().require(
      is_source ? PluginKind::source : PluginKind::platform, offered->type);
  if (!can_be_delegated(plugin))
    throw InputError(Message("team.not_for_workers", "that source is not for workers"));
  Step step = policy_.admit(plugin, *offered);
  auto claim_loop =
      std::make_unique<ClaimLoop>(shared, run, std::move(experiment), plugin, std::move(step));
  if (!claim_loop->profile().empty() &&
      !std::filesystem::exists(Services::profiles_in(workspace_.root(), browser_) /
                               claim_loop->profile())) {
    throw InputError(Message("team.no_login",
                             "it has no login here: run `sounding init-profile {}`",
                             claim_loop->profile()));
  }
  return claim_loop;
}

void Worker::refuse(const ClaimLoop::Shared& shared, const Offer& offer,
                    const Offer::Stance& stance) {
  log::info(Message("team.leaving", "Leaving {} of {}: {}", offer.collector, offer.run_id,
                    stance.refusal));
  keeper_.send({"refused",
                {{"run_id", offer.run_id},
                 {"platform", offer.collector},
                 {"reason", for_result(stance.refusal)}}});
  shared.writer.submit([offer, stance](Ledger& ledger) {
    Team(ledger).take_stance(offer.run, offer.collector, stance);
  });
}

}  // namespace sounding
