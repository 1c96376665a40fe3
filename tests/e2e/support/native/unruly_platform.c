/* A platform that posts the question and answers with the reply's length. It keeps every rule but
 * the one that the macro BREAKS names. */
#include <sounding/abi.h>
#include <sounding/abi/http.h>

#include <stdio.h>
#include <stdlib.h>

#ifndef BREAKS
#define BREAKS "nothing"
#endif

#ifdef EXTRA_EXPORT
int helper(void) { return 0; }
#endif

#ifndef COMMAND
#define COMMAND
#endif

#ifndef DEFAULT
#define DEFAULT "3"
#endif

typedef struct {
  sounding_call* call;
  size_t length;
} Asking;

static int* shared;

static int breaks(const char* rule) { return strcmp(rule, BREAKS) == 0; }

static void post(Asking* asking);

static void on_head(void* context, int32_t code, sounding_view headers) {
  (void)context, (void)code, (void)headers;
}

static int32_t on_chunk(void* context, sounding_view bytes) {
  Asking* asking = context;
  asking->length = (breaks("splits") ? 0 : asking->length) + bytes.size;
  return 1;
}

static void on_done(void* context, sounding_status status, sounding_view text) {
  Asking* asking = context;
  sounding_call* call = asking->call;
  if (breaks("cancellation") && status == SOUNDING_CANCELLED) {
    post(asking);
    return;
  }
  char length[32];
  sprintf(length, "%zu", asking->length);
  const sounding_record record = {
      .size = sizeof record,
      .status = sounding_view_of(breaks("status") ? "done" : ""),
      .text = sounding_view_of(length),
      .details = sounding_view_of(breaks("details") ? "{\"sources\": 1}" : "")};
  if (status == SOUNDING_OK && !breaks("no result")) call->emit_record(call, &record);
  if (status == SOUNDING_TRANSIENT && breaks("failures")) status = SOUNDING_OK;
  if (!breaks("no finish")) call->finish(call, status, text);
  if (breaks("two finishes")) call->finish(call, status, text);
}

static void post(Asking* asking) {
  const sounding_http_request request = {.size = sizeof request,
                                         .method = sounding_view_of("POST"),
                                         .url = sounding_view_of("http://127.0.0.1:9")};
  const sounding_http_listener listener = {sizeof listener, asking, on_head, on_chunk, on_done};
  const sounding_http* http = asking->call->service(asking->call, SOUNDING_HTTP);
  http->send(asking->call, &request, &listener);
}

static void ask(void* self, sounding_call* call, const sounding_question* question) {
  (void)self;
  if (breaks("instances") && *(volatile int*)shared != 0) abort();
  if (breaks("empty") && *(const volatile char*)question->text.data == 0) abort();
  for (volatile size_t size = question->text.size; breaks("huge") && size > 65536;) {
  }
  static Asking asking; /* The checks ask one question at a time. */
  asking = (Asking){call, 0};
  post(&asking);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  (void)params, (void)context;
  static int zero;
  shared = &zero;
  call->finish(call, SOUNDING_OK, sounding_view_of(""));
  return NULL;
}

static void destroy(void* self) { shared = self; }

static const void* table(const char* id) {
  static const sounding_platform platform = {sizeof platform, ask};
  return strcmp(id, SOUNDING_PLATFORM) == 0 ? &platform : NULL;
}

const sounding_plugin* sounding_plugin_entry(void) {
  static const sounding_plugin plugin = {
      sizeof plugin,
      SOUNDING_ABI_VERSION,
      "{\"kind\": \"platform\", \"name\": \"unruly\", \"version\": \"1\"," COMMAND
      "\"params\":"
      " {\"properties\": {\"tries\": {\"type\": \"integer\", \"default\": " DEFAULT "}}}}",
      create,
      destroy,
      table};
  return &plugin;
}
