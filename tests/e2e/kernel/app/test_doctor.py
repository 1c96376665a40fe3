"""`doctor --call` against stand-ins. Every reply is synthetic."""

import pytest

from standin import answer, as_json, error
from vendors import CHAT_TOKENS, KEY, message, platform, response

PAGE = {"link": "https://a.example/1", "title": "甲", "refer": "ref_1"}
SEARCH = {"type": "web_search_call", "status": "completed"}


def glm(text, *pages, usage=CHAT_TOKENS, finish="stop"):
    return as_json({"choices": [{"message": {"content": text}, "finish_reason": finish}],
                    "usage": usage, "web_search": pages})


def write_config(ws, **lists):
    ws.env["TEST_KEY"] = KEY
    ws.write("exp.yaml", {"inputs": ["q"], **lists})


@pytest.mark.parametrize("preset, reply, statuses, state, words", [
    ("glm-api", glm("好[ref_1]", PAGE), "passed passed passed passed", "ready", "it answered in"),
    ("ollama", glm("好", usage=None), "passed skipped skipped skipped", "ready", "it answered in"),
    ("glm-api", glm("好"), "passed failed skipped passed", "not ready", "and did not"),
    ("openai-api", as_json(response(SEARCH, message("好"))), "passed passed failed passed",
     "not ready", "citations are lost"),
    ("glm-api", glm("好[ref_1]", {**PAGE, "link": ""}), "passed passed unknown passed",
     "partly ready", "no address"),
    ("kimi-api", as_json(response({**SEARCH, "sources": [PAGE]}, message("好"))),
     "passed passed unknown passed", "partly ready", "which of them are cited"),
    ("glm-api", glm("好[ref_1]", PAGE, usage=None), "passed passed passed unknown", "partly ready",
     "no token counts"),
    ("glm-api", glm("好[ref_1]<|note|>", PAGE), "unknown passed passed passed", "partly ready",
     "<|note|>"),
    ("glm-api", glm("半", PAGE, finish="length"), "failed skipped skipped skipped", "not ready",
     "cut off"),
    ("glm-api", error(400, code="1301"), "failed skipped skipped skipped", "not ready", "refused"),
    ("glm-api", error(400, code="1211"), "failed skipped skipped skipped", "not ready",
     "lists glm-6"),
])
def test_each_check_is_shown(ws, serve, preset, reply, statuses, state, words):
    server = serve(lambda request: reply, models=["glm-6"])
    write_config(ws, platforms=[platform(preset, server)])
    command = ("doctor", "--config", "exp.yaml", "--call")
    code = int(state == "not ready")

    finding = ws.json(*command, code=code)[0]
    assert list(finding["checks"]) == ["answer", "search", "sources", "usage"]
    assert [check["status"] for check in finding["checks"].values()] == statuses.split()
    assert (finding["name"], finding["ready"], finding["called"]) == (preset, not code, True)
    assert words in finding["reason"] and len(server.requests) == 1

    lines = [" ".join(line.split()) for line in ws.call(*command, code=code).stdout.splitlines()]
    assert lines[0].startswith(f"{preset} {state} ") and words in lines[0]
    if not statuses.startswith("failed"):
        assert [line.split()[1] for line in lines[1:5]] == statuses.split()


def test_only_a_sampled_platform_is_asked_to_search(ws, serve):
    sampled, judging = serve(lambda request: answer(request, "好")), serve()
    write_config(ws, platforms=[sampled.platform("sampled")],
                 models=[platform("deepseek-api", judging)])
    findings = ws.json("doctor", "--config", "exp.yaml", "--call")
    assert findings[1]["checks"]["search"]["status"] == "skipped"
    assert "搜索" in sampled.requests[0].question and "OK" in judging.requests[0].question
