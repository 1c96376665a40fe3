/* For a command that goes on talking with whoever gave it: a person, a script or the workbench. */
#ifndef SOUNDING_ABI_DIALOGUE_H
#define SOUNDING_ABI_DIALOGUE_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_DIALOGUE "sounding.dialogue/1"

typedef struct sounding_dialogue {
  uint32_t size;

  /* `json` is an object. A person is shown its "text". */
  sounding_status (*say)(sounding_call* call, sounding_view json);

  /* Completes with the next line, with SOUNDING_TIMEOUT if none came in time, and with
   * SOUNDING_BLOCKED once no more can come. */
  void (*hear)(sounding_call* call, int64_t timeout_ms, sounding_done done, void* context);
} sounding_dialogue;

#ifdef __cplusplus
}
#endif

#endif
