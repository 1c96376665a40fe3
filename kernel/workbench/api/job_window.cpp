#include "workbench/api/job_window.hpp"

#include "base/translation.hpp"
#include "browser/gestures.hpp"

#include <sounding/message_json.hpp>

namespace sounding::workbench {

void JobWindow::show(Json state, std::string image) {
  const std::lock_guard lock(mutex_);
  if (state_.is_null()) watched_at_ = Clock::now();
  state_ = std::move(state);
  if (!image.empty() || state_.is_null()) image_ = std::move(image);
  ++version_;
  changed_.notify_all();
}

Json JobWindow::watch(std::size_t seen, const Reader& reader) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(1), [&] { return version_ > seen; });
  watched_at_ = Clock::now();
  Json window = {{"version", version_}, {"is_open", !state_.is_null()}};
  if (state_.is_null()) return window;
  window.update(state_);
  if (!state_["notice"].is_null())
    window["notice"] = translate(read_message(state_["notice"]), reader);
  window.update({{"width", browser::mirror_width},
                 {"height", browser::mirror_height},
                 {"image", version_ > seen && !image_.empty() ? Json(image_) : Json()}});
  return window;
}

bool JobWindow::is_open() const {
  const std::lock_guard lock(mutex_);
  return !state_.is_null();
}

bool JobWindow::is_unwatched_for(Duration span) const {
  const std::lock_guard lock(mutex_);
  return !state_.is_null() && Clock::now() - watched_at_ > span;
}

}  // namespace sounding::workbench
