/* Files in the run directory. */
#ifndef SOUNDING_ABI_ARTIFACTS_H
#define SOUNDING_ABI_ARTIFACTS_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_ARTIFACTS "sounding.artifacts/1"

typedef struct sounding_artifacts {
  uint32_t size;
  /* For reporters. Gives a temporary path to write, valid until the call finishes. If the call is
   * SOUNDING_OK the file appears, whole, as `name`; otherwise it is removed. `name` has no folder
   * in it. */
  sounding_status (*stage)(sounding_call* call, sounding_view name, sounding_view* path);

  /* For sources. The bytes are kept in the ledger, even if the call fails, until `expires_ms`
   * since 1970 unless that is 0, and exported as `name`. A name that another sample has taken is
   * numbered. */
  sounding_status (*keep)(sounding_call* call, sounding_view name, sounding_view bytes,
                          int64_t expires_ms);
} sounding_artifacts;

#ifdef __cplusplus
}
#endif

#endif
