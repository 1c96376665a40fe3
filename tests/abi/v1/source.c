/* Emits each row of a file as a note, keeps its presets as a file, and remembers that it ran. Its
 * command repeats the line that it hears. */
#include "common.h"

#include <sounding/abi/artifacts.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/rows.h>
#include <sounding/abi/state.h>

static int32_t on_row(void* context, sounding_view row, uint64_t line) {
  char id[32];
  sprintf(id, "line-%llu", (unsigned long long)line);
  const sounding_record record = {.size = sizeof record,
                                  .kind = sounding_view_of("note"),
                                  .id = sounding_view_of(id),
                                  .text = row};
  sounding_call* call = context;
  return call->emit_record(call, &record) == SOUNDING_OK;
}

static void collect(void* self, sounding_call* call, const sounding_record* parent) {
  (void)parent;
  const sounding_artifacts* artifacts = call->service(call, SOUNDING_ARTIFACTS);
  const sounding_presets* presets = call->service(call, SOUNDING_PRESETS);
  const sounding_rows* rows = call->service(call, SOUNDING_ROWS);
  const sounding_state* state = call->service(call, SOUNDING_STATE);
  const sounding_view key = sounding_view_of("ran");
  char file[4200];
  snprintf(file, sizeof file, "{\"path\": \"%s\"}", (const char*)self);
  sounding_view lent = {0};

  sounding_status status = state->get(call, key, &lent);
  if (lent.size > 0) call->emit(call, sounding_view_of("{\"notice\": {\"en\": \"Once more.\"}}"));
  if (status == SOUNDING_OK) status = state->put(call, key, NULL, key, 0, NULL);
  if (status == SOUNDING_OK)
    status = presets->read(call, sounding_view_of(""), sounding_view_of("{}"), &lent);
  if (status == SOUNDING_OK) status = artifacts->keep(call, sounding_view_of("v1.json"), lent, 0);
  if (status == SOUNDING_OK) status = rows->read(call, sounding_view_of(file), on_row, call);
  end_with(call, status);
}

static void on_line(void* context, sounding_status status, sounding_view line) {
  sounding_call* call = context;
  char result[256];
  snprintf(result, sizeof result, "{\"text\": \"heard %.*s\"}", (int)line.size, line.data);
  if (status == SOUNDING_OK) call->emit(call, sounding_view_of(result));
  call->finish(call, status, line);
}

static void run(void* self, sounding_call* call, sounding_view request) {
  (void)self;
  show(call, "command_request", request);
  const sounding_dialogue* dialogue = call->service(call, SOUNDING_DIALOGUE);
  dialogue->say(call, sounding_view_of("{\"text\": \"say something\"}"));
  dialogue->hear(call, 60000, on_line, call);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  return keep_first_param(call, params, context, "{\"blocking\": true}");
}

static const void* table(const char* id) {
  static const sounding_source source = {sizeof source, collect};
  static const sounding_commands commands = {sizeof commands, run};
  if (strcmp(id, SOUNDING_COMMANDS) == 0) return &commands;
  return strcmp(id, SOUNDING_SOURCE) == 0 ? &source : NULL;
}

V1_PLUGIN(
    "{\"kind\": \"source\", \"name\": \"v1\", \"version\": \"1\", \"params\": {"
    "\"required\": [\"path\"], \"properties\": {\"path\": {\"type\": \"string\", \"format\": "
    "\"path\"}}},"
    "\"commands\": [{\"name\": \"v1 repeat\", \"has_dialogue\": true}]}")
