"""A team's ledger through the real PgBouncer, and the lock on a run."""

import signal
import subprocess
import threading

import pytest
from harness import BUILD, answers, brand, questions
from postgres import Pooler, sql
from team_kit import URL, naming_the_target, wait_for

MODES = pytest.mark.parametrize("mode", ["transaction", "session"])
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture
def pool(cluster):
    poolers = []

    def start(team, mode, server=cluster, **settings):
        """The team goes through it from now on, and `team.direct` goes around it."""
        poolers.append(Pooler(server, mode, **settings))
        team.direct = team.url
        team.desk.env[URL] = poolers[-1].through(team.url)
        return poolers[-1]

    yield start
    for pooler in poolers:
        pooler.close()


def pooled_machine(team):
    return team.machine(**{URL: team.desk.env[URL]})


def held_run(team, serve):
    """A run that waits for its answers until the event is set."""
    released = threading.Event()
    server = serve(lambda request: released.wait(100) and naming_the_target(request))
    team.desk.write("exp.yaml", {"platforms": [server.platform()], "inputs": questions(1)})
    process = team.desk.start("run", "exp.yaml", "--format", "json")
    server.wait_for_requests(1)
    return process, team.runs()[0]["run_id"], released, server


@MODES
def test_the_ledger_suite_passes(team, pool, mode):
    pool(team, mode)
    done = subprocess.run([BUILD / "tests/bin/test_kernel", "[ledger]"], capture_output=True,
                          text=True, env={"SOUNDING_TEST_DATABASE_URL": team.desk.env[URL]})
    assert done.returncode == 0, done.stdout


@MODES
def test_workers_share_a_run(team, pool, serve, mode):
    pool(team, mode, default_pool_size=6 if mode == "transaction" else 40)
    server = serve(naming_the_target)
    planner = team.plan({"platforms": [server.platform(limits={"per_minute": 60000})],
                         "inputs": questions(250), **brand()})
    for machine in (pooled_machine(team), pooled_machine(team), team.machine()):
        team.worker(machine=machine)
    run = team.finish(planner)
    assert run.counts == {"succeeded": 250} and len(server.requests) == 250
    assert run["metrics"]["brand"]["total"]["responses"] == 250


@pytest.mark.parametrize("ignored", ["", "options"], ids=["refused", "dropped"])
def test_schemas_stay_apart_and_sessions_stay_clean(team, pool, cluster, ignored):
    pooler = pool(team, "transaction", default_pool_size=3, ignore_startup_parameters=ignored)
    sql(cluster.url(), f'CREATE SCHEMA "it\'s {pooler.port}"')
    odd = cluster.url(f"%22it's%5C%20{pooler.port}%22")
    other = team.machine(**{URL: pooler.through(odd)})
    for ws in (team.desk, other, other):
        ws.run({"sources": ws.source(answers("理想L9")), **brand()})
    count = "SELECT count(*) FROM runs"
    assert (sql(team.direct, count), sql(odd, count)) == ([["1"]], [["2"]])
    assert sql(cluster.url(), "SELECT to_regclass('public.runs')") == [[""]]
    bare = pooler.through(cluster.url()).partition("?")[0]
    for _ in range(3):  # Each of the pool's sessions, in turn.
        assert sql(bare, """SELECT name FROM pg_settings WHERE source = 'session'
            AND name NOT IN ('application_name', 'client_encoding', 'transaction_isolation')
            UNION SELECT name FROM pg_prepared_statements UNION SELECT name FROM pg_cursors
            WHERE name <> '' UNION SELECT pg_listening_channels()""") == []


def test_another_clients_search_path_is_not_ours(team, pool, cluster):
    pooler = pool(team, "transaction", default_pool_size=3)
    name = f"own_{pooler.port}"
    sql(cluster.url(), f"CREATE DATABASE {name}")
    bare = pooler.through(cluster.url()).replace("/postgres?", f"/{name}?").partition("?")[0]
    sql(bare, "CREATE SCHEMA theirs; SET search_path = theirs")
    team.desk.env[URL] = bare
    team.desk.run({"sources": team.desk.source(answers("好"))})
    assert sql(bare, "SELECT schemaname FROM pg_tables WHERE tablename = 'runs'") == [["public"]]


@MODES
def test_a_run_has_one_holder_and_no_lock_outlives_it(team, pool, serve, mode):
    pool(team, mode)
    process, run_id, released, _ = held_run(team, serve)
    for url in (team.desk.env[URL], team.direct) * 2:
        rival = team.machine(**{URL: url})
        assert rival.json("runs")[0]["state"] == "running"
        assert "in use by another process" in rival.call("resume", run_id, code=2).stderr
    process.kill()
    wait_for(lambda: team.number(LOCKS) == 0)
    assert team.runs()[0]["state"] == "interrupted"
    released.set()
    assert team.desk.command("resume", run_id).counts == {"succeeded": 1}


def test_a_run_outlasts_restarts_of_the_pooler_and_the_server(team_with_own_server, pool, serve):
    team, cluster = team_with_own_server
    pooler = pool(team, "transaction", cluster)
    process, _, released, _ = held_run(team, serve)
    pooler.close()
    wait_for(lambda: team.number(LOCKS) == 0)
    pooler.start()
    wait_for(lambda: team.number(LOCKS) > 0)
    cluster.stop()
    released.set()
    cluster.start()
    assert team.finish(process).counts == {"succeeded": 1}


@pytest.mark.parametrize("mode", ["transaction", None], ids=["pooled", "direct"])
def test_a_process_that_has_lost_its_run_to_another_writes_no_more(team, pool, serve, mode):
    if mode:
        pool(team, mode)
    process, run_id, released, server = held_run(team, serve)
    process.send_signal(signal.SIGSTOP)
    sql(team.url, "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks "
                  "WHERE locktype = 'advisory' GROUP BY pid")
    heir = team.desk.start("resume", run_id, "--format", "json")
    server.wait_for_requests(2)
    heir.send_signal(signal.SIGSTOP)
    released.set()
    process.send_signal(signal.SIGCONT)
    assert "another process took over " + run_id in team.desk.finish(process, 1).stderr
    heir.send_signal(signal.SIGCONT)
    assert team.finish(heir).counts == {"succeeded": 1}
    assert team.number("SELECT count(*) FROM records") == 1


def test_statement_mode_is_refused(team, pool):
    pool(team, "statement")
    assert "Set its pool_mode to transaction or session" in team.desk.call("runs", code=1).stderr


def test_a_pool_that_is_too_small_is_named(team, pool):
    pool(team, "transaction", default_pool_size=1, query_wait_timeout=2)
    ws = team.desk
    process = ws.start("run", ws.write("exp.yaml", {"sources": ws.source(answers("好"))}))
    assert any("raise its pool size" in line for line in process.stderr)
