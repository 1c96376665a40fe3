#pragma once

#include "browser/profile.hpp"
#include "browser/program.hpp"

#include <optional>
#include <string>

namespace sounding::browser {

/// Starts browsers: it chooses the program, the display and the arguments.
class Launcher {
 public:
  /// An empty `program` is searched for. `may_move_data` is data_folder()'s `may_move`.
  Launcher(Loop& loop, std::string program, bool may_move_data)
      : loop_(loop), program_(std::move(program)), may_move_data_(may_move_data) {}

  Task<Desktop> desktop();

  /// Gives the profile its page. A browser that will not start is `blocked`, with its last words.
  Task<> start(Profile& profile, Viewer viewer, const bool& abandoned);

  /// Who is shown a person's window, which then needs no display here. May be empty.
  Onlooker onlooker;

 private:
  Task<Launch> prepare(const Profile& profile, Viewer viewer);
  Task<> look_for_chinese_font(Page& page);

  Loop& loop_;
  std::string program_;
  bool may_move_data_;
  std::optional<Desktop> desktop_;
  Turnstile desktop_finders_{loop_};
  bool has_looked_for_font_ = false;
};

}  // namespace sounding::browser
