/* Files in the run directory, for reporters. */
#ifndef SOUNDING_ABI_ARTIFACTS_H
#define SOUNDING_ABI_ARTIFACTS_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_ARTIFACTS "sounding.artifacts/1"

typedef struct sounding_artifacts {
  uint32_t size;
  /* Gives a temporary path to write, valid until the call finishes. If the call is SOUNDING_OK the
   * file appears, whole, as `name`; otherwise it is removed. `name` has no folder in it. */
  sounding_status (*stage)(sounding_call* call, sounding_view name, sounding_view* path);
} sounding_artifacts;

#ifdef __cplusplus
}
#endif

#endif
