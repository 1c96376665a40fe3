#include "browser/profile.hpp"

#include "formats/decode.hpp"
#include "formats/whole_file.hpp"

#include <sounding/failure.hpp>

namespace sounding::browser {
namespace fs = std::filesystem;
namespace {

constexpr const char* notes_file = "sounding-notes.json";

}  // namespace

fs::path make_private(fs::path folder) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

Profile::Profile(Loop& loop, fs::path at)
    : folder(make_private(std::move(at))), lock(folder / lock_file), users(loop) {
  if (!lock.try_lock(os::FileLock::Mode::exclusive)) {
    throw Failure(Status::blocked,
                  Message("browser.profile_in_use", "another process is using the profile {}",
                          folder.string()));
  }
}

Json Profile::notes() const {
  const fs::path file = folder / notes_file;
  if (!fs::exists(file)) return Json::object();
  Json notes = Json::parse(read_small_file(file), nullptr, false);
  if (!notes.is_object())
    throw Failure(Status::blocked,
                  Message("browser.bad_notes", "{} is not a JSON object", file.string()));
  return notes;
}

void Profile::remember(const Json& notes) const {
  write_whole_file(folder / notes_file, dump(notes, 2) + '\n');
}

}  // namespace sounding::browser
