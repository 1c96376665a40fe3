"""From an experiment to a run directory."""

import re
import subprocess
import sys

import openpyxl
import pytest
from harness import ROOT, answers, brand, questions, shared_data
from standin import answer

TEXTS = ["推荐理想L9，空间大；蔚来ES8续航长。", "蔚来ES8和理想L9都行。理想L9续航也好。", "问界M9。"]
DIMENSIONS = {"key_dimensions": ["长续航", "大空间"],
              "dimension_keywords": {"长续航": ["续航"], "大空间": ["空间"]}}


def cells(path):
    return [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows()
            for cell in row if cell.value is not None]


@pytest.mark.parametrize("stream", [True, False])
def test_asks_judges_measures_and_reports(ws, serve, stream):
    server = serve(lambda request: answer(request, TEXTS[int(request.question[-1]) - 1]))
    ws.write("data/questions.json", questions(3))
    run = ws.run({"id": "ev", "dataset": "data/questions.json", "repeat_count": 2,
                  "platforms": [server.platform(stream=stream)], **brand(**DIMENSIONS)})

    assert re.fullmatch(r"run-\d{8}-\d{6}-[0-9a-f]{6}", run.id)
    assert run.folder == ws.folder / "runs" / run.id
    assert run.counts == {"succeeded": 6}
    assert run["inputs"] == questions(3)
    assert "authorization" not in server.requests[0].headers

    outputs = run["outputs"]
    assert [(o["repeat"], o["id"]) for o in outputs] == [
        (repeat, f"q{n}") for repeat in (1, 2) for n in (1, 2, 3)]
    assert [o["final_answer"] for o in outputs] == TEXTS * 2
    first = outputs[0]
    assert (first["channel"], first["mode"], first["model"]) == ("api", "quick", "stand-in")
    assert first["token_usage"]["by_model"]["stand-in"]["total_tokens"] == 30
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", first["start_time"])
    assert [e["output_id"] for e in run["evals"]] == [o["output_id"] for o in outputs]

    total = run["metrics"]["brand"]["total"]
    assert total["responses"] == 6
    assert total["inclusion_rate"] == pytest.approx(2 / 3)
    assert total["share_of_voice"] == 0.5
    assert total["platform_shares"] == {"local": 0.5}
    assert total["first_mention_position"] == (2 + 6) / 2
    assert total["depth_coverage"] == 0.5
    assert total["top1_rate"] == pytest.approx(1 / 3)
    assert total["top3_rate"] is None
    assert run["metrics"]["brand"]["by_question"]["问题 3"]["first_mention_position"] is None
    assert len(run["manifest"]["plugins"]["judge/brand"]["sha256"]) == 64
    assert any("Inclusion Rate" in str(c.value) for c in cells(run.folder / "report.xlsx"))


def test_connections_are_kept_between_calls(ws, serve):
    server = serve()
    ws.run({"platforms": [server.platform(limits={"concurrency": 16})], "inputs": questions(200)})
    assert len({request.connection for request in server.requests}) <= 16


def test_several_judges_and_metrics_in_the_originals_names(ws):
    def both(target):
        return ({"name": f"j-{target}", "type": "judges.brand_dimension_judge.BrandDimensionJudge",
                 "params": {"target_brand": target}},
                {"type": "metrics.brand_metric.BrandMetric",
                 "params": {"metric_id": target, "target_brand": target}})

    (first, first_metric), (second, second_metric) = both("理想L9"), both("问界M9")
    run = ws.run({"sources": ws.source(answers(*TEXTS)),
                  "judges": [first, second, {"type": "rule", "params": {"contains": ["都行"]}}],
                  "metrics": [second_metric, first_metric, "accuracy"]})
    metrics = run["metrics"]
    assert metrics["理想L9"]["total"]["inclusion_rate"] == pytest.approx(2 / 3)
    assert metrics["问界M9"]["total"]["inclusion_rate"] == pytest.approx(1 / 3)
    assert metrics["accuracy"]["total"]["correct_count"] == 1
    assert len({entry["eval_id"] for entry in run["evals"]}) == 9


def test_a_questions_expected_answer_and_tags_reach_its_records(ws, serve):
    run = ws.run({"platforms": [serve(lambda request: answer(request, "约 330 米")).platform()],
                  "inputs": [{"id": "a", "query": "多高？", "expected": "330", "city": "巴黎"},
                             {"id": "b", "query": "多重？", "expected": "7300"}],
                  "judges": ["rule"], "metrics": ["accuracy"]})
    assert [entry["result"]["label"] for entry in run["evals"]] == ["correct", "incorrect"]
    assert run["outputs"][0]["tags"] == {"city": "巴黎"}


def test_rejudge_needs_neither_platform_nor_key(ws, serve):
    server = serve(lambda request: answer(request, "Li L9 is roomy"))
    experiment = {"platforms": [server.platform(api_key_env="KEY")], "inputs": questions(2)}
    ws.env["KEY"] = "sk-0123456789"
    first = ws.run({**experiment, **brand()})
    del ws.env["KEY"]
    ws.write("again.yaml", {**experiment, **brand(aliases={"理想L9": ["Li L9"]})})
    second = ws.command("rejudge", first.folder, "--config", "again.yaml")

    assert len(server.requests) == 2
    assert second["outputs"] == first["outputs"]
    assert second["manifest"]["rejudge_of"] == first.id
    assert first["metrics"]["brand"]["total"]["inclusion_rate"] == 0
    assert second["metrics"]["brand"]["total"]["inclusion_rate"] == 1
    assert [run["run_id"] for run in ws.json("runs")] == [second.id, first.id]
    assert "100.0%" in ws.call("show", second.id).stdout


def test_outputs_can_be_read_back_as_a_source(ws, serve):
    first = ws.run({"platforms": [serve().platform()], "inputs": questions(2)})
    source = {"type": "file", "params": {"path": str(first.folder / "outputs.json")}}
    for before, after in zip(first["outputs"], ws.run({"sources": [source]})["outputs"],
                             strict=True):
        assert {**after, "output_id": None} == {**before, "output_id": None}


def test_imported_rows_keep_their_fields_and_bad_ones_are_counted(ws):
    rows = [{**answers("a\u2028b")[0], "references": [{"url": "https://a.example", "title": "A"}],
             "collected_at": "2026-01-02T03:04:05Z", "city": "上海"},
            {"query": "q", "platform": "app"},
            *answers("  "),
            {"kind": "comment", "id": 7, "text": "多少钱", "parent_id": "n1"}]
    run = ws.run({"sources": ws.source(rows)})
    good, missing, empty, comment = run["outputs"]
    assert run.counts == {"succeeded": 2, "failed": 2}
    assert good["final_answer"] == "a\u2028b"
    assert good["sources"] == [{"url": "https://a.example", "title": "A", "cited": True}]
    assert (good["channel"], good["tags"]) == ("import", {"city": "上海"})
    assert "line 2" in missing["error"] and "records.jsonl:2" in run.stderr
    assert empty["error"] == "the answer is empty"
    assert (comment["id"], comment["text"], comment["parent_id"]) == ("7", "多少钱", "n1")


def test_workbook_text_is_never_a_formula_and_is_cut_visibly(ws):
    rows = answers("理想L9", query="=1+1", platform="=cmd()") + answers("x", query="长" * 40000)
    found = cells(ws.run({"sources": ws.source(rows), **brand()}).folder / "report.xlsx")
    assert {"=1+1", "=cmd()"} <= {cell.value for cell in found}
    assert all(cell.data_type != "f" for cell in found)
    longest = max((str(cell.value) for cell in found), key=len)
    assert 30000 < len(longest) <= 32767 and not longest.endswith("长")


def test_the_real_answers_reach_a_workbook_from_files_and_over_http(ws, serve):
    files = [shared_data(f"answers/{name}.jsonl")
             for name in ("deepseek-cars-zh", "chatgpt-products-en")]
    analysis = brand("蔚来", ["理想", "小鹏", "特斯拉", "Apple"])
    imported = ws.run({"sources": [{"type": "file", "params": {"path": str(f)}} for f in files],
                       **analysis})
    assert imported.counts == {"succeeded": 416}
    assert "蔚来" in {cell.value for cell in cells(imported.folder / "report.xlsx")}

    texts = [output["final_answer"] for output in imported["outputs"]]
    assert not any(mark in text for text in texts for mark in ("已阅读 10 个网页", "-\n1\n", "][1]"))
    assert imported["summary"]["notices"] == []
    server = serve(lambda request: answer(request, texts[int(request.question.split()[1]) - 1]))
    asked = ws.run({"platforms": [server.platform(limits={"concurrency": 16})],
                    "inputs": questions(416), **analysis})
    assert [output["final_answer"] for output in asked["outputs"]] == texts
    for figure in ("inclusion_rate", "share_of_voice", "first_mention_position", "mean_rank"):
        assert asked["metrics"]["brand"]["total"][figure] == pytest.approx(
            imported["metrics"]["brand"]["total"][figure])


def test_the_demo_needs_no_key_and_says_that_its_answers_are_samples(ws):
    done = ws.call("run", ROOT / "configs/demo.yaml")
    assert "Inclusion" in done.stdout and "report.xlsx" in done.stdout
    run = ws.command("show", ws.json("runs")[0]["run_id"])
    assert all(output["tags"]["sample"] and "示例" in output["platform"]
               for output in run["outputs"])


def test_the_demo_shows_opinions_facts_channels_and_a_lift(ws):
    ws.command("run", ROOT / "configs/demo-before.yaml")
    done = ws.call("run", ROOT / "configs/demo.yaml")
    findings = done.stdout.partition("Key findings")[2]
    for words in ("rose from", "after-sales", "out of date", "Sample Rankings"):
        assert words in findings
    compared = ws.json("compare", "previous", "latest", "--treated", "投放=是")
    assert compared["brand"]["lift"]["inclusion_rate"]["verdict"] == "up"


def test_the_demo_answers_are_those_that_their_script_writes(ws):
    subprocess.run([sys.executable, ROOT / "tools/make_demo_answers.py", ws.folder], check=True)
    for name in ("sample-answers.jsonl", "sample-answers-before.jsonl"):
        assert (ws.folder / name).read_text() == (ROOT / "datasets" / name).read_text()


def test_failures_that_other_tools_mark_are_not_imported_as_answers(ws):
    marks = [{"error": {"code": 500}}, {"status": 500}, {"error": "timeout"},
             {"finish_reason": "length"}, {"error": None, "status": None},
             {"sources": [], "references": ["https://a.example"]}]
    outputs = ws.run({"sources": ws.source([{**answers("x")[0], **m} for m in marks])})["outputs"]
    assert [output["status"] for output in outputs] == ["failed"] * 3 + ["truncated", "ok", "ok"]
    assert outputs[-1]["sources"][0]["url"] == "https://a.example"
