"""An agency's whole job in the browser. The steps are in walks/agency.js."""

import os
import shutil
import threading

from login_site import CODE, NAME, SPOTS, LoginSite
from pdf_kit import text_of
from report_kit import collect, png
from standin import answer, error
from web_presets import point_preset
from workbench_client import Workbench

KEY = "sk-agency-0123456789"
# A synthetic answer, about brands that do not exist.
BRANDS = "推荐以下品牌：\n1. **清澜**：滤芯便宜\n2. **泉悦**：出水快\n3. **北汐**：安静"


def test_from_a_key_to_a_viewers_pdf(ws, serve, browser_env, request):
    keys = {f"Bearer {KEY}"}
    scheduled, may_answer = threading.Event(), threading.Event()
    experiment = ws.folder / "experiments/泉悦.yaml"

    def script(asked):
        if asked.headers["authorization"] not in keys:
            return error(401, "Incorrect API key")
        if experiment.exists():
            scheduled.set()
            may_answer.wait(timeout=300)
        return answer(asked, BRANDS)

    def add_another_client():
        for time, named in (("2026-02-09", 3), ("2026-02-23", 5), ("2026-03-09", 7),
                            ("2026-03-23", 25)):
            run = collect(ws, time, named, "云杉家居", questions=30, platforms=("doubao", "kimi"))
        (ws.folder / "exp.yaml").unlink()
        return run.id

    texts = {}

    def downloaded(name, path):
        texts[name] = text_of(path)
        if shots := os.environ.get("SOUNDING_SHOTS"):
            shutil.copy(path, f"{shots}/agency-{name}.pdf")

    site = LoginSite()
    request.addfinalizer(site.close)
    point_preset(ws, "kimi", site.url)
    api = {**serve(script).platform(api_key_env="OWN_KEY"), "price": {"input": 2, "output": 8}}
    bench = Workbench(ws, "--config", ws.write("mine/own.yaml",
                                               {"platforms": [site.platform(), api]}))
    hooks = {"add_another_client": add_another_client, "downloaded": downloaded,
             "await_call": lambda: scheduled.wait(timeout=60), "answer": may_answer.set,
             "refuse_key": keys.clear}
    bench.walk("agency", hooks, key=KEY, login={"name": NAME, "code": CODE}, spots=SPOTS,
               alert_address=site.partner.origin + "/hook", logo=png().hex(),
               viewers_menu=["概览", "报告", "趋势", "两期对比", "运行记录"])

    assert [run["state"] for run in bench.get("runs", experiment="泉悦")] == ["complete"]
    for words in ("远山咨询", "泉悦首期报告", "排在清澜之后"):
        assert words in texts["first"]
    for words in ("远山咨询", "2026年2月", "2026年3月", "豆包"):
        assert words in texts["month"]
    assert "云杉" not in texts["first"] and "run-" not in texts["first"] + texts["month"]
