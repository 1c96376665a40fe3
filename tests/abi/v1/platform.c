/* Sleeps, takes a turn, and posts the question with its key. The reply's body is the answer. */
#include "common.h"

#include <sounding/abi/clock.h>
#include <sounding/abi/http.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/secrets.h>

typedef struct {
  const char* url;
  sounding_call* call;
  sounding_view question;
  int32_t code;
  size_t size;
  char body[4096];
} Asking;

static void end(Asking* asking, sounding_status status, sounding_view why) {
  asking->call->finish(asking->call, status, why);
  free(asking);
}

static void on_head(void* context, int32_t code, sounding_view headers) {
  (void)headers;
  ((Asking*)context)->code = code;
}

static int32_t on_chunk(void* context, sounding_view bytes) {
  Asking* asking = context;
  if (asking->size + bytes.size > sizeof asking->body) asking->code = 413;
  if (asking->code != 200) return 0;
  memcpy(asking->body + asking->size, bytes.data, bytes.size);
  asking->size += bytes.size;
  return 1;
}

static void on_reply(void* context, sounding_status status, sounding_view text) {
  Asking* asking = context;
  if (status == SOUNDING_OK && asking->code != 200) status = SOUNDING_TRANSIENT;
  const sounding_record record = {.size = sizeof record,
                                  .text = {asking->body, asking->size},
                                  .details = sounding_view_of("{\"channel\": \"api\"}")};
  if (status == SOUNDING_OK) asking->call->emit_record(asking->call, &record);
  end(asking, status, text);
}

static void on_turn(void* context, sounding_status status, sounding_view text) {
  Asking* asking = context;
  if (status != SOUNDING_OK) {
    end(asking, status, text);
    return;
  }
  sounding_call* call = asking->call;
  const sounding_secrets* secrets = call->service(call, SOUNDING_SECRETS);
  const sounding_http* http = call->service(call, SOUNDING_HTTP);
  const sounding_http_header key = {sounding_view_of("X-Key"),
                                    secrets->get(call, sounding_view_of("key_env"))};
  const sounding_http_request request = {.size = sizeof request,
                                         .method = sounding_view_of("POST"),
                                         .url = sounding_view_of(asking->url),
                                         .headers = &key,
                                         .header_count = 1,
                                         .body = asking->question};
  const sounding_http_listener listener = {sizeof listener, asking, on_head, on_chunk, on_reply};
  http->send(call, &request, &listener);
}

static void on_waking(void* context, sounding_status status, sounding_view text) {
  Asking* asking = context;
  if (status != SOUNDING_OK) {
    end(asking, status, text);
    return;
  }
  const sounding_pacing* pacing = asking->call->service(asking->call, SOUNDING_PACING);
  const sounding_pace pace = {sounding_view_of("v1"), 1};
  pacing->take(asking->call, &pace, 1, 60000, on_turn, asking);
}

static void ask(void* self, sounding_call* call, const sounding_question* question) {
  Asking* asking = calloc(1, sizeof *asking);
  *asking = (Asking){.url = self, .call = call, .question = question->text};
  show(call, "question_options", question->options);
  const sounding_clock* clock = call->service(call, SOUNDING_CLOCK);
  clock->sleep(call, 1, on_waking, asking);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  return keep_first_param(call, params, context, "{\"modes\": [\"quick\"]}");
}

static const void* table(const char* id) {
  static const sounding_platform platform = {sizeof platform, ask};
  return strcmp(id, SOUNDING_PLATFORM) == 0 ? &platform : NULL;
}

V1_PLUGIN(
    "{\"kind\": \"platform\", \"name\": \"v1\", \"version\": \"1\", \"params\": {"
    "\"required\": [\"url\"], \"properties\": {\"url\": {\"type\": \"string\"},"
    "\"key_env\": {\"type\": \"string\", \"format\": \"secret-variable\", \"x-sent-to\": "
    "\"url\"}}}}")
