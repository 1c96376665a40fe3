"""From a brand's name to a first run, in the workbench."""

import json
import threading

import yaml
from standin import answer, error
from workbench_client import Workbench

BRANDS = "推荐以下品牌：\n1. **清澜**：滤芯便宜\n2. **北汐**：安静"
DRAFT = {"questions": [{"query": "租房住，净水器选什么牌子？", "intent": "场景"}],
         "aliases": ["Quanyue", "小泉泉"], "dimensions": [{"name": "出水快", "keywords": ["通量"]}]}


def test_the_guide_leads_to_a_first_run(ws, serve):
    may_answer = threading.Event()

    def script(request):
        if request.body["model"] == "broken":
            return error(400, "stand-in is out of order")
        if "existing_questions" in request.question:
            return answer(request, json.dumps(DRAFT))
        may_answer.wait(timeout=300)
        if "种类全" in request.question or "不太懂" in request.question:
            return answer(request, "先看水质，再看预算。")
        return answer(request, BRANDS + ("\n3. **泉悦**：出水快" if request.number % 3 else ""))

    api = serve(script)
    platforms = [api.platform("demo"), api.platform("broken", model="broken")]
    ws.write("experiments/泉悦.yaml", "mine: true\n")
    bench = Workbench(ws, "--config", ws.write("mine/own.yaml", {"platforms": platforms}))
    bench.walk("new-client", {"answer": may_answer.set, "calls": lambda: len(api.requests)})

    assert (ws.folder / "experiments/泉悦.yaml").read_text() == "mine: true\n"
    saved = yaml.safe_load((ws.folder / "experiments/泉悦-2.yaml").read_text())
    assert saved["client"] == "泉悦集团"
    assert saved["judges"][0]["params"] == {
        "target_brand": "泉悦", "competitor_brands": ["清澜", "远岫"],
        "products": {"泉悦": ["泉悦R6"]}, "aliases": {"泉悦": ["Quanyue"]},
        "domains": {"泉悦": ["quanyue.example"]},
        "key_dimensions": ["出水快"], "dimension_keywords": {"出水快": ["出水快", "通量"]}}
    assert saved["judges"][1]["params"]["sheet"].startswith("uploads/")
    weights = {each["query"]: each["weight"] for each in saved["inputs"]}
    assert weights["厨下净水器哪个牌子好？"] == 500 and weights["母婴净水器怎么选？"] == 1200
    assert weights["净水器十大品牌有哪些？"] == 11000 and weights["小户型净水器选哪个？"] == 3000
    assert {tuple(each) for each in saved["inputs"]} == {("id", "query", "意图", "weight")}
    assert [word for word in ("种类全", "不太懂", "想买净水器") if word in "".join(weights)] == ["不太懂"]
    assert [(client["name"], each["id"]) for client in bench.get("clients")
            for each in client["experiments"]] == [("泉悦集团", "泉悦-2")]


def test_the_command_saves_from_the_page_within_its_policy(ws):
    bench = Workbench(ws)

    def new(expect=None, **more):
        arguments = {"name": "泉悦", "category": "净水器", **more}
        return bench.post("commands", {"command": "brand new", "arguments": arguments}, expect)

    assert bench.finish(new())["result"]["experiment_file"] == "experiments/泉悦.yaml"
    assert [each["client"] for each in bench.get("experiments")] == ["泉悦"]
    new(403, sheet=ws.write(".private/facts.csv", "产品,属性,值\n泉悦R6,价格,2999元\n"))
