#include "collection.hpp"

#include "common/basics/login.hpp"
#include "login.hpp"
#include "note_paths.hpp"
#include "observation.hpp"

#include <sounding/state.hpp>
#include <sounding/time.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sounding::path {
namespace {

using namespace std::chrono_literals;

std::string text_in(const Json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

Item item_of(const Record& record) {
  const Json details = Json::parse(record.details);
  Item item{.kind = std::string(record.kind),
            .id = std::string(record.id),
            .text = std::string(record.text),
            .source_url = text_in(details, "source_url")};
  for (const char* key : {"tags", "fields"}) {
    if (details.contains(key) && details[key].is_object()) item.fields.update(details[key]);
  }
  return item;
}

/// The parameter that the path opens first, if it then reads a record of this kind.
std::string link_parameter(const Path& path, const std::string& kind) {
  const Step& first = *std::ranges::find_if(path.steps, &Step::reads);
  const bool reads_it = first.action == Action::read && first.reading.kind == kind;
  return reads_it ? sole_parameter(path.steps.front().text) : "";
}

/// What asking again would not change.
bool is_final(const Stop& stop) {
  return stop.reason == Reason::unavailable || stop.reason == Reason::no_progress ||
         stop.reason == Reason::no_text;
}

}  // namespace

Collection::Collection(Call call, Order& order, SampleState& state, Values values,
                       const Record* parent)
    : call_(call),
      order_(order),
      state_(state),
      path_(order.version.path),
      tab_(call, order.venue),
      values_(std::move(values)) {
  const Path& path = path_;
  tab_.end_by(state.ends);
  // The list must be long enough for the loop, though it may repeat all that was opened before.
  if (const NoteSteps steps(path_); steps.loop != nullptr && !state.opened.empty()) {
    steps.results->amount =
        std::max(steps.results->amount, steps.loop->amount + state.opened.size());
  }
  if (parent != nullptr) {
    chosen_ = item_of(*parent);
    query_ = parent->query;
    for (const auto& [name, value] : chosen_->values()) {
      if (std::ranges::count(path.params, name) > 0) values_.emplace(name, value);
    }
    if (const std::string link = link_parameter(path, chosen_->kind); !link.empty())
      values_.emplace(link, chosen_->source_url);
    path.check_values(values_, "", false);
  }
  Json shown = Json::object();
  std::string words;
  for (const std::string& name : path.params) {
    const std::string& value = values_.at(name);
    shown[name] = without_tokens(value);
    if (written_origin(value).empty()) words += (words.empty() ? "" : " ") + without_tokens(value);
  }
  if (query_.empty()) query_ = words;
  trail_ = {{"version", order.version.id},
            {"status", order.version.status()},
            {"file", trail_name_},
            {"values", shown},
            {"chosen", chosen_ ? Json(chosen_->id) : Json()}};
}

Task<> Collection::collect() {
  if (order_.obstacle) throw Stop(*order_.obstacle);
  if (state_.halt) throw Stop(*state_.halt);
  co_await replay_with_help();
  std::optional<Stop>& stop = replay_->stop;
  if (stop && stop->needs_person()) {
    stop = Stop(stop->reason,
                Message("source_path.needs_person",
                        "{}. Run `sounding init-profile {}`, and then resume. At a terminal "
                        "with a display, a run waits for you instead",
                        stop->message, order_.venue.profile),
                stop->status);
    order_.obstacle = stop;
    // With some records found the sample does not fail, so the kernel would not hear of it.
    call_.emit_json({{std::string(name_of(stop->status)), write_message(stop->message)}});
  }
  if (stop && stop->reason == Reason::browser_refused) order_.obstacle = stop;
  if (stop && stop->status != Status::invalid_input && stop->status != Status::transient)
    state_.halt = stop;
  if (order_.observation && !order_.obstacle) co_await watch("observation");
  keep_trail();
  note_features();
  if (stop && replay_->harvest.items().empty())
    throw Failure(stop->status, Message("source_path.see_trail", "{}. Its steps are in {}",
                                        stop->message, trail_name_));
  emit_records();
  emit_notices();
  state_.opened.merge(replay_->opened);
}

Task<> Collection::replay_with_help() {
  const bool is_attended = co_await tab_.use();
  trail_["at"] = iso_time_with_ms(call_.now());
  if (order_.observation) co_await watch("baseline");
  for (int pauses = 0;; ++pauses) {
    // A check takes the page away, so the path begins again. It only reads, so that is safe.
    auto replay = std::make_unique<Replay>(tab_, path_, steps_, state_.opened);
    co_await replay->run(values_, chosen_);
    const std::optional<Stop> stop = replay->stop;
    if (!stop || !replay_ || replay->harvest.items().size() >= replay_->harvest.items().size())
      replay_ = std::move(replay);
    if (!stop || !stop->needs_person() || !is_attended || pauses == login::most_pauses) co_return;
    const bool is_past = co_await get_past(*stop);
    if (!is_past) co_return;
  }
}

Task<bool> Collection::get_past(const Stop& obstacle) {
  call_.warn(login::please_see_to(obstacle.message));
  const Call::Time began = call_.now();
  // A check that is in sight is never reloaded.
  const bool is_check = obstacle.reason == Reason::challenge;
  std::string address = is_check ? tab_.url : order_.venue.home;
  if (is_check && order_.venue.has_window) address.clear();
  bool is_past = false;
  try {
    is_past = co_await wait_for_person(tab_, login::patience_in_a_run, address);
  } catch (const Failure&) {
    call_.warn(current_stop().message);
  }
  steps_.push_back({{"step", nullptr},
                    {"action", "pause"},
                    {"outcome", is_past ? "done" : "failed"},
                    {"stopped", obstacle.reason},
                    {"screenshot", nullptr},
                    {"at", iso_time_with_ms(began)},
                    {"ms", (call_.now() - began).count()}});
  co_return is_past;
}

Task<> Collection::watch(const char* part) {
  Json seen = Json::object();
  try {
    if (trail_.contains("baseline")) {
      seen = co_await observe(tab_, order_.observation.value_or(0s));
    } else {
      seen = co_await take_baseline(tab_);
    }
  } catch (const Failure&) {
    store_message(seen, "problem", current_stop().message);
  }
  trail_[part] = std::move(seen);
}

Outcome Collection::outcome() const {
  const std::deque<Item>& items = replay_->harvest.items();
  if (items.empty()) {
    const auto is_empty = [](const Json& step) {
      return step.value("stopped", Reason::failed) == Reason::empty;
    };
    return !replay_->stop && std::any_of(steps_.begin(), steps_.end(), is_empty) ? Outcome::empty
                                                                                 : Outcome::failed;
  }
  if (!items.front().refusal.empty()) return Outcome::unavailable;
  const auto is_partial = [](const Item& item) {
    return item.fields.contains("partial") && !item.is_limited();
  };
  const bool had_trouble = replay_->stop || !replay_->setbacks.empty();
  return had_trouble || std::ranges::any_of(items, is_partial) ? Outcome::partial
                                                               : Outcome::complete;
}

void Collection::keep_trail() {
  if (outcome() == Outcome::failed && !replay_->stop)
    replay_->stop = Stop(Reason::failed, Message("source_path.all_skipped",
                                                 "every reading was skipped, so nothing is known"));
  std::optional<Stop> trouble = replay_->stop;
  if (!trouble && !replay_->setbacks.empty()) trouble = replay_->setbacks.front();
  trail_.update({{"outcome", outcome()}, {"stopped", nullptr}, {"problem", nullptr}});
  if (trouble) trouble->note_in(trail_);
  trail_.update({{"records", replay_->harvest.items().size()}, {"steps", steps_}});
  call_.keep(trail_name_, dump(trail_, 1));
  if (!order_.ticket.empty())
    State(call_).put("ticket/" + order_.ticket, dump(trail_), call_.now() + 24h);
}

void Collection::note_features() const {
  const bool is_blocked = order_.obstacle.has_value();
  if (!is_blocked && outcome() != Outcome::complete) return;
  const Path& path = order_.version.path;
  std::string screenshot;
  for (const Json& step : steps_) {
    if (step["screenshot"].is_string()) screenshot = step["screenshot"];
  }
  const Message note =
      is_blocked ? stored_message(trail_, "problem") : Message("source_path.replayed", "replayed");
  for (const std::string& feature : path.covers) {
    note_coverage(call_, {.site = path.site,
                          .origin = path.origins.front(),
                          .feature = feature,
                          .state = is_blocked ? Coverage::blocked : Coverage::learned,
                          .note = labelled(order_.version.id, note),
                          .screenshot = screenshot});
  }
}

/// A result that was only listed is no note, or has been given whole under an earlier keyword.
bool Collection::is_left_out(const Item& item) const {
  return item.parent_id.empty() && replay_->passed_over.contains(item.id) &&
         (order_.leaves_out_unopened || state_.opened.contains(item.id));
}

void Collection::emit_records() const {
  const Json origin = {{"version", order_.version.id},
                       {"status", trail_["status"]},
                       {"verified", order_.version.status() == Standing::verified},
                       {"trail", trail_name_}};
  for (const Item& item : replay_->harvest.items()) {
    if (is_left_out(item)) continue;
    const std::string details =
        dump({{"parent_id", item.parent_id.empty() ? Json() : Json(item.parent_id)},
              {"source_url", item.source_url},
              {"collected_at", item.collected_at},
              {"fields", item.fields},
              {"path", origin}});
    const std::string coded_refusal = coded_text(item.refusal);
    call_.emit({.kind = item.kind,
                .status = name_of(item.refusal.empty() ? RecordStatus::ok : RecordStatus::refused),
                .error = item.refusal.text(),
                .id = item.id,
                .query = query_,
                .platform = order_.version.path.site,
                .text = item.text,
                .details = details,
                .coded_error = coded_refusal});
  }
}

void Collection::emit_notices() const {
  const auto notice = [this](const std::string& en, const std::string& zh) {
    call_.emit_json({{"notice", {{"en", en}, {"zh", zh}}}});
  };
  const std::string& id = order_.version.id;
  if (order_.version.status() == Standing::under_review) {
    notice(fmt::format("The path {} is under review: a problem with it was reported.", id),
           fmt::format("路径 {} 待复核：已有人报告问题。", id));
  } else if (order_.version.status() == Standing::candidate && !order_.observation) {
    notice(fmt::format("The path {} is a candidate, and its results are unverified.", id),
           fmt::format("路径 {} 仍是候选版本，结果未经验证。", id));
  }
  if (outcome() == Outcome::empty) {
    notice(fmt::format("The site says that it has nothing for \"{}\".", query_),
           fmt::format("网站显示“{}”没有结果。", query_));
  }
  if (std::ranges::any_of(replay_->harvest.items(), &Item::is_limited)) {
    notice("A note has more comments or replies than were asked for, and is marked as partial.",
           "有笔记的评论或回复超出了设定的上限，已标为部分读取。");
  }
  if (const Message problem = stored_message(trail_, "problem"); !problem.empty()) {
    call_.warn(Message("source_path.partial", "a reading is partial: {}", problem));
    notice(fmt::format("A reading is partial: {}.", problem.text()),
           fmt::format("有一次读取不完整：{}。", call_.translate(problem, "zh")));
  }
  if (replay_->stop || !std::ranges::all_of(replay_->setbacks, is_final))
    call_.emit_json({{"provisional", true}});
}

Json claim_trail(Call call, const std::string& ticket) {
  const std::string trail = State(call).get("ticket/" + ticket);
  return trail.empty() ? Json() : Json::parse(trail);
}

}  // namespace sounding::path
