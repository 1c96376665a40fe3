"""The ledger in PostgreSQL: the same results, moving to it, and backups."""

import hashlib
import os
import sqlite3
import subprocess

import pytest
from harness import BUILD, answers, brand, questions
from postgres import PASSWORD, free_port, program, sql
from standin import answer, error
from team_kit import URL, wait_for
from weibo_site import UNPACED, BoardServer, source


def test_the_ledger_suite_passes_on_postgresql(cluster):
    done = subprocess.run([BUILD / "tests/bin/test_kernel", "[ledger]"], capture_output=True,
                          text=True, env={"SOUNDING_TEST_DATABASE_URL": cluster.new_url()})
    assert done.returncode == 0, done.stdout


def test_commands_give_the_same_results_on_both_ledgers(team, tmp_path):
    def results(ws):
        texts = ["理想L9 很好\0", "蔚来ES8 和理想L9", "问界M9 \uffff"]
        first = ws.run({"sources": ws.source(answers(*texts)), **brand()})
        ws.json("review", first.id, "o000001-1", "--decision", "correct")
        ws.write("other.yaml", brand("蔚来ES8", ["理想L9"]))
        second = ws.command("rejudge", first.id, "--config", "other.yaml")
        ws.command("resume", first.id)
        assert [run["run_id"] for run in ws.json("runs")] == [second.id, first.id]
        assert [output["final_answer"] for output in first["outputs"]] == texts
        return (first["outputs"], first["metrics"], second["metrics"],
                ws.json("show", second.id)["metrics"], ws.json("prune"),
                ws.json("compare", first.id, first.id)["brand"]["total"],
                [(each["result"], "review" in each) for each in first["evals"]])

    alone = team.machine()
    del alone.env[URL]
    assert results(team.desk) == results(alone)
    assert not (team.desk.folder / ".sounding/ledger.db").exists()


def test_machines_share_weibos_last_board_and_its_rest(team):
    with BoardServer() as weibo:
        watch = {"sources": [source(weibo, pacing={**UNPACED, "rest_s": 600})],
                 "metrics": ["trend"], "reporters": []}
        weibo.show("示例甲", "示例乙")
        first = team.desk.run(watch)["weibo_hotsearch"]
        weibo.refuse()
        for _ in range(2):
            stale = team.machine().run(watch, code=3)["weibo_hotsearch"]
            assert stale["stale"] and stale["items"] == first["items"]
        assert len(weibo.requests) == 2


@pytest.mark.parametrize("url, code, words", [
    ("postgresql://sounding:{password}@127.0.0.1:{closed}/postgres", 1, "cannot reach"),
    ("postgresql://sounding:{password}x@127.0.0.1:{port}/postgres", 1, "authentication failed"),
    ("postgresql://sounding:{password}%zz@127.0.0.1:{port}/postgres", 2, "% as %25"),
    ("postgresql://sounding:a@{password}@127.0.0.1:{port}/postgres", 2, "@ as %40"),
    ("postgresql://sounding:{password}/b@127.0.0.1:{port}/postgres", 2, "/ as %2F"),
    ("postgresql://127.0.0.1:{password}/postgres", 2, "must look like"),
    ("mysql://sounding:{password}@127.0.0.1:{port}/postgres", 2, "must look like"),
    ("postgresql://sounding:{password}@127.0.0.1:{port}/postgres?options=-csearch_path%3Dnone",
     1, "does not exist")])
def test_a_url_that_does_not_work_is_an_error_with_no_password(ws, cluster, url, code, words):
    ws.env[URL] = url.format(password=PASSWORD, port=cluster.port, closed=free_port())
    ws.write("exp.yaml", {"sources": ws.source(answers("好"))})
    for command in (["run", "exp.yaml"], ["runs"], ["worker"]):
        done = ws.call(*command, "--log-level", "debug", "--format", "json", code=code)
        assert words in done.stderr and PASSWORD not in done.stderr + done.stdout
    assert PASSWORD not in (ws.folder / "logs/experiment.log").read_text()
    assert not (ws.folder / ".sounding").exists() and not (ws.folder / "runs").exists()


def test_the_password_is_in_no_file(team):
    ws = team.desk
    ws.run({"sources": ws.source(answers("理想L9")), **brand()}, "--log-level", "debug")
    assert not any(PASSWORD.encode() in file.read_bytes()
                   for file in ws.folder.rglob("*") if file.is_file())


def test_a_ledger_from_a_newer_release_is_refused_untouched(team):
    ws = team.desk
    ws.run({"sources": ws.source(answers("好"))})
    sql(team.url, "UPDATE sounding_format SET version = 99")
    for command in (["run", "exp.yaml"], ["runs"], ["worker"]):
        assert "from a newer Sounding" in ws.call(*command, code=1).stderr
    assert team.number("SELECT version FROM sounding_format") == 99
    assert team.number("SELECT count(*) FROM runs") == 1


def used_workspace(team, serve):
    """A SQLite workspace with a failed sample, a review and evidence."""
    server = serve(lambda request: error(400) if request.number == 0 else answer(request, "理想L9"))
    ws = team.machine()
    del ws.env[URL]
    run = ws.run({"platforms": [server.platform(limits={"concurrency": 1, "per_minute": 6000})],
                  "inputs": questions(4), **brand()}, code=3)
    ws.json("review", run.id, "o000002", "--decision", "uncertain", "--reason", "看不出")
    with sqlite3.connect(ws.folder / ".sounding/ledger.db") as database:
        database.execute("INSERT INTO artifacts VALUES (1, 'evidence/a.jpg', NULL, NULL, ?)",
                         [bytes(range(256))])
    database.close()
    return ws, run


def test_a_workspace_moves_to_postgresql_whole(team, serve):
    ws, run = used_workspace(team, serve)
    shown = ws.json("show", run.id)
    file = ws.folder / ".sounding/ledger.db"
    before = hashlib.sha256(file.read_bytes()).digest(), os.stat(file).st_mtime_ns
    ws.env[URL] = team.url
    team.worker()
    wait_for(lambda: "claimed" in team.desk.call("runs").stdout)
    copied = ws.json("db", "migrate-sqlite")["copied"]
    assert (copied["runs"], copied["records"], copied["reviews"]) == (1, 4, 1)
    assert ws.json("show", run.id) == shown

    resumed = ws.command("resume", run.id)
    assert resumed.counts == {"succeeded": 4}
    assert resumed["evals"][1]["review"]["reason"] == "看不出"
    assert (resumed.folder / "evidence/a.jpg").read_bytes() == bytes(range(256))
    assert ws.command("run", "exp.yaml").counts == {"succeeded": 4}
    assert "already holds data" in ws.call("db", "migrate-sqlite", code=2).stderr
    assert (hashlib.sha256(file.read_bytes()).digest(), os.stat(file).st_mtime_ns) == before


def test_a_move_that_fails_leaves_the_schema_empty(team, serve):
    ws, _ = used_workspace(team, serve)
    with sqlite3.connect(ws.folder / ".sounding/ledger.db") as database:
        database.execute("INSERT INTO state VALUES ('o', 'k', NULL, CAST(x'ff' AS TEXT))")
    database.close()
    ws.env[URL] = team.url
    assert "UTF8" in ws.call("db", "migrate-sqlite", code=1).stderr
    assert team.number("SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()") == 0


def test_a_dump_restores_into_an_empty_database(ws, cluster):
    for name in ("lost", "restored"):
        sql(cluster.url(), f"CREATE DATABASE {name}")
    lost, restored = (cluster.url().replace("/postgres?", f"/{name}?")
                      for name in ("lost", "restored"))
    ws.env[URL] = lost
    run = ws.run({"sources": ws.source(answers("理想L9")), **brand()})
    shown, dump = ws.json("show", run.id), ws.folder / "sounding.dump"
    subprocess.run([program("pg_dump"), "--format", "custom", "--no-owner", "--file", dump, lost],
                   check=True)
    subprocess.run([program("pg_restore"), "--no-owner", "--single-transaction", "--dbname",
                    restored, dump], check=True)
    ws.env[URL] = restored
    assert ws.json("show", run.id) == shown
    assert ws.command("run", "exp.yaml").counts == {"succeeded": 1}
