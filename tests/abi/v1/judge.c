/* Asks a model about each record. It is correct if the answer begins with "y". */
#include "common.h"

#include <sounding/abi/model.h>

static const char* const correct_result = "{\"label\": \"correct\", \"score\": 1}";
static const char* const wrong_result = "{\"label\": \"incorrect\", \"score\": 0}";

static void on_answer(void* context, sounding_status status, sounding_view text) {
  sounding_call* call = context;
  const char* result = text.size > 0 && text.data[0] == 'y' ? correct_result : wrong_result;
  call->emit_verdict(call, 0, status, status == SOUNDING_OK ? sounding_view_of(result) : text);
  succeed(call);
}

static void judge(void* self, sounding_call* call, const sounding_record* const* records,
                  size_t count) {
  if (count == 0) {
    succeed(call);
    return;
  }
  show(call, "details", records[0]->details);
  const sounding_model* model = call->service(call, SOUNDING_MODEL);
  const sounding_question question = {sizeof question, records[0]->text, sounding_view_of("{}")};
  model->ask(call, sounding_view_of(self), &question, on_answer, call);
}

static void correct(void* self, sounding_call* call, const sounding_record* record,
                    sounding_view correction) {
  (void)self;
  (void)record;
  show(call, "correction", correction);
  call->emit(call, sounding_view_of(correct_result));
  succeed(call);
}

static void* create(sounding_call* call, sounding_view params, sounding_view context) {
  return keep_first_param(call, params, context, "{\"models\": [\"referee\"]}");
}

static const void* table(const char* id) {
  static const sounding_judge judging = {sizeof judging, judge, correct};
  return strcmp(id, SOUNDING_JUDGE) == 0 ? &judging : NULL;
}

V1_PLUGIN(
    "{\"kind\": \"judge\", \"name\": \"v1\", \"version\": \"1\", \"gives\": \"label\", \"params\": "
    "{"
    "\"required\": [\"llm\"], \"properties\": {\"llm\": {\"type\": \"string\", \"format\": "
    "\"model\"}}}}")
