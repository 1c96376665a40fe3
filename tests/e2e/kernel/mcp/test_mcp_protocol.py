"""The two revisions of the protocol, with the official client and with malformed input."""

import json
import random
import subprocess

import pytest
from harness import BUILD, ROOT, answers, brand
from mcp_client import META, Agent
from python_kit import plugin

SDK_PYTHON = BUILD / "python-tests/bin/python"
REVISION = "io.modelcontextprotocol/protocolVersion"


@pytest.fixture
def collected(ws):
    return ws.run({"sources": ws.source(answers("理想L9很好", "蔚来ES8更好")), **brand()})


@pytest.mark.parametrize("mode, revision", [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_the_official_client(ws, collected, mode, revision):
    done = subprocess.run(
        [SDK_PYTHON, ROOT / "tests/e2e/support/mcp_sdk_session.py", mode, ws.program, "mcp",
         "--allow-runs"], cwd=ws.folder, env=ws.env, text=True, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert (seen["revision"], seen["server"]) == (revision, "sounding")
    assert "untrusted data" in seen["instructions"]
    assert {"list_clients", "get_evidence", "stop_job", "leads_set"} <= set(seen["tools"])
    assert seen["followed"]["result"]["state"] == "complete"
    assert seen["run"]["run_id"] == seen["followed"]["run_id"] != collected.id
    assert seen["run"]["metrics"][0]["figures"][0]["value"] == 0.5
    assert "蔚来ES8" in json.dumps(seen["rivals"], ensure_ascii=False)
    assert "Did you mean 'run'?" in seen["mistake"]


def test_each_revision_has_its_own_rules(ws, collected):
    agent = Agent(ws)

    def ask(method, **params):
        agent.send(id="一", method=method, params=params)
        answer = agent.answer_to("一")
        return answer.get("result", answer.get("error"))

    assert "initialize" in ask("tools/list")["message"]
    assert ask("tools/list", _meta={REVISION: "2026-07-28"})["code"] == -32602
    assert ask("tools/list", _meta={**META, REVISION: "1900-01-01"}) == {
        "code": -32022, "message": "unsupported protocol version",
        "data": {"supported": ["2026-07-28", "2025-11-25"], "requested": "1900-01-01"}}
    for method in "server/discover", "tools/list":
        assert ask(method, _meta=META).keys() >= {"resultType", "ttlMs", "cacheScope", "_meta"}
    for method in "ping", "resources/list":
        assert ask(method, _meta=META)["code"] == -32601
    assert ask("tools/call", name="nothing", _meta=META)["code"] == -32602

    for wanted, given in [("2025-11-25",) * 2, ("2025-06-18",) * 2, ("2025-03-26", "2024-11-05"),
                          ("2099-01-01", "2025-11-25"), ("1", "2025-11-25")]:
        assert ask("initialize", protocolVersion=wanted)["protocolVersion"] == given
    agent.send(method="notifications/initialized")
    assert ask("ping") == {}
    assert ask("tools/list").keys() == {"tools"}
    assert agent.close() == []


def test_requests_that_are_piped_in_are_answered(ws, collected):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
               "params": {"name": "get_run", "_meta": META}}
    ws.write("requests", "\ufeff" + json.dumps(request) + "\r\n\r\n" +
             json.dumps({**request, "id": 2}))
    with (ws.folder / "requests").open() as requests:
        lines = ws.call("mcp", "--log-level", "debug", stdin=requests).stdout.splitlines()
    assert [json.loads(line)["result"]["structuredContent"]["run_id"] for line in lines] == [
        collected.id] * 2


def test_a_message_past_a_limit_is_refused(ws, collected):
    agent = Agent(ws)
    for line in (b'"' + b"x" * 2**20 + b'"', b"[" * 100_000, b"[" + b"{}," * 300_000 + b"{}]",
                 b" " * 2**21 + b"{}"):
        agent.write(line)
        refusal = agent.receive()
        assert "id" not in refusal and "a message may have 1 MiB" in refusal["error"]["message"]
    assert agent.call("list_runs")["runs"][0]["run_id"] == collected.id


def test_malformed_input_gets_an_error_or_nothing(ws, collected):
    chance = random.Random(22)
    agent = Agent(ws)
    tools = [tool for tool in agent.tools().values() if tool["name"].startswith(
        ("list_", "get_", "find_", "compare_"))]
    odd = [None, True, -1, 0, 3, 2**63, 1.5, 1e300, "", " ", "latest", "latest,", "../..", "\0",
           "=", "brand", "brands", "inclusion_rate", "tag", "time", "问" * 5000, [], [[]], ["a"], {}]

    def damaged(value):
        if not isinstance(value, dict) or not value or chance.random() < 0.1:
            return chance.choice(odd)
        key = chance.choice(list(value))
        rest = {name: part for name, part in value.items() if name != key}
        return rest if chance.random() < 0.3 else {**rest, key: damaged(value[key])}

    for _ in range(400):
        request = {"jsonrpc": "2.0", "id": "x", "method": chance.choice(
            ["initialize", "ping", "server/discover", "notifications/cancelled", "other"]),
            "params": {"protocolVersion": "2025-11-25", "requestId": 1, "_meta": META}}
        line = bytearray(json.dumps(damaged(request)).encode())
        for _ in range(chance.choice([0, 0, 1, 3])):
            line[chance.randrange(len(line))] = chance.choice(b'\0\r"\\{}[],:0\xc3\xff')
        agent.write(bytes(line[:chance.choice([None, None, chance.randrange(len(line))])]))
        assert "result" in agent.answer_to(agent.begin("server/discover"))
        assert len(agent.unread) <= 1
        for answer in agent.unread:
            assert "result" in answer or answer["error"]["code"] in (
                -32700, -32600, -32601, -32602, -32022), (line, answer)
        agent.unread.clear()

    for _ in range(150):
        tool = chance.choice(tools)
        schema = tool["inputSchema"]
        names = schema.get("required", []) + chance.sample(list(schema["properties"]), 2)
        call = agent.begin_call(tool["name"], **{name: chance.choice(odd) for name in names})
        text = agent.answer_to(call)["result"]["content"][0]["text"]
        assert "json.exception" not in text and len(text) < 30_000, (tool["name"], text)
    assert agent.close() == []


def test_a_plugin_has_neither_stream_and_crashes_alone(ws, collected):
    plugin(ws, """
        @sounding.judge
        def noisy(record):
            return {}

        @sounding.command("noisy talk", noisy, only_reads=True)
        def talk():
            child = f"/proc/{os.getppid()}/fd/"
            print("noise")
            return {"input": os.readlink(child + "0"), "output": os.readlink(child + "1")}

        @sounding.command("noisy crash", noisy, only_reads=True)
        def crash():
            os._exit(7)
    """)
    agent = Agent(ws)
    assert agent.call("noisy_talk") == {"input": "/dev/null", "output": str(agent.log)}
    assert "7" in agent.refusal("noisy_crash")
    assert agent.call("get_run")["run_id"] == collected.id
    assert agent.close() == []


def test_no_workspace_is_made_in_a_wrong_folder(ws):
    ws.write("compose.yaml", "services: {}")
    for options in [], ["--allow-runs"], ["--allow-runs", "--workspace", "absent"]:
        done = ws.call("mcp", "--format", "json", *options, code=2)
        assert done.stdout == "" and "is no workspace" in done.stderr
    assert [path.name for path in ws.folder.iterdir()] == ["compose.yaml"]
