"""What an agent can read, and that without --allow-runs it can do no more."""

import json
import re
import sqlite3

import jsonschema
import pytest
from harness import Workspace, answers, brand
from mcp_client import Agent
from python_kit import plugin


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    ws = Workspace(tmp_path_factory.mktemp("demo"))
    ws.call("init")
    ws.before, ws.after = (ws.command("run", name) for name in ("demo-before.yaml", "demo.yaml"))
    ws.agent = Agent(ws)
    yield ws
    ws.close()


def all_of(agent, tool, name, cursor, **arguments):
    page = agent.call(tool, **arguments)
    items = page[name]
    while page["next_" + cursor] is not None:
        page = agent.call(tool, **arguments, **{cursor: page["next_" + cursor]})
        items += page[name]
    return items


def test_a_run_and_the_evidence_for_each_of_its_rates(demo):
    agent = demo.agent
    run = agent.call("get_run")
    assert (run["run_id"], run["state"], run["partial"]) == (demo.after.id, "complete", False)
    assert agent.call("get_run", run="previous")["run_id"] == demo.before.id
    assert "95% interval" in run["metrics"][0]["key_findings"][0]
    assert run["metrics"][0]["question_type"] == "unbranded"
    for metric in run["metrics"]:
        figure = next(each for each in metric["figures"] if each["unit"] == "rate")
        assert figure["interval"][0] <= figure["value"] <= figure["interval"][1]
        asked = {"metric": metric["id"], "figure": figure["id"], "limit": 1}
        share = (agent.call("get_evidence", **asked, in_numerator=True)["total"] /
                 agent.call("get_evidence", **asked)["total"])
        assert share == pytest.approx(figure["value"], abs=1e-4)


@pytest.mark.parametrize("by, narrowing", [
    ("platform", "platform"), ("question_type", "question_type"), ("question", "query"),
    ("tag", "tag"), ("time", "run")])
def test_each_group_is_counted_from_its_evidence(demo, by, narrowing):
    groups = all_of(demo.agent, "get_figures", "groups", "offset", by=by, limit=7,
                    figures=["inclusion_rate"], **({"tag": "投放"} if by == "tag" else {}))
    assert len(groups) == {"platform": 3, "question_type": 3, "question": 19}.get(by, 2)
    for group in groups[:3]:
        name = group["run_id"] if by == "time" else "投放=" * (by == "tag") + group["name"]
        named = demo.agent.call("get_evidence", figure="inclusion_rate", in_numerator=True,
                                **{narrowing: name})
        assert named["total"] / group["responses"] == pytest.approx(
            group["figures"]["inclusion_rate"]["value"], abs=1e-4)


def test_a_table_and_the_records_behind_a_cell(demo):
    agent = demo.agent
    rows = all_of(agent, "get_table", "rows", "offset", table="brands", limit=3)
    assert [row["row"] for row in rows] == [0, 1, 2, 3]
    cells = rows[3]["cells"]
    records = all_of(agent, "get_evidence", "records", "after", table="brands", row=3,
                     column="inclusion_rate", in_numerator=True, limit=30)
    assert len(records) == round(cells["inclusion_rate"] * 96)
    assert all(cells["brand"] in record["text"] for record in records)
    whole = agent.call("get_record", output_id=records[0]["output_id"])
    assert whole["text"] == records[0]["text"] and whole["details"]["sources"]
    assert cells["brand"] in [each["name"] for each in whole["verdict"]["brands"]]


def test_a_comparison_is_the_command_lines(demo):
    expected = demo.json("compare", "previous", "latest")["brand"]["total"]["inclusion_rate"]
    sides = {"before": "previous", "after": "latest"}
    compared = demo.agent.call("compare_runs", **sides, treated="投放=是", by="投放")
    assert "left_out" not in compared
    first = compared["metrics"][0]
    assert first["summary"] and first["lift"]["summary"] and len(first["by_tag"]) == 2
    assert first["changes"]["inclusion_rate"]["verdict"] == expected["verdict"] == "up"
    [one] = demo.agent.call("compare_runs", **sides, metric="brand",
                            figures=["inclusion_rate"])["metrics"]
    assert list(one["changes"]) == ["inclusion_rate"] and len(one["by_platform"]) == 3
    assert one["all_questions"]["changes"]["inclusion_rate"]["difference"] == pytest.approx(
        expected["difference"], abs=1e-4)


def test_a_mistake_names_its_cause(demo):
    for tool, arguments, words in [
            ("get_run", {"run": "lastest"}, "has no run 'lastest'"),
            ("get_run", {"client": "泉悦"}, "'client' cannot be '泉悦'"),
            ("list_runs", {"experiment": "demo-sample"}, "Did you mean 'demo-samples'?"),
            ("list_runs", {"limit": 0}, "'limit' must be at least 1"),
            ("get_table", {}, "needs 'table'"),
            ("get_table", {"table": "brand"}, "Did you mean 'brands'?"),
            ("get_figures", {"metric": "x"}, "The choices are: brand, "),
            ("get_figures", {"tag": "投放"}, "only with by: tag"),
            ("get_evidence", {"table": "brands"}, "give either 'figure'"),
            ("get_evidence", {"figure": "inclusion"}, "'figure' cannot be"),
            ("get_evidence", {"table": "brands", "row": 4, "column": "brand"}, "has 4 row(s)"),
            ("get_evidence", {"figure": "top1_rate", "platform": "x"}, "'platform' cannot be"),
            ("get_record", {"output_id": "x"}, "has no record 'x'"),
            ("brand_rivals", {}, "needs 'run'")]:
        assert words in demo.agent.refusal(tool, **arguments), (tool, arguments)


def test_latest_and_previous_can_be_a_clients(ws):
    def collect(client):
        return ws.run({"id": "weekly", "client": client, "sources": ws.source(answers("理想L9")),
                       **brand()}).id

    first, second, other = collect("甲"), collect("甲"), collect("乙")
    agent = Agent(ws, "--lang", "zh")
    assert agent.call("get_run")["run_id"] == other
    assert agent.call("get_run", client="甲")["run_id"] == second
    assert agent.call("get_run", client="甲", run="previous")["run_id"] == first
    assert "只采集过一次" in agent.refusal("get_run", client="乙", run="previous")
    assert agent.call("get_run")["metrics"][0]["figures"][0]["label"] == "被引用率"
    runs = all_of(agent, "list_runs", "runs", "after", limit=1)
    assert [run["run_id"] for run in runs] == [other, second, first]
    clients = all_of(agent, "list_clients", "clients", "offset", limit=1)
    assert {each["name"]: each["experiments"][0]["latest"]["run_id"] for each in clients} == {
        "甲": second, "乙": other}


def test_long_results_are_paged_or_say_what_they_leave_out(ws):
    texts = [f"理想L9第{number}篇" + "很长的回答。" * 1000 for number in range(30)]
    ws.run({"sources": ws.source(answers(*texts)), **brand()})
    plugin(ws, """
        @sounding.judge
        def many(record):
            return {}

        @sounding.command("list runs", many, only_reads=True)
        def items():
            return {"items": list(range(50_000)), "count": 50_000}
    """)
    agent = Agent(ws)
    records = all_of(agent, "find_records", "records", "after", limit=50)
    assert [record["text"] for record in records] == [
        f"{text[:600]}[{len(text) - 600} more characters are left out]" for text in texts]
    first = agent.call("get_record", output_id=records[0]["output_id"])
    rest = agent.call("get_record", output_id=records[0]["output_id"],
                      text_offset=first["next_text_offset"])
    assert (first["text"] + rest["text"], rest["next_text_offset"]) == (texts[0], None)

    [name] = [name for name in agent.tools() if name.startswith("list_runs_")]
    cut = agent.call(name)
    assert cut["items"][-1] == f"[{50_001 - len(cut['items'])} more items are left out]"
    assert cut["count"] == 50_000 and "too long" in cut["left_out"]


def test_the_tools_are_well_described(demo):
    everything = Agent(demo, "--allow-runs").tools()
    for name, tool in everything.items():
        assert re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) and tool["description"]
        jsonschema.Draft202012Validator.check_schema(tool["inputSchema"])
        assert '"x-' not in json.dumps(tool) and tool["inputSchema"]["type"] == "object"
    assert not {"path_learn", "leads_export"} & set(everything)
    assert not everything["brand_rivals"]["annotations"]["readOnlyHint"]

    offered = demo.agent.tools()
    assert all(tool["annotations"]["readOnlyHint"] for tool in offered.values())
    assert set(offered) >= {
        "brand_rivals", "brief_list", "brief_show", "file_preview", "leads_list", "path_coverage",
        "path_list", "path_recall", "path_show", "trade_list", "trade_show", "trend_board",
        "trend_search", "webhook_undelivered"}
    assert set(everything) - set(offered) >= {
        "estimate_run", "start_run", "resume_run", "stop_job", "brief_new", "brief_confirm",
        "brief_discard", "leads_set", "path_add", "path_feedback", "path_run", "path_verify",
        "trade_edit", "trade_new", "trade_remove"}
    assert "brand_trial" not in everything  # It would take the agent's own prices.
    assert list(offered["brand_rivals"]["inputSchema"]["properties"]) == ["run", "judge", "all"]


def test_nothing_is_changed_without_allow_runs(ws, serve):
    model = serve()
    run = ws.run({"sources": ws.source(answers("1. 理想L9\n2. 小鹏G9")), **brand()})
    ws.write("config.yaml", {"models": [model.platform("m")]})
    plugin(ws, """
        @sounding.judge
        def notes(record):
            return {}

        @sounding.command("notes show", notes, only_reads=True)
        def show(file: Annotated[str, Param(acts=True)] = "",
                 llm: Annotated[str | None, Param(keywords={"format": "model"})] = None):
            return "shown"

        @sounding.command("notes wipe", notes)
        def wipe():
            return "wiped"
    """)
    ledger = sqlite3.connect(ws.folder / ".sounding/ledger.db")
    with ledger:  # As a review does, which would have the run's files written again.
        ledger.execute("UPDATE runs SET revision = revision + 1")

    def contents():
        return list(ledger.iterdump()), {
            path: path.stat().st_mtime_ns for path in ws.folder.rglob("*")
            if path.is_file() and not {".sounding", "mcp.log", "mine"} & set(path.parts)}

    before = contents()
    agent = Agent(ws, "--config", "config.yaml")
    assert "小鹏G9" in json.dumps(agent.call("brand_rivals", run="latest"), ensure_ascii=False)
    assert agent.call("notes_show") == {"text": "shown"}
    for tool in ("list_clients", "list_experiments", "get_run", "leads_list", "brief_list",
                 "trade_list", "path_list", "path_coverage", "webhook_undelivered"):
        agent.call(tool)
    for tool, arguments, name in [
            ("start_run", {"file": "exp.yaml"}, "start_run"),
            ("resume_run", {"run": run.id}, "resume_run"),
            ("brand_rivals", {"run": run.id, "track": ["小鹏G9"], "confirmed": True}, "track"),
            ("path_coverage", {"site": "demo", "seen": ""}, "seen"),
            ("trade_new", {"title": "x"}, "trade new"),
            ("notes_wipe", {}, "notes wipe"),
            ("notes_show", {"file": "a.txt"}, "file"),
            ("notes_show", {"llm": "m"}, "llm")]:
        assert agent.refusal(tool, **arguments).startswith(f"'{name}' can change things")
    ws.write("../outside.csv", "text\nsecret\n")
    assert "ordinary files" in agent.refusal("file_preview", path="../outside.csv")
    agent.close()
    assert contents() == before and model.requests == []
