#include "switches.hpp"

#include "../modes.hpp"
#include "markup.hpp"

#include <algorithm>
#include <optional>

namespace sounding::web_chat {
namespace {

/// A control with two states, and the layout's switch that sets each.
struct Toggle {
  Json as_found;
  Json flipped;
  std::optional<bool> was_on;  ///< Where its markup says so.
};

/// The named controls in the input's column of an empty conversation. That leaves out the account's
/// other chats, and whatever sends, deletes or leaves.
Elements harmless_controls(const Snapshot& controls, const Element& input) {
  constexpr std::size_t longest_name = 60;
  constexpr int reach = 160;
  Elements found;
  for (const Element& each : controls.elements) {
    const bool is_near = each.shares_column_with(input) && each.y > input.y - reach &&
                         each.y < input.y + input.height + reach;
    const bool does_more =
        is_hazardous(each) || each.role == "link" ||
        each.attributes.value("type", "") == "submit" ||
        mentions(each.name, {"send", "submit", "发送", "提交", "search", "搜索", "联网", "研究"});
    if (each.control && !each.editable && is_near && !does_more && !each.name.empty() &&
        each.name.size() <= longest_name && !controls.is_navigation(each))
      found.push_back(&each);
  }
  return found;
}

bool has_usual_name(const Element* control) {
  return mentions(control->name, {"think", "reason", "思考", "推理", "深思"});
}

/// The selectors of the one match of `control`, and of what is in it.
Task<std::vector<Selector>> looks_of(const Surveyor& page, Json control) {
  std::vector<Selector> looks;
  co_await page.pause(250);
  const std::vector<Ref> refs = co_await page.matches(control);
  if (refs.size() != 1) co_return looks;
  const Snapshot parts = co_await page.around(refs[0]);
  for (const Element& each : parts.elements) {
    if (parts.contains(refs[0], each))
      looks.insert(looks.end(), each.selectors.begin(), each.selectors.end());
  }
  co_return looks;
}

/// What tells `these` looks from `those`, or null.
Json sign_of(const std::vector<Selector>& these, const std::vector<Selector>& those) {
  const auto rank = [](const Selector& each) {
    return std::pair(mentions(dump(each.target), {"aria-"}), each.kind == "state");
  };
  const Selector* best = nullptr;
  for (const Selector& each : these) {
    if (std::ranges::count(those, each.target, &Selector::target) > 0 ||
        mentions(dump(each.target), {"hover", "focus", "ripple"}))
      continue;
    if (best == nullptr || rank(each) > rank(*best)) best = &each;
  }
  return best == nullptr ? Json() : best->target;
}

bool says_on(const Json& sign) {
  const std::string text = dump(sign);
  return mentions(text, {"true", "selected", "checked", "active"}) &&
         !mentions(text, {"false", "unselected", "unchecked", "inactive"});
}

/// Clicks the control twice, so that both states are seen with the pointer on it.
Task<std::optional<Toggle>> try_toggle(const Surveyor& page, const Element& control) {
  // Its name comes first, since that says which of several like switches it is.
  std::vector<Selector> selectors = control.selectors;
  std::ranges::stable_partition(selectors,
                                [](const Selector& each) { return each.kind == "label"; });
  Targets names;
  for (const Selector& each : selectors) {
    const std::vector<Ref> refs = co_await page.matches(each.target);
    if (each.kind != "state" && refs.size() == 1) names.push_back(each.target);
  }
  if (names.empty()) co_return std::nullopt;
  co_await page.click(names.front());
  for (const Json& click : names) {
    const std::vector<Selector> flipped = co_await looks_of(page, click);
    if (flipped.empty()) continue;
    co_await page.click(click);
    const std::vector<Selector> as_found = co_await looks_of(page, click);
    const Json found_sign = sign_of(as_found, flipped);
    const Json flipped_sign = sign_of(flipped, as_found);
    if (as_found.empty() || (found_sign.is_null() && flipped_sign.is_null())) break;

    const auto switch_to = [&](const Json& sign, const Json& other) {
      return Json{{"click", click},
                  {sign.is_null() ? "off" : "on", within(sign.is_null() ? other : sign, click)}};
    };
    Toggle toggle{switch_to(found_sign, flipped_sign), switch_to(flipped_sign, found_sign), {}};
    if (says_on(found_sign) != says_on(flipped_sign)) toggle.was_on = says_on(found_sign);
    co_return toggle;
  }
  co_return std::nullopt;
}

Json modes_of(const Json& quick, const Json& deep) {
  return {{"quick", Json::array({quick})}, {"deep", Json::array({deep})}};
}

}  // namespace

Task<bool> can_set_mode(const Surveyor& page, const Json& layout, bool deep) {
  const ChatPage chat(page.call, page.site, layout);
  for (const Json& each : member_of(chat["modes"], deep ? "deep" : "quick")) {
    const Json& click = member_of(each, "click");
    if (click.empty() || member_of(each, "optional") == true) continue;
    // The page has loaded, so there is no need to wait for a switch that is gone.
    const auto refs = co_await page.matches(click.is_array() ? click.front() : click);
    if (refs.empty()) co_return false;
  }
  try {
    co_await set_mode(chat, deep);
  } catch (const Failure& failure) {
    if (failure.status != Status::blocked && failure.status != Status::invalid_input) throw;
    co_return false;
  }
  co_return true;
}

Task<> learn_modes(const Surveyor& page, Json& layout, const Probe& untouched, bool it_thought,
                   Controller& controller) {
  const Element input = co_await open_composer(page, layout);
  const Snapshot controls = co_await page.controls();
  const Elements offered = harmless_controls(controls, input);
  const auto usual = std::ranges::find_if(offered, has_usual_name);
  const Element* control = usual == offered.end() ? nullptr : *usual;
  if (control == nullptr) {
    control = co_await controller.pick(
        "the switch that makes the assistant think at length before it answers", offered);
  }
  if (control == nullptr) throw stuck("no switch for it was found");
  const std::string name = '"' + control->name + '"';
  const std::optional<Toggle> toggle = co_await try_toggle(page, *control);
  if (!toggle) throw stuck("the state of " + name + " cannot be read back");

  Json trial = layout;
  trial["modes"] = modes_of(toggle->as_found, toggle->flipped);
  const bool is_flipped = co_await can_set_mode(page, trial, true);
  if (!is_flipped) throw stuck(name + " does not stay set");
  std::optional<Failure> failure;
  bool thinks = false;
  try {
    const Probe flipped = co_await probe(page, trial, input);
    thinks = co_await learn_thinking(page, trial, flipped, &untouched.film.back());
    co_await learn_turn(page, trial, flipped);
  } catch (const Failure& met) {
    failure = met;
  }
  co_await can_set_mode(page, trial, false);  // Some sites remember their switches.
  if (failure) throw Failure(*failure);

  // A site need not show its thinking. The switch's own name and state must say it all then.
  const bool speaks_for_itself = has_usual_name(control) && toggle->was_on && !thinks;
  if (thinks == it_thought && !speaks_for_itself)
    throw stuck(name + " made no difference to the thinking that is shown");
  const bool was_on = thinks == it_thought ? *toggle->was_on : it_thought;
  if (was_on) trial["modes"] = modes_of(toggle->flipped, toggle->as_found);
  layout = trial;
}

}  // namespace sounding::web_chat
