/* For LD_PRELOAD. Every folder seems to be on 9P, as /mnt/c is under WSL, and as there no file can
 * be mapped as shared memory, which SQLite's WAL needs. */
#define _GNU_SOURCE
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

int statfs(const char* file, struct statfs* buf) {
  const int result = (int)syscall(SYS_statfs, file, buf);
  buf->f_type = 0x01021997;
  return result;
}

void* mmap64(void* addr, size_t len, int prot, int flags, int fd, off64_t offset) {
  if (fd >= 0 && (flags & MAP_SHARED) != 0 && (prot & PROT_WRITE) != 0) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  return mmap(addr, len, prot, flags, fd, offset);
}
