"""A person's way through the workbench, in Chromium. The steps are in walks/."""

import contextlib
import json
import subprocess
import threading

import openpyxl
import yaml
from harness import ROOT, answers, brand
from standin import answer, error
from web_presets import point_preset, screen
from workbench_client import Workbench

MARKUP = '<img src="x" onerror="alert(1)">'
# Synthetic answers, about brands that do not exist.
NAMING = ("🚗 这个价位首推远岫S9：续航扎实，第三排空间也够用。星渚M8 的智能驾驶更强，"
          f"北汐L6 胜在价格。{MARKUP}")
NOT_NAMING = "可以先看星渚M8，其次是青岑X7。另外，那辆岫字头的新车也值得去试驾。"
NAMED_FOR = {"jia": ("家用", "三十万", "六座"), "yi": ("家用", "长途")}


def test_the_brand_job(ws, serve, site):
    ws.env.pop("SOUNDING_DATABASE_URL", None)  # It also looks at the screens of one desk.
    allowed = threading.Semaphore(0)
    failing = set()

    def script(request):
        allowed.acquire(timeout=300)
        model = request.body["model"]
        if model in failing:
            return error(400, "stand-in is out of order")
        is_named = request.question.startswith(NAMED_FOR[model])
        return answer(request, NAMING if is_named else NOT_NAMING)

    api = serve(script)
    platforms = [{**api.platform(f"demo-{model}", model=model), "price": {"input": 2, "output": 8}}
                 for model in NAMED_FOR]
    kimi = site("kimi", logged_in=False)
    point_preset(ws, "kimi", kimi.url)
    with screen(ws):
        bench = Workbench(ws, "--config", ws.write("mine/own.yaml", {"platforms": platforms}))

        def review(output_id):
            run = bench.get("runs")[0]["run_id"]
            bench.post(f"runs/{run}/reviews/{output_id}",
                       {"decision": "uncertain", "reviewer": "测试同事"})

        hooks = {"answer": allowed.release, "review": review, "log_in": kimi.log_in,
                 "fail": lambda fails: failing.add("yi") if fails else failing.clear()}
        table = "问题,场景\r\n六座车有什么推荐？,家庭\r\n长途自驾选什么车？,出行\r\n"
        bench.walk("brand", hooks, markup=MARKUP, gbk_csv=table.encode("gbk").hex(),
                   platforms=[platform["name"] for platform in platforms])
        bench.stop()

    plan = ws.json("run", "experiments/远岫周报.yaml", "--dry-run")
    params = plan["config"]["judges"][0]["params"]
    assert plan["planned"] == 16
    assert params["competitor_brands"] == ["星渚M8", "北汐L6", "青岑X7"]
    assert params["aliases"] == {"远岫S9": ["Yuanxiu S9"]}
    assert params["key_dimensions"] == ["续航", "空间"]
    first = ws.json("runs")[-1]
    metrics = json.loads((ws.folder / "runs" / first["run_id"] / "metrics.json").read_text())
    assert metrics["brand"]["total"]["inclusion_rate"] == 11 / 16


def test_from_a_citation_figure_to_the_cited_page(ws):
    text = "🚗 远岫S9续航扎实，空间够用。"
    sources = [{"url": "https://a.example/1", "title": "冬季实测", "positions": [text.index("，")]},
               {"title": "第三排横评", "publisher": "某某周刊", "positions": [text.index("。")]}]
    rows = [{**answers(text)[0], "sources": sources}, *answers("都不错。"),
            {**answers("难说。", platform="blind")[0], "sources": ["https://a.example/1"],
             "citations_known": False}]
    run = ws.run({"sources": ws.source(rows), **brand("远岫S9"), "metrics": ["citations"]})
    Workbench(ws).walk("sources", run=run.id, text=text)


def test_the_team_and_a_workbench_that_does_not_answer(ws, serve, cluster):
    def script(request):
        api.release.wait(300)
        return answer(request, "好")

    api = serve(script)
    ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    ws.write("configs/team.yaml", {"inputs": ["一", "二", "三"], "platforms": [api.platform()]})
    Workbench(ws).walk("team", {"start_worker": lambda: ws.start("worker"),
                                "answer": api.release.set,
                                "reset_password": lambda: ws.json("reset-password")})
    assert len(api.requests) == 3


def test_the_form_loses_nothing_and_mixes_nothing_in(ws, serve):
    for name in ("configs/demo.yaml", "datasets/sample-answers.jsonl",
                 "datasets/sample-facts.csv"):
        ws.write(name, (ROOT / name).read_text())
    book = openpyxl.Workbook()
    book.active.append(["说明", "本表为示例"])
    sheet = book.create_sheet("问题")
    for number in [*range(1, 151), 1]:
        sheet.append([f"第 {number} 个问题"])
    book.save(ws.folder / "问题.xlsx")
    own = ws.write("mine/own.yaml", {"platforms": [serve().platform("stand-in")]})

    def files():
        return {file.stem: yaml.safe_load(file.read_text())
                for file in (ws.folder / "experiments").glob("*.yaml")}

    Workbench(ws, "--config", own).walk(
        "setup", {"files": files}, workbook=str(ws.folder / "问题.xlsx"),
        steps=["judge/brand", "judge/facts", "source/file", "metric/brand", "metric/reputation",
               "metric/facts", "metric/citations", "reporter/html",
               "reporter/xlsx"])
    plan = ws.json("run", "experiments/乙.yaml", "--dry-run")
    assert plan["planned"] == 151 + 3


def test_reviewing_and_a_ledger_that_is_down(ws, cluster):
    ws.env["SOUNDING_DATABASE_URL"] = cluster.new_url()
    rows = [answers(NAMING if number < 39 else NOT_NAMING, query=f"问题{number}")[0]
            for number in range(40)]
    judging = brand("远岫S9", ["星渚M8"], key_dimensions=["续航"])
    run = ws.run({"sources": ws.source(rows), **judging, "metrics": ["brand", "citations"]})
    try:
        Workbench(ws).walk("reviewing", {"stop_database": cluster.stop,
                                         "start_database": cluster.start},
                           run=run.id, target="远岫S9", questions=40)
    finally:
        with contextlib.suppress(subprocess.CalledProcessError):  # It is running already.
            cluster.start()


def test_the_page_keeps_to_the_users_words(ws, serve):
    rows = answers("1. **远岫S9：**宽敞\n  - 优点：大", NOT_NAMING, "都不错。")
    run = ws.run({"sources": ws.source(rows), **brand("远岫S9", ["星渚M8"])})
    own = ws.write("mine/own.yaml", {"platforms": [serve().platform("stand-in")]})
    Workbench(ws, "--config", own).walk("wording", run=run.id)
