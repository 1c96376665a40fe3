#pragma once

#include <sys/resource.h>

#include <cerrno>
#include <system_error>

namespace sounding::bench {

inline void raise_open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot raise the open file limit");
  }
}

}  // namespace sounding::bench
