#include "base/child_process.hpp"

#include "base/os.hpp"
#include "base/redaction.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>
#include <system_error>

namespace sounding::os {
namespace fs = std::filesystem;

namespace {

std::vector<char*> variables_without_keys() {
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('='));
    const bool is_key = name.ends_with("KEY") || name.ends_with("TOKEN") ||
                        name.ends_with("SECRET") || redact_content(text) != text;
    if (!is_key) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

}  // namespace

fs::path find_program(const std::string& name) {
  const auto runs = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  };
  if (name.find('/') != std::string::npos) return runs(name) ? fs::path(name) : fs::path();
  std::istringstream folders(variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty() && runs(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return {};
}

bool is_root() { return geteuid() == 0; }

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           const fs::path& log_file) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a socket pair");
  }
  socket_ = ends[0];
  const int theirs = fcntl(ends[1], F_DUPFD_CLOEXEC, 5);  // Out of the way of 3 and 4.
  close(ends[1]);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, log_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&files, 1, 2);
  posix_spawn_file_actions_adddup2(&files, theirs, 3);
  posix_spawn_file_actions_adddup2(&files, theirs, 4);
#ifdef __GLIBC__
  posix_spawn_file_actions_addclosefrom_np(&files, 5);  // libcurl's sockets would be inherited.
#endif
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    pointers[index] = arguments[index].data();
  const int error = posix_spawn(&id_, program.c_str(), &files, &attributes, pointers.data(),
                                variables_without_keys().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(theirs);
  if (error != 0) {
    close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start " + program.string());
  }
}

bool ChildProcess::has_exited() const {
  std::string ignored;
  receive(ignored);
  // It is not reaped yet, so that its id cannot be another's when the group is killed.
  siginfo_t exited{};
  return waitid(P_PID, id_, &exited, WEXITED | WNOHANG | WNOWAIT) != 0 || exited.si_pid != 0;
}

ChildProcess::~ChildProcess() {
  killpg(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  close(socket_);
}

bool ChildProcess::receive(std::string& buffer) const {
  std::array<char, 1U << 16U> bytes;
  while (true) {
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
    buffer.append(bytes.data(), static_cast<std::size_t>(count));
  }
}

bool ChildProcess::send(std::string& unsent) const {
  const ssize_t count = ::send(socket_, unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count < 0) return errno == EAGAIN || errno == EINTR;
  unsent.erase(0, static_cast<std::size_t>(count));
  return true;
}

void ChildProcess::hang_up() const { shutdown(socket_, SHUT_WR); }

}  // namespace sounding::os
