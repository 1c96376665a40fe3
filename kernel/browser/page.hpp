#pragma once

#include "browser/desktop.hpp"
#include "browser/devtools.hpp"
#include "browser/mirror.hpp"
#include "browser/virtual_display.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sounding::browser {

/// A response that the page requested, as far as it has arrived.
struct Overheard {
  std::string url_contains;
  std::string request;
  std::string state = "none";
  int status = 0;
  bool streaming = false;
  std::string body;
};

/// Whom a browser's window is for. With none, it is headless.
enum class Viewer : std::uint8_t { none, run, person };

/// In pixels, so that most answers fit one screenshot.
constexpr int tall_window = 2000;

/// How a browser is started, and where it shows.
struct Launch {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  os::Variables variables;
  std::filesystem::path log_file;
  std::filesystem::path saved_tabs;  ///< If given, it is removed once the browser has closed.
  bool has_window = false;
  bool opens_own_window = true;
  bool is_on_desktop = false;
  std::optional<DesktopWindow> window;
  std::unique_ptr<VirtualDisplay> display;
};

/// A running browser and its one page.
class Page {
 public:
  Page(Loop& loop, Launch launch);

  /// False if the browser ended, or never answered.
  Task<bool> attach();

  /// A person's window comes to the front. Any other is kept from the keyboard.
  void show_to(Viewer viewer);

  /// Until stop_mirroring(), the window is theirs, within those origins.
  void mirror_to(const Onlooker& onlooker, std::vector<std::string> within);

  /// Null while nobody elsewhere has the window.
  Mirror* mirror() const { return mirror_.get(); }
  void stop_mirroring() { mirror_.reset(); }

  /// Presses and releases the mouse's button, with the window left where it is.
  Task<> click(Json event);

  /// Gives the command's result, or throws a Failure.
  Task<Json> command(std::string method, Json params = {});

  /// A command whose result is not waited for.
  void tell(const std::string& method) { devtools_.send(method, {}, page_, {}); }

  /// Calls a function of agent/main.ts. Null where the document went away meanwhile.
  Task<Json> ask_agent(std::string function, Json action);

  /// Makes this call at the start of every later document, in place of the last such call. From
  /// then on, what a person does gathers in `taught`.
  Task<> ask_each_document(std::string function, Json action);

  /// From now on, `overheard` follows the first request whose address has this text.
  Task<> listen(std::string url_contains);

  /// Ends the browser gracefully, so that its logins are saved.
  Task<> close();

  bool is_alive() const { return devtools_.is_connected(); }
  const Launch& launch() const { return launch_; }
  const os::ChildProcess& process() const { return process_; }

  std::optional<std::vector<std::string>> origins;  ///< With none, it may go anywhere.
  std::string refused_origin;                       ///< Where it last tried to go, and could not.
  Overheard overheard;
  std::vector<Json> taught;

 private:
  Task<Json> exchange(std::string method, Json params);
  Task<> find_page();
  Task<> await_exit(Duration at_most);
  void close_if_opened_by_page(const Json& target);
  Task<> keep_session_cookies();
  void route(const Packet& event);
  void on_event(const std::string& method, const Json& params);
  void note_teaching(const std::string& method, const Json& params);
  void guard_navigation(const Json& paused);
  void overhear(const std::string& method, const Json& params);
  void send_when_streaming(const Json& paused);
  void stream_response(const std::string& request, std::function<void()> then = {});

  Loop& loop_;
  Launch launch_;
  Viewer viewer_ = Viewer::none;
  os::ChildProcess process_;
  DevTools devtools_;
  std::unique_ptr<Mirror> mirror_;
  std::string page_;
  std::string frame_;
  std::string standing_call_;
  int world_ = 0;
  bool page_asked_to_leave_ = false;
  bool is_navigating_ = false;
};

}  // namespace sounding::browser
