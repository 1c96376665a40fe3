/* A third party's metric that describes as little as it may. Its findings are its `emit` parameter,
 * the JSON of one table or notice. */
#include <sounding/abi.h>

#include <stdlib.h>

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  (void)context;
  const size_t before = strlen("{\"emit\":");
  char* findings = calloc(params.size, 1);
  memcpy(findings, params.data + before, params.size - before - 1);
  call->emit(call, sounding_view_of("{\"figures\": [{\"id\": \"change\"}]}"));
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
  return findings;
}

static void measure(void* self, sounding_call* call, const sounding_record* const* records,
                    size_t count) {
  (void)self;
  for (size_t i = 0; i < count; i++) {
    const sounding_ratio ratio = {-(double)records[i]->text.size, 1};
    const sounding_tally tally = {.size = sizeof tally, .ratios = &ratio, .count = 1};
    call->emit_tally(call, i, &tally);
  }
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
}

static void conclude(void* self, sounding_call* call) {
  call->emit(call, sounding_view_of(self));
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
}

static const void* table(const char* id) {
  static const sounding_metric metric = {sizeof metric, NULL, measure, conclude};
  return strcmp(id, SOUNDING_METRIC) == 0 ? &metric : NULL;
}

const sounding_plugin* sounding_plugin_entry(void) {
  static const sounding_plugin plugin = {
      .size = sizeof plugin,
      .abi_version = SOUNDING_ABI_VERSION,
      .manifest =
          "{\"kind\": \"metric\", \"name\": \"scripted\", \"version\": \"1\","
          " \"params\": {\"type\": \"object\", \"properties\": {\"emit\": {}}}}",
      .create = create,
      .destroy = free,
      .table = table};
  return &plugin;
}
