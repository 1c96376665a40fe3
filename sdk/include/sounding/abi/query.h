/* Read-only access to the ledger, for reporters, a metric's begin() and conclude(), and a command
 * that follows its run. */
#ifndef SOUNDING_ABI_QUERY_H
#define SOUNDING_ABI_QUERY_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_QUERY "sounding.query/1"

typedef struct sounding_query {
  uint32_t size;
  /* Visits the records of the run, whatever their status, in the order of outputs.json, until
   * `visit` returns 0. With a `judge` id, each has that judge's result in `verdict` or, where the
   * judge failed on it, the reason in `error`. A record lasts for its visit. */
  sounding_status (*records)(sounding_call* call, sounding_view judge,
                             int32_t (*visit)(void* context, const sounding_record* record),
                             void* context);

  /* The same for the "ok" records of one kind that sources gave to the workspace's earlier runs,
   * oldest first, from the runs that began at or after `since_ms`. They have no verdicts. */
  sounding_status (*earlier)(sounding_call* call, sounding_view kind, int64_t since_ms,
                             int32_t (*visit)(void* context, sounding_view run_id,
                                              const sounding_record* record),
                             void* context);
} sounding_query;

#ifdef __cplusplus
}
#endif

#endif
