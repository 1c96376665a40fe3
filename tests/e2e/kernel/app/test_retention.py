"""Expired records, `sounding prune` and `run --every`, with synthetic boards as the records."""

import json
import signal
from itertools import pairwise

import pytest

from harness import answers, brand
from standin import answer
from weibo_checks import DAY, files_with
from weibo_site import UNPACED, BoardServer, source, words

OLD = "过期示例话题"
REPORTERS = ["xlsx", "html", "csv"]


def watching(server, **params):
    return {"id": "watch", "sources": [source(server, **params)], "metrics": ["trend"],
            "judges": [{"type": "rule", "params": {"contains": [OLD[:2]]}}],
            "reporters": REPORTERS}


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_run_removes_expired_topics_from_the_ledger_and_the_files_and_says_so(ws, weibo, clock):
    weibo.show(OLD, "示例甲")
    old = ws.run(watching(weibo))
    weibo.show("示例乙")
    for pause in (88 * DAY, 2 * DAY - 60):
        clock.advance(pause)
        assert "expired" not in ws.run(watching(weibo)).stderr
    clock.advance(120)
    assert "Removed 2 expired record(s)" in ws.run(watching(weibo)).stderr
    assert files_with(ws.folder, OLD) == []
    assert ws.json("show", old.id)["run_id"] == old.id


def test_a_clock_that_is_wrong_once_erases_nothing(ws, weibo, clock):
    weibo.show(OLD)
    old = ws.run(watching(weibo))
    exported = snapshot(old.folder)
    clock.advance(365 * DAY)
    weibo.show("示例未来")
    for _ in range(3):
        assert "long after the runs before" in ws.run(watching(weibo)).stderr
        clock.advance(600)
    clock.advance(-365 * DAY)
    weibo.show(OLD)
    later = ws.run(watching(weibo))
    assert snapshot(old.folder) == exported and files_with(later.folder, "示例未来") == []
    assert ws.json("review", old.id, old["outputs"][0]["output_id"])["text"] == OLD
    assert [ws.json("show", name)["run_id"] for name in ("previous", "latest")] == [
        old.id, later.id]


def test_a_clock_that_is_set_back_does_not_stall_repeated_runs(ws, clock, serve):
    def set_back(request):
        clock.advance(-365 * DAY if request.number == 0 else 0)
        times.append(clock.now())
        return answer(request, "好")

    times = []
    experiment = ws.write("exp.yaml", {"platforms": [serve(set_back).platform()], "inputs": ["甲"]})
    ws.call("run", experiment, "--every", "10m", "--times", 3)
    assert [round(later - earlier) for earlier, later in pairwise(times)] == [600, 600]


def test_after_prune_no_file_holds_an_expired_word(ws, weibo, clock):
    weibo.show(OLD, *words())
    old = ws.run(watching(weibo, retention_days=2), "--log-level", "debug")
    ws.call("review", old.id, old["outputs"][0]["output_id"], "--decision", "correct")
    rejudged = ws.command("rejudge", old.id, "--config", old.id)
    clock.advance(600)
    weibo.refuse()
    stale = ws.run(watching(weibo, retention_days=2), code=3)
    clock.advance(DAY)
    weibo.show("示例甲")
    later = ws.run(watching(weibo, retention_days=2))
    assert all(files_with(run.folder, OLD) for run in (old, rejudged, stale, later))
    assert ws.json("prune") == {"records": 0, "runs": []}

    clock.advance(DAY)
    pruned = ws.json("prune")
    assert pruned["records"] == 2 * 51 and len(pruned["runs"]) == 4
    assert files_with(ws.folder, OLD) == []
    assert old["outputs"] == old["evals"] == []
    assert [record["text"] for record in later["outputs"]] == ["示例甲"]
    assert later["weibo_hotsearch"]["items"][0]["word"] == "示例甲"
    assert ws.json("prune") == {"records": 0, "runs": []}

    clock.advance(DAY)
    ws.call("prune")
    assert files_with(ws.folder, "示例甲") == []


def test_the_ledger_holds_no_expired_word_while_a_watch_goes_on(ws, weibo, clock):
    found = []

    def look(request):
        found.append(bool(files_with(ws.folder / ".sounding", OLD)))
        return fresh

    weibo.show(OLD)
    experiment = watching(weibo, retention_days=1)
    ws.run(experiment)
    weibo.show("示例甲")
    fresh, weibo.reply = weibo.reply, look
    ws.json("run", "exp.yaml", "--every", "10h", "--times", 4)
    assert found == [True, True, True, False]


def test_other_data_and_a_users_files_are_untouched(ws, weibo, clock):
    lasting = ws.run({"sources": ws.source(answers("理想L9不错")), **brand()})
    before = snapshot(lasting.folder)
    weibo.show(OLD)
    old = ws.run(watching(weibo))
    own = [old.folder / "my-notes.txt", old.folder / "report-copy.html", ws.folder / "runs/my.csv"]
    for path in own:
        path.write_text(OLD)
    clock.advance(400 * DAY)
    assert [run["run_id"] for run in ws.json("prune")["runs"]] == [old.id]
    assert files_with(ws.folder, OLD) == sorted(str(path.relative_to(ws.folder)) for path in own)
    assert snapshot(lasting.folder) == before
    rejudged = ws.command("rejudge", lasting.id, "--config", lasting.id)
    assert rejudged["outputs"] == lasting["outputs"]


def test_a_mixed_run_keeps_its_answers_and_gets_its_reports_again(ws, weibo, clock):
    weibo.show(f"理想L9{OLD}", "示例甲", "示例乙")
    analysis = brand()
    analysis["metrics"].append("trend")
    run = ws.run({"sources": [*ws.source(answers("理想L9不错", "都可以")), source(weibo)], **analysis,
                  "reporters": REPORTERS})
    assert run["metrics"]["brand"]["total"]["responses"] == 5
    clock.advance(91 * DAY)
    assert ws.json("prune")["runs"][0]["rewritten"]
    assert files_with(ws.folder, OLD) == []
    assert [record["final_answer"] for record in run["outputs"]] == ["理想L9不错", "都可以"]
    assert len(run["evals"]) == 2 and run["metrics"]["brand"]["total"]["inclusion_rate"] == 0.5
    assert {"report.html", "report.xlsx", "records.csv"} <= set(files_with(run.folder, "都可以"))
    assert "passed their retention" in json.dumps(run["summary"]["notices"])
    assert (run.folder / "DONE").exists() and len(weibo.requests) == 1


def test_prune_reaches_runs_outside_the_workspace(ws, weibo, clock, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    weibo.show(OLD)
    ws.run(watching(weibo), "--out", elsewhere)
    clock.advance(91 * DAY)
    assert files_with(elsewhere, OLD)
    ws.call("prune")
    assert files_with(elsewhere, OLD) == []


def test_every_keeps_to_its_times_through_an_outage(ws, weibo, clock):
    good = weibo.reply

    def second_is_too_slow(request):
        if len(weibo.requests) == 2:
            clock.advance(700)
        return good

    weibo.reply = second_is_too_slow
    began = clock.now()
    config = ws.write("exp.yaml", {**watching(weibo), "reporters": []})
    runs = ws.json("run", config, "--every", "10m", "--times", 4)
    assert [run["state"] for run in runs] == ["complete", "incomplete", "complete", "complete"]
    assert [round(each.time - began) for each in weibo.requests] == [0, 600, 1800, 2400]
    assert len({run["run_dir"] for run in runs}) == 4


def test_every_repeats_any_experiment(ws, clock):
    config = ws.write("exp.yaml", {"sources": ws.source(answers("理想L9不错")), **brand(),
                                   "reporters": []})
    runs = ws.json("run", config, "--every", "1d", "--times", 3)
    assert [run["started_at"][:10] for run in runs] == ["2026-04-13", "2026-04-14", "2026-04-15"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_every_goes_on_until_it_is_stopped(ws, stop):
    with BoardServer() as server:
        config = ws.write("exp.yaml", {"sources": [source(server, pacing=UNPACED)]})
        process = ws.start("run", config, "--every", "1h", "--format", "json")
        assert any("The next run is at" in line for line in process.stderr)
        process.send_signal(stop)
        assert len(json.loads(ws.finish(process, 0).stdout)) == 1


@pytest.mark.parametrize("options", [["--every", "10"], ["--every", "0m"], ["--every", "soon"],
                                     ["--times", "2"], ["--every", "1m", "--times", "0"]])
def test_a_bad_interval_is_refused(ws, weibo, options):
    assert "--" in ws.refusal(watching(weibo), *options) and weibo.requests == []


def test_prune_finds_the_files_of_a_run_that_was_killed_while_reporting(ws, weibo, clock, serve):
    weibo.show(OLD)
    chat = serve(lambda request: chat.release.wait())
    ws.env["HOOK_URL"] = chat.origin
    hook = {"type": "webhook", "params": {"format": "json", "url_env": "HOOK_URL"}}
    run = ws.start("run", ws.write("e.yaml", {"sources": [source(weibo)], "metrics": ["trend"],
                                              "reporters": REPORTERS + [hook]}))
    chat.wait_for_requests(1)
    run.kill()
    run.wait()
    clock.advance(91 * DAY)
    ws.call("prune")
    assert files_with(ws.folder, OLD) == []


def test_resuming_an_expired_run_leaves_none_of_its_words(ws, weibo, clock):
    weibo.show(OLD)
    run = ws.run({**watching(weibo, retention_days=2), "judges": []})
    clock.advance(3 * DAY)
    assert "retention" in ws.command("resume", run.id).brief["notices"][0]
    assert files_with(ws.folder, OLD) == []
