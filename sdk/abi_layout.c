/* Version 1 of the ABI, pinned. A new member adds a line here, and no line ever changes. */
#include <sounding/abi.h>
#include <sounding/abi/artifacts.h>
#include <sounding/abi/browser.h>
#include <sounding/abi/clock.h>
#include <sounding/abi/dialogue.h>
#include <sounding/abi/evidence.h>
#include <sounding/abi/http.h>
#include <sounding/abi/messages.h>
#include <sounding/abi/model.h>
#include <sounding/abi/pacing.h>
#include <sounding/abi/presets.h>
#include <sounding/abi/query.h>
#include <sounding/abi/rows.h>
#include <sounding/abi/secrets.h>
#include <sounding/abi/state.h>
#include <sounding/abi/statistics.h>

#include <assert.h>

/* The figures are those of 64-bit systems. */
#define PINNED(claim) static_assert(sizeof(void*) != 8 || (claim), #claim)
#define MEMBER(type, member, offset, width) \
  PINNED(offsetof(type, member) == (offset) && sizeof(((type*)NULL)->member) == (width))
#define CLOSED(type, width) PINNED(sizeof(type) == (width))

PINNED(SOUNDING_ABI_VERSION == 1);
PINNED(SOUNDING_OK == 0);
PINNED(SOUNDING_CANCELLED == 1);
PINNED(SOUNDING_TIMEOUT == 2);
PINNED(SOUNDING_RATE_LIMITED == 3);
PINNED(SOUNDING_TRANSIENT == 4);
PINNED(SOUNDING_OUT_OF_CREDIT == 5);
PINNED(SOUNDING_LOGIN_NEEDED == 6);
PINNED(SOUNDING_BLOCKED == 7);
PINNED(SOUNDING_INVALID_INPUT == 8);
PINNED(SOUNDING_INTERNAL == 9);
PINNED(SOUNDING_LOG_DEBUG == 0);
PINNED(SOUNDING_LOG_INFO == 1);
PINNED(SOUNDING_LOG_WARNING == 2);
PINNED(SOUNDING_LOG_ERROR == 3);

MEMBER(sounding_view, data, 0, 8);
MEMBER(sounding_view, size, 8, 8);
CLOSED(sounding_view, 16);

MEMBER(sounding_record, size, 0, 4);
MEMBER(sounding_record, kind, 8, 16);
MEMBER(sounding_record, status, 24, 16);
MEMBER(sounding_record, error, 40, 16);
MEMBER(sounding_record, id, 56, 16);
MEMBER(sounding_record, query, 72, 16);
MEMBER(sounding_record, platform, 88, 16);
MEMBER(sounding_record, text, 104, 16);
MEMBER(sounding_record, details, 120, 16);
MEMBER(sounding_record, output_id, 136, 16);
MEMBER(sounding_record, verdict, 152, 16);
MEMBER(sounding_record, review, 168, 16);
MEMBER(sounding_record, expires_ms, 184, 8);
MEMBER(sounding_record, coded_error, 192, 16);

MEMBER(sounding_ratio, numerator, 0, 8);
MEMBER(sounding_ratio, denominator, 8, 8);
CLOSED(sounding_ratio, 16);

MEMBER(sounding_tally, size, 0, 4);
MEMBER(sounding_tally, ratios, 8, 8);
MEMBER(sounding_tally, count, 16, 8);
MEMBER(sounding_tally, question_type, 24, 16);
MEMBER(sounding_tally, facets, 40, 16);

MEMBER(sounding_call, size, 0, 4);
MEMBER(sounding_call, emit, 8, 8);
MEMBER(sounding_call, emit_record, 16, 8);
MEMBER(sounding_call, emit_verdict, 24, 8);
MEMBER(sounding_call, emit_tally, 32, 8);
MEMBER(sounding_call, finish, 40, 8);
MEMBER(sounding_call, log, 48, 8);
MEMBER(sounding_call, service, 56, 8);
MEMBER(sounding_call, last_error, 64, 8);

MEMBER(sounding_question, size, 0, 4);
MEMBER(sounding_question, text, 8, 16);
MEMBER(sounding_question, options, 24, 16);

MEMBER(sounding_platform, size, 0, 4);
MEMBER(sounding_platform, ask, 8, 8);

MEMBER(sounding_source, size, 0, 4);
MEMBER(sounding_source, collect, 8, 8);

MEMBER(sounding_judge, size, 0, 4);
MEMBER(sounding_judge, judge, 8, 8);
MEMBER(sounding_judge, correct, 16, 8);

MEMBER(sounding_metric, size, 0, 4);
MEMBER(sounding_metric, begin, 8, 8);
MEMBER(sounding_metric, measure, 16, 8);
MEMBER(sounding_metric, conclude, 24, 8);

MEMBER(sounding_reporter, size, 0, 4);
MEMBER(sounding_reporter, report, 8, 8);

MEMBER(sounding_commands, size, 0, 4);
MEMBER(sounding_commands, run, 8, 8);

MEMBER(sounding_plugin, size, 0, 4);
MEMBER(sounding_plugin, abi_version, 4, 4);
MEMBER(sounding_plugin, manifest, 8, 8);
MEMBER(sounding_plugin, create, 16, 8);
MEMBER(sounding_plugin, destroy, 24, 8);
MEMBER(sounding_plugin, table, 32, 8);

MEMBER(sounding_artifacts, size, 0, 4);
MEMBER(sounding_artifacts, stage, 8, 8);
MEMBER(sounding_artifacts, keep, 16, 8);

MEMBER(sounding_browser, size, 0, 4);
MEMBER(sounding_browser, act, 8, 8);

MEMBER(sounding_clock, size, 0, 4);
MEMBER(sounding_clock, now_ms, 8, 8);
MEMBER(sounding_clock, sleep, 16, 8);

MEMBER(sounding_dialogue, size, 0, 4);
MEMBER(sounding_dialogue, say, 8, 8);
MEMBER(sounding_dialogue, hear, 16, 8);

MEMBER(sounding_http_header, name, 0, 16);
MEMBER(sounding_http_header, value, 16, 16);
CLOSED(sounding_http_header, 32);

MEMBER(sounding_http_request, size, 0, 4);
MEMBER(sounding_http_request, method, 8, 16);
MEMBER(sounding_http_request, url, 24, 16);
MEMBER(sounding_http_request, headers, 40, 8);
MEMBER(sounding_http_request, header_count, 48, 8);
MEMBER(sounding_http_request, body, 56, 16);
MEMBER(sounding_http_request, idle_timeout_s, 72, 8);
MEMBER(sounding_http_request, max_body_bytes, 80, 8);

MEMBER(sounding_http_listener, size, 0, 4);
MEMBER(sounding_http_listener, context, 8, 8);
MEMBER(sounding_http_listener, head, 16, 8);
MEMBER(sounding_http_listener, chunk, 24, 8);
MEMBER(sounding_http_listener, done, 32, 8);

MEMBER(sounding_http, size, 0, 4);
MEMBER(sounding_http, send, 8, 8);

MEMBER(sounding_model, size, 0, 4);
MEMBER(sounding_model, ask, 8, 8);

MEMBER(sounding_pace, key, 0, 16);
MEMBER(sounding_pace, busy_ms, 16, 8);
CLOSED(sounding_pace, 24);

MEMBER(sounding_pacing, size, 0, 4);
MEMBER(sounding_pacing, take, 8, 8);
MEMBER(sounding_pacing, rest, 16, 8);
MEMBER(sounding_pacing, take_next, 24, 8);

MEMBER(sounding_evidence, size, 0, 4);
MEMBER(sounding_evidence, counted, 8, 8);

MEMBER(sounding_estimate, value, 0, 8);
MEMBER(sounding_estimate, low, 8, 8);
MEMBER(sounding_estimate, high, 16, 8);
MEMBER(sounding_estimate, p_value, 24, 8);

MEMBER(sounding_statistics, size, 0, 4);
MEMBER(sounding_statistics, rate, 8, 8);
MEMBER(sounding_statistics, difference, 16, 8);

MEMBER(sounding_messages, size, 0, 4);
MEMBER(sounding_messages, translate, 8, 8);
MEMBER(sounding_messages, log, 16, 8);

MEMBER(sounding_presets, size, 0, 4);
MEMBER(sounding_presets, read, 8, 8);

MEMBER(sounding_query, size, 0, 4);
MEMBER(sounding_query, records, 8, 8);
MEMBER(sounding_query, earlier, 16, 8);

MEMBER(sounding_rows, size, 0, 4);
MEMBER(sounding_rows, read, 8, 8);

MEMBER(sounding_secrets, size, 0, 4);
MEMBER(sounding_secrets, get, 8, 8);

MEMBER(sounding_state, size, 0, 4);
MEMBER(sounding_state, get, 8, 8);
MEMBER(sounding_state, put, 16, 8);
MEMBER(sounding_state, each, 24, 8);
