"""The schedules that `sounding serve` keeps. tests/kernel/schedule_test.cpp has their times."""

import time

import yaml
from harness import questions
from standin import answer, error
from team_kit import wait_for
from web_presets import point_preset
from weibo_site import UNPACED, BoardServer, source
from workbench_client import Workbench

HOUR, DAY = 3600, 86400
PRICE = {"input": 1000, "output": 2000}  # A call costs 0.05 and reserves about 0.29.
DAILY = {"cron": "0 9 * * *", "zone": "Asia/Shanghai"}  # The virtual clock starts at 09:30.


def scheduled(server, schedule, **more):
    platform = {**server.platform(limits={"attempts": 1}, max_output_tokens=100), "price": PRICE}
    return {"id": "周报", "client": "泉悦", "platforms": [platform], "inputs": ["q"],
            "schedule": schedule, **more}


def until(bench, **wanted):
    """The only schedule, once it is so. `last` is the state of its last run."""
    def holds(listed):
        return [{**each, "last": each["last"] and each["last"]["state"]}.items() >= wanted.items()
                for each in listed] == [True]

    return bench.until("schedules", holds)[0]


def let_it_look():
    time.sleep(1.3)  # It looks every second, and shows nothing where there is nothing to do.


def test_a_mistake_is_refused_with_its_line_and_run_runs_once(ws, serve):
    server = serve()
    head = f"inputs: [q]\nplatforms: [{server.platform()}]\nschedule:\n"
    assert "exp.yaml:4: this cron expression would never fire" in ws.refusal(
        head + "  cron: 0 9 31 4 *\n")
    assert "exp.yaml:5：“北京”不是时区" in ws.refusal(
        head + "  cron: 0 9 * * *\n  zone: 北京\n", "--lang", "zh")
    run = ws.run(head + "  every: 1s\n")
    assert len(server.requests) == 1 and "schedule" not in run["manifest"]["config"]


def test_missed_runs_are_made_up_once_and_never_from_before_the_schedule(ws, serve, clock):
    server = serve()
    for name in ("experiments/a.yaml", "experiments/a-2.yaml", "configs/a.yaml"):
        ws.write(name, scheduled(server, DAILY))
    bench = Workbench(ws)
    let_it_look()
    until(bench, state="waiting", next_at="2026-04-14T01:00:00Z", last=None, failure=None,
          client="泉悦", experiment="周报", schedule=DAILY)
    bench.stop()

    clock.advance(5 * DAY)
    bench = Workbench(ws, password=bench.password)
    made = until(bench, last="complete", next_at="2026-04-19T01:00:00Z", failure=None)
    assert [job["run_id"] for job in bench.get("jobs")] == [made["last"]["run_id"]]

    clock.advance(2 * HOUR)
    ws.write(made["file"], scheduled(server, {"cron": "0 10 * * *"}))
    let_it_look()
    until(bench, next_at="2026-04-19T02:00:00Z")
    assert len(server.requests) == 1


def test_runs_never_overlap_and_a_crash_is_not_paid_for_twice(ws, serve, clock):
    server = serve(lambda request: server.release.wait() and answer(request, "好"))
    file = ws.write("configs/a.yaml", scheduled(server, {"every": "1m"}))
    bench = Workbench(ws)
    by_hand = ws.start("run", file)
    server.wait_for_requests(1)
    let_it_look()
    clock.advance(61)
    let_it_look()
    assert len(server.requests) == 1
    by_hand.kill()

    server.wait_for_requests(2)
    first = until(bench, state="running")
    clock.advance(61)
    bench.until("schedules", lambda listed: listed[0]["next_at"] > first["next_at"])
    bench.process.kill()
    bench = Workbench(ws, password=bench.password)
    assert "was interrupted" in until(bench, last="interrupted")["failure"]["message"]
    let_it_look()
    assert len(server.requests) == 2

    server.release.set()
    ws.command("resume", first["last"]["run_id"])
    until(bench, last="complete", failure=None)


def test_failures_are_shown_and_a_mended_file_makes_up_its_run(ws, serve, clock):
    server = serve(lambda request: error(400, "out of order"))
    file = ws.write("experiments/a.yaml", scheduled(server, DAILY))
    good = (ws.folder / file).read_text()
    bench = Workbench(ws)
    let_it_look()
    for broken, cause in [(good[:-9], "a.yaml"), (good.replace("schedule", "shedule"), "shedule")]:
        ws.write(file, broken)
        assert cause in until(bench, experiment="周报", next_at=None)["failure"]["message"]
    clock.advance(DAY)

    ws.write(file, scheduled(server, DAILY, out="/elsewhere"))  # The page may not set that.
    bench.until("schedules", lambda listed: "cannot set 'out'" in str(listed[0]["failure"]))
    assert server.requests == []
    ws.write(file, good)
    assert "out of order" in until(bench, last="incomplete")["failure"]["message"]
    ws.write(file, scheduled(server, None))
    assert bench.get("schedules") == []


def test_pausing_archiving_and_the_budget_pass_runs_over(ws, serve):
    clock = ws.use_virtual_clock("2026-04-26T09:30:00+08:00")
    server = serve()
    ws.write("experiments/a.yaml", scheduled(server, DAILY, inputs=questions(3)))
    bench = Workbench(ws)
    let_it_look()
    for path, body, flag in [("schedules/pause", {"experiment": "周报"}, "paused"),
                             ("archive", {}, "archived")]:
        bench.post(path, {"client": "泉悦", **body})
        until(bench, state="paused", next_at=None)
        clock.advance(DAY)
        let_it_look()
        bench.post(path, {"client": "泉悦", **body, flag: False})
    until(bench, state="waiting", next_at="2026-04-29T01:00:00Z", last=None)

    bench.post("clients", {"name": "泉悦", "monthly_budget": 0.36})
    clock.advance(DAY)
    stopped = until(bench, state="over_budget", last="incomplete")
    assert "no room for another call" in stopped["failure"]["message"]
    clock.advance(DAY)
    assert "skipped" in until(bench, next_at="2026-05-01T01:00:00Z")["failure"]["message"]
    assert len(server.requests) == 2 and len(bench.get("runs")) == 1
    clock.advance(DAY)
    until(bench, next_at="2026-05-02T01:00:00Z", last="incomplete")
    assert len(server.requests) == 4


def test_it_waits_while_16_jobs_are_going(ws, serve, clock):
    held = serve(lambda request: held.release.wait() and answer(request, "好"))
    server = serve()
    ws.write("experiments/a.yaml", scheduled(server, {"every": "1m"}))
    bench = Workbench(ws)
    for _ in range(16):
        bench.post("runs", {"document": {"platforms": [held.platform()], "inputs": ["q"]}})
    let_it_look()
    clock.advance(61)
    let_it_look()
    until(bench, state="waiting", last=None, failure=None)
    held.release.set()
    clock.advance(5)
    until(bench, last="complete")
    assert len(server.requests) == 1


def test_a_team_runs_it_once_on_a_server_that_has_the_key(team, serve):
    server = serve()
    experiment = {"id": "a", "inputs": ["q"], "schedule": {"every": "2s"},
                  "platforms": [server.platform(api_key_env="TEAM_KEY")]}
    keyless = team.machine()
    keyless.write("configs/a.yaml", experiment)
    first = Workbench(keyless)
    first.until("schedules", lambda listed: "TEAM_KEY" in str(listed[0]["failure"]))
    began = time.monotonic()
    for _ in range(2):
        machine = team.machine(TEAM_KEY="sk-synthetic-0123456789")
        machine.write("configs/a.yaml", experiment)
        Workbench(machine, log_in=False, password=first.password)
    wait_for(lambda: len(server.requests) >= 3)
    assert server.requests[2].time - began > 3 * 2  # Two that each ran it would need 4 s.
    assert first.get("jobs") == []


def test_a_teams_server_with_no_login_leaves_the_turn(team):
    point_preset(team.desk, "kimi", "http://127.0.0.1:9")
    team.desk.write("configs/a.yaml", {"inputs": ["q"], "platforms": ["kimi"],
                                       "schedule": {"every": "1s"}})
    bench = Workbench(team.desk)
    [kept] = bench.until("schedules", lambda listed: listed[0]["failure"])
    assert "logged in to kimi" in kept["failure"]["message"] and bench.get("runs") == []


def test_schedules_in_the_page(ws, serve):
    api = serve(lambda request: api.release.wait() and error(400, "stand-in is out of order"))
    ws.write("configs/owner.yaml", scheduled(api, {"cron": "0 9 29 2 *"}, id="月报"))
    ws.write("experiments/周报.yaml", scheduled(api, None))

    def saved(name):
        return yaml.safe_load((ws.folder / f"experiments/{name}.yaml").read_text()).get("schedule")

    def hurry():
        ws.write("experiments/周报.yaml", scheduled(api, {"every": "2s"}))

    with BoardServer() as board:
        ws.write("mine/presets/weibo_scraper/endpoints.yaml", {"endpoints": [board.endpoint]})
        watch = f"# 值班：小王\nsources: [{source(board, pacing=UNPACED)}]\n"
        ws.write("experiments/weibo.yaml", watch)
        Workbench(ws, "--plugin-dir", ws.folder / "mine").walk(
            "schedules", {"saved": saved, "hurry": hurry, "answer": api.release.set})
    assert (ws.folder / "experiments/weibo.yaml").read_text() == watch


def test_a_paused_experiment_stays_paused_under_another_name_or_client(ws, serve, clock):
    server = serve()
    file = ws.write("experiments/a.yaml", scheduled(server, {"every": "1m"}))
    bench = Workbench(ws)
    let_it_look()
    bench.post("schedules/pause", {"client": "泉悦", "experiment": "周报"})
    ws.write(file, scheduled(server, {"every": "2m"}, client="清澜"))
    until(bench, client="清澜", state="paused")
    bench.post("experiments", {"name": "b", "based_on": {"file": file},
                               "document": scheduled(server, {"every": "2m"}, id="月报")})
    until(bench, experiment="月报", state="paused")
