/* Keys. A parameter with "format": "secret-variable" names an environment variable. The kernel
 * checks that it is set before anything is sent, and removes its value from all that it stores. */
#ifndef SOUNDING_ABI_SECRETS_H
#define SOUNDING_ABI_SECRETS_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_SECRETS "sounding.secrets/1"

typedef struct sounding_secrets {
  uint32_t size;
  /* The value of the variable that this parameter names, or nothing where the parameter is not
   * given. Valid until the call finishes. */
  sounding_view (*get)(sounding_call* call, sounding_view param);
} sounding_secrets;

#ifdef __cplusplus
}
#endif

#endif
