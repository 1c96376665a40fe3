"""`sounding delete`, with synthetic answers and boards."""

import pytest
from harness import answers, questions
from series_kit import deny, points, rates, rows, week
from standin import answer, error
from brand_model import judged_by, referee
from weibo_checks import files_with
from weibo_site import source

SECRET = "机密新品"


def listed(ws):
    return [run["run_id"] for run in ws.json("runs")]


def test_it_says_what_will_go_and_needs_a_yes(ws):
    run = week(ws, rows(1, 5), client="甲")
    again = ws.command("rejudge", run.id, "--config", run.id)
    deny(ws, run.id)
    asked = ws.call("delete", run.id, code=2)
    assert run.id in asked.stdout and again.id in asked.stdout and "1 review(s)" in asked.stdout
    assert "--yes" in asked.stderr and len(listed(ws)) == 2
    for arguments in ([], ["--client", ""], ["--client", "乙"], [run.id, "--client", "甲"]):
        ws.call("delete", *arguments, "--yes", code=2)
    ws.call("delete", again.id, "--yes")
    assert listed(ws) == [run.id] and not again.folder.exists()
    assert ws.json("review", run.id, "o000001-1")["revision"] == 1


@pytest.mark.parametrize("chosen", [["--client", "甲"], ["--experiment", "launch"]])
def test_no_trace_of_the_text_stays_and_the_space_is_given_back(ws, serve, hook, chosen):
    def script(request):
        if request.number == 0:
            return error(400, "cannot answer " + request.question)
        return answer(request, f"首选理想L9，{SECRET}{request.number}。" + "很长" * 5000)

    kept = week(ws, rows(1, 5), client="乙")
    chat = hook()
    chat.reply = error(500)
    inputs = [{**question, "query": SECRET + question["query"]} for question in questions(60)]
    gone = ws.run({"id": "launch", "client": "甲", "platforms": [serve(script).platform()],
                   "inputs": inputs, **judged_by(serve(referee)),
                   "reporters": ["html", chat.reporter]}, code=3)
    ws.write("exp.yaml", "")
    ledger = ws.folder / ".sounding/ledger.db"
    assert files_with(ws.folder / "logs", SECRET)

    assert [run["run_id"] for run in ws.json("delete", *chosen, "--yes")["runs"]] == [gone.id]
    assert listed(ws) == [kept.id] and ws.json("db", "check")["ok"]
    assert [files_with(ws.folder, text) for text in (SECRET, "理想L9", gone.id)] == [[]] * 3
    assert not ledger.exists() or ledger.stat().st_size < 1e6
    assert kept.id in (ws.folder / "logs/experiment.log").read_text()


def test_directories_that_were_moved_or_that_the_ledger_lacks_go_too(ws):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    moved, kept = week(ws, rows(1, 5), client="甲"), week(ws, rows(1, 5), client="乙")
    ws.call("db", "backup", ws.folder / "copy.db")
    week(ws, rows(8, 5), client="甲")
    ws.call("db", "restore", "copy.db")
    moved.folder.rename(ws.folder / "runs/june")
    assert len(ws.json("delete", "--client", "甲", "--yes")["other_directories"]) == 2
    assert list((ws.folder / "runs").iterdir()) == [kept.folder]


def test_other_runs_no_longer_show_a_deleted_one(ws):
    first, second, third = (week(ws, rows(day, day, questions=10 + day)) for day in (1, 2, 3))
    ws.call("compare", second.id, third.id)
    assert ws.json("delete", second.id, "--yes")["remade"] == [third.id]
    assert rates(third) == [1 / 11, 3 / 13] and points(third)[1]["step"]["questions"] == 11
    assert files_with(ws.folder, second.id) == [] and first.folder.exists()
    assert not (third.folder / "compare.html").exists()


def test_later_boards_no_longer_quote_a_deleted_one(ws, weibo, clock):
    experiment = {"sources": [source(weibo)], "metrics": ["trend"]}
    weibo.show(SECRET, "示例甲")
    old = ws.run(experiment)
    clock.advance(600)
    weibo.show("示例甲")
    assert files_with(ws.run(experiment).folder, SECRET)
    ws.call("delete", old.id, "--yes")
    assert files_with(ws.folder, SECRET) == []


def test_a_run_that_is_in_use_keeps_all_from_being_deleted(ws, serve):
    ended = ws.run({"sources": ws.source(answers("甲"))})
    server = serve(lambda _: server.release.wait())
    ws.start("run", ws.write("exp.yaml", {"platforms": [server.platform()], "inputs": ["甲"]}))
    server.wait_for_requests(1)
    assert "in use" in ws.call("delete", "--experiment", "exp", "--yes", code=2).stderr
    assert ended.folder.exists() and len(listed(ws)) == 2
