/* A judge in plain C: an answer is correct if it is brief. */
#include <sounding/abi.h>

static void judge(void* self, sounding_call* call, const sounding_record* const* records,
                  size_t count) {
  (void)self;
  for (size_t i = 0; i < count; i++) {
    const char* result = records[i]->text.size <= 200 ? "{\"label\": \"correct\", \"score\": 1}"
                                                      : "{\"label\": \"incorrect\", \"score\": 0}";
    call->emit_verdict(call, i, SOUNDING_OK, sounding_view_of(result));
  }
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
}

static const void* table(const char* id) {
  static const sounding_judge judging = {.size = sizeof judging, .judge = judge};
  return strcmp(id, SOUNDING_JUDGE) == 0 ? &judging : NULL;
}

const sounding_plugin* sounding_plugin_entry(void) {
  static const sounding_plugin plugin = {
      .size = sizeof plugin,
      .abi_version = SOUNDING_ABI_VERSION,
      .manifest = "{\"kind\": \"judge\", \"name\": \"brief\", \"version\": \"1\"}",
      .table = table};
  return &plugin;
}
