#include "calibration/calibrate.hpp"
#include "common/basics/login.hpp"
#include "conversation.hpp"
#include "login.hpp"

#include <sounding/pacing.hpp>
#include <sounding/plugin.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

namespace sounding::web_chat {
namespace {

/// Its origin, as a browser writes it.
std::string checked_origin(const std::string& url, const std::string& pointer) {
  std::string origin = written_origin(url);
  const bool is_web = origin.starts_with("https://") || origin.starts_with("http://");
  const bool is_plain = std::ranges::all_of(origin, [](unsigned char byte) {
    return std::islower(byte) != 0 || std::isdigit(byte) != 0 ||
           std::string_view(":/.-_[]").find(static_cast<char>(byte)) != std::string_view::npos;
  });
  if (!is_web || !is_plain || origin.ends_with("//")) {
    throw bad_param(pointer,
                    Message("platform_web_chat.bad_address",
                            "give an address such as https://chat.example.com/, with its host in "
                            "small letters and no user name"));
  }
  return origin;
}

/// "chat.example.com-8443" for "https://chat.example.com:8443".
std::string profile_for(const std::string& origin) {
  std::string name = origin.substr(origin.find("://") + 3);
  std::ranges::replace(name, ':', '-');
  return name;
}

class WebChat {
 public:
  struct Params {
    std::string url;
    std::string profile;
    std::vector<std::string> origins;
    std::vector<std::string> login_origins;
    std::optional<bool> headless;
    bool auto_calibrate = true;
    bool in_all = false;
    Json layout = Json::object();

    void declare(Fields& field) {
      field("url", url, "The address at which the site starts a new conversation.").required();
      field("profile", profile, "The folder that keeps the login. By default, the host and port.");
      field("origins", origins, "Other origins that the page may go to.");
      field("login_origins", login_origins, "Origins that only a login in the workbench may go to.")
          .keeps_results();
      field("headless", headless,
            "True uses no window, which sites may refuse. By default, browser.headless.");
      field("auto_calibrate", auto_calibrate,
            "Whether a run calibrates once if the layout stops fitting.");
      field("in_all", in_all, "Whether `sounding init-profile all` includes the site.");
      field("layout", layout, "Where things are on the page. Calibration overrides its members.");
    }
  };

  static About about() {
    return {.name = "web_chat",
            .version = SOUNDING_VERSION,
            .summary = "Asks an assistant's web chat, in your own browser.",
            .uses_login = true};
  }

  WebChat(Params params, const Setup& setup)
      : site_{.name = setup.context.value("id", "web_chat"),
              .url = params.url,
              .profile = params.profile,
              .origins = {checked_origin(params.url, "/url")},
              .headless = params.headless.value_or(setup.context.value("headless", false)),
              .rules = std::make_shared<const marks::Rules>(setup.call)},
        layout_(std::move(params.layout)),
        in_all_(params.in_all),
        may_calibrate_(params.auto_calibrate) {
    if (setup.context.value("role", "") == "model")
      throw bad_param(
          "", Message("platform_web_chat.not_for_judges",
                      "a judge cannot ask a web chat; give it an API, such as deepseek-api"));
    for (const std::string& origin : params.origins)
      site_.origins.push_back(checked_origin(origin, "/origins"));
    for (const std::string& origin : params.login_origins)
      site_.login_origins.push_back(checked_origin(origin, "/login_origins"));
    if (site_.profile.empty()) site_.profile = profile_for(site_.origins.front());
    if (site_.profile.starts_with('.') || site_.profile.find_first_of("/\\") != std::string::npos)
      throw bad_param("/profile",
                      Message("platform_web_chat.bad_profile",
                              "'profile' is a name, not a path; see browser.profile_dir"));
    check_layout(layout_);
  }

  Traits traits() const {
    return {.pacing_key = "profile:" + site_.profile, .profile = site_.profile, .in_all = in_all_};
  }

  Task<Answer> ask(Call call, const Question& question) {
    std::optional<Misfit> misfit;
    try {
      co_return co_await ask_past_obstacles(call, question);
    } catch (const Misfit& met) {
      if (!std::exchange(may_calibrate_, false)) throw;
      misfit = met;
    }
    co_await calibrate_in_run(call, *misfit);
    co_await take_next_turn(call);
    co_return co_await ask_past_obstacles(call, question);
  }

  Task<Json> command(Call call, const Json& request) {
    if (request.value("command", "") != "init-profile")
      throw Failure(Status::invalid_input, Message("platform_web_chat.unknown_command",
                                                   "a web chat has only the command init-profile"));
    const bool only_checks = request.value("check", false);
    const bool calibrates = request.value("calibrate", false) && !only_checks;
    const Json profile = co_await ChatPage(call, site_, layout_).use();
    const Json layout = calibrated(profile["notes"]);
    const ChatPage page(call, site_, layout);

    std::optional<login::Hindrance> hindrance =
        login::Hindrance{login::Standing::needs_login,
                         Message("platform_web_chat.login_cleared", "The login was cleared.")};
    if (request.value("force", false) && !only_checks) {
      co_await page.use(true);  // With no window to log in again, the old login is kept.
      const Json sign_out = {{"do", "sign_out"}};
      co_await page.perform(sign_out);
    } else {
      hindrance = co_await find_hindrance(page);
    }
    if (hindrance && only_checks) {
      const bool is_down = hindrance->standing == login::Standing::unreachable;
      const Message advice = is_down ? Message() : advise_login(site_);
      co_return login::result(call, false, hindrance->standing,
                              sentences(hindrance->message, advice));
    }
    if (hindrance) {
      login::tell_of(call, *hindrance);
      call.warn(sentences(hindrance->message, login::please_log_in()));
      site_.headless = false;
      const bool is_in = co_await wait_for_person(page, login::patience_in_a_command, true);
      if (!is_in) co_return login::never_logged_in(call, *hindrance);
      co_await page.use();
    }
    if (!calibrates) co_return login::logged_in(call);
    const CalibrationTerms terms{.has_controller = request.value("controller", false)};
    const Calibrated result = co_await calibrate(call, site_, layout_, terms);
    co_return login::result(call, result.is_saved, login::Standing::logged_in, result.message);
  }

 private:
  Task<Answer> ask_past_obstacles(Call call, const Question& question) {
    const Json profile = co_await ChatPage(call, site_, layout_).use();
    const Json layout = calibrated(profile["notes"]);
    const ChatPage page(call, site_, layout);
    for (int earlier = 0;; ++earlier) {
      std::optional<Obstacle> obstacle;
      try {
        co_return co_await ask_in_page(call, site_, layout, question);
      } catch (const Obstacle& met) {
        obstacle = met;
      }
      co_await get_past(*obstacle, page,
                        profile["attended"] == true && earlier < login::most_pauses);
    }
  }

  /// Throws unless a new layout has been proved and saved.
  Task<> calibrate_in_run(Call call, const Misfit& misfit) const {
    call.warn(Message("platform_web_chat.calibrating",
                      "{}. A run calibrates when that happens, at the site's pace.",
                      misfit.problem));
    const bool is_in_run = co_await take_next_turn(call);
    if (!is_in_run) throw Failure(misfit);
    const CalibrationTerms terms{.is_paced = true};
    const Calibrated result = co_await calibrate(call, site_, layout_, terms);
    if (!result.is_saved) {
      throw Failure(
          Status::blocked,
          followed_by(misfit.problem, followed_by(result.message, advise_calibration(site_))));
    }
    call.info(result.message);
  }

  Json calibrated(const Json& notes) const {
    const Json learned = notes.value("layout", Json::object());
    try {
      check_layout(learned);
    } catch (const Failure& mistake) {
      throw Failure(
          Status::blocked,
          Message("platform_web_chat.bad_notes",
                  "in sounding-notes.json of the profile {}, {}. Mend or delete the file.",
                  site_.profile, mistake.message));
    }
    return overlaid(layout_, learned);
  }

  Task<> get_past(const Obstacle& obstacle, const ChatPage& page, bool attended) {
    const Message& problem = obstacle.message;
    bool is_past = false;
    const bool had_window = !site_.headless;
    if (attended) {
      page.call.warn(login::please_see_to(problem));
      // The window stays, since a challenge may come back as soon as it is gone.
      site_.headless = false;
      const bool is_in_sight = had_window && obstacle.status == Status::blocked;
      is_past = co_await wait_for_person(page, login::patience_in_a_run, !is_in_sight);
    }
    if (!is_past) throw Failure(obstacle.status, followed_by(problem, advise_login(site_)));
    // The kernel paces a question that is sent again, and counts the attempt. But a challenge that
    // comes on sending can be seen only by sending in the window that has just opened.
    if (obstacle.after_sending && had_window)
      throw Failure(Status::transient,
                    Message("platform_web_chat.after_question", "{} after the question", problem));
    co_await page.use();
  }

  Site site_;
  Json layout_;
  bool in_all_;
  bool may_calibrate_;
};

}  // namespace
}  // namespace sounding::web_chat

SOUNDING_PLUGIN(sounding::web_chat::WebChat)
