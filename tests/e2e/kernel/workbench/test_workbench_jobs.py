"""The Weibo job and the leads job in the workbench, in Chromium. The steps are in walks/."""

import threading
import time

from demand_model import respond
from demo_site import DemoSite
from lessons import Script
from path_kit import NOWHERE, add, plain, point_demo, point_presets
from standin import error
from weibo_site import UNPACED, BoardServer, Reply, envelope, rows, source, words
from workbench_client import Workbench

MARKUP = '<img src="x" onerror="alert(1)">'


def test_the_weibo_job(ws):
    # Synthetic topics, about brands that do not exist.
    loud = {"word": "示例城市迎来初雪", "flag": 4, "label_name": "爆"}
    launch, recall = "远岫S9正式上市", "星渚汽车宣布召回"
    boards = [[loud, MARKUP, *words(10), launch, "示例旧话题"],
              [launch, loud, recall, MARKUP, *words(10)]]
    allowed = threading.Event()
    with BoardServer() as server:
        def show(number):
            def reply(request):
                allowed.wait(300)
                return Reply(envelope("weibo", rows(boards[number])))

            server.reply = reply
            # A board's time is in whole seconds, and no two may share one.
            time.sleep(1 - time.time() % 1)

        ws.write("mine/presets/weibo_scraper/endpoints.yaml", {"endpoints": [server.endpoint]})
        ws.write("configs/board.yaml", {"id": "weibo", "metrics": ["trend"], "sources": [
            source(server, pacing=UNPACED, timeout_s=60)]})
        bench = Workbench(ws, "--plugin-dir", ws.folder / "mine")
        bench.walk("weibo", {"show": show, "answer": allowed.set, "refuse": server.refuse},
                   markup=MARKUP)
        bench.stop()
        assert len(server.requests) == 4  # Changing what is watched asked nobody.

    config = ws.json("run", "experiments/weibo.yaml", "--dry-run")["config"]
    brand, rule = (judge["params"] for judge in config["judges"])
    assert (brand["target_brand"], brand["competitor_brands"]) == ("远岫S9", ["北汐L6"])
    assert rule["contains_any"] == ["召回"]
    assert config["sources"][0]["params"]["endpoints"] == [server.endpoint]


def demo_site(ws, **switches):
    site = DemoSite(ws, **switches)
    point_presets(ws, site.origin)
    return site


def test_the_leads_job(ws, serve, browser_env):
    demo = demo_site(ws, comments=6)
    allowed, failing = threading.Event(), threading.Event()

    def script(request):
        allowed.wait(300)
        return error(400, "stand-in is out of order") if failing.is_set() else respond(request)

    model = serve(script)
    failing.set()
    bench = Workbench(ws, "--config", ws.write("own.yaml", {"models": [model.platform("referee")]}))
    hooks = {"switch": lambda switches: demo.switch(**switches), "answer": allowed.set,
             "mend": failing.clear, "search": demo.search, "note": demo.note}
    bench.walk("leads", hooks, markup=MARKUP)

    run = bench.get("runs", uses="judge/demand")[0]["run_id"]
    reviewed = bench.get(f"runs/{run}/records", review="any")["records"]
    assert sorted(row["review"]["decision"] for row in reviewed) == ["correct", "needs_correction"]
    [kept] = bench.get("schedules")
    again = bench.finish(bench.post("runs", {"file": kept["file"]}))
    assert again["result"]["state"] == "complete" and kept["schedule"] == {"every": "6h"}
    newest = bench.get("runs", uses="metric/leads")[0]
    assert newest["run_id"] == again["run_id"] and newest["headline"]["value"] >= 2
    assert demo.writes() == []
    bench.stop()


def test_a_newcomer_searches_the_demo_site_and_reads_long_imports(ws, browser_env):
    point_presets(ws, NOWHERE)
    lesson = Script(ws, point_demo(ws) + "/explore", "--headless", "--name", "mine")
    lesson.search("装修顺序")
    lesson.do("param", name="q")
    lesson.pick(item="section img", title="a.title span")
    lesson.do("act", click={"css": "a.cover", "nth": 1})
    lesson.pick(title="#detail-title", body="#detail-desc")
    lesson.pick(comment=".note-text", text=".note-text", nickname=".author-wrapper .name")
    lesson.finish()
    add(ws, plain(NOWHERE, {"open": NOWHERE}, {"read": {"id": "i", "text": "b"}}, name="fixed"))
    twin = DemoSite(ws)  # It has the same notes as the site that the search starts.
    bench = Workbench(ws)
    bench.walk("reading", {"search": twin.search, "note": twin.note})
    bench.stop()
    assert twin.visits() == []


def test_learning_replaying_and_verifying_a_path(ws, browser_env):
    demo = demo_site(ws)
    bench = Workbench(ws)
    bench.walk("paths", {"switch": lambda switches: demo.switch(**switches)}, origin=demo.origin,
               markup=MARKUP)
    bench.stop()

    shown = ws.json("path", "show", "my-search")
    assert shown["status"] == "under_review" and shown["learned_with"] == {"keyword": "装修顺序"}
    assert [event["event"] for event in shown["history"]] == ["verification", "feedback"]
    assert demo.writes() == []
