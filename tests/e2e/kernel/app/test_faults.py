"""Kills and failing disks. `--kills N` sets how many random moments are tried."""

import itertools
import json
import random
import re
import shutil
import sqlite3
import subprocess
import time
import zipfile
from collections import Counter

import pytest
from building import NATIVE, compile_library
from harness import Workspace, answers, brand, questions
from postgres import sql
from standin import answer

NEVER = 10 ** 9
FILES = {"manifest.json", "inputs.json", "outputs.json", "evals.json", "metrics.json", "costs.json",
         "summary.json", "report.xlsx", "report.html", "DONE"}


@pytest.fixture(scope="module")
def faulty_disk(tmp_path_factory):
    return compile_library(NATIVE / "faulty_disk.c",
                           tmp_path_factory.mktemp("disk") / "faulty_disk.so")


class Trials:
    """Runs one experiment again and again, each time in a fresh workspace."""

    def __init__(self, ws, serve, faulty_disk, asked, concurrency):
        self.server = serve(lambda request: answer(request, "理想L9：" + request.question))
        self.asked, self.concurrency, self.library = asked, concurrency, faulty_disk
        self.config = ws.folder / ws.write("exp.yaml", {
            "platforms": [self.server.platform(limits={"concurrency": concurrency})],
            "inputs": questions(asked), "sources": ws.source(answers("甲", "理想L9")), **brand()})
        self.ws = Workspace(ws.folder / "trial")
        self.log = ws.folder / "changes"

    def start(self, fault="kill", at=NEVER, path="/trial/"):
        shutil.rmtree(self.ws.folder, ignore_errors=True)
        self.ws.folder.mkdir(exist_ok=True)
        self.log.write_text("")
        self.server.requests.clear()
        return self.start_again(["run", self.config], fault, at, path)

    def start_again(self, arguments, fault, at, path="/trial/"):
        plain = self.ws.env
        self.ws.env = {**plain, "LD_PRELOAD": str(self.library), "FAULT": fault,
                       "FAULT_AT": str(at), "FAULT_PATH": path, "FAULT_LOG": str(self.log)}
        process = self.ws.start(*arguments)
        self.ws.env = plain
        return process

    def changes(self):
        return self.log.read_text().splitlines()

    def check_files(self):
        """Each file that has its name is whole, and DONE means all of them."""
        for folder in self.ws.folder.glob("runs/*"):
            names = {file.name for file in folder.glob("[!.]*")}
            assert names <= FILES and ("DONE" not in names or names == FILES)
            for file in folder.glob("[!.]*.json"):
                json.loads(file.read_text())
            if "report.xlsx" in names:
                assert zipfile.ZipFile(folder / "report.xlsx").testzip() is None
            if "report.html" in names:
                assert (folder / "report.html").read_text().rstrip().endswith("</html>")

    def next_command(self):
        self.ws.write("any.yaml", "")  # It may have died before the folder became a workspace.
        runs = self.ws.json("runs")
        return ["resume", runs[0]["run_id"]] if runs else ["run", self.config]

    def recover(self, interruptions=1):
        self.check_files()
        run = self.ws.command(*self.next_command())
        self.check_files()
        assert [row["final_answer"] for row in run["outputs"]] == [
            *("理想L9：" + question["query"] for question in questions(self.asked)), "甲", "理想L9"]
        assert [row["output_id"] for row in run["evals"]] == [
            row["output_id"] for row in run["outputs"]]
        assert run["metrics"]["brand"]["total"]["responses"] == self.asked + 2
        assert {file.name for file in run.folder.iterdir()} == FILES
        # An answer that was committed is never asked for again.
        assert len(self.server.requests) <= self.asked + self.concurrency * interruptions
        ledger = sqlite3.connect(self.ws.folder / ".sounding/ledger.db")
        assert ledger.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ledger.close()


def phase_of(trials):
    if not trials.server.requests and not list(trials.ws.folder.glob("runs/*")):
        return "migration"
    return "export" if list(trials.ws.folder.glob("runs/*/*outputs.json*")) else "collection"


def test_a_run_that_is_killed_at_any_moment_resumes_whole(ws, serve, faulty_disk, request):
    trials = Trials(ws, serve, faulty_disk, asked=12, concurrency=4)
    began = time.monotonic()
    trials.ws.finish(trials.start(), 0)
    seconds, changes = time.monotonic() - began, len(trials.changes())
    kills = request.config.getoption("--kills")
    chance = random.Random(10)
    phases = Counter()
    for trial in itertools.count():
        if phases.total() >= kills and len(phases) == 3:
            break
        # Most fall on a write, where harm is likeliest; the rest fall at any time.
        timed = trial % 4 == 3
        process = trials.start(chance.choice(["kill", "tear"]),
                               NEVER if timed else chance.randrange(changes))
        if timed:
            time.sleep(chance.uniform(0, seconds))
            process.kill()
        process.communicate(timeout=120)
        if process.returncode == 0:
            continue
        assert process.returncode == -9
        phases[phase_of(trials)] += 1
        if trial % 5 == 0:
            trials.check_files()
            trials.start_again(trials.next_command(), "tear", chance.randrange(60)).communicate()
        trials.recover(interruptions=2 if trial % 5 == 0 else 1)
    print(dict(phases))


@pytest.mark.parametrize("fault", ["once", "full"])
@pytest.mark.parametrize("path", ["/ledger.db", "/runs/"])
def test_each_write_failing_in_turn_is_a_clear_error_and_loses_nothing(ws, serve, faulty_disk,
                                                                       request, fault, path):
    trials = Trials(ws, serve, faulty_disk, asked=2, concurrency=1)
    step = 1 if request.config.getoption("--every-write") else 7
    errors = 0
    for at in itertools.count(len(fault + path) % step, step):
        process = trials.start(fault, at, path)
        _, stderr = process.communicate(timeout=120)
        if len(trials.changes()) <= at:
            break
        # The ledger can do without a few, such as those that tidy its log when all is committed.
        assert process.returncode == 1 or (process.returncode, path) == (0, "/ledger.db"), stderr
        if process.returncode == 1:
            errors += 1
            assert re.search(f"error: .*cannot .*{re.escape(str(trials.ws.folder))}", stderr), at
            assert not list(trials.ws.folder.glob("runs/*/DONE")), (at, stderr)
        trials.recover()
    print(f"{errors} errors from {at} writes")
    assert errors > 0


def test_a_disk_that_really_fills_up(ws, serve, faulty_disk, request):
    trials = Trials(ws, serve, faulty_disk, asked=12, concurrency=4)
    folder = trials.ws.folder
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small tmpfs")
    request.addfinalizer(lambda: subprocess.run(["umount", folder], check=True))

    def resize(kib):
        subprocess.run(["mount", "-o", f"remount,size={kib}k", folder], check=True)

    errors = 0
    for kib in itertools.count(8, 32 if request.config.getoption("--every-write") else 220):
        subprocess.run(["find", folder, "-mindepth", "1", "-delete"], check=True)
        resize(kib)
        process = trials.start()
        _, stderr = process.communicate(timeout=120)
        if process.returncode == 0:
            break
        errors += 1
        assert process.returncode == 1 and not list(folder.glob("runs/*/DONE")), stderr
        assert "disk is full" in stderr or "No space left" in stderr, (kib, stderr)
        resize(50_000)
        trials.recover()
    trials.check_files()
    print(f"{errors} errors up to {kib} KiB")
    assert errors > 0


def test_a_move_to_postgresql_that_is_killed_is_whole_or_absent(ws, cluster, request):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    run = ws.run({"sources": ws.source(answers(*map(str, range(300)))), **brand(), "reporters": []})
    shown = ws.json("show", run.id)
    ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    began = time.monotonic()
    ws.call("db", "migrate-sqlite")
    seconds = time.monotonic() - began
    chance = random.Random(10)
    for _ in range(request.config.getoption("--kills") // 8):
        url = ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
        process = ws.start("db", "migrate-sqlite")
        time.sleep(chance.uniform(0, seconds))
        process.kill()
        process.communicate()
        again = ws.start("db", "migrate-sqlite")
        assert "already holds data" in again.communicate(timeout=120)[1] or again.returncode == 0
        assert ws.json("show", run.id) == shown
        assert sql(url, "SELECT count(*) FROM records") == [["300"]]
