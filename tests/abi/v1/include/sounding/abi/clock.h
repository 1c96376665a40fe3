/* The kernel's time, which tests can make virtual. */
#ifndef SOUNDING_ABI_CLOCK_H
#define SOUNDING_ABI_CLOCK_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_CLOCK "sounding.clock/1"

typedef struct sounding_clock {
  uint32_t size;

  /* Milliseconds since 1970-01-01 UTC. */
  int64_t (*now_ms)(sounding_call* call);

  void (*sleep)(sounding_call* call, int64_t milliseconds, sounding_done done, void* context);
} sounding_clock;

#ifdef __cplusplus
}
#endif

#endif
