/* What a plugin remembers between runs: UTF-8 text by key, in the ledger. All instances of a plugin
 * share it, in every process, and no other plugin sees it. An empty value is an absent one. */
#ifndef SOUNDING_ABI_STATE_H
#define SOUNDING_ABI_STATE_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_STATE "sounding.state/1"

typedef struct sounding_state {
  uint32_t size;

  /* `value` is valid until the call's next use of a service. */
  sounding_status (*get)(sounding_call* call, sounding_view key, sounding_view* value);

  /* On the disk when it returns. With an `expected` value, it is written only in place of that one,
   * and `written` says whether it was. It goes at `expires_ms` since 1970, or with 0 never. A key
   * that holds a secret is refused. */
  sounding_status (*put)(sounding_call* call, sounding_view key, const sounding_view* expected,
                         sounding_view value, int64_t expires_ms, int32_t* written);

  /* Visits the keys that begin with `prefix`, in order, until `visit` returns 0. */
  sounding_status (*each)(sounding_call* call, sounding_view prefix,
                          int32_t (*visit)(void* context, sounding_view key, sounding_view value),
                          void* context);
} sounding_state;

#ifdef __cplusplus
}
#endif

#endif
