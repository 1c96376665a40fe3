"""Archiving and deleting people and analyses. All of it is synthetic."""

import pytest
from demand_model import comment, note
from leads_kit import NEED, Merchant, by, sheet
from workbench_client import Workbench

POSTS = [note("完工实拍"), comment(NEED, "a", **by("示例业主甲", "u1")),
         comment("全包多少钱", "b", **by("示例业主乙")), comment("真好看呀", "c", **by("示例业主甲", "u1"))]


@pytest.fixture
def merchant(ws, serve):
    return Merchant(ws, serve)


def states(merchant, *arguments):
    return {each["who"]: (each["state"], each["note"]) for each in merchant.people(*arguments)}


def id_of(merchant, who, *more):
    [person] = merchant.people("--search", who, *more)
    return person["person_id"]


def files_with(run, text):
    return [file.name for file in run.folder.rglob("*")
            if file.is_file() and text.encode() in file.read_bytes()]


def test_an_archived_person_leaves_lists_and_sheets_until_restored(ws, merchant):
    first = merchant.read(POSTS)
    person = id_of(merchant, "业主甲")
    ws.call("leads", "set", person, "--state", "won", "--note", "已签约")
    assert "示例业主甲 is archived" in ws.call("leads", "archive", person).stdout
    later = merchant.read([*POSTS, comment("报价呢", "d", **by("示例业主甲", "u1"))])
    assert list(states(merchant)) == ["示例业主乙"]
    assert "业主甲" not in ws.json("leads", "list", "--sheet")["sheet"]
    assert [row["Who"] for run in (first, later) for row in sheet(run)] == ["示例业主乙"] * 2
    assert not any(name.endswith(".csv") and "lead" in name for name in files_with(first, "业主甲"))
    assert later["metrics"]["leads"]["total"]["leads"] == 3
    assert states(merchant, "--archived") == {"示例业主甲": ("won", "已签约")}
    assert NEED in ws.call("leads", "list", "--archived").stdout

    ws.call("leads", "restore", person)
    assert states(merchant) == {"示例业主甲": ("won", "已签约"), "示例业主乙": ("new", "")}
    assert (len(sheet(first)), len(sheet(later)), merchant.people("--archived")) == (2, 3, [])


def test_an_archived_analysis_leaves_the_list_and_keeps_states(ws, merchant):
    first = merchant.read(POSTS)
    merchant.read([note("厨房", "n2"), comment("报价呢", "d", "n2", **by("示例业主丙"))])
    ws.call("leads", "set", id_of(merchant, "业主甲"), "--note", "周六量房")
    before = states(merchant)
    bench = Workbench(ws)
    bench.post("archive", {"runs": [first.id]})
    assert list(states(merchant)) == ["示例业主丙"]
    bench.post("archive", {"runs": [first.id], "archived": False})
    assert states(merchant) == before and before["示例业主甲"] == ("new", "周六量房")
    bench.stop()


@pytest.mark.parametrize("is_archived", [False, True])
def test_a_deleted_person_is_in_no_run_or_file(ws, merchant, is_archived):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    first = merchant.read(POSTS)
    again = merchant.analyse(first, brief=merchant.revised("--search-word", "二手房"))
    unanalysed = ws.run({"sources": ws.source(POSTS)})
    merchant.correct(first, "a", "杭州", "region=unknown")
    person, other = id_of(merchant, "业主甲"), id_of(merchant, "业主乙")
    ws.call("leads", "set", person, "--note", "周六量房")
    ws.call("leads", "set", other, "--state", "won")
    if is_archived:
        ws.call("leads", "archive", person)

    said = ws.call("leads", "delete", person, code=2).stderr
    assert "their 2 post(s)" in said and "add --yes" in said and merchant.ledger_has("周六量房")
    result = ws.json("leads", "delete", person, "--yes")["removal"]
    assert [result[name] for name in ("state", "records", "reviews", "runs")] == ["done", 4, 1, 3]
    for text in ("业主甲", "预算30万", "真好看呀", "周六量房", "核对过原文"):
        assert not merchant.ledger_has(text), text
        assert not [name for run in (first, again, unanalysed) for name in files_with(run, text)]
    assert states(merchant) == {"示例业主乙": ("won", "")} and merchant.people("--archived") == []
    assert [row["Who"] for row in sheet(again)] == ["示例业主乙"] and (again.folder / "DONE").exists()
    assert "is not in the list" in ws.call("leads", "delete", person, "--yes", code=2).stderr
    ws.call("db", "check")
    calls = len(merchant.server.requests)
    merchant.analyse(first)
    assert len(merchant.server.requests) == calls


def test_deleting_touches_no_other_client(ws, merchant):
    own, others = merchant.read(POSTS, client="甲店"), merchant.read(POSTS, client="乙店")
    person = id_of(merchant, "业主甲", "--client", "甲店")
    for client in ("甲店", "乙店"):
        ws.call("leads", "set", person, "--state", "won", "--client", client)
    ws.call("leads", "delete", person, "--client", "甲店", "--yes")
    assert list(states(merchant, "--client", "甲店")) == ["示例业主乙"]
    assert states(merchant, "--client", "乙店")["示例业主甲"] == ("won", "")
    assert (len(own["outputs"]), len(others["outputs"])) == (2, 4)


def test_those_who_wrote_under_a_deleted_note_keep_all_that_is_theirs(ws, merchant):
    link = "https://example.com/notes/1"
    run = merchant.read([note(NEED, source_url=link, **by("示例业主甲", "u1")),
                         comment("全包多少钱", "b", **by("momo"))])
    ws.call("leads", "set", id_of(merchant, "momo"), "--state", "won")
    merchant.review(run, "b", "--decision", "correct")
    ws.call("leads", "delete", id_of(merchant, "业主甲"), "--yes")
    [person] = merchant.people()
    assert (person["state"], [lead["link"] for lead in person["leads"]]) == ("won", [link])
    assert len(merchant.reviews(run, "b")) == 1


def test_archiving_and_deleting_in_the_workbench(ws, merchant):
    run = merchant.read(POSTS, id="leads")
    bench = Workbench(ws)
    bench.walk("lead-removal", {"outputs": lambda: len(run["outputs"])},
               person=id_of(merchant, "业主甲"))
    bench.stop()
    assert not run.folder.exists()
