/* For LD_PRELOAD. It counts the calls that change a file whose path has FAULT_PATH in it. At number
 * FAULT_AT it does as FAULT says: "kill", "tear" (half a write, then kill), "once" (EIO) or "full"
 * (ENOSPC from then on). FAULT_LOG gets a line with the path of each. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static atomic_long calls;

static int is(const char* fault) { return strcmp(getenv("FAULT"), fault) == 0; }

static int strikes_path(const char* path) {
  if (path[0] != '/' || strstr(path, getenv("FAULT_PATH")) == NULL) return 0;
  const long number = calls++;
  const long at = atol(getenv("FAULT_AT"));
  const int log = open(getenv("FAULT_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0666);
  const struct iovec line[] = {{(char*)path, strlen(path)}, {"\n", 1}};
  syscall(SYS_writev, log, line, 2);
  close(log);
  return number == at || (number > at && is("full"));
}

static int strikes(int descriptor) {
  char link[64];
  char path[4096] = {0};
  sprintf(link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && strikes_path(path);
}

static int fail(void) {
  if (is("kill") || is("tear")) kill(getpid(), SIGKILL);
  errno = is("full") ? ENOSPC : EIO;
  return -1;
}

ssize_t write(int fd, const void* buf, size_t n) {
  if (!strikes(fd)) return syscall(SYS_write, fd, buf, n);
  if (is("tear")) syscall(SYS_write, fd, buf, n / 2);
  return fail();
}

ssize_t pwrite64(int fd, const void* buf, size_t n, off64_t offset) {
  if (!strikes(fd)) return syscall(SYS_pwrite64, fd, buf, n, offset);
  if (is("tear")) syscall(SYS_pwrite64, fd, buf, n / 2, offset);
  return fail();
}

ssize_t writev(int fd, const struct iovec* iovec, int count) {
  return strikes(fd) ? fail() : syscall(SYS_writev, fd, iovec, count);
}

/* Nothing here outlives the machine, so a sync that does not fail need not wait. */
int fsync(int fd) { return strikes(fd) ? fail() : 0; }
int fdatasync(int fildes) { return fsync(fildes); }

int rename(const char* old, const char* new) {
  return strikes_path(new) ? fail() : renameat(AT_FDCWD, old, AT_FDCWD, new);
}
