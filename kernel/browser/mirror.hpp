#pragma once

#include "browser/devtools.hpp"

#include <memory>
#include <string>
#include <vector>

namespace sounding::browser {

/// Is given the window as `{origin, is_popup, notice, notices}`, and a JPEG in base 64 where that
/// has changed. It is given null when the window closes.
using Onlooker = std::function<void(const Json& window, const std::string& image)>;

/// Shows a page, or its newest pop-up, to a person at another computer, and makes their gestures
/// there. That person need not own this machine, so the page is kept to `origins` and from files.
class Mirror {
 public:
  struct Tab {
    std::string target;
    std::string session;  ///< Empty until a pop-up is attached.
    std::string url;      ///< The last that was allowed.
  };

  Mirror(Loop& loop, DevTools& devtools, Tab page, std::vector<std::string> origins,
         Onlooker onlooker);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror();

  void notice(const Packet& event);

  /// One that commands_for() takes.
  void make(const Json& gesture);

  /// Tells the onlooker that the window has closed, and nothing after that.
  void hide();

  bool was_closed = false;     ///< By the person.
  std::string refused_origin;  ///< Where the page last tried to go, and could not.

 private:
  void ask(const std::string& method, Json params, std::function<void(const Json& result)> then);
  void prepare(const Tab& tab);
  void film();
  void take_frame(const Packet& event);
  void follow_popup(const std::string& target);
  void forget(const std::string& target);
  void guard(const Json& paused);
  void note_address(const std::string& target, const std::string& url);
  void notice_in_page(const Packet& event);
  void refuse(const std::string& target, const std::string& url);
  void tell(const Message& message);
  void show(const std::string& image = "") const;
  bool allows(const std::string& url) const;

  Loop& loop_;
  DevTools& devtools_;
  std::vector<Tab> tabs_;  ///< The page, and then its pop-ups. The last is shown.
  std::vector<std::string> origins_;
  Onlooker onlooker_;
  Json last_notice_;
  int notices_ = 0;
  std::vector<std::pair<std::string, Json>> unacknowledged_;  ///< Frames, with their sessions.
  Loop::Guard acknowledging_;
  std::shared_ptr<bool> life_ = std::make_shared<bool>();  ///< A reply may come after its end.
};

}  // namespace sounding::browser
