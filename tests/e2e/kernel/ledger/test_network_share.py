"""A workspace on a network share, or a Windows drive under WSL. A preloaded library stands in."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

from harness import BUILD, Run, Workspace, answers, brand, questions
from team_kit import naming_the_target


def pragma(ws, name):
    with closing(sqlite3.connect(ws.folder / ".sounding/ledger.db")) as database:
        return database.execute("PRAGMA " + name).fetchone()[0]


def test_the_ledger_suite_passes_on_a_share(network_share):
    done = subprocess.run([BUILD / "tests/bin/test_kernel", "[ledger]"], capture_output=True,
                          text=True, env=network_share)
    assert done.returncode == 0, done.stdout


def test_a_share_gives_the_same_results_with_no_wal(ws, network_share):
    def results(workspace):
        # More than is kept in memory while it is read.
        texts = [f"理想L9\0{number}" + "很好。" * 400 for number in range(600)]
        run = workspace.run({"sources": workspace.source(answers(*texts)), **brand()})
        assert [output["final_answer"] for output in run["outputs"]] == texts
        return run["outputs"], run["metrics"], [each["result"] for each in run["evals"]]

    shared = Workspace(ws.folder / "share")
    shared.env.update(network_share)
    assert results(shared) == results(ws)
    assert (pragma(ws, "journal_mode"), pragma(shared, "journal_mode")) == ("wal", "delete")


def test_a_killed_run_moves_to_a_share_with_all_that_its_wal_holds(ws, serve, network_share):
    server = serve(naming_the_target)
    ws.write("exp.yaml", {"platforms": [server.platform(limits={"per_minute": 600})],
                          "inputs": questions(20), **brand()})
    process = ws.start("run", "exp.yaml")
    server.wait_for_requests(10)
    process.kill()
    process.wait()
    assert (ws.folder / ".sounding/ledger.db-wal").stat().st_size > 0
    local = ws.folder / "local"
    shutil.copytree(ws.folder / ".sounding", local / ".sounding")
    [before] = ws.json("runs", "--workspace", local)

    ws.env.update(network_share)
    assert ws.json("runs")[0]["succeeded"] == before["succeeded"] > 0
    assert ws.command("resume", before["run_id"]).counts == {"succeeded": 20}
    assert pragma(ws, "integrity_check") == "ok"
    # The machine that serves the share must not turn WAL on under those who use it.
    del ws.env["LD_PRELOAD"]
    ws.json("runs")
    assert pragma(ws, "journal_mode") == "delete"


def test_processes_read_and_write_side_by_side_on_a_share(ws, serve, network_share):
    ws.env.update(network_share)
    ws.write("exp.yaml", {"platforms": [serve(naming_the_target).platform(
        limits={"per_minute": 60000})], "inputs": questions(200), **brand()})
    runs = [ws.start("run", "exp.yaml", "--format", "json", stderr=subprocess.DEVNULL)
            for _ in range(2)]
    while any(run.poll() is None for run in runs):
        ws.json("runs")
    for run in runs:
        assert Run(json.loads(ws.finish(run, 0).stdout)).counts == {"succeeded": 200}
