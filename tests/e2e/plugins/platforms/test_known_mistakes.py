"""Ways in which other clients have mishandled these services. The replies are synthetic."""

import pytest

from standin import as_json, error
from vendors import (CHAT_TOKENS, answering, ask, candidate, chunk, claude_body, claude_events,
                     platform, run, sources, stream)

PAGE = {"url": "https://a.example/1", "title": "甲"}
FINISH = chunk("stop", CHAT_TOKENS)


def calls_made(ws, serve, preset, first_reply, code=0, attempts=4, **params):
    """The run, and how many calls it took, where only the first call gets `first_reply`."""
    server = serve(lambda request: answering(preset)(request) if request.number else first_reply)
    done = run(ws, [platform(preset, server, limits={"attempts": attempts}, **params)], code=code)
    return done, len(server.requests)


def test_a_keep_alive_comment_does_not_end_the_stream(ws, serve):
    reply = stream(b": keep-alive\n\n", chunk(content="很"), b": keep-alive\n\n",
                   chunk(content="好"), FINISH)
    assert ask(ws, serve, "deepseek-api", reply)["final_answer"] == "很好"


def test_a_comment_after_an_id_is_no_empty_event(ws, serve):
    reply = stream(b"id: 1\n", chunk(content="好"), b": ping\n\n", b"id: 2\n\n", FINISH)
    assert ask(ws, serve, "deepseek-api", reply)["final_answer"] == "好"


def test_a_silent_stream_times_out_and_its_text_is_a_failed_attempt(ws, serve):
    server = serve(lambda request: stream(chunk(content="半"), server.release.wait))
    [record] = run(ws, [platform("deepseek-api", server, idle_timeout_s=0.5)], code=3)["outputs"]
    assert record["status"] == "failed"
    assert "nothing arrived" in record["error"]


def test_kimis_429_for_no_balance_is_not_retried(ws, serve):
    reply = error(429, type="exceeded_current_quota_error")
    done, calls = calls_made(ws, serve, "kimi-api", reply, code=3)
    assert calls == 1 and "out of credit" in done.stderr


def test_dashscopes_insufficient_quota_is_only_a_throttle(ws, serve):
    reply = error(429, "You exceeded your current quota", code="insufficient_quota")
    done, calls = calls_made(ws, serve, "qianwen-api", reply)
    assert (done.counts, calls) == ({"succeeded": 1}, 2)


@pytest.mark.parametrize("field", [{"code": "1113"}, {"code": 1113}, {"type": "1113"}])
def test_zhipus_1113_is_fatal_as_a_code_or_a_type(ws, serve, field):
    done, calls = calls_made(ws, serve, "glm-api", error(429, **field), code=3)
    assert calls == 1 and "out of credit" in done.stderr


@pytest.mark.parametrize("after, tokens", [([], 7), ([{"choices": [], "usage": CHAT_TOKENS}], 20)])
def test_usage_inside_a_choice_is_read_and_never_added(ws, serve, after, tokens):
    finish = {"choices": [{"finish_reason": "stop",
                           "usage": {"prompt_tokens": 3, "completion_tokens": 7}}]}
    record = ask(ws, serve, "kimi-api", stream(chunk(content="好"), finish, *after), protocol="chat")
    assert record["token_usage"]["completion_tokens"] == tokens


@pytest.mark.parametrize("reason, status, calls", [
    ("sensitive", "refused", 1), ("model_context_window_exceeded", "truncated", 1),
    ("network_error", "ok", 2)])
def test_glms_own_finish_reasons_keep_their_meaning(ws, serve, reason, status, calls):
    done, made = calls_made(ws, serve, "glm-api", stream(chunk(content="半"), chunk(reason)))
    [record] = done["outputs"]
    assert (record["status"], made) == (status, calls)
    assert record["finish_reason"] == ("stop" if status == "ok" else reason)


def test_thinking_that_uses_the_whole_limit_is_truncated_and_no_answer(ws, serve):
    record = ask(ws, serve, "deepseek-api", stream(chunk(reasoning_content="想"), chunk("length")))
    assert (record["status"], record["final_answer"]) == ("truncated", "")


def test_thinking_is_read_under_either_name_but_once(ws, serve):
    reply = stream(chunk(reasoning="一"), chunk(reasoning="二", reasoning_content="二"),
                   chunk(content="好"), FINISH)
    assert ask(ws, serve, "ollama", reply)["thinking_process"] == "一二"


def test_geminis_byte_offsets_and_stray_indices_misplace_no_citation(ws, serve):
    chunks = [{"web": {"uri": f"https://redirect.example/{n}", "title": f"{n}.example"}}
              for n in "ab"]
    supports = [{"segment": {"startIndex": 6, "endIndex": 12}, "groundingChunkIndices": [1]},
                {"segment": {"partIndex": 4, "endIndex": 999}, "groundingChunkIndices": [2, -1]}]
    record = ask(ws, serve, "gemini-api", as_json(candidate(
        "理想很好", groundingMetadata={"groundingChunks": chunks, "groundingSupports": supports})))
    assert record["final_answer"] == "理想很好"
    assert [source[1:] for source in sources(record)] == [("a.example", False), ("b.example", True)]


@pytest.mark.parametrize("streamed", [True, False])
def test_a_paused_turn_is_sent_back_and_continued(ws, serve, streamed):
    call = {"type": "server_tool_use", "id": "s1", "name": "web_search"}
    result = {"type": "web_search_tool_result", "content": [{**PAGE, "encrypted_content": "E"}]}
    blocks = [{"type": "thinking", "thinking": "想", "signature": "S"},
              {**call, "input": {"query": "六座"}}, result,
              {"type": "text", "text": "首先，", "citations": [PAGE]}]
    pieces = [[{"type": "thinking", "thinking": ""}, {"thinking": "想"}, {"signature": "S"}],
              [{**call, "input": {}}, {"partial_json": '{"query":'}, {"partial_json": '"六座"}'}],
              [result], [{"type": "text", "text": ""}, {"citation": PAGE}, {"text": "首先，"}]]
    searches = {"server_tool_use": {"web_search_requests": 1}}
    paused = (stream(*claude_events(pieces, "pause_turn", **searches)) if streamed
              else as_json(claude_body(blocks, "pause_turn", **searches)))
    server = serve(lambda request: answering("claude-api")(request) if request.number else paused)
    [record] = run(ws, [platform("claude-api", server)])["outputs"]

    first, second = (request.body for request in server.requests)
    assert second == {**first, "max_tokens": first["max_tokens"] - 20,
                      "messages": [*first["messages"], {"role": "assistant", "content": blocks}]}
    assert (record["final_answer"], record["search_queries"]) == ("首先，好", ["六座"])
    assert record["token_usage"].items() >= {"prompt_tokens": 20, "completion_tokens": 40,
                                             "searches": 1}.items()


@pytest.mark.parametrize("limit, calls", [(1000, 4), (40, 2)])
def test_a_turn_that_keeps_pausing_is_truncated(ws, serve, limit, calls):
    server = serve(lambda _: as_json(claude_body([{"type": "text", "text": "半"}], "pause_turn")))
    [record] = run(ws, [platform("claude-api", server, max_output_tokens=limit)])["outputs"]
    assert (record["status"], len(server.requests)) == ("truncated", calls)
    assert record["token_usage"]["completion_tokens"] == 20 * calls


def test_an_ark_bots_references_are_read_from_any_chunk(ws, serve):
    reply = stream(chunk(content="很"), chunk(content="好", top={"references": [PAGE]}), FINISH)
    record = ask(ws, serve, "doubao-api", reply, protocol="chat", search=False)
    assert sources(record) == [(PAGE["url"], "甲", False)]


def test_a_search_that_is_silently_ignored_is_recorded_and_reported(ws, serve):
    done, _ = calls_made(ws, serve, "deepseek-api", stream(chunk(content="好"), FINISH))
    [record] = done["outputs"]
    assert (record["search_requested"], record["searched"]) == (True, False)
    assert "was asked to search the web" in done.stderr + str(done.brief)


@pytest.mark.parametrize("mode", ["quick", "deep"])
def test_qwen_is_told_whether_to_think_streams_if_so_and_a_400_is_not_retried(ws, serve, mode):
    server = serve(lambda _: as_json({"code": "InvalidParameter", "message": "no"}, 400))
    run(ws, [platform("qianwen-api", server, limits={"attempts": 4}, stream=False)], code=3,
        mode=mode)
    [request] = server.requests
    thinks = mode == "deep"
    assert request.body["parameters"]["enable_thinking"] is thinks
    assert ("x-dashscope-sse" in request.headers) is thinks
    assert ("incremental_output" in request.body["parameters"]) is thinks
