"""A teammate's experiment cannot move this machine's keys."""

import json
import shutil
import signal

from harness import questions
from postgres import sql
from standin import error
from team_kit import URL, naming_the_target, wait_for


def test_a_key_goes_only_where_its_own_machine_sends_it(team, serve):
    own, other = serve(), serve()
    key = "sk-only-on-the-worker-123"
    machine = team.machine(VENDOR_KEY=key)
    machine.write("own.yaml", {"platforms": [own.platform(api_key_env="VENDOR_KEY")]})
    planner = team.plan({"inputs": questions(2), "platforms": [
        own.platform("own", api_key_env="VENDOR_KEY"),
        other.platform("moved", api_key_env="VENDOR_KEY"),
        own.platform("other-key", api_key_env="VENDOR_KEY", backup_api_key_env=URL)]})
    wait_for(lambda: len(team.runs()[0]["work"]) == 3)
    team.worker("--config", "own.yaml", machine=machine)

    def problems():
        return {work["platform"]: work["problem"] or "" for work in team.runs()[0]["work"]}

    wait_for(lambda: len(problems()) == 2 and all("can take" in p for p in problems().values()))
    assert f"send VENDOR_KEY to {other.origin}/v1" in problems()["moved"]
    assert "no worker can take them" in team.desk.call("runs").stdout
    planner.send_signal(signal.SIGINT)
    assert team.finish(planner, code=3).counts == {"succeeded": 2, "pending": 4}
    assert [request.headers["authorization"] for request in own.requests] == [f"Bearer {key}"] * 2
    assert other.requests == []
    assert "work" not in team.runs()[0]
    assert key not in json.dumps(sql(team.url, "SELECT * FROM documents, records, charges"))


def test_a_key_cannot_be_moved_by_a_host_header(ws, serve):
    platform = serve().platform(headers={"host": "elsewhere.invalid"})
    assert "base_url" in ws.refusal({"platforms": [platform], "inputs": ["问"]})


def test_a_worker_says_what_it_lacks(team, serve):
    server = serve()
    chat = {"name": "chat", "type": "web_chat", "params": {"url": server.origin, "profile": "p"}}
    keyed = server.platform("keyed", api_key_env="VENDOR_KEY")
    team.plan({"inputs": questions(1), "platforms": [chat, keyed]})
    wait_for(lambda: len(team.runs()[0]["work"]) == 2)

    def reasons(*arguments):
        machine = team.machine()
        machine.write("own.yaml", {"platforms": [chat, keyed]})
        result = machine.json("worker", "--exit-when-idle", *arguments)
        assert result["samples"] == 0
        return [refusal["reason"] for refusal in result["refused"]]

    site, key = reasons()
    assert "have that site" in site and "send VENDOR_KEY" in key
    site, key = reasons("--config", "own.yaml")
    assert "init-profile p" in site and "VENDOR_KEY is not set" in key
    assert "--platform" in reasons("--config", "own.yaml", "--platform", "keyed")[0]
    assert server.requests == []


def test_what_a_worker_with_a_bad_key_claimed_goes_to_another(team, serve):
    def script(request):
        if request.headers["authorization"] != "Bearer good":
            return error(401)
        server.release.wait()
        return naming_the_target(request)

    server = serve(script)
    platform = server.platform(api_key_env="VENDOR_KEY")
    planner = team.plan({"platforms": [platform], "inputs": questions(10)})
    good, bad = team.machine(VENDOR_KEY="good"), team.machine(VENDOR_KEY="bad")
    for machine in (good, bad):
        machine.write("own.yaml", {"platforms": [platform]})
    team.worker("--config", "own.yaml", machine=good)
    server.wait_for_requests(4)
    assert bad.json("worker", "--config", "own.yaml", "--exit-when-idle")["samples"] == 0
    assert len(server.requests) > 4
    server.release.set()
    assert team.finish(planner).counts == {"succeeded": 10}


def test_a_platform_that_every_worker_gave_up_ends_the_run(team, serve):
    server = serve(lambda request: error(401))
    planner = team.plan({"platforms": [server.platform()], "inputs": questions(10)})
    team.worker("--exit-when-idle")
    run = team.finish(planner, code=3)
    assert "401" in run.brief["notices"][0] and run.counts["pending"] >= 6


def test_a_named_platform_means_the_workers_own_address(team, serve):
    server = serve()
    team.plan({"platforms": [server.platform("kimi")], "inputs": questions(1)})
    result = team.machine().json("worker", "--platform", "kimi", "--exit-when-idle")
    assert "another service" in result["refused"][0]["reason"] and server.requests == []


def test_resuming_a_teammates_run_obeys_only_this_machine(team, serve, tmp_path):
    server = serve()
    experiment = {"platforms": [server.platform(api_key_env="VENDOR_KEY")], "inputs": questions(1),
                  "browser": {"program": "/the/planners/own"}}
    planner = team.plan(experiment, "--out", tmp_path / "elsewhere")
    planner.send_signal(signal.SIGINT)
    run = team.finish(planner, code=3)
    shutil.rmtree(run.folder)

    mate = team.machine(VENDOR_KEY="the-mates-own")
    assert "--config" in mate.call("resume", run.id, code=2).stderr and server.requests == []
    mate.write("own.yaml", {"platforms": experiment["platforms"]})
    resumed = mate.command("resume", run.id, "--config", "own.yaml")
    assert resumed.folder == mate.folder / "runs" / run.id
    assert resumed["manifest"]["config"]["browser"] is None


def test_the_planners_own_machine_resumes_with_no_config(team, serve):
    planner = team.plan({"platforms": [serve().platform(api_key_env="VENDOR_KEY")],
                         "inputs": questions(1)})
    planner.send_signal(signal.SIGINT)
    run = team.finish(planner, code=3)
    team.desk.env["VENDOR_KEY"] = "the-planners-own"
    assert team.desk.command("resume", run.id).counts == {"succeeded": 1}
