"""The overview of clients, and archiving and deleting their work."""

import pytest
from series_kit import rates, rows, week, weekly
from workbench_client import Workbench


def clients_of(bench):
    return {client["name"]: client for client in bench.get("clients")}


def ids(runs):
    return [run["run_id"] for run in runs]


def test_the_overview_says_whether_each_figure_moved(ws):
    courses = {"涨了": (4, 26), "跌了": (26, 4), "没变": (15, 16), "首期": (9,), None: (3,)}
    for client, counts in courses.items():
        for day, named in zip((2, 9), counts):
            week(ws, rows(day, named, questions=30), client=client)
    bench = Workbench(ws)
    bench.post("clients", {"name": "未开始"})
    clients = clients_of(bench)
    assert clients.pop("未开始")["experiments"] == []
    standings = {name: client["experiments"][0] for name, client in clients.items()}
    assert standings["涨了"]["latest"]["headline"]["value"] == pytest.approx(26 / 30)
    assert [name for name, each in standings.items() if each["alerts"]] == ["跌了"]
    assert {name: each["move"] and each["move"]["verdict"] for name, each in standings.items()} == {
        "涨了": "up", "跌了": "down", "没变": "no_clear_change", "首期": None, None: None}


def test_only_an_admin_sets_a_budget_and_saving_a_name_keeps_it(ws):
    admin = Workbench(ws)
    analyst = admin.add("小王", "analyst")
    admin.post("clients", {"name": " Acme 茶业 ", "monthly_budget": 200})
    analyst.post("clients", {"name": "Acme 茶业", "monthly_budget": None}, 403)
    assert analyst.post("clients", {"name": "Acme 茶业"})["monthly_budget"] == 200
    assert "'Acme 茶业'" in analyst.post("clients", {"name": "ＡＣＭＥ茶业"}, 400)["message"]
    for body in ({"name": " "}, {"name": "a\nb"}, {"name": "a", "monthly_budget": -1}):
        admin.post("clients", body, 400)
    assert admin.post("clients", {"name": "Acme 茶业", "monthly_budget": None}) == {
        "name": "Acme 茶业", "monthly_budget": None}


def test_what_is_archived_leaves_the_lists_and_no_trend(ws):
    first, second = (week(ws, rows(day, day), client="青叶") for day in (2, 9))
    ws.write("experiments/weekly.yaml", weekly(client="青叶"))
    bench = Workbench(ws)
    bench.post("archive", {"runs": [second.id]})
    assert ids(bench.get("runs")) == [first.id]
    assert ids(bench.get("runs", archived="true")) == [second.id]
    assert ids(bench.get("runs", series_of=first.id)) == [second.id, first.id]
    assert clients_of(bench)["青叶"]["experiments"][0]["latest"]["run_id"] == first.id
    assert rates(week(ws, rows(16, 5), client="青叶")) == [0.2, 0.9, 0.5]
    (ws.folder / "exp.yaml").unlink()

    for whole in ({"client": "青叶", "experiment": "weekly"}, {"client": "青叶"}):
        bench.post("archive", whole)
        assert bench.get("runs") == bench.get("series") == bench.get("experiments") == []
        assert [each["id"] for each in bench.get("experiments", archived="true")] == ["weekly"]
        assert "Restore that" in bench.post("archive", {"runs": [first.id], "archived": False},
                                            400)["message"]
        bench.post("archive", {**whole, "archived": False})
        assert len(bench.get("runs")) == 2
    for vague in ({}, {"runs": [first.id], "client": "青叶"}):
        bench.post("archive", vague, 400)
        bench.post("delete", {**vague, "confirmed": True}, 400)


def test_deleting_a_client_takes_all_that_is_its_own_and_nothing_else(ws):
    gone, kept = (week(ws, rows(2, 5), client=client) for client in ("青叶", "茗山"))
    (ws.folder / "exp.yaml").unlink()
    for file, client in (("experiments/a", "青叶"), ("experiments/b", "茗山"), ("configs/c", "青叶")):
        ws.write(f"{file}.yaml", weekly(client=client))
    admin = Workbench(ws)
    admin.post("clients", {"name": "青叶", "monthly_budget": 10})
    viewer = admin.add("小青", "viewer", clients=["青叶", "茗山"])
    admin.add("小王", "analyst").post("delete", {"client": "青叶", "confirmed": True}, 403)

    plan = admin.post("delete", {"client": "青叶"})
    assert (ids(plan["runs"]), plan["files"], plan["owners_files"]) == (
        [gone.id], ["experiments/a.yaml"], ["configs/c.yaml"])
    assert gone.folder.exists()
    admin.post("delete", {"client": "青叶", "confirmed": True})
    assert not gone.folder.exists() and kept.folder.exists()
    assert list(clients_of(admin)) == viewer.get("session")["clients"] == ["茗山"]
    assert [each["file"] for each in admin.get("experiments")] == ["experiments/b.yaml"]
    assert (ws.folder / "configs/c.yaml").exists()


def test_deleting_an_experiment_of_no_client_spares_its_namesakes(ws):
    gone, kept = (week(ws, rows(2, 5), client=client) for client in (None, "茗山"))
    bench = Workbench(ws)
    bench.post("delete", {"experiment": "weekly", "confirmed": True})
    assert ids(bench.get("runs")) == [kept.id] and not gone.folder.exists()
    bench.post("delete", {"runs": [kept.id], "confirmed": True})
    assert bench.get("runs") == []
