"""Nothing that was paid for is lost, and nothing is paid for twice or in vain."""

import json
import signal
import sqlite3
import threading
import time
from contextlib import closing

import pytest
from harness import answers, questions
from standin import Reply, answer, error
from brand_model import TEXTS, judged_by, referee


def test_calls_in_flight_at_a_kill_are_on_the_bill_with_no_budget(ws, serve):
    def script(request):
        if request.number < 3:
            server.release.wait()
        return answer(request, "好")

    server = serve(script)
    platform = {**server.platform(), "price": {"input": 1, "output": 1}}
    experiment = ws.write("exp.yaml", {"platforms": [platform], "inputs": questions(3)})
    running = ws.start("run", experiment)
    server.wait_for_requests(3)
    running.kill()
    running.wait()
    costs = ws.command("resume", "latest")["costs"]
    assert (costs["calls"], costs["unknown_cost_calls"], costs["total_cost_rmb"]) == (6, 3, None)


@pytest.mark.parametrize("judge, model, calls", [
    ({"competitor_brands": ["问界M9", "特斯拉"]}, {}, 0),
    ({"domains": {"理想L9": ["lixiang.example"]}}, {}, 0),
    ({"aliases": {"理想L9": ["奶爸车"]}, "products": {"特斯拉": ["Cybertruck"]}}, {}, 0),
    ({}, {"idle_timeout_s": 77, "stream": False, "api_key_env": "OTHER_KEY"}, 0),
    ({"exclude": {"理想L9": ["首选理想L9"]}}, {}, 1),
    ({"key_dimensions": ["空间"]}, {}, 2),
    ({}, {"model": "another"}, 2)])
def test_a_verdict_is_bought_again_only_if_it_can_change(ws, serve, judge, model, calls):
    def analysis(params, **settings):
        experiment = judged_by(server, **settings)
        experiment["judges"][0]["params"].update({"competitor_brands": ["特斯拉", "问界M9"], **params})
        return experiment

    server = serve(referee)
    ws.env["OTHER_KEY"] = "sk-0123456789abcdef"
    run = ws.run({"sources": ws.source(answers(*TEXTS)), **analysis({})})
    config = ws.write("again.yaml", analysis(judge, **model))
    plan = ws.json("rejudge", run.id, "--config", config, "--dry-run")
    assert (plan["calls"], plan["estimated_cost_rmb"] > 0) == (calls, calls > 0)
    assert len(server.requests) == 2 and len(ws.json("runs")) == 1
    ws.command("rejudge", run.id, "--config", config)
    asked = {json.loads(request.question)["answer"] for request in server.requests[2:]}
    assert len(asked) == calls


def test_a_reply_is_kept_while_its_repair_cannot_be_had(ws, serve):
    replies = [lambda request: answer(request, "not JSON"), lambda _: error(500), referee]
    server = serve(lambda request: replies[request.number](request))
    run = ws.run({"sources": ws.source(answers(TEXTS[0])),
                  **judged_by(server, limits={"attempts": 1})}, code=3)
    ws.command("resume", run.id)
    assert "rejected_reply" in server.requests[2].question


def test_a_judge_whose_replies_keep_being_rejected_stops(ws, serve):
    server = serve(lambda request: answer(request, "not JSON"))
    texts = [f"Tesla还行。第{n}条" for n in range(1000)]
    run = ws.run({"sources": ws.source(answers(*texts)), **judged_by(server)}, code=3)
    assert len(server.requests) <= 60
    assert "judge 'brand' stopped early" in run.brief["notices"][0]
    ws.command("resume", run.id, code=3)
    assert len(server.requests) <= 170
    server.script = referee
    assert ws.command("resume", run.id)["summary"]["failed_verdicts"] == 0


def held_back(serve):
    def script(request):
        server.release.wait()
        return answer(request, "来了")

    server = serve(script)
    return server


def start_asking(ws, server, **limits):
    experiment = {"platforms": [server.platform(limits={"attempts": 1, **limits})], "inputs": ["甲"]}
    process = ws.start("run", ws.write("exp.yaml", experiment), "--format", "json")
    server.wait_for_requests(1)
    return process


def test_an_answer_that_arrives_while_the_process_sleeps_is_kept(ws, serve):
    def script(request):
        whole = answer(request, "来了")
        return Reply([whole.chunks[0], server.release.wait, *whole.chunks[1:]],
                     headers=whole.headers)

    server = serve(script)
    process = start_asking(ws, server, timeout_s=3)
    process.send_signal(signal.SIGSTOP)
    time.sleep(3.2)
    process.send_signal(signal.SIGCONT)
    time.sleep(0.2)  # The rest had no room while nothing was read.
    server.release.set()
    assert json.loads(ws.finish(process, 0).stdout)["succeeded"] == 1


def test_an_answer_waits_for_whoever_holds_the_ledger_and_names_it(ws, serve):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    server = held_back(serve)
    process = start_asking(ws, server)
    with closing(sqlite3.connect(ws.folder / ".sounding/ledger.db")) as ledger:
        ledger.execute("BEGIN IMMEDIATE")
        server.release.set()
        said = next(line for line in process.stderr if "waiting" in line)
    assert f"waiting for process {threading.main_thread().native_id} " in said
    assert json.loads(ws.finish(process, 0).stdout)["succeeded"] == 1


@pytest.mark.parametrize("stream", [False, True])
def test_a_bad_byte_costs_only_itself(ws, serve, stream):
    def script(request):
        whole = answer(request, "first half ~ and the rest")
        return Reply([chunk.replace(b"~", b"\xff") for chunk in whole.chunks],
                     headers=whole.headers)

    server = serve(script)
    run = ws.run({"platforms": [server.platform(stream=stream)], "inputs": ["甲"]})
    assert run["outputs"][0]["final_answer"] == "first half \ufffd and the rest"
    assert len(server.requests) == 1


def test_a_deep_call_gets_its_whole_timeout_after_ctrl_c(ws, serve, clock):
    def script(request):
        first, *rest = answer(request, "想了很久").chunks
        return Reply([server.release.wait, lambda: clock.advance(100), first,
                      lambda: time.sleep(0.3), *rest],
                     headers={"Content-Type": "text/event-stream"})

    server = serve(script)
    process = start_asking(ws, server)
    process.send_signal(signal.SIGINT)
    next(line for line in process.stderr if "stopping" in line)
    time.sleep(0.2)
    server.release.set()
    assert json.loads(ws.finish(process, 0).stdout)["succeeded"] == 1
