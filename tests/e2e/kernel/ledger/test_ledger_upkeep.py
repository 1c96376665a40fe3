"""Checking, backing up, restoring and rebuilding a ledger, and who can read a workspace."""

import os
import shutil
import subprocess
import tarfile

import pytest
from harness import ROOT, questions
from series_kit import deny, rates, rows, week, weekly
from standin import answer, error

URL = "SOUNDING_DATABASE_URL"
DATA = ("outputs", "evals", "metrics", "summary", "costs")


@pytest.fixture
def ledger(ws):
    ws.env.pop(URL, None)
    return ws.folder / ".sounding/ledger.db"


def overwrite(ledger, offset):
    with ledger.open("r+b") as file:
        file.seek(offset)
        file.write(b"\x55" * 40_000)


DAMAGES = {"missing": lambda ledger: ledger.unlink(), "empty": lambda ledger: ledger.write_text(""),
           "no header": lambda ledger: overwrite(ledger, 0),
           "bad pages": lambda ledger: overwrite(ledger, 16384)}


def test_a_backup_brings_back_what_was_deleted(ws, ledger):
    first = week(ws, rows(1, 5))
    deny(ws, first.id)
    assert ws.json("db", "backup", "copy 100%?.db")["runs"] == 1
    assert "is there already" in ws.call("db", "backup", "copy 100%?.db", code=2).stderr
    ws.call("delete", first.id, "--yes")
    second = week(ws, rows(8, 7))
    for bad in (ws.write("notes.db", "no ledger"), ws.write("empty.db", ""), "absent.db", ledger):
        ws.call("db", "restore", bad, code=2)

    restored = ws.json("db", "restore", "copy 100%?.db")
    assert restored["runs"] == 1 and second.id in restored["notes"][0]
    assert os.path.exists(restored["former_ledger"])
    assert ws.json("db", "rebuild")["added"] == [second.id]
    assert rates(second) == [0.4, 0.7]


def test_a_backup_moves_between_sqlite_and_postgresql(ws, cluster):
    ws.env[URL] = cluster.new_url()
    run = week(ws, rows(1, 5, questions=500, note="有\0零"))
    shown = ws.json("show", run.id)
    ws.call("db", "backup", "team.db")
    assert "already holds data" in ws.call("db", "restore", "team.db", code=2).stderr
    for url in (cluster.new_url(), ""):
        ws.env[URL] = url
        assert ws.json("db", "restore", "team.db")["ok"] and ws.json("show", run.id) == shown
        assert ws.command("rejudge", run.id, "--config", run.id)["outputs"] == run["outputs"]
        shutil.rmtree(ws.folder / "runs")
        ws.command("resume", run.id)


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_lost_ledger_is_named_and_can_be_rebuilt(ws, ledger, serve, clock, damage):
    server = serve(lambda request: error(400) if request.number == 0 else answer(request, "推荐青叶"))
    asked = ws.run({"platforms": [{**server.platform(), "price": {"input": 1, "output": 2}}],
                    "inputs": questions(4), **weekly(client="甲")}, code=3)
    clock.advance(60)
    imported = week(ws, rows(1, 5), client="甲")
    deny(ws, imported.id)
    runs = [asked, imported, ws.command("rejudge", imported.id, "--config", imported.id)]
    before = ws.json("runs"), [[run[part] for part in DATA] for run in runs]

    DAMAGES[damage](ledger)
    left = ledger.exists() and ledger.read_bytes()
    code = 2 if damage in ("missing", "empty") else 1
    for command in (["runs"], ["run", "exp.yaml"], ["db", "check"], ["serve", "--port", 0]):
        said = ws.call(*command, code=1 if "check" in command else code)
        assert "sounding db rebuild" in said.stdout + said.stderr
    assert left == (ledger.exists() and ledger.read_bytes())

    assert ws.json("db", "rebuild")["added"] == [run.id for run in runs]
    assert (ws.json("runs"), [[run[part] for part in DATA] for run in runs]) == before
    ws.command("resume", asked.id)
    assert len(server.requests) == 5 and rates(asked) == [0.4, 1]


def test_work_since_a_backup_comes_back_from_the_directories(ws, ledger, serve):
    server = serve(lambda request: error(400) if request.number < 2 else answer(request, "推荐青叶"))
    run = ws.run({"platforms": [server.platform()], "inputs": questions(4), **weekly()}, code=3)
    ws.call("db", "backup", "copy.db")
    ws.command("resume", run.id)
    deny(ws, run.id, "o000001")
    before = [run[part] for part in DATA]
    ledger.unlink()
    assert ws.json("db", "restore", "copy.db")["added"] == [run.id]
    assert ws.json("db", "rebuild")["added"] == []
    ws.command("resume", run.id)
    assert [run[part] for part in DATA] == before and len(server.requests) == 6


@pytest.mark.parametrize("lost", ["outputs.json", "manifest.json", "inputs.json"])
def test_rebuilding_leaves_a_directory_that_is_not_whole_and_harms_no_other(ws, ledger, lost):
    run = ws.run({"sources": ws.source(rows(1, 5)), **weekly(), "out": "clients/甲/runs"})
    again = ws.command("rejudge", run.id, "--config", "exp.yaml")
    outputs = again["outputs"]
    (run.folder / lost).unlink()
    ledger.unlink()
    assert "db rebuild" in ws.call("runs", code=2).stderr
    rebuilt = ws.json("db", "rebuild", code=3)
    assert rebuilt["added"] == [again.id] and lost in rebuilt["left"][0]["reason"]
    assert again["outputs"] == outputs and rates(again) == [0.5]


def as_reader(ws, *arguments):
    """Root may write anything, unless it gives that right up."""
    wrapper = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return subprocess.run([*wrapper, ws.program, *arguments], cwd=ws.folder, env=ws.env, text=True,
                          capture_output=True)


@pytest.mark.parametrize("release", [None, "1.0.0"])
def test_a_read_only_workspace_can_be_read(ws, ledger, release, tmp_path_factory):
    if release:
        with tarfile.open(ROOT / f"tests/releases/{release}.tar.gz") as archive:
            archive.extractall(ws.folder)
    else:
        week(ws, rows(1, 5))
    name = min(ws.folder.glob("runs/*/evals.json")).parent.name
    subprocess.run(["chmod", "-R", "a-w", ws.folder], check=True)
    before = {path: path.stat().st_mtime_ns for path in ws.folder.rglob("*")}
    for command in (["runs"], ["show", "latest"], ["compare", name, name], ["db", "check"],
                    ["db", "backup", tmp_path_factory.mktemp("backups") / "copy.db"]):
        done = as_reader(ws, *command)
        assert done.returncode == 0 and done.stdout, done.stderr
    for command in (["resume", name], ["delete", name, "--yes"], ["prune"], ["reset-password"]):
        assert "read-only" in as_reader(ws, *command).stderr
    assert before == {path: path.stat().st_mtime_ns for path in ws.folder.rglob("*")}
    subprocess.run(["chmod", "-R", "u+w", ws.folder], check=True)


@pytest.mark.parametrize("mask, allowed", [("", 0), ("027", 0o050)])
def test_what_a_run_makes_is_private_to_its_owner(ws, mask, allowed):
    ws.env["SOUNDING_UMASK"] = mask
    week(ws, rows(1, 5))
    made = [path for name in (".sounding", "runs", "logs")
            for path in ws.folder.glob(name + "/**/*")]
    assert max(path.stat().st_mode & 0o077 for path in made) == allowed


def test_logs_rotate(ws):
    logs = ws.folder / "logs"
    for _ in range(5):
        ws.write("logs/experiment.log", "x" * (5 << 20))
        week(ws, rows(1, 5))
    assert len(list(logs.iterdir())) == 4 and (logs / "experiment.log").stat().st_size < 1000


@pytest.mark.parametrize("command", [
    "runs", "show latest", "compare previous latest", "review latest o1", "resume latest", "prune",
    "rejudge latest --config latest", "delete latest", "db check", "db backup copy.db",
    "brand rivals latest", "reset-password"])
def test_a_folder_that_is_no_workspace_is_called_so_and_stays_empty(ws, ledger, command):
    assert "is no workspace" in ws.call(*command.split(), code=2).stderr
    assert list(ws.folder.iterdir()) == []
