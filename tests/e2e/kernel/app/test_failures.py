"""Failures are never data, and keys go nowhere else."""

import resource
import subprocess

import pytest
from harness import brand, questions, shared_data
from standin import Reply, answer, delta, error, event

KEY = "sk-live-0123456789abcdef"
ONCE = {"attempts": 1}


def test_failed_refused_and_cut_answers_are_counted_but_in_no_denominator(ws, serve):
    def script(request):
        return {"1": answer(request, "理想L9"),
                "2": answer(request, "理想L9 是", finish="length"),
                "3": answer(request, "理想L9", finish="content_filter"),
                "4": Reply([delta("理想L9 很")]),
                "5": Reply([delta("理想L9 很")], whole=False),
                "6": error(500),
                "7": answer(request, "别的")}[request.question[-1]]

    server = serve(script)
    run = ws.run({"platforms": [server.platform(limits=ONCE)], "inputs": questions(7), **brand()},
                 code=3)
    assert [output["status"] for output in run["outputs"]] == [
        "ok", "truncated", "refused", "failed", "failed", "failed", "ok"]
    assert all(bool(output["error"]) == (output["status"] != "ok") for output in run["outputs"])
    total = run["metrics"]["brand"]["total"]
    assert (total["responses"], total["inclusion_rate"], len(run["evals"])) == (2, 0.5, 2)

    server.script = lambda request: answer(request, "好了")
    assert ws.command("resume", run.id).counts == {"succeeded": 5, "refused": 1, "truncated": 1}
    assert sorted(request.question[-1] for request in server.requests[7:]) == ["4", "5", "6"]


def test_a_retry_waits_as_long_as_the_server_asks(ws, serve):
    server = serve(lambda request: answer(request, "好") if request.number
                   else error(429, headers={"Retry-After": "1"}))
    run = ws.run({"platforms": [server.platform()], "inputs": questions(1)})
    assert [output["status"] for output in run["outputs"]] == ["ok"]
    assert server.requests[1].time - server.requests[0].time >= 1


@pytest.mark.parametrize("setting", [{"limits": {"timeout_s": 0.3, **ONCE}},
                                     {"limits": ONCE, "idle_timeout_s": 0.3}])
def test_a_stalled_stream_times_out(ws, serve, setting):
    server = serve(lambda request: Reply([delta("理想"), server.release.wait]))
    run = ws.run({"platforms": [server.platform(**setting)], "inputs": questions(1)}, code=3)
    assert run.counts == {"failed": 1}
    assert "0.3 s" in run["outputs"][0]["error"]


def test_a_finished_stream_that_stays_open_is_an_answer(ws, serve):
    server = serve(lambda request: Reply([*answer(request, "好").chunks, server.release.wait]))
    run = ws.run({"platforms": [server.platform()], "inputs": questions(1)})
    assert run.counts == {"succeeded": 1}


def test_an_endless_reply_is_refused(ws, serve):
    server = serve(lambda request: Reply(iter(lambda: delta("很" * 1000), None)))
    run = ws.run({"platforms": [server.platform(max_reply_bytes=100000)], "inputs": questions(1)},
                 code=3)
    assert "larger than the limit" in run["outputs"][0]["error"]
    assert len(server.requests) == 1


def test_a_bad_key_stops_its_platform_with_one_message(ws, serve):
    bad, good = serve(lambda request: error(401, "wrong key")), serve()
    ws.write(".env", f"BAD_KEY={KEY}\n")
    run = ws.run({"platforms": [bad.platform("bad", api_key_env="BAD_KEY"), good.platform("good")],
                  "inputs": questions(20), **brand()}, code=3)
    assert run.counts["succeeded"] == 20 and len(bad.requests) <= 4
    assert run.stderr.count("BAD_KEY") == 1
    assert run["metrics"]["brand"]["by_platform"]["bad"]["inclusion_rate"] is None

    bad.script = good.script
    assert ws.command("resume", run.id).counts == {"succeeded": 40}


def test_a_key_that_a_server_echoes_is_stored_nowhere(ws, serve):
    def script(request):
        echo = request.headers["authorization"]
        return answer(request, echo) if request.question[-1] == "1" else error(400, echo)

    server = serve(script)
    ws.env["KEY"] = KEY
    run = ws.run({"platforms": [server.platform(api_key_env="KEY")], "inputs": questions(2),
                  **brand()}, "--log-level", "DEBUG", code=3)
    assert server.requests[0].headers["authorization"] == "Bearer " + KEY
    assert KEY not in run.stderr
    files = [path for path in ws.folder.rglob("*") if path.is_file()]
    assert {"ledger.db", "experiment.log"} <= {path.name for path in files}
    assert [path for path in files if KEY.encode() in path.read_bytes()] == []


def test_a_redirect_is_not_followed(ws, serve):
    elsewhere = serve()
    server = serve(lambda request: Reply([], 307, {"Location": elsewhere.origin + request.path}))
    ws.env["KEY"] = KEY
    run = ws.run({"platforms": [server.platform(api_key_env="KEY")], "inputs": questions(1)},
                 code=3)
    assert elsewhere.requests == []
    assert elsewhere.origin in run.stderr


def test_certificates_are_verified(ws, serve):
    certificate, key = ws.folder / "cert.pem", ws.folder / "key.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
                    "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    server = serve(certificate=(certificate, key))
    run = ws.run({"platforms": [server.platform()], "inputs": questions(1)}, code=3)
    assert "certificate" in run.stderr and server.requests == []
    ws.env["SSL_CERT_FILE"] = str(certificate)
    assert ws.command("resume", run.id).counts == {"succeeded": 1}


def test_concurrency_shrinks_to_a_hard_limit_on_open_files(ws, serve):
    run = ws.run({"platforms": [serve().platform(limits={"concurrency": 300, **ONCE})],
                  "inputs": questions(300)},
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (160, 160)))
    assert run.counts == {"succeeded": 300}
    assert "may open 160 files" in run.stderr


@pytest.mark.parametrize("size", [1, 7, 4096])
def test_a_recording_gives_its_values_however_the_socket_splits_it(ws, serve, size):
    body = shared_data("api/deepseek-chat-reasoning.sse").read_bytes()
    server = serve(lambda request: Reply(body[at:at + size] for at in range(0, len(body), size)))
    output = ws.run({"platforms": [server.platform()], "inputs": questions(1)})["outputs"][0]
    assert (len(output["final_answer"]), len(output["thinking_process"])) == (40, 882)
    assert output["token_usage"]["total_tokens"] == 218


def test_old_failures_do_not_keep_resume_from_the_rest(ws, serve):
    server = serve(lambda request: error(400))
    run = ws.run({"platforms": [server.platform(limits={"concurrency": 1})],
                  "inputs": questions(40)}, code=3)
    assert run.counts == {"failed": 25, "pending": 15}
    server.script = lambda request: (answer(request, "好") if int(request.question.split()[1]) > 25
                                     else error(400))
    assert ws.command("resume", run.id, code=3).counts == {"failed": 25, "succeeded": 15}


def test_a_request_is_never_sent_again_unseen(ws, serve):
    def script(request):
        if request.number > 0:
            raise OSError("hang up with no reply")
        return answer(request, "好")

    server = serve(script)
    run = ws.run({"platforms": [server.platform(limits={"concurrency": 1, **ONCE})],
                  "inputs": questions(2)}, code=3)
    assert (len(server.requests), run.counts) == (2, {"succeeded": 1, "failed": 1})


def test_a_key_is_removed_in_escaped_forms_but_a_placeholder_stays(ws, serve):
    body = rb'{"errors": ["bad key sk-AbCdEf123\/GhIjKl456"]}'
    escaping, local = serve(lambda request: Reply([body], 400)), serve()
    ws.env.update(REAL="sk-AbCdEf123/GhIjKl456", WORD="lm-studio", DIGITS="12345678")
    run = ws.run({"platforms": [escaping.platform("a", api_key_env="REAL"),
                                local.platform("b", api_key_env="WORD"),
                                local.platform("c", api_key_env="DIGITS")],
                  "inputs": [{"id": "q", "query": "lm-studio", "phone": 12345678}]}, code=3)
    failed, kept, _ = run["outputs"]
    assert "GhIjKl456" not in failed["error"] + run.stderr
    assert (kept["final_answer"], kept["tags"]) == ("回答：lm-studio", {"phone": 12345678})


def test_an_error_just_after_the_last_usage_still_fails_the_answer(ws, serve):
    def script(request):
        late = [lambda: server.release.wait(0.05), event({"error": {"message": "withdrawn"}})]
        return Reply(answer(request, "好").chunks[:-1] + late)

    server = serve(script)
    run = ws.run({"platforms": [server.platform(limits=ONCE)], "inputs": ["q"]}, code=3)
    assert "withdrawn" in run["outputs"][0]["error"]
