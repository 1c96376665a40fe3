#include "mcp/streams.hpp"

#include "base/os.hpp"
#include "base/system_errors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <utility>

namespace sounding::mcp {

Output::Output() : descriptor_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
  if (descriptor_ < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
    throw os_error(Message("mcp.no_output", "cannot use the standard output"));
}

Output::~Output() { close(descriptor_); }

void Output::send(const Json& message) {
  const std::string line = dump(message) + '\n';
  const std::lock_guard lock(mutex_);
  for (std::string_view rest = line; !rest.empty() && has_reader_;) {
    if (const ssize_t count = write(descriptor_, rest.data(), rest.size()); count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd room{descriptor_, POLLOUT, 0};
      poll(&room, 1, -1);
    } else {
      has_reader_ = false;
    }
  }
}

void read_lines(const std::function<void(std::string_view)>& take,
                const std::function<bool()>& goes_on) {
  std::string line;
  while (goes_on()) {
    const std::optional<std::string> bytes = os::read_input(std::chrono::milliseconds(200));
    if (!bytes) return take(line);
    for (const char byte : *bytes) {
      if (byte == '\n') {
        take(std::exchange(line, {}));
      } else if (line.size() <= longest_message) {
        line += byte;
      }
    }
  }
}

}  // namespace sounding::mcp
