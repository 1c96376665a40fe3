#include "tab.hpp"

#include "common/basics/host.hpp"
#include "common/basics/login.hpp"

#include <sounding/browser.hpp>
#include <sounding/pacing.hpp>

#include <algorithm>

namespace sounding::path {
namespace {

using namespace std::chrono_literals;

constexpr Span longest_load = 30s;

/// Short, so that a challenge or a popup that has come meanwhile is seen.
constexpr int ms_for_one_try = 250;

Stop browser_refusal(bool has_window) {
  const Message said =
      has_window ? Message("source_path.browser_refused",
                           "the site refuses this browser or this network, and offers no check to "
                           "pass. Try later, or from the computer on which you use the site")
                 : Message("source_path.headless_refused",
                           "the site refuses a browser that has no window. Turn `headless` off, "
                           "so that a real window is used");
  return {Reason::browser_refused, said, Status::blocked};
}

}  // namespace

void Stop::note_in(Json& owner) const {
  owner["stopped"] = reason;
  store_message(owner, "problem", message);
}

Stop current_stop() {
  try {
    throw;
  } catch (const Stop& stop) {
    return stop;
  } catch (const Failure& failure) {
    if (failure.status == Status::cancelled || failure.status == Status::timeout) throw;
    return {failure.status == Status::login_needed ? Reason::logged_out : Reason::failed,
            failure.message, failure.status};
  }
}

Venue Venue::of(Site site, const Path& path) {
  for (const auto& [name, own] : path.signs.items())
    site.signs[name] = site.signs.contains(name) ? Json::array({site.signs[name], own}) : own;
  if (std::ranges::all_of(path.origins, is_on_loopback)) site.pace = {};
  return {std::move(site), path.profile, path.origins, path.home()};
}

Task<bool> Tab::use(bool person) {
  const Json action = {{"do", "use"},
                       {"profile", venue.profile},
                       {"origins", venue.origins},
                       {"login_origins", venue.site.login_origins},
                       {"window", venue.has_window},
                       {"person", person}};
  const Json result = co_await act(call, action);
  co_return result["attended"] == true || (venue.is_watched && result["display"] == true);
}

void Tab::set_budget(std::optional<Span> budget) {
  budget_ = budget;
  began_ = now();
}

Task<Json> Tab::perform(Json action) {
  if (budget_ && call.now() >= ends_) {
    throw Stop(Reason::budget, Message("source_path.too_long",
                                       "it has taken too long. Set lower limits for one reading"));
  }
  const auto left = [this] { return budget_ ? began_ + *budget_ - now() : longest_load; };
  if (left() > 0ms) {
    action["limit_ms"] = std::min(left(), longest_load).count() + 1;
    try {
      co_return co_await act(call, action);
    } catch (const Failure& failure) {
      if (failure.status != Status::transient || left() > 0ms) throw;
    }
  }
  const std::chrono::duration<double> budget = budget_.value_or(0ms);
  throw Stop(Reason::budget,
             Message("source_path.out_of_time", "the budget of {} s is used up", budget.count()));
}

Task<> Tab::perform_reading_only(Json action, Message control) {
  action["avoid"] = browser_target(venue.site.signs.value("writes", Json::array()));
  try {
    co_await perform(std::move(action));
  } catch (const Failure& failure) {
    if (failure.status != Status::blocked) throw;
    throw Stop(Reason::failed,
               Message("source_path.would_write",
                       "{} follows, likes, comments or sends, and paths only read", control),
               Status::blocked);
  }
}

Task<std::optional<Stop>> Tab::try_to_touch(Json action, Message control) {
  action["timeout_ms"] = ms_for_one_try;
  try {
    co_await perform_reading_only(std::move(action), std::move(control));
  } catch (const Failure&) {
    if (!current_stop().is_local()) throw;
    co_return current_stop();
  }
  co_return std::nullopt;
}

Task<Json> Tab::open(const std::string& address) {
  const Json action = {{"do", "open"}, {"url", address}};
  status_ = 0;
  Json opened = co_await perform(action);
  status_ = opened.value("status", 0);
  co_return opened;
}

Task<Json> Tab::glance(Json survey) {
  survey["do"] = "survey";
  for (const auto& [name, sign] : venue.site.signs.items()) {
    if (name != "writes") survey["marks"][name] = browser_target(sign);
  }
  Json seen = co_await perform(std::move(survey));
  url = seen["url"];
  status_ = seen.value("status", 0);
  co_return seen;
}

Task<Json> Tab::survey(Json survey) {
  Json seen = co_await glance(std::move(survey));
  if (const std::optional<Stop> obstacle = obstacle_in(seen)) throw Stop(*obstacle);
  co_return seen;
}

std::optional<Stop> Tab::obstacle_in(const Json& seen) const {
  const Json& marks = seen["marks"];
  if (marks.contains("browser_refused")) return browser_refusal(venue.has_window);
  if (marks.contains("challenge") && !marks.contains("bad_link"))
    return Stop(Reason::challenge,
                Message("source_path.challenge", "the site shows a security check"),
                Status::blocked);
  if (marks.contains("logged_out"))
    return Stop(Reason::logged_out, login::asked_for(), Status::login_needed);
  if (std::ranges::count(venue.origins, written_origin(seen.value("url", ""))) == 0)
    return http_error().value_or(
        Stop(Reason::failed, Message("source_path.left_site", "the page is no longer on the site"),
             Status::transient));
  return std::nullopt;
}

std::optional<Stop> Tab::http_error() const {
  if (status_ < 400) return std::nullopt;
  Status kind = status_ >= 500 || status_ == 408 ? Status::transient : Status::blocked;
  if (status_ == 429) kind = Status::rate_limited;
  if (status_ == 404 || status_ == 410) kind = Status::invalid_input;  // Only this page is gone.
  Message said = Message("source_path.http_error", "the site answered with HTTP {}", status_);
  if (kind == Status::blocked && !venue.has_window)
    said =
        Message("source_path.may_refuse_headless", "{}, and may refuse a headless browser", said);
  return Stop(Reason::http_error, said, kind);
}

void Tab::mind_refusal(const Json& seen) {
  const Json& marks = seen["marks"];
  if (marks.contains("bad_link")) {
    throw Stop(
        Reason::bad_link,
        Message("source_path.bad_link",
                "the site refuses the link. It opens only its own links, whole and with their "
                "token, as in a fresh record's source_url"));
  }
  if (marks.contains("unavailable")) {
    throw Stop(Reason::unavailable,
               Message("source_path.unavailable", "the site does not show it: {}",
                       marks["unavailable"].value("text", "")));
  }
}

Task<int> Tab::advance(Json list, double views) {
  co_await take_turn(0.5);
  list.update({{"do", "advance"}, {"views", views}});
  const Json result = co_await perform(std::move(list));
  co_return result["moved"].get<int>();
}

Task<std::string> Tab::screenshot() {
  const Span left = budget_ ? began_ + *budget_ - now() : longest_load;
  const Json action = {{"do", "screenshot"},
                       {"keep", true},
                       {"limit_ms", std::clamp<Span>(left, 1s, longest_load).count()}};
  const Json shot = co_await act(call, action);
  co_return shot["file"].get<std::string>();
}

Task<> Tab::take_turn(double share) {
  if (venue.site.pace == 0ms) co_return;
  const Call::Time before = call.now();
  const std::string& origin = venue.origins.front();
  const std::vector<Pace> paces{{"host:" + origin.substr(origin.find("://") + 3),
                                 std::chrono::duration_cast<Span>(venue.site.pace * share)}};
  const bool has_turn = co_await sounding::take_turn(call, paces, 15min);
  if (!has_turn)
    throw Failure(Status::rate_limited,
                  Message("source_path.site_crowded", "too many others are waiting for the site"));
  waited_ += call.now() - before;
}

}  // namespace sounding::path
