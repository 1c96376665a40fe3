"""A client's monthly budget, which all of the client's paid work shares."""

import pytest
from brand_model import TEXTS, judged_by, referee
from harness import answers, questions
from standin import answer
from workbench_client import Workbench

CLIENT = "泉悦"
# A call costs 0.05 and reserves about 0.29.
PRICE = {"input": 1000, "output": 2000}
FREE = {"input": 0, "output": 0}


def asking(server, count, price=PRICE, **limits):
    platform = {**server.platform(limits=limits, max_output_tokens=100), "price": price}
    return {"client": CLIENT, "platforms": [platform], "inputs": questions(count)}


class Books(Workbench):
    def allow(self, budget):
        self.post("clients", {"name": CLIENT, "monthly_budget": budget})

    def spending(self):
        [client] = [each for each in self.get("clients") if each["name"] == CLIENT]
        return client["spending"]


def whole(amount):
    return {"amount": pytest.approx(amount), "is_whole": True}


def test_runs_at_once_use_nearly_all_of_it_and_no_more(ws, serve):
    server, books = serve(), Books(ws)
    books.allow(3)
    experiment = asking(server, 80, concurrency=16)
    terminals = [ws.start("run", ws.write(f"{name}.yaml", experiment)) for name in "ab"]
    job = books.finish(books.post("runs", {"document": experiment}))
    for terminal in terminals:
        assert "monthly budget of the client" in ws.finish(terminal, 3).stderr
    assert job["result"]["state"] == "incomplete"
    sent = len(server.requests)
    assert 2.7 <= sent * 0.05 <= 3 and books.spending() == whole(sent * 0.05)

    ws.call("delete", "--experiment", "a", "--yes")
    ws.call("delete", "--experiment", "b", "--yes")
    ws.command("resume", job["run_id"], code=3)
    assert len(server.requests) == sent and books.spending() == whole(sent * 0.05)
    assert ws.run(asking(server, 2, FREE)).counts == {"succeeded": 2}
    assert ws.run({**asking(server, 2), "client": "清澜"}).counts == {"succeeded": 2}

    books.allow(10)
    assert ws.command("resume", job["run_id"]).counts == {"succeeded": 80}


def test_a_resume_spends_the_money_of_its_own_month_by_beijing_time(ws, serve):
    clock = ws.use_virtual_clock("2026-04-30T23:00:00+08:00")
    server, books = serve(), Books(ws)
    ws.run(asking(server, 2))  # It counts although there is no budget yet.
    books.allow(0.5)
    run = ws.run(asking(server, 5), code=3)
    assert run.counts == {"succeeded": 3, "pending": 2} and books.spending() == whole(0.25)
    clock.advance(3600)
    assert books.spending() == whole(0)
    ws.command("resume", run.id)
    assert books.spending() == whole(0.1)


def test_unknown_cost_and_lost_calls_count_at_their_reservations(ws, serve, clock):
    silent = serve(lambda request: answer(request, "好", usage=None))
    held = serve(lambda request: held.release.wait() and answer(request, "好"))
    books = Books(ws)
    books.allow(1)
    ws.run(asking(silent, 1))
    process = ws.start("run", ws.write("held.yaml", asking(held, 2)))
    held.wait_for_requests(2)
    process.kill()
    process.wait()
    ws.run(asking(silent, 1), code=3)
    assert len(silent.requests) == 1
    assert books.spending() == {"amount": pytest.approx(0.87, abs=0.02), "is_whole": False}


def test_a_platform_needs_a_price_while_there_is_a_budget(ws, serve):
    server, books = serve(), Books(ws)
    unpriced = {"client": CLIENT, "platforms": [server.platform()], "inputs": ["q"]}
    books.allow(5)
    assert "monthly budget, which needs the price of 'local'" in ws.refusal(unpriced)
    books.post("experiments", {"name": "a", "document": unpriced})
    assert "needs the price" in books.post("experiments/check", {"document": unpriced})["obstacle"]
    ws.run({**unpriced, "platforms": [{**server.platform(), "price": {"input": 2, "output": 8}}]})
    assert server.requests[0].body["max_tokens"] == 4096  # So that the reservation holds.
    books.allow(None)
    ws.run(unpriced)
    assert books.spending() == {"amount": pytest.approx(0.00018), "is_whole": False}


def test_free_collecting_goes_on_and_paid_judging_waits(ws, serve):
    model, books = serve(referee), Books(ws)
    books.allow(0)
    collecting = {"client": CLIENT, "sources": ws.source(answers(*TEXTS))}
    run = ws.run({**collecting, **judged_by(model)}, code=3)
    again = ws.command("rejudge", run.id, "--config", "exp.yaml", code=3)
    assert run.counts == {"succeeded": 2} and model.requests == []
    books.allow(100)
    ws.command("resume", again.id)
    assert len(model.requests) == 2 and books.spending() == whole(0.1)


def test_workers_share_it(team, serve):
    server, books = serve(), Books(team.desk)
    books.allow(1)
    for _ in range(2):
        team.worker()
    run = team.finish(team.plan(asking(server, 40)), code=3)
    assert 0.7 <= len(server.requests) * 0.05 <= 1
    assert books.spending() == whole(len(server.requests) * 0.05)
    assert "monthly budget" in run.brief["notices"][0]


def test_a_drafting_model_is_paid_from_it_and_refused_once_it_is_used_up(ws, serve):
    server, books = serve(), Books(ws)
    books.allow(0.055)
    config = ws.write("mine/own.yaml", {"models": [{**server.platform("writer"), "price": PRICE}]})
    draft = ("brand", "new", " 泉悦", "--category", "净水器", "--llm", "writer", "--config", config)
    ws.call(*draft)
    assert books.spending() == whole(0.05)
    assert "monthly budget" in ws.call(*draft, code=2).stderr and len(server.requests) == 1
    ws.call(*draft, "--client", "别家")


def test_going_back_to_a_backup_gives_no_money_and_no_access_back(ws, serve):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    server, books = serve(), Books(ws)
    books.allow(9)
    person = books.add("小李", "analyst")
    token = books.post("tokens", {"name": "脚本", "role": "admin"})
    ws.call("db", "backup", "before.db")
    ws.run(asking(server, 4))
    books.post("people/小李/remove")
    books.post(f"tokens/{token['id']}/revoke")

    assert "stay as they were" in ws.call("db", "restore", "before.db").stdout
    for ended in (person, books.as_another(token=token["token"])):
        ended.get("runs", 401)
    assert books.get("runs") == [] and books.spending() == whole(0.2)
    ws.call("db", "rebuild")
    assert books.spending() == whole(0.2)

    books.stop()
    for file in (ws.folder / ".sounding").glob("ledger.db*"):
        file.unlink()
    assert "as in the backup" in ws.call("db", "restore", "before.db").stdout
    assert Books(ws, password=books.password).spending() == whole(0.2)
