"""Runs and commands with --allow-runs."""

import time

import pytest
from harness import answers, brand, questions
from mcp_client import Agent
from python_kit import is_running, plugin
from standin import answer

KEY = "sk-0123456789abcdefghijklmnop"


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def held(ws, serve):
    """A platform that answers once it is released, and repeats its key."""
    def reply(request):
        server.release.wait(100)
        return answer(request, f"理想L9 {KEY}")

    server = serve(reply)
    ws.env["OWN_KEY"] = KEY
    platform = server.platform(limits={"concurrency": 1}, api_key_env="OWN_KEY")
    ws.write("configs/weekly.yaml", {"id": "weekly", "platforms": [platform], "repeat_count": 1,
                                     "inputs": questions(3), **brand()})
    ws.call("init")
    server.agent = Agent(ws, "--allow-runs", "--workspace", ws.folder)
    return server


def test_a_run_is_estimated_started_stopped_and_resumed(held):
    agent, file = held.agent, "configs/weekly.yaml"
    assert file in [each["file"] for each in agent.call("list_experiments")["experiments"]]
    estimate = agent.call("estimate_run", file=file)["estimate"]
    assert (estimate["calls"], estimate["estimated_cost_rmb"], held.requests) == (3, None, [])
    assert "Did you mean" in agent.refusal("start_run", file="configs/weekly.yml")

    job = agent.call("start_run", file=file)
    held.wait_for_requests(1)
    waiting = agent.begin("tools/call", {"name": "follow_job", "arguments": {
        "job": job["run_id"], "wait_s": 50}}, progressToken="p")
    assert f"already running, as {job['run_id']}" in agent.refusal("start_run", file=file)
    going = agent.call("get_run")
    assert (going["state"], going["partial"], "metrics" in going) == ("running", True, False)
    assert "no figures yet" in agent.refusal("get_figures")
    while not agent.unread:
        agent.unread.append(agent.receive())
    assert agent.unread.pop()["params"] == {"progressToken": "p", "progress": 0, "total": 3}

    agent.cancel(waiting)
    assert agent.call("follow_job", job=job["job"], wait_s=0.2)["state"] == "running"
    stopped = agent.call("stop_job", job=job["job"], grace_s=0)
    assert (stopped["state"], stopped["result"]["state"]) == ("done", "incomplete")
    assert agent.call("get_run")["partial"]

    held.release.set()
    assert agent.call("resume_run", run="latest", wait_s=50)["result"]["state"] == "complete"
    assert agent.call("find_records", text="理想L9")["total"] == 3
    assert agent.close() == [] and KEY not in agent.heard


def test_cancelling_a_start_stops_its_run(held):
    agent = held.agent
    starting = agent.begin_call("start_run", file="configs/weekly.yaml", wait_s=50)
    held.wait_for_requests(1)
    agent.cancel(starting)
    run_id = agent.call("get_run")["run_id"]
    until(lambda: agent.call("follow_job", job=run_id, wait_s=0)["state"] == "stopping")
    held.release.set()
    assert agent.call("follow_job", job=run_id)["result"]["state"] == "incomplete"
    assert agent.close() == []


def test_the_end_of_input_stops_a_run_and_keeps_the_answer_in_flight(ws, held):
    job = held.agent.call("start_run", file="configs/weekly.yaml")
    held.wait_for_requests(1)
    held.agent.process.stdin.close()
    time.sleep(1)
    held.release.set()
    held.agent.close()
    assert len(held.requests) == 1
    assert ws.command("resume", job["run_id"]).counts == {"succeeded": 3}
    assert len(held.requests) == 3


def test_commands_may_change_things_and_can_be_cancelled(ws):
    first = ws.run({"sources": ws.source(answers("1. 理想L9\n2. 小鹏G9")), **brand()})
    plugin(ws, """
        @sounding.judge
        def slow(record):
            return {}

        @sounding.command("slow wait", slow)
        async def wait():
            os.symlink(str(os.getpid()), "begun")
            await asyncio.sleep(100)
    """)
    agent = Agent(ws, "--allow-runs")
    tracked = agent.call("brand_rivals", run="latest", track=["小鹏G9"], confirmed=False)
    assert tracked["rejudge"]["state"] == "done"
    assert agent.call("get_run")["rejudge_of"] == first.id

    waiting = agent.begin_call("slow_wait")
    until((ws.folder / "begun").is_symlink)
    agent.cancel(waiting)
    until(lambda: not is_running((ws.folder / "begun").readlink()))
    assert agent.close() == []
