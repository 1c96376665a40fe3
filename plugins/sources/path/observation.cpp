#include "observation.hpp"

#include "items.hpp"
#include "login.hpp"

#include <sounding/time.hpp>

namespace sounding::path {
namespace {

void gather_signs(const Json& seen, Json& signs) {
  for (const char* name : {"logged_in", "logged_out", "challenge", "warning"}) {
    if (seen["marks"].contains(name)) signs[name] = seen["marks"][name]["text"];
  }
}

Task<Json> look_at_home(Tab& tab, Json signs) {
  const Site& site = tab.venue.site;
  const Step whole_page{.action = Action::read, .reading = {.items = "html", .id = site.account}};
  const Extractor account(whole_page, {}, tab.venue);
  Json survey = account.survey();
  for (const Feature& feature : site.features) {
    if (!feature.entrance.is_null())
      survey["marks"]["entrance " + feature.id] = browser_target(feature.entrance);
  }
  co_await tab.take_turn();
  co_await tab.open(tab.venue.home);
  const Json seen = co_await await_login_state(tab, survey);
  if (const std::optional<Stop> error = tab.http_error(); error && seen["marks"].empty())
    throw Stop(*error);
  const std::string screenshot = co_await tab.screenshot();

  for (const Feature& feature : site.features) {
    if (!seen["marks"].contains("entrance " + feature.id)) continue;
    note_coverage(tab.call, {.site = site.name,
                             .origin = written_origin(tab.url),
                             .feature = feature.id,
                             .screenshot = screenshot});
  }
  gather_signs(seen, signs);
  const std::vector<Sight> accounts = account.sights(seen);
  Json observation = {{"at", iso_time_with_ms(tab.call.now())},
                      {"account", accounts.empty() ? Json() : Json(accounts.front().item.id)},
                      {"signs", signs},
                      {"screenshot", screenshot}};
  co_return observation;
}

}  // namespace

Task<Json> take_baseline(Tab& tab) { return look_at_home(tab, Json::object()); }

Task<Json> observe(Tab& tab, Span window) {
  Json signs = Json::object();
  for (const Call::Time deadline = tab.now() + window; tab.now() < deadline;) {
    const Json seen = co_await tab.glance();
    gather_signs(seen, signs);
    co_await tab.call.sleep(Span(250));
  }
  Json observation = co_await look_at_home(tab, std::move(signs));
  observation["seconds"] = std::chrono::duration<double>(window).count();
  co_return observation;
}

}  // namespace sounding::path
