"""Replies that no recording covers, written from the vendors' descriptions. All are synthetic."""

import pytest

from standin import as_json
from vendors import (CHAT_TOKENS, PROTOCOLS, TOKENS, ask, candidate, chunk, claude_body,
                     claude_events, last_event, message, plain_events, platform, response, run,
                     sources, stream)

A, B = "https://a.example/1", "https://b.example/2"
PAGES = [{"url": A, "title": "甲"}, {"url": B, "title": "乙"}]
SECOND_CITED = [(A, "甲", False), (B, "乙", True)]
ONE_OF_EACH = ["deepseek-api", "doubao-api", "qianwen-api", "gemini-api", "claude-api"]


def search_call(status="completed", **action):
    return {"type": "web_search_call", "status": status, "action": {"type": "search", **action}}


def text_delta(text, index=0):
    return {"type": "response.output_text.delta", "output_index": index, "delta": text}


@pytest.fixture(params=["body", "stream", "bare-result"])
def as_response(request):
    """A Responses result in each form that it may arrive in."""
    def reply(result):
        if request.param == "body":
            return as_json(result)
        items = [{"type": "response.output_item.done", "item": item} for item in result["output"]]
        return stream(*items, last_event(result if request.param == "stream"
                                         else {**result, "output": []}))
    return reply


@pytest.mark.parametrize("streamed", [True, False])
def test_deepseek_gives_every_steps_thinking_and_its_billed_searches(ws, serve, streamed):
    calls = [{"status": "completed", "action": {"type": "search", "queries": ["一", "二"]},
              "sources": PAGES[:1]},
             {"status": "completed", "action": {"type": "open_page"}, "page": PAGES[1]}]
    extras = {"server_tool_calls": [{"reasoning_content": "先搜", "calls": calls}],
              "annotations": [{"url_citation": {"url": B, "title": B}}]}
    usage = {**CHAT_TOKENS, "server_tool_use": {"tool_search": 2}}
    whole = {"content": "好", "reasoning_content": "再答", **extras}
    reply = (stream(chunk(reasoning_content="先搜"), chunk(reasoning_content="再答"),
                    chunk(content="好"), chunk("stop", usage, **extras)) if streamed else
             as_json({"choices": [{"message": whole, "finish_reason": "stop"}], "usage": usage}))
    record = ask(ws, serve, "deepseek-api", reply)
    assert (record["final_answer"], record["thinking_process"]) == ("好", "先搜再答")
    assert sources(record) == SECOND_CITED
    assert (record["search_queries"], record["token_usage"]["searches"]) == (["一", "二"], 2)


@pytest.mark.parametrize("counter", [{}, {"server_tool_use": {"tool_search": 0}}])
def test_a_search_that_is_not_billed_has_still_run(ws, serve, counter):
    calls = [{"calls": [{"action": {"type": "search"}, "sources": PAGES}]}]
    server = serve(lambda request: stream(
        chunk("stop", {**CHAT_TOKENS, **counter}, content="好", server_tool_calls=calls)))
    done = run(ws, [platform("deepseek-api", server)])
    assert (done["outputs"][0]["searched"], done["costs"]["searches"]) == (True, 1)


def test_glm_keeps_a_page_that_has_no_address(ws, serve):
    pages = [{"link": "", "title": "甲", "media": "车报", "refer": "ref_2"},
             {"link": B, "title": "乙", "refer": "ref_1"}]
    text = "好[来源：ref_1，2026-06-01；来源：ref_2]。也好[ref_2]。"
    record = ask(ws, serve, "glm-api", as_json({
        "choices": [{"message": {"content": text}, "finish_reason": "stop"}], "web_search": pages}))
    assert (record["final_answer"], record["citations_known"]) == ("好。也好。", True)
    assert record["sources"] == [
        {"url": "", "title": "甲", "cited": True, "publisher": "车报", "positions": [1, 4]},
        {"url": B, "title": "乙", "cited": True, "positions": [1]}]


def test_kimis_sources_are_retrieved_and_not_cited(ws, serve, as_response):
    record = ask(ws, serve, "kimi-api", as_response(response(
        search_call(query="六座", sources=PAGES),
        {"type": "reasoning", "summary": [{"text": "想"}]}, message("好[1]"))))
    assert (record["final_answer"], record["thinking_process"]) == ("好", "想")
    assert sources(record) == [(A, "甲", False), (B, "乙", False)]
    assert (record["searched"], record["search_queries"]) == (True, ["六座"])
    assert record["citations_known"] is False
    assert (record["model"], record["token_usage"]["searches"]) == ("served", 1)


def test_doubao_streams_its_citations(ws, serve):
    record = ask(ws, serve, "doubao-api", stream(
        {"type": "response.reasoning_summary_text.delta", "delta": "想"},
        {"type": "response.output_item.added", "output_index": 1, "item": {"phase": "commentary"}},
        text_delta("我查一下", 1), text_delta("好", 2),
        {"type": "response.output_text.annotation.added", "annotation": PAGES[0]},
        last_event(response(usage={**TOKENS, "tool_usage": {"web_search": 3}})),
        b"data: [DONE]\n\n"))
    assert (record["final_answer"], record["thinking_process"]) == ("好", "想")
    assert sources(record) == [(A, "甲", True)]
    assert record["token_usage"]["searches"] == 3


def test_doubaos_assistant_tool_answers_in_blocks(ws, serve, as_response):
    record = ask(ws, serve, "doubao-api", as_response(response({
        "type": "doubao_app_call", "blocks": [
            {"type": "reasoning_text", "reasoning_text": "想"},
            {"type": "search", "queries": ["六座"], "results": [{"text_card": PAGES[0]}]},
            {"type": "output_text", "text": "好"}]})))
    assert (record["final_answer"], record["thinking_process"]) == ("好", "想")
    assert (sources(record), record["search_queries"]) == ([(A, "甲", False)], ["六座"])


def test_tokenhub_spells_usage_as_chat_does(ws, serve, as_response):
    record = ask(ws, serve, "yuanbao-api", as_response(response(
        message("好[2]", {"index": 2, **PAGES[1]}),
        usage={**CHAT_TOKENS, "tool_usage": {"web_search_call": 2}})))
    assert sources(record) == [(B, "乙", True)]
    assert (record["final_answer"], record["sources"][0]["positions"]) == ("好", [1])
    assert record["token_usage"].items() >= {**CHAT_TOKENS, "searches": 2}.items()


def test_perplexitys_markers_point_at_its_results(ws, serve, as_response):
    results = [{"id": 4, **PAGES[0]}, {"id": 1, **PAGES[1]}]
    usage = {**TOKENS, "input_tokens_details": {"cache_read_input_tokens": 4},
             "tool_calls_details": {"search_web": {"invocation": 2}, "fetch": {"invocation": 5}}}
    record = ask(ws, serve, "perplexity-api", as_response(response(
        {"type": "search_results", "queries": ["六座"], "results": results}, message("好[1]"),
        usage=usage)))
    assert (sources(record), record["search_queries"]) == (SECOND_CITED, ["六座"])
    assert record["token_usage"].items() >= {"cached_tokens": 4, "searches": 2}.items()


def test_a_tracking_tag_does_not_make_a_cited_page_a_second_source(ws, serve, as_response):
    record = ask(ws, serve, "openai-api", as_response(response(
        search_call(sources=PAGES), message("好", {"url": B + "?utm_source=openai"}))))
    assert sources(record) == SECOND_CITED


@pytest.mark.parametrize("preset, lists, marker", [
    ("glm-api", {"web_search": [{"link": ""}, {"link": A, "title": "甲"},
                                {"link": B, "title": "乙"}]}, "[ref_3]"),
    ("ernie-api", {"search_results": PAGES}, "^[2]^"),
])
def test_a_list_beside_the_choices_holds_the_sources(ws, serve, preset, lists, marker):
    record = ask(ws, serve, preset, stream(chunk(top=lists), chunk(content="好" + marker),
                                           chunk("normal", CHAT_TOKENS, lists)))
    assert (sources(record), record["searched"]) == (SECOND_CITED, True)


@pytest.mark.parametrize("reason, status", [("max_output_tokens", "truncated"), (None, "truncated"),
                                            ("content_filter", "refused")])
def test_an_incomplete_response_is_no_answer(ws, serve, as_response, reason, status):
    result = response(message("半"), status="incomplete", incomplete_details={"reason": reason})
    assert ask(ws, serve, "openai-api", as_response(result))["status"] == status


def test_a_failed_response_keeps_its_bill(ws, serve, as_response):
    result = response(status="failed", error={"code": "server_error", "message": "lost"})
    record = ask(ws, serve, "openai-api", as_response(result), code=3)
    assert "(server_error): lost" in record["error"]
    assert record["token_usage"]["completion_tokens"] == 20


@pytest.mark.parametrize("preset, last, words", [
    ("doubao-api", {"type": "error", "code": "AccountOverdueError", "message": "x"}, "of credit"),
    ("doubao-api", {"type": "error", "code": None, "message": "lost"}, "lost"),
    ("perplexity-api", {"type": "response.failed", "error": {"message": "lost"}}, "lost"),
    ("perplexity-api", {"type": "response.cancelled"}, "broke off"),
    ("openai-api", {"type": "response.failed"}, "broke off"),
    ("openai-api", {"type": "response.in_progress"}, "ended before"),
])
def test_a_response_stream_that_fails_keeps_its_text(ws, serve, preset, last, words):
    record = ask(ws, serve, preset, stream(text_delta("半"), last), code=3)
    assert (record["status"], record["final_answer"]) == ("failed", "半")
    assert words in record["error"]


@pytest.mark.parametrize("preset, body", [
    ("kimi-api", response(search_call("failed"), message("好"))),
    ("claude-api", claude_body(
        [{"type": "web_search_tool_result", "content": {"error_code": "unavailable"}},
         {"type": "text", "text": "好"}], server_tool_use={"web_search_requests": 1})),
])
def test_a_search_that_failed_did_not_run(ws, serve, preset, body):
    assert ask(ws, serve, preset, as_json(body))["searched"] is False


def test_dashscope_gives_the_real_status_in_a_comment(ws, serve):
    reply = stream(b"id:1\nevent:error\n:HTTP_STA", b"TUS/40",
                   b'3\ndata:{"code":"AccessDenied","message":"no"}\n\n')
    assert "Check the key in TEST_KEY. HTTP 403" in ask(ws, serve, "qianwen-api", reply, 3)["error"]


def test_geminis_thoughts_are_apart_and_its_sources_go_on_across_events(ws, serve):
    thought = {"candidates": [{"content": {"parts": [{"text": "想", "thought": True}]}}]}
    first = {"groundingChunks": [{"web": {"uri": A, "title": "a.example"}}]}
    rest = {"groundingChunks": [{"web": {"uri": B, "title": "b.example"}}],
            "groundingSupports": [{"groundingChunkIndices": [1]}]}
    record = ask(ws, serve, "gemini-api", stream(
        thought, candidate("很", None, groundingMetadata=first),
        candidate("好", groundingMetadata=rest)))
    assert (record["final_answer"], record["thinking_process"]) == ("很好", "想")
    assert sources(record) == [(A, "a.example", False), (B, "b.example", True)]


def test_anthropics_cache_is_billed_beside_its_input(ws, serve):
    body = claude_body([{"type": "text", "text": "好"}], cache_read_input_tokens=100,
                       cache_creation_input_tokens=1000)
    assert ask(ws, serve, "claude-api", as_json(body))["token_usage"].items() >= {
        "prompt_tokens": 10, "cached_tokens": 100, "billed_input_tokens": 1110}.items()


def test_anthropics_opening_count_is_not_taken_for_the_bill(ws, serve):
    events = claude_events([[{"type": "text", "text": "半"}]])[:-2]
    failure = {"type": "error", "error": {"type": "overloaded_error", "message": "busy"}}
    record = ask(ws, serve, "claude-api", stream(*events, failure), code=3)
    assert record["token_usage"]["completion_tokens"] is None
    assert "overloaded_error" in record["error"]


@pytest.mark.parametrize("preset", ONE_OF_EACH)
def test_a_finished_stream_that_stays_open_is_not_waited_for(ws, serve, preset):
    server = serve(lambda request: stream(*plain_events(PROTOCOLS[preset]), server.release.wait))
    # With these limits, waiting would outlast the harness's own patience.
    done = run(ws, [platform(preset, server, limits={"timeout_s": 3600}, idle_timeout_s=0)])
    assert done["outputs"][0]["token_usage"]["completion_tokens"] == 20


@pytest.mark.parametrize("preset", ONE_OF_EACH)
def test_a_reply_over_the_size_limit_is_refused(ws, serve, preset):
    reply = stream(*plain_events(PROTOCOLS[preset], "长" * 1000))
    assert "larger than" in ask(ws, serve, preset, reply, code=3, max_reply_bytes=2000)["error"]
