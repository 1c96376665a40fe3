"""Keys that are entered in the page, and what the badges say of them."""

import copy
import random
import sqlite3
import stat
import string

import pytest
from harness import brand, questions
from standin import answer, error
from team_kit import wait_for
from workbench_client import Workbench

GOOD, BAD, OWNERS = "sk-good-0123456789", "sk-bad-0123456789", "sk-owners-0123456789"


def checking_keys(request):
    key = request.headers.get("authorization", "").removeprefix("Bearer ")
    return error(401, f"no such key {key}") if key == BAD else answer(request, f"你好 {key}")


@pytest.fixture
def api(ws, serve):
    server = serve(checking_keys)
    server.entry = server.platform(api_key_env="OWN_KEY", limits={"attempts": 1})
    server.experiment = {"platforms": [server.entry], "inputs": questions(1)}
    server.last_key = lambda: server.requests[-1].headers["authorization"].split()[1]
    ws.write("configs/own.yaml", server.experiment)
    return server


def evidence(bench):
    return next(each for each in bench.get("platforms") if each["name"] == "local")["evidence"]


def test_an_entered_key_works_at_once_everywhere_and_is_kept_nowhere_else(ws, api):
    ws.env["SOUNDING_UMASK"] = "000"
    bench = Workbench(ws)
    assert (evidence(bench)["state"], evidence(bench)["needs_person"]) == ("needs_key", True)
    entered = bench.post("keys/OWN_KEY", {"value": GOOD})
    assert entered["entered_at"] and entered["sent_to"] == [api.origin]
    assert evidence(bench) == {"state": "unchecked", "needs_person": False, "at": None,
                               "message": ""}
    bench.run(api.experiment)
    assert api.last_key() == GOOD
    assert ws.run(api.experiment)["outputs"][0]["final_answer"] == "你好 [redacted]"

    file = ws.folder / ".sounding/keys/OWN_KEY"
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]
    reading = {"sources": [{"type": "file", "params": {"path": ".sounding/keys/OWN_KEY"}}]}
    bench.post("runs", {"document": reading}, 403)
    ws.call("db", "backup", "backup.db")
    assert entered in bench.get("keys") and GOOD.encode() not in bench.heard
    assert [each for each in ws.folder.rglob("*")
            if each.is_file() and GOOD.encode() in each.read_bytes()] == [file]

    assert bench.post("keys/OWN_KEY/remove")["entered_at"] is None
    assert "OWN_KEY" in bench.post("runs", {"document": api.experiment}, 400)["message"]


def test_an_entered_key_wins_over_the_owners_and_both_sides_are_told(ws, api):
    ws.write(".env", f"OWN_KEY={OWNERS}\n")
    bench = Workbench(ws)
    assert bench.post("keys/OWN_KEY", {"value": GOOD})["is_in_environment"]
    assert ws.run(api.experiment).stderr.count("OWN_KEY was entered in the workbench") == 1
    assert api.last_key() == GOOD
    bench.post("keys/OWN_KEY/remove")
    bench.post("keys/OWN_KEY/remove", expect=404)
    assert "entered" not in ws.run(api.experiment).stderr and api.last_key() == OWNERS


def test_only_an_admin_enters_keys_and_only_those_that_the_owner_names(ws, api):
    hook = {"format": "feishu", "url_env": "HOOK_URL"}
    ws.write("configs/hooks.yaml", {"reporters": [
        {"type": "webhook", "params": hook},
        {"type": "webhook", "params": {**hook, "url_env": "SIGNED", "secret_env": "SIGNING"}}]})
    ws.write("experiments/mine.yaml", {"platforms": [api.platform(api_key_env="PAGES_KEY")]})
    ws.env["SIGNING"] = OWNERS
    bench = Workbench(ws)
    for name in ("PATH", "LD_PRELOAD", "https_proxy", "OPENAI_BASE_URL", "PAGES_KEY", "..",
                 "SIGNED"):
        bench.post(f"keys/{name}", {"value": api.origin}, 403)
    assert not (ws.folder / ".sounding/keys").exists()
    bench.post("keys/HOOK_URL", {"value": GOOD}, 400)
    assert bench.post("keys/HOOK_URL", {"value": api.origin + "/hook?key=a1"})["is_address"]
    bench.post("keys/JUDGE_METRIC_LLM_API_KEY", {"value": GOOD})

    analyst = copy.copy(bench)
    password = bench.post("people", {"name": "li", "role": "analyst"})["password"]
    analyst.cookie = bench.log_in(password, "li").headers["Set-Cookie"].split(";")[0]
    analyst.get("keys", 403)
    analyst.post("keys/OWN_KEY", {"value": GOOD}, 403)
    analyst.post("keys/HOOK_URL/remove", expect=403)


def test_a_key_as_people_paste_it(ws, api):
    bench = Workbench(ws)
    chance = random.Random(22)
    wrappings = [" {} ", "{}\r\n", '"{}"', "“{}”", "'{}'", "Bearer {}", "\u3000{}\u00a0",
                 "\ufeff{}\u200b", "OWN_KEY={}", "export OWN_KEY='{}'", "Authorization: bearer {}"]
    for _ in range(30):
        pasted = key = "sk-" + "".join(chance.choices(string.ascii_letters + "0189-_/+=", k=24))
        for wrapping in chance.sample(wrappings, 3):
            pasted = wrapping.format(pasted)
        bench.post("keys/OWN_KEY", {"value": pasted})
        assert (ws.folder / ".sounding/keys/OWN_KEY").read_text() == key
    for pasted, reason in {" ": "empty", "Bearer ": "empty", f"{GOOD}\n{BAD}": "in_parts",
                           "sk-ab****yz": "masked", f"密钥：{GOOD}": "not_ascii",
                           api.origin: "is_address", GOOD * 999: "too_long"}.items():
        refusal = bench.post("keys/OWN_KEY", {"value": pasted}, 400)
        assert refusal["reason"] == f"workbench.key_{reason}"
    assert GOOD.encode() not in bench.heard
    assert (ws.folder / ".sounding/keys/OWN_KEY").read_text() == key


def test_the_badge_follows_every_process_and_forgets_a_replaced_key(ws, api):
    bench = Workbench(ws)
    bench.post("keys/OWN_KEY", {"value": BAD})
    ws.run(api.experiment, code=3)
    refused = evidence(bench)
    assert refused["state"] == "key_refused" and refused["needs_person"] and refused["at"]
    assert "no such key" in refused["message"] and BAD not in refused["message"]
    assert not bench.post("platforms/test", {"name": "local"})["passed"]

    bench.post("keys/OWN_KEY", {"value": GOOD})
    assert evidence(bench)["state"] == "unchecked"
    sent = len(api.requests)
    assert bench.post("platforms/test", {"name": "local"})["passed"]
    assert len(api.requests) == sent + 1 and evidence(bench)["state"] == "works"

    for status, state in ((503, "unreachable"), (429, "unreachable"), (402, "out_of_credit")):
        api.script = lambda request: error(status)
        ws.call("doctor", "local", "--call", "--config", "configs/own.yaml", code=1)
        assert evidence(bench)["state"] == state
    api.script = checking_keys
    ws.run({**api.experiment, "platforms": [api.platform("other", api_key_env="OWN_KEY",
                                                         model="another")]})
    assert evidence(bench)["state"] == "works"


def test_evidence_costs_a_run_a_few_writes_and_ends_as_the_run_did(ws, api):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    bench = Workbench(ws)
    bench.post("keys/OWN_KEY", {"value": GOOD})
    ledger = sqlite3.connect(ws.folder / ".sounding/ledger.db")
    ledger.executescript("CREATE TABLE writes (n); CREATE TRIGGER counting BEFORE INSERT ON state "
                         "WHEN new.owner = 'kernel/evidence' "
                         "BEGIN INSERT INTO writes VALUES (1); END")
    api.script = lambda request: error(503) if request.number % 9 == 4 else answer(request, "好")
    one_by_one = {**api.entry, "limits": {"attempts": 1, "concurrency": 1}}
    ws.run({"platforms": [one_by_one], "inputs": questions(30)}, code=3)
    assert ledger.execute("SELECT count(*) FROM writes").fetchone() == (3,)
    assert evidence(bench)["state"] == "works"
    ledger.close()


def test_a_worker_that_lacked_a_key_takes_the_work_once_it_is_entered(team, api):
    bench = Workbench(team.desk)
    team.worker("--config", "configs/own.yaml", machine=team.desk)
    planner = team.plan(api.experiment)
    wait_for(lambda: "OWN_KEY" in (team.runs()[0]["work"][0]["problem"] or ""))
    bench.post("keys/OWN_KEY", {"value": GOOD})
    assert team.finish(planner).counts == {"succeeded": 1}
    assert evidence(bench)["state"] == "works"


def test_an_admin_adds_an_address_for_alerts_to_which_no_other_secret_can_go(ws, api):
    ws.env["ALERT_OWNERS"] = api.origin + "/owners"
    bench = Workbench(ws)
    bench.post("keys/OWN_KEY", {"value": GOOD})
    bench.post("keys/ALERT_SALES", {"value": "no address"}, 400)
    bench.post("keys/ALERT_SALES", {"value": api.origin + "/hook"})
    bench.post("keys/ALERT_SALES_SECRET", {"value": BAD})
    bench.post("keys/ALERT_OWNERS", {"value": api.origin + "/hook"}, 403)

    def check(expect=None, platform=api.entry, **params):
        hook = {"type": "webhook", "params": {"format": "feishu", **params}}
        document = {**api.experiment, **brand(), "platforms": [platform], "reporters": [hook]}
        return bench.post("experiments/check", {"document": document}, expect)

    assert check(url_env="ALERT_SALES", secret_env="ALERT_SALES_SECRET")["obstacle"] is None
    check(403, url_env="ALERT_SALES", secret_env="OWN_KEY")
    check(403, url_env="ALERT_OTHER", secret_env="ALERT_SALES_SECRET")
    check(403, url_env="ALERT_OWNERS")
    check(403, api.platform(api_key_env="ALERT_SALES"), url_env="ALERT_SALES")
