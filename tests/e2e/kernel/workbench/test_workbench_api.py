"""The workbench's server: experiments, jobs, records, reviews and files."""

import io
import json
import random
import re
import zipfile

import pytest
from demo_site import DemoSite
from harness import answers, brand
from standin import answer
from workbench_client import Workbench


@pytest.fixture
def bench(ws):
    return Workbench(ws)


def asking(server, count=4, **limits):
    return {"id": "live", "inputs": [f"问题 {n}" for n in range(count)],
            "platforms": [server.platform(limits=limits)], **brand(), "reporters": []}


def imported(ws, records, **more):
    return {"id": "imported", "sources": ws.source(records), **brand(), **more}


def all_records(bench, run, **query):
    records, after = [], ""
    while after is not None:
        page = bench.get(f"runs/{run}/records", after=after, **query)
        records += page["records"]
        after = page["next"]
    return records


def test_platforms_say_what_they_need(ws, serve):
    ws.env["KIMI_API_KEY"] = ws.env["MOONSHOT_API_KEY"] = "sk-synthetic-1234"
    own = serve().platform("mine")
    ws.write("configs/mine.yaml", {"platforms": [own, "kimi"]})
    platforms = {each["name"]: each for each in Workbench(ws).get("platforms")}
    assert platforms["kimi-api"]["ready"] and not platforms["deepseek-api"]["ready"]
    assert platforms["deepseek-api"]["keys"] == [{"variable": "DEEPSEEK_API_KEY", "is_set": False}]
    assert platforms["kimi"]["uses_login"] and platforms["kimi"]["login"] is None
    assert (platforms["mine"]["entry"], platforms["mine"]["file"]) == (own, "configs/mine.yaml")


def test_a_saved_experiment_reads_back_the_same_here_and_in_a_terminal(ws, bench, serve):
    chance = random.Random(8)
    pieces = ["no", "001", "1.10", "null", "~", ": ", " #", "- ", "\n", "\t", "\\", '"', "'", "{",
              "理想", "🚗", "*a", "&a", "%", "\u2028", "\x85", "\ufeff", "\x7f", "\r", " ", "y", "?"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(400)]
    texts = [text for text in texts if text.replace("\ufeff", "").strip()]
    platform = serve().platform(model="1.10", body={"n": 1, "text": "1", "on": True, "gone": None})
    document = {"id": "007", "inputs": texts, "repeat_count": 2, "budget": 12.5,
                "platforms": [{**platform, "price": {"input": 2, "output": 8}}],
                **brand("no", ["001", "true"])}
    saved = bench.post("experiments", {"name": "每周", "document": document})
    assert saved["file"] == "experiments/每周.yaml" and "repeat_count: 2\n" in saved["yaml"]
    assert bench.get("experiments/load", file=saved["file"])["document"] == document
    assert [each["id"] for each in bench.get("experiments")] == ["007"]

    plan = ws.json("run", saved["file"], "--dry-run")
    assert plan.pop("config")["platforms"][0]["params"]["model"] == "1.10"
    assert plan["estimated_cost_rmb"] > 0
    assert bench.post("experiments/check", {"document": document})["estimate"] == plan
    bench.post("experiments", {"name": "每周", "document": document}, 409)
    written = "# 备注\nplatform: ollama\nrepeat: 2\ninputs: [好]\n"
    bench.post("experiments", {"name": "每周", "yaml": written, "replace": True})
    assert (ws.folder / saved["file"]).read_text() == written


def test_a_missing_key_keeps_an_experiment_from_starting_but_not_from_being_saved(bench):
    document = {"inputs": ["好"], "platforms": ["deepseek-api"]}
    checked = bench.post("experiments/check", {"document": document})
    assert checked["estimate"]["planned"] == 1 and "DEEPSEEK_API_KEY" in checked["obstacle"]
    bench.post("experiments", {"name": "later", "document": document})
    assert "DEEPSEEK_API_KEY" in bench.post("runs", {"document": document}, 400)["message"]
    mistaken = {**document, **brand(aliases={"理想L8": ["x"]})}
    assert "理想L8" in bench.post("experiments", {"name": "no", "document": mistaken}, 400)["message"]
    assert bench.get("runs") == [] and len(bench.get("experiments")) == 1


def workbook(rows):
    cells = "".join(f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>' for text in rows)
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, kind, target in (("_rels/.rels", "officeDocument", "xl/workbook.xml"),
                                   ("xl/_rels/workbook.xml.rels", "worksheet", "sheet.xml")):
            archive.writestr(name, f'<Relationships><Relationship Id="r" Type="{office}/{kind}" '
                                   f'Target="{target}"/></Relationships>')
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets><sheet name="S" '
                                            'r:id="r"/></sheets></workbook>')
        archive.writestr("xl/sheet.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    return file.getvalue()


def test_questions_are_uploaded_in_every_format(ws, bench):
    rows = [{"id": "a", "query": "甲？"}, {"id": "b", "query": "乙？"}]
    files = {"问题.xlsx": workbook(["问题", "甲？", "乙？"]), "q.csv": "\ufeffquery\r\n甲？\r\n乙？",
             "q.tsv": "query\tscene\n甲？\tx\n乙？\ty\n", "q.txt": "甲？\n\n乙？\n",
             "q.json": json.dumps(rows), "q.jsonl": "\n".join(map(json.dumps, rows)),
             "q.yaml": "- query: 甲？\n- query: 乙？\n"}
    for name, content in files.items():
        read = bench.upload(name, content if isinstance(content, bytes) else content.encode())
        assert [question["query"] for question in read["questions"]] == ["甲？", "乙？"], name
        document = {"dataset": read["path"], "platforms": ["ollama"]}
        assert bench.post("experiments/check", {"document": document})["questions"] == 2

    assert bench.upload("q.txt", b"other")["path"] != bench.upload("q.txt", b"another")["path"]
    assert bench.upload("q.json", json.dumps([*rows, {"id": "c"}]).encode())["skipped"] == 1
    kept = set((ws.folder / "uploads").iterdir())
    assert "UTF-8" in bench.upload("q.txt", "甲？".encode("gbk"), 400)["message"]
    assert "cannot be read" in bench.upload("q.so", b"x", 400)["message"]
    assert set((ws.folder / "uploads").iterdir()) == kept
    assert bench.upload("q.txt", "甲？".encode("gbk"), encoding="GBK")["count"] == 1


def held_after(count, serve):
    def script(request):
        if request.number >= count:
            server.release.wait(100)
        return answer(request, "理想L9")

    server = serve(script)
    return server


def test_a_run_is_watched_stopped_and_resumed(bench, serve):
    server = held_after(2, serve)
    job = bench.post("runs", {"document": asking(server, concurrency=1)})
    run = job["run_id"]
    bench.until(f"jobs/{job['id']}", lambda now: now["progress"]
                and [each["done"] for each in now["progress"]["collectors"]] == [2])
    assert bench.get("runs")[0]["state"] == bench.get(f"runs/{run}")["state"] == "running"
    assert "in use" in bench.post(f"runs/{run}/resume", {}, 400)["message"]
    bench.post(f"jobs/{job['id']}/stop", {"grace_s": 0})
    assert bench.finish(job)["result"]["summary"]["pending"] == 2

    server.release.set()
    assert bench.finish(bench.post(f"runs/{run}/resume"))["result"]["state"] == "complete"
    assert bench.get("runs")[0]["headline"]["value"] == 1


@pytest.mark.parametrize("state", ["incomplete", "interrupted"])
def test_history_and_sessions_survive_a_restart_and_runs_stay_resumable(ws, serve, state):
    server = held_after(2, serve)
    first = Workbench(ws, "--grace", 0)
    run = first.post("runs", {"document": asking(server, concurrency=1)})["run_id"]
    first.until(f"runs/{run}", lambda now: now["summary"]["succeeded"] == 2)
    if state == "incomplete":
        first.stop()
    else:
        first.process.kill()
        first.process.wait()

    second = Workbench(ws, password=first.password, log_in=False)
    second.cookie = first.cookie.replace(str(first.port), str(second.port), 1)
    second.until("runs", lambda runs: [each["state"] for each in runs] == [state])
    server.release.set()
    summary = second.finish(second.post(f"runs/{run}/resume"))["result"]["summary"]
    assert summary["succeeded"] == 4
    assert [request.question for request in server.requests].count("问题 0") == 1


def test_records_are_paged_and_filtered(ws, bench):
    texts = ["理想L9 和 问界M9", "问界M9 和 理想L9", "都不行"]
    rows = [{"query": f"问 {n % 120}", "platform": "ab"[n % 2], "final_answer": texts[n % 3],
             "scene": str(n % 5)} for n in range(240)]
    rows += [{"kind": "note", "id": "n1", "text": "笔记"},
             *({"kind": "comment", "id": f"c{n}", "parent_id": f"n{n % 2}", "text": "评论"}
               for n in range(4))]
    run = bench.run(imported(ws, rows, reporters=[]))

    def count(**query):
        records = all_records(bench, run, limit=37, **query)
        assert len({record["output_id"] for record in records}) == len(records)
        return len(records)

    assert [record["text"] for record in all_records(bench, run, limit=49)] == [
        row.get("final_answer") or row["text"] for row in rows]
    assert (count(platform="a"), count(query="问 7"), count(kind="comment")) == (120, 2, 4)
    assert (count(source="file"), count(source="other"), count(status="failed")) == (245, 0, 0)
    assert (count(text="不行"), count(text="%"), count(parent="n1", sample=0)) == (80, 0, 2)
    assert count(where={"mentioned": True}) == count(where={"rank": [1, 2]}) == 160
    assert count(where={"brands.0.name": "问界M9"}, platform="a") == 40
    assert count(where={"brands": {"name": "理想L9", "first_position": 0}}) == 80
    assert count(unless={"brands.name": "理想L9"}, kind="answer") == 80
    assert count(details={"tags.scene": "3"}) == 48
    for mistake in ({"where": "[1]"}, {"review": "x"}, {"after": "x"}, {"limit": 0}):
        bench.get(f"runs/{run}/records", 400, **mistake)
    bench.get(f"runs/{run}/records", 404, judge="other")

    metric = bench.get(f"runs/{run}")["metrics"][0]
    whole = ws.json("show", run)["metrics"][0]
    assert metric["total"] == whole["total"] and metric["tables"] == whole["tables"]
    assert len(metric["by_question"]) + metric["by_question_left_out"] == len(whole["by_question"])
    assert bench.get(f"runs/{run}/rows", metric="brand", offset=100) == {
        "total": len(whole["by_question"]), "rows": whole["by_question"][100:]}
    assert bench.get(f"runs/{run}/rows", metric="brand", table="brands", offset=1, limit=1)[
        "rows"] == whole["tables"][0]["rows"][1:2]
    bench.get(f"runs/{run}/rows", 404, metric="brand", table="other")


def test_a_rare_match_is_found_across_requests(ws, bench):
    rows = answers(*["无"] * 20_010, "理想L9")
    run = bench.run({**imported(ws, rows), "metrics": []})
    first = bench.get(f"runs/{run}/records", where={"mentioned": True})
    assert first["records"] == [] and first["next"]
    assert [row["text"] for row in all_records(bench, run, where={"mentioned": True})] == ["理想L9"]


def test_a_review_reaches_the_figures_and_files_of_every_judging(ws, bench):
    run = bench.run(imported(ws, answers("理想L9车模很好", "理想L9很好")))
    again = bench.finish(bench.post(f"runs/{run}/rejudge", {"like": run}))["run_id"]
    first = all_records(bench, run)[0]["output_id"]
    path = f"runs/{run}/reviews/{first}"
    assert "mentioned" in bench.get(path)["labels"]["properties"]
    correction = {"decision": "needs_correction", "labels": {"mentioned": False},
                  "reason": "是车模", "quote": "理想L9车模"}
    bench.post(path, {**correction, "quote": "不在原文"}, 400)
    assert bench.post(path, correction)["reviewer"] == "admin"
    assert bench.post(path, {"decision": "correct"}, 409)["code"] == "stale_revision"

    assert [(row["output_id"], row["verdict"]["mentioned"], row["corrected"])
            for row in all_records(bench, run, review="needs_correction")] == [(first, False, True)]
    assert len(all_records(bench, run, review="none")) == 1
    downloaded = bench.get(f"runs/{run}/files/metrics.json")
    assert downloaded["brand"]["total"]["inclusion_rate"] == 0.5
    metric = bench.until(f"runs/{again}", lambda now: not now["refreshing"])["metrics"][0]
    assert (metric["total"]["values"]["inclusion_rate"], metric["corrections"]) == (0.5, 1)

    # What is owed when the workbench dies is done at its next start.
    bench.post(path, {"decision": "correct", "based_on": 1})
    bench.process.kill()
    bench.process.wait()
    report = Workbench(ws, password=bench.password).until(f"runs/{run}",
                                                          lambda now: not now["refreshing"])
    assert report["metrics"][0]["total"]["values"]["inclusion_rate"] == 1


def test_runs_are_paged_compared_and_downloaded(ws, bench):
    before = ws.run(imported(ws, answers("问界M9", "理想L9"))).id
    after = bench.run(imported(ws, answers("理想L9", "理想L9")))
    other = bench.run({"id": "other", "sources": ws.source(answers("好"))})

    def listed(**query):
        return [run["run_id"] for run in bench.get("runs", **query)]

    assert listed() == [other, after, before] and listed(limit=1, after=other) == [after]
    assert listed(experiment="other") == [other] and listed(uses="judge/brand") == [after, before]
    assert [point["run_id"] for point in bench.get(f"runs/{after}")["history"]] == [before, after]

    compared = bench.post("compare", {"before": [before], "after": [after], "language": "en"})
    assert compared["metrics"][0]["total"]["changes"] == ws.json("compare", before, after)[
        "brand"]["total"]
    names = {file["name"] for file in bench.get(f"runs/{after}/files")}
    assert {"report.xlsx", "report.html", "outputs.json", *compared["files"]} <= names
    path = f"/api/runs/{after}/files/report.html"
    download = bench.send("GET", path, None, {"Range": "bytes=9-"})
    assert download.body == (ws.folder / "runs" / after / "report.html").read_bytes()
    assert download.headers["Content-Disposition"].startswith("attachment")
    policy = bench.send("GET", f"{path}?view=1").headers["Content-Security-Policy"]
    assert policy.startswith("sandbox ") and "allow-same-origin" not in policy
    bench.get("runs/run-none", 404)


def test_a_teams_workers_and_runs_are_shown(ws, serve, cluster, tmp_path_factory):
    ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    bench = Workbench(ws)
    job = bench.post("runs", {"document": asking(serve()), "with_workers": True})
    team = bench.until("team", lambda now: now["work"])
    assert team["workers"] == [] and team["work"][0]["problem"] == "no worker is running"
    elsewhere = tmp_path_factory.mktemp("teammate")
    ws.start("worker", "--workspace", elsewhere)
    assert bench.finish(job)["result"]["state"] == "complete"
    assert len(bench.get("team")["workers"]) == 1

    theirs = ws.run(imported(ws, answers("理想L9")), "--workspace", elsewhere).id
    assert not (ws.folder / "runs" / theirs).exists()
    assert "report.xlsx" in [file["name"] for file in bench.get(f"runs/{theirs}/files")]
    record = all_records(bench, theirs)[0]["output_id"]
    ws.call("review", theirs, record, "--decision", "correct", "--workspace", elsewhere)
    assert bench.get(f"runs/{theirs}/files/evals.json")[0]["review"]["decision"] == "correct"


def test_a_plugins_commands_are_jobs(ws, bench):
    def give(command, expect=None, **arguments):
        answered = bench.post("commands", {"command": command, "arguments": arguments}, expect)
        return answered if expect else bench.finish(answered)["result"]

    path = {"name": "mine", "profile": "demo", "origins": ["http://127.0.0.1:1"],
            "steps": [{"open": "http://127.0.0.1:1/"},
                      {"read_list": {"kind": "note", "items": {"css": "li"},
                                     "id": {"css": "a", "attribute": "href"},
                                     "text": {"css": "a"}}}]}
    version = give("path add", file=path)["version"]
    assert give("path add", file=json.dumps(path))["version"] == version
    assert ws.json("path", "show", version)["version"] == version

    assert give("path add", 403, file=ws.write("mine.json", path))["code"] == "forbidden"
    assert give("path demo", 403)["code"] == "forbidden"
    give("no such", 404)
    offered = [command["name"] for plugin in bench.get("plugins")["plugins"]
               for command in plugin["commands"]]
    assert "path add" in offered and "path demo" not in offered


def test_a_command_holds_a_dialogue_and_leaves_evidence(ws, browser_env):
    site = DemoSite(ws)
    bench = Workbench(ws)
    arguments = {"url": site.origin + "/explore", "site": "demo", "headless": True}
    job = bench.post("commands", {"command": "path learn", "arguments": arguments})
    orders = [{"do": "act", "fill": {"target": "#search-input", "text": "装修顺序"}},
              {"do": "act", "press": "Enter"},
              {"do": "pick", "as": "item", "target": ".search-layout a.cover"},
              {"do": "pick", "as": "title", "target": ".search-layout a.title"}]
    for heard, order in enumerate(orders, 1):
        bench.post(f"jobs/{job['id']}/input", {"line": json.dumps(order)})
        said = bench.until(f"jobs/{job['id']}", lambda now: now["said"], heard=heard)["said"]
        assert said[0]["ok"], said
    bench.post(f"jobs/{job['id']}/input", {"line": json.dumps({"do": "finish", "name": "taught"})})
    version = bench.finish(job)["result"]["version"]
    bench.post(f"jobs/{job['id']}/input", {"line": "late"}, 409)

    arguments = {"version": version, "param": {"keyword": "厨房改造"}}
    job = bench.finish(bench.post("commands", {"command": "path run", "arguments": arguments}))
    assert job["result"]["run"]["run_id"] == job["run_id"] and all_records(bench, job["run_id"])
    shot = bench.send("GET", "/api/" + re.search(r"evidence/[\w.]+", json.dumps(job))[0])
    assert shot.headers["Content-Type"] == "image/jpeg" and shot.body.startswith(b"\xff\xd8")
