/* Writes what it is told, and then each record's output id, one to a line. */
#include "common.h"

#include <sounding/abi/artifacts.h>
#include <sounding/abi/query.h>

static int32_t write_id(void* file, const sounding_record* record) {
  return fprintf(file, "%.*s\n", (int)record->output_id.size, record->output_id.data) > 0;
}

static void report(void* self, sounding_call* call, sounding_view run) {
  (void)self;
  const sounding_artifacts* artifacts = call->service(call, SOUNDING_ARTIFACTS);
  const sounding_query* query = call->service(call, SOUNDING_QUERY);
  sounding_view path = {0};
  sounding_status status = artifacts->stage(call, sounding_view_of("v1.txt"), &path);
  char name[4200];
  snprintf(name, sizeof name, "%.*s", (int)path.size, path.size > 0 ? path.data : "");
  FILE* file = status == SOUNDING_OK ? fopen(name, "w") : NULL;
  if (file == NULL) {
    end_with(call, SOUNDING_INTERNAL);
    return;
  }
  fprintf(file, "%.*s\n", (int)run.size, run.data);
  if (query != NULL) status = query->records(call, sounding_view_of(""), write_id, file);
  end_with(call, fclose(file) == 0 ? status : SOUNDING_INTERNAL);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  return keep_first_param(call, params, context, "{\"compares\": true}");
}

static const void* table(const char* id) {
  static const sounding_reporter reporter = {sizeof reporter, report};
  return strcmp(id, SOUNDING_REPORTER) == 0 ? &reporter : NULL;
}

V1_PLUGIN("{\"kind\": \"reporter\", \"name\": \"v1\", \"version\": \"1\", \"is_default\": true}")
