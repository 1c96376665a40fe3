#include "browser/launcher.hpp"

#include "base/log.hpp"
#include "formats/whole_file.hpp"

#include <sounding/failure.hpp>

namespace sounding::browser {
namespace {

/// The browser of a process that was killed keeps the profile for a moment longer.
constexpr int most_starts = 3;

std::vector<std::string> arguments_for(const Launch& launch, const std::filesystem::path& data,
                                       Viewer viewer) {
  std::vector<std::string> arguments{
      "--remote-debugging-pipe", "--user-data-dir=" + data.string(), "--no-first-run",
      "--no-default-browser-check", "--hide-crash-restore-bubble",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
      // A site that has refused us is not asked again behind our back.
      "--disable-auto-reload",
      // The same key for cookies with and without a desktop, so that a login carries over.
      "--password-store=basic", "--use-mock-keychain"};
  const auto add = [&](std::initializer_list<std::string> more) {
    arguments.insert(arguments.end(), more);
  };
  if (launch.is_on_desktop) {
    add({"--window-size=1280,900", "--disable-features=Translate"});
  } else {
    // Nobody sees a toolbar here, which takes the time that five sites need.
    add({fmt::format("--window-size=1280,{}", tall_window), "--window-position=0,0",
         "--disable-features=Translate,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
         "WebUIOmniboxPopup,WebUIOmniboxAimPopup"});
  }
  if (launch.has_window) {
    add({launch.is_on_desktop && !launch.window ? "--ozone-platform=wayland"
                                                : "--ozone-platform=x11"});
  } else {
    add({"--headless", "--disable-gpu"});
  }
  if (os::is_root()) add({"--no-sandbox"});
  // The window that a browser opens by itself takes the keyboard, and so would a question of its.
  if (viewer == Viewer::run) {
    add({"--deny-permission-prompts", "--no-startup-window"});
  } else {
    add({"about:blank"});
  }
  return arguments;
}

/// The browser would keep what is typed in a form, and offer it to the next person.
void turn_off_autofill(const std::filesystem::path& data) {
  const std::filesystem::path file = data / "Default/Preferences";
  std::filesystem::create_directories(file.parent_path());
  Json settings =
      exists(file) ? Json::parse(read_whole_file(file), nullptr, false) : Json::object();
  if (!settings.is_object()) settings = Json::object();
  settings.merge_patch(
      {{"autofill", {{"profile_enabled", false}}}, {"credentials_enable_service", false}});
  write_whole_file(file, dump(settings));
}

}  // namespace

Task<Desktop> Launcher::desktop() {
  const Loop::Guard turn = co_await desktop_finders_.enter();
  if (!desktop_) {
    WorkerPool aside(loop_, 1);
    const std::function<void(std::size_t)> find = [this](std::size_t) {
      desktop_ = Desktop::find();
    };
    co_await aside.run(find);
  }
  co_return *desktop_;
}

Task<Launch> Launcher::prepare(const Profile& profile, Viewer viewer) {
  const Program program = find_browser(program_);
  const std::filesystem::path data = data_folder(program, profile.folder, may_move_data_);
  Launch launch{.program = program.file,
                .log_file = data / "sounding-browser.log",
                .has_window = viewer != Viewer::none,
                .opens_own_window = viewer != Viewer::run};
  Desktop seen;
  // Whoever sits at this machine is not to see another person's login.
  const bool stays_unseen = onlooker && !os::find_programs("Xvfb").empty();
  if (launch.has_window && !stays_unseen) seen = co_await desktop();
  if (viewer == Viewer::person && !onlooker) seen.require();
  if (onlooker) {
    turn_off_autofill(data);
    launch.saved_tabs = data / "Default/Sessions";  // They hold what was typed in their forms.
  }
  launch.is_on_desktop = seen.exists();
  if (seen.x11) launch.window.emplace(seen.x11, data);
  // An input method serves one text box at a time, and that must stay the person's.
  if (viewer == Viewer::run) launch.variables["GTK_IM_MODULE"] = "gtk-im-context-simple";
  if (launch.has_window && !launch.is_on_desktop) {
    const std::vector<std::filesystem::path> xvfb = os::find_programs("Xvfb");
    if (xvfb.empty()) {
      throw Failure(
          Status::blocked,
          Message("browser.needs_xvfb",
                  "the browser needs a window, but {}, and no Xvfb to make a virtual one. Install "
                  "the package xvfb, or set `headless: true`, which some sites refuse.",
                  seen.why_none));
    }
    WorkerPool aside(loop_, 1);
    const std::function<void(std::size_t)> start_display = [&](std::size_t) {
      launch.display = std::make_unique<VirtualDisplay>(xvfb.front(), data);
    };
    co_await aside.run(start_display);
    launch.variables.merge(launch.display->variables);
  }
  launch.arguments = arguments_for(launch, data, viewer);
  co_return launch;
}

Task<> Launcher::start(Profile& profile, Viewer viewer, const bool& abandoned) {
  for (int starts = 1;; ++starts) {
    Launch launch = co_await prepare(profile, viewer);
    if (abandoned)
      throw Failure(Status::cancelled, Message("browser.call_ended", "the call has ended"));
    const std::string program = launch.program.string();
    try {
      profile.page = std::make_unique<Page>(loop_, std::move(launch));
    } catch (const Error& error) {
      throw Failure(Status::blocked, error.message);
    }
    const bool has_started = co_await profile.page->attach();
    if (has_started) break;
    if (starts == most_starts || !profile.page->process().ending()) {
      throw Failure(Status::blocked,
                    Message("browser.not_started", "the browser did not start: {} {}", program,
                            profile.page->process().last_words()));
    }
    co_await Condition(loop_).wait(std::chrono::seconds(starts));
    const Loop::Guard turn = co_await desktop_finders_.enter();
    desktop_.reset();  // Its user may have logged out.
  }
  if (!std::exchange(has_looked_for_font_, true)) co_await look_for_chinese_font(*profile.page);
}

/// The browser is asked, since a snap has other fonts than the system.
Task<> Launcher::look_for_chinese_font(Page& page) {
  const Json fonts = co_await page.ask_agent("fonts", Json::object());
  if (fonts.is_object() && fonts["chinese"] == false) {
    log::warn(
        Message("browser.no_chinese_font",
                "the browser has no Chinese font, so its window and the screenshots show boxes in "
                "place of Chinese. Install one, as with `sudo apt install fonts-noto-cjk`."));
  }
}

}  // namespace sounding::browser
