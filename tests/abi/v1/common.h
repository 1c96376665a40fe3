#ifndef V1_COMMON_H
#define V1_COMMON_H

#include <sounding/abi.h>

#include <stdio.h>
#include <stdlib.h>

static inline void succeed(sounding_call* call) {
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
}

static inline void end_with(sounding_call* call, sounding_status status) {
  call->finish(call, status, call->last_error(call));
}

/* Logs "payload NAME JSON", for the test to check against the schemas. */
static inline void show(sounding_call* call, const char* name, sounding_view json) {
  char* line = malloc(json.size + 64);
  sprintf(line, "payload %s %.*s", name, (int)json.size, json.size > 0 ? json.data : "");
  call->log(call, SOUNDING_LOG_INFO, sounding_view_of(line));
  free(line);
}

/* Keeps the text of the first parameter as `self`. */
static inline void* keep_first_param(sounding_call* call, sounding_view params,
                                     sounding_view context, const char* traits) {
  const char* colon = memchr(params.data, ':', params.size);
  char* text = calloc(params.size, 1);
  if (colon != NULL) memcpy(text, colon + 2, strcspn(colon + 2, "\""));
  show(call, "context", context);
  call->emit(call, sounding_view_of(traits));
  succeed(call);
  return text;
}

#define V1_PLUGIN(manifest_text)                                                  \
  const sounding_plugin* sounding_plugin_entry(void) {                            \
    static const sounding_plugin plugin = {                                       \
        sizeof plugin, SOUNDING_ABI_VERSION, manifest_text, create, free, table}; \
    return &plugin;                                                               \
  }

#endif
