/* Users' files as rows, read by the code that reads datasets. */
#ifndef SOUNDING_ABI_ROWS_H
#define SOUNDING_ABI_ROWS_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_ROWS "sounding.rows/1"

typedef struct sounding_rows {
  uint32_t size;
  /* Visits each row until `visit` returns 0. `file` is a JSON object with "path" and, optionally,
   * "encoding" and "sheet". A row is UTF-8 text that should be a JSON object, but is not checked;
   * it lasts for its visit. `line` counts from 1. */
  sounding_status (*read)(sounding_call* call, sounding_view file,
                          int32_t (*visit)(void* context, sounding_view row, uint64_t line),
                          void* context);
} sounding_rows;

#ifdef __cplusplus
}
#endif

#endif
