/* The share of verdicts that are "correct", and a table of how many records the run has. */
#include "common.h"

#include <sounding/abi/query.h>

static int32_t count_record(void* context, const sounding_record* record) {
  (void)record;
  ++*(int*)context;
  return 1;
}

static void begin(void* self, sounding_call* call) {
  const sounding_query* query = call->service(call, SOUNDING_QUERY);
  end_with(call, query->records(call, sounding_view_of(""), count_record, self));
}

static void measure(void* self, sounding_call* call, const sounding_record* const* records,
                    size_t count) {
  (void)self;
  for (size_t i = 0; i < count; i++) {
    if (records[i]->review.size > 0) show(call, "review", records[i]->review);
    const sounding_view verdict = records[i]->verdict;
    const sounding_ratio ratio = {memchr(verdict.data, '1', verdict.size) != NULL, 1};
    const sounding_tally tally = {.size = sizeof tally, .ratios = &ratio, .count = 1};
    call->emit_tally(call, i, &tally);
  }
  succeed(call);
}

static void conclude(void* self, sounding_call* call) {
  char json[200];
  sprintf(json, "{\"table\": {\"id\": \"all\", \"columns\": [{\"id\": \"n\"}], \"rows\": [[%d]]}}",
          *(int*)self);
  call->emit(call, sounding_view_of(json));
  succeed(call);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  free(keep_first_param(call, params, context,
                        "{\"figures\": [{\"id\": \"share\", \"unit\": \"rate\"}]}"));
  return calloc(1, sizeof(int));
}

static const void* table(const char* id) {
  static const sounding_metric metric = {sizeof metric, begin, measure, conclude};
  return strcmp(id, SOUNDING_METRIC) == 0 ? &metric : NULL;
}

V1_PLUGIN("{\"kind\": \"metric\", \"name\": \"v1\", \"version\": \"1\", \"reads\": \"label\"}")
