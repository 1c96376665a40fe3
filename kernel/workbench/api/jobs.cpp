#include "workbench/api/jobs.hpp"

#include "base/errors.hpp"
#include "base/json_values.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "workbench/api/errors.hpp"

#include <random>
#include <ranges>

namespace sounding::workbench {
namespace {

constexpr std::ptrdiff_t most_at_once = 16;
constexpr std::size_t most_kept = 200;

}  // namespace

Job::Job(Json about, Work work)
    : about_(std::move(about)), thread_([this, work = std::move(work)] { carry_out(work); }) {}

void Job::carry_out(const Work& work) {
  Json result;
  std::exception_ptr error;
  try {
    result = work(*this);
  } catch (const std::exception& thrown) {
    log::warn(labelled(about_.value("name", ""), message_of(thrown)));
    error = std::current_exception();
  }
  window.show(Json(), "");
  const std::lock_guard lock(mutex_);
  result_ = std::move(result);
  error_ = error;
  has_ended_ = true;
  changed_.notify_all();
}

Loop::Guard Job::offer(Controls controls) {
  const std::lock_guard lock(mutex_);
  controls_ = std::move(controls);
  if (stop_asked_) controls_.stop({});
  for (const auto& line : std::exchange(untold_, {})) {
    if (controls_.tell) controls_.tell(line);
  }
  return Loop::Guard([this] {
    const std::lock_guard later(mutex_);
    controls_ = {};
  });
}

void Job::set_run(const std::string& run_id) {
  const std::lock_guard lock(mutex_);
  run_id_ = run_id;
  changed_.notify_all();
}

void Job::show(Json progress) {
  const std::lock_guard lock(mutex_);
  progress_ = std::move(progress);
}

void Job::say(Json message) {
  const std::lock_guard lock(mutex_);
  said_.push_back(std::move(message));
  changed_.notify_all();
}

bool Job::is_stopping() const {
  const std::lock_guard lock(mutex_);
  return stop_asked_.has_value();
}

void Job::stop(Duration grace) {
  const std::lock_guard lock(mutex_);
  if (has_ended_) return;
  stop_asked_ = grace;
  if (controls_.stop) controls_.stop(grace);
}

void Job::tell(const std::optional<std::string>& line) {
  const std::lock_guard lock(mutex_);
  if (has_ended_) throw Refusal(409, "ended", Message("workbench.job_ended", "the job has ended"));
  if (controls_.tell) return controls_.tell(line);
  if (controls_.stop) throw InputError(Message("workbench.no_input", "the job takes no input"));
  untold_.push_back(line);
}

void Job::act(const Json& gestures) {
  const std::lock_guard lock(mutex_);
  if (!controls_.act || !window.is_open())
    throw Refusal(409, "ended", Message("workbench.no_window", "the job has no open window"));
  controls_.act(gestures);
}

std::string Job::owner() const {
  return about_["owner"].is_null() ? "" : about_.value("owner", "");
}

bool Job::has_ended() const {
  const std::lock_guard lock(mutex_);
  return has_ended_;
}

void Job::await_beginning(Duration at_most) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, at_most,
                    [this] { return has_ended_ || !run_id_.empty() || !said_.empty(); });
  if (error_ && run_id_.empty() && said_.empty()) std::rethrow_exception(error_);
}

Json Job::describe(std::optional<std::size_t> heard, const Reader& reader) const {
  const std::lock_guard lock(mutex_);
  const JobState going = stop_asked_ ? JobState::stopping : JobState::running;
  const JobState ended = error_ ? JobState::failed : JobState::done;
  Json json = about_;
  json.update({{"state", name_of(has_ended_ ? ended : going)},
               {"run_id", text_or_null(run_id_)},
               {"progress", progress_},
               {"has_window", window.is_open()},
               {"error", error_ ? describe_error(error_, reader) : Json()}});
  if (!heard) return json;
  const auto skipped = static_cast<std::ptrdiff_t>(std::min(*heard, said_.size()));
  json["said"] = std::vector<Json>(said_.begin() + skipped, said_.end());
  json["result"] = result_;
  return json;
}

std::shared_ptr<Job> Jobs::start(JobKind kind, const std::string& name, Job::Work work,
                                 const std::string& owner) {
  const std::lock_guard lock(mutex_);
  if (is_closed_) throw closing();
  const auto has_ended = [](const auto& entry) { return entry.second->has_ended(); };
  if (std::ssize(jobs_) - std::ranges::count_if(jobs_, has_ended) >= most_at_once)
    throw Refusal(
        429, "too_many_jobs",
        Message("workbench.too_many_jobs", "16 jobs are going on. Wait for one, or stop one."));
  if (jobs_.size() >= most_kept) jobs_.erase(std::ranges::find_if(jobs_, has_ended));

  // Random, so that a page from before a restart never takes another job for its own.
  const std::string id = fmt::format("job-{:08x}", std::random_device()());
  Json about = {{"id", id},
                {"kind", name_of(kind)},
                {"name", name},
                {"owner", text_or_null(owner)},
                {"started_at", iso_time(unix_ms(wall_time()))}};
  return jobs_.emplace_back(id, std::make_shared<Job>(std::move(about), std::move(work))).second;
}

std::shared_ptr<Job> Jobs::find(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [own, job] : jobs_) {
    if (own == id) return job;
  }
  throw Refusal(
      404, "not_found",
      Message("workbench.no_job", "there is no such job. The workbench may have been restarted"));
}

Json Jobs::list(const Reader& reader) const {
  const std::lock_guard lock(mutex_);
  Json list = Json::array();
  for (const auto& [id, job] : std::views::reverse(jobs_))
    list.push_back(job->describe({}, reader));
  return list;
}

void Jobs::close(Duration grace) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(is_closed_, true)) return;
  for (const auto& [id, job] : jobs_) job->stop(grace);
}

}  // namespace sounding::workbench
