"""Nothing paid for is lost."""

import resource
import signal
from collections import Counter

import pytest
from harness import brand, questions
from standin import answer


def holding_after(serve, count):
    """A server that answers `count` requests, and holds the rest until it is released."""
    def script(request):
        if request.number >= count:
            server.release.wait()
        return answer(request, "理想L9：" + request.question)

    server = serve(script)
    return server


def start_and_hold(ws, serve, *arguments):
    """Gives a process with 10 of its 30 answers received and 4 calls in flight."""
    server = holding_after(serve, 10)
    ws.write("exp.yaml", {"platforms": [server.platform(limits={"concurrency": 4})],
                          "inputs": questions(30), **brand()})
    process = ws.start("run", "exp.yaml", *arguments)
    server.wait_for_requests(14)
    return server, process


def wait_until_stopping(process):
    assert any("stopping" in line for line in iter(process.stderr.readline, ""))


def resume_and_count_repeats(ws, server):
    server.release.set()
    run = ws.command("resume", ws.json("runs")[0]["run_id"])
    assert run.counts == {"succeeded": 30}
    assert [output["id"] for output in run["outputs"]] == [q["id"] for q in questions(30)]
    assert run["metrics"]["brand"]["total"]["responses"] == 30
    asked = Counter(request.question for request in server.requests)
    return {question for question, times in asked.items() if times > 1}


def test_resume_after_kill_asks_again_only_what_was_in_flight(ws, serve):
    server, process = start_and_hold(ws, serve)
    process.kill()
    process.wait()
    in_flight = {request.question for request in server.requests[10:]}
    listed = ws.json("runs")[0]
    assert (listed["state"], listed["succeeded"], listed["pending"]) == ("interrupted", 10, 20)
    assert resume_and_count_repeats(ws, server) == in_flight


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_first_signal_waits_for_calls_in_flight(ws, serve, number):
    server, process = start_and_hold(ws, serve)
    process.send_signal(number)
    wait_until_stopping(process)
    server.release.set()
    assert "partial" in ws.finish(process, 3).stdout
    assert len(server.requests) == 14
    stopped = ws.json("runs")[0]
    assert (stopped["succeeded"], stopped["pending"], stopped["failed"]) == (14, 16, 0)
    assert (ws.folder / "runs" / stopped["run_id"] / "report.xlsx").exists()
    assert resume_and_count_repeats(ws, server) == set()


def test_the_wait_is_bounded_and_cancelled_calls_are_not_failures(ws, serve):
    server, process = start_and_hold(ws, serve, "--grace", "0.1")
    process.terminate()
    ws.finish(process, 3)
    stopped = ws.json("runs")[0]
    assert (stopped["succeeded"], stopped["pending"], stopped["failed"]) == (10, 20, 0)
    assert len(resume_and_count_repeats(ws, server)) == 4


def test_a_second_signal_stops_at_once(ws, serve):
    server, process = start_and_hold(ws, serve, "--grace", "1000")
    process.terminate()
    wait_until_stopping(process)
    process.send_signal(signal.SIGINT)
    ws.finish(process, 3)
    assert len(resume_and_count_repeats(ws, server)) == 4


def test_processes_share_a_workspace_but_never_a_run(ws, serve):
    server, process = start_and_hold(ws, serve)
    running = ws.json("runs")[0]
    assert running["state"] == "running"
    assert "in use by another process" in ws.call("resume", running["run_id"], code=2).stderr
    other = ws.run({"platforms": [serve().platform()], "inputs": questions(5)})
    assert other.counts == {"succeeded": 5}
    server.release.set()
    ws.finish(process, 0)
    assert len(server.requests) == 30


def test_processes_can_make_one_ledger_together(ws, serve):
    ws.write("exp.yaml", {"platforms": [serve().platform()], "inputs": questions(20)})
    for process in [ws.start("run", "exp.yaml") for _ in range(4)]:
        ws.finish(process, 0)
    assert [run["succeeded"] for run in ws.json("runs")] == [20] * 4


def test_a_ledger_that_cannot_grow_is_an_error_and_loses_nothing_committed(ws, serve):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    server = serve(lambda request: answer(request, "理想L9" + "很好" * 10000))
    ws.write("exp.yaml", {"platforms": [server.platform()], "inputs": questions(30), **brand()})
    assert "cannot write" in ws.call("run", "exp.yaml", code=1, preexec_fn=limit_file_size).stderr
    assert not list(ws.folder.glob("runs/*/DONE"))
    assert len(resume_and_count_repeats(ws, server)) <= 4


def test_resuming_a_complete_run_asks_nothing_and_restores_its_files(ws, serve):
    server = serve()
    run = ws.run({"platforms": [server.platform()], "inputs": questions(2), **brand()})
    before = run["outputs"], run["evals"]
    (run.folder / "outputs.json").unlink()
    ws.command("resume", f"runs/{run.id}/")
    assert (run["outputs"], run["evals"]) == before
    assert len(server.requests) == 2
