/* A third party's judge with no `method`. Version 1 passes every record, and any other fails it. */
#include <sounding/abi.h>

#ifndef VERSION
#define VERSION 1
#endif

#define TEXT_OF(number) #number
#define MANIFEST(version)                                                                         \
  "{\"kind\": \"judge\", \"name\": \"versioned\", \"gives\": \"label\", \"version\": \"" TEXT_OF( \
      version) "\"}"

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  (void)params;
  (void)context;
  call->emit(call, sounding_view_of("{\"blocking\": true}"));
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
  return NULL;
}

static void judge(void* self, sounding_call* call, const sounding_record* const* records,
                  size_t count) {
  (void)self;
  (void)records;
  const char* result = VERSION == 1 ? "{\"label\": \"correct\"}" : "{\"label\": \"incorrect\"}";
  for (size_t i = 0; i < count; i++)
    call->emit_verdict(call, i, SOUNDING_OK, sounding_view_of(result));
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
}

static const void* table(const char* id) {
  static const sounding_judge functions = {sizeof functions, judge, NULL};
  return strcmp(id, SOUNDING_JUDGE) == 0 ? &functions : NULL;
}

const sounding_plugin* sounding_plugin_entry(void) {
  static const sounding_plugin plugin = {.size = sizeof plugin,
                                         .abi_version = SOUNDING_ABI_VERSION,
                                         .manifest = MANIFEST(VERSION),
                                         .create = create,
                                         .table = table};
  return &plugin;
}
