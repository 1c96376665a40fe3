"""The reputation metric, on made-up answers about brands that do not exist."""

import json
import sqlite3

import pytest
from brand_model import judged_by
from harness import answers
from page_kit import behind
from standin import answer
from workbench_client import Workbench


def experiment(metric="reputation", **params):
    return {"id": "weekly", "metrics": ["brand", metric], "reporters": [], "judges": [
        {"type": "brand",
         "params": {"target_brand": "青岑", "competitor_brands": ["远岫"], **params}}]}


def measured(ws, records, metric="reputation", reporters=(), **params):
    return ws.run({"sources": ws.source(records), **experiment(metric, **params),
                   "reporters": list(reporters)})


def asked(*texts, **more):
    """Each answers a question of its own."""
    return [{**answers(text, query=f"问题{number}？")[0], **more} for number, text in enumerate(texts)]


class Shown:
    def __init__(self, ws, run):
        self.metric = next(each for each in ws.json("show", run.id)["metrics"]
                           if each["type"] == "reputation")
        self.figures = run["metrics"]["reputation"]
        self.notices = " ".join(each["en"] for each in self.metric.get("notices", []))
        self.findings = [each["zh"] for each in self.metric.get("key_findings", [])]
        self.alerts = self.metric.get("alerts", [])

    def rates(self):
        return self.figures["total"]["praise_rate"], self.figures["total"]["criticism_rate"]

    def rows(self, name):
        """None if there is no such table."""
        for table in self.metric["tables"]:
            if table["id"] == name:
                return [{column["id"]: cell["zh"] if isinstance(cell, dict) else cell
                         for column, cell in zip(table["columns"], row)} for row in table["rows"]]
        return None

    def by_theme(self, name, column):
        return {row["theme"]: row[column] for row in self.rows(name)}


def review(ws, run, place, quote, *labels, code=0):
    output_id = run["outputs"][place]["output_id"]
    revision = ws.json("review", run.id, output_id)["revision"]
    return ws.call("review", run.id, output_id, "--decision", "needs_correction", "--based-on",
                   revision, "--reason", "看原文", "--quote", quote,
                   *(f"--label={label}" for label in labels), code=code)


def test_the_figures_are_over_all_answers_that_name_the_target(ws):
    run = measured(ws, [*asked("青岑很宽敞，但**价格**偏高。", "青岑续航600公里。", "远岫投诉多。"),
                        *answers("青岑投诉多，不建议购买。", "青岑价格昂贵。", query="青岑靠谱吗？")],
                   key_dimensions=["续航"])
    shown = Shown(ws, run)
    assert shown.rates() == (1 / 4, 3 / 4) and not shown.metric.get("lead")
    assert {name: group["criticism_rate"] for name, group in
            shown.figures["by_question_type"].items()} == {"unbranded": 0.5, "branded": 1}
    assert shown.by_theme("themes", "criticism_rate") == {
        "价格": 0.5, "续航": 0, "总体评价": 0.25, "空间": 0}
    assert shown.by_theme("themes", "unclear")["续航"] == 1
    price = shown.rows("themes")[0]
    assert price["criticism_quote"] == "批评：“但价格偏高”"
    assert price["criticism_rate_low"] < 0.5 < price["criticism_rate_high"]
    assert "最常被批评的是价格（2 条）" in shown.findings[0]
    # Brands are compared only where the question favours none.
    assert shown.by_theme("criticism_by_brand", "brand:青岑") == {"价格": 0.5, "总体评价": 0}
    assert shown.by_theme("criticism_by_brand", "brand:远岫") == {"价格": 0, "总体评价": 1}


def test_a_target_that_no_answer_names_has_no_rates_and_no_queue(ws):
    shown = Shown(ws, measured(ws, asked("远岫很宽敞。")))
    assert shown.rates() == (None, None) and shown.rows("negative_answers") is None
    assert (shown.findings, shown.alerts) == ([], [])


def test_a_lead_is_clear_only_by_the_test_and_not_by_being_named_more(ws):
    texts = [f"远岫售后好，很宽敞{'，很耐用' * (number < 2)}。" + "青岑很宽敞。" * (number < 20)
             for number in range(60)]
    branded = answers(*["青岑售后好。"] * 60, query="青岑怎么样？")
    shown = Shown(ws, measured(ws, asked(*texts) + branded))
    assert shown.by_theme("gaps", "verdict") == {
        "售后": "远岫明显领先", "质量": "尚无明确差别", "空间": "尚无明确差别"}
    assert shown.by_theme("gaps", "difference")["空间"] == 0
    assert shown.rows("gaps")[0]["difference_low"] > 0
    assert shown.findings[0].startswith("在售后方面，远岫明显比青岑更受好评")


def test_repeats_of_one_question_make_no_clear_lead(ws):
    shown = Shown(ws, measured(ws, answers(*["远岫售后好。青岑也有。"] * 40)))
    assert shown.by_theme("gaps", "is_clear") == {"售后": 0} and shown.findings == []


def test_the_queue_has_the_pages_cited_at_the_sentence_first(ws):
    text = "青岑很宽敞。青岑售后很差。远岫也不错。"
    sources = [{"url": "https://a.example/1", "positions": [text.index("青岑售后")]},
               {"url": "https://b.example/2", "positions": [text.index("远岫")]},
               {"url": "https://c.example/3", "cited": False}]
    linked = "青岑 is pricey. ([Review](https://d.example/4)) It is roomy."
    shown = Shown(ws, measured(ws, asked(text, sources=sources) + asked(linked, "青岑很贵。")))
    first, second, third = shown.rows("negative_answers")
    assert [first[name] for name in ("themes", "quote", "platform", "question", "pages")] == [
        "售后", "青岑售后很差", "app", "问题0？", 2]
    assert (first["cited_here_1"], first["cited_here_2"], first["cited_elsewhere_1"]) == (
        "https://b.example/2", "", "https://a.example/1")
    assert second["cited_here_1"] == "https://d.example/4"
    assert third["pages"] is None


def test_the_queue_is_bounded_and_says_so(ws):
    shown = Shown(ws, measured(ws, asked(*["青岑很贵。"] * 520, "青岑很贵，售后也差。")))
    assert shown.rates()[1] == 1 and "the other 21" in shown.notices
    assert shown.rows("negative_answers")[0]["themes"] == "价格、售后"


def test_a_review_removes_flips_and_adds_opinions(ws):
    run = measured(ws, asked("青岑售后很差，价格偏高。", "青岑的水有股怪味。", "那台小青有点贵。"))
    assert Shown(ws, run).rates() == (0, 0.5)
    review(ws, run, 0, "价格偏高", "criticised=[]", "praised=[售价]")
    review(ws, run, 1, "有股怪味", "criticised=[味道, 滤芯]")
    shown = Shown(ws, run)
    assert shown.rates() == (0.5, 0.5)
    assert shown.by_theme("themes", "praise_rate") == {"价格": 0.5, "口感": 0, "滤芯": 0}
    assert [(row["quote"], row["review"]) for row in shown.rows("negative_answers")] == [
        ("有股怪味", "已更正")]

    assert "no opinion" in review(ws, run, 2, "有点贵", "criticised=[价格]", code=2).stderr
    review(ws, run, 2, "小青", "mentioned=true")
    shown = Shown(ws, run)
    assert shown.rates() == (0.5, 0.5) and "not known whether 1 criticise" in shown.notices
    review(ws, run, 1, "青岑", "mentioned=false")
    assert Shown(ws, run).rates() == (1, 0)


def test_older_verdicts_are_unknown_until_they_are_reviewed_or_judged_again(ws):
    ws.env.pop("SOUNDING_DATABASE_URL", None)
    run = measured(ws, asked("青岑很贵。", "青岑售后差。"))
    [ledger] = ws.folder.glob("**/*.db")
    with sqlite3.connect(ledger) as database:
        database.execute("UPDATE verdicts SET result = "
                         "json_remove(result, '$.opinions', '$.praised', '$.criticised')")
    ws.call("review", run.id, run["outputs"][0]["output_id"], "--decision", "uncertain")
    review(ws, run, 0, "青岑", "mentioned=true")
    shown = Shown(ws, run)
    assert shown.rates() == (None, None) and shown.rows("negative_answers") is None
    assert "2 of 2 answers" in shown.notices and "sounding rejudge" in shown.notices
    review(ws, run, 0, "很贵", "criticised=[价格]")
    assert Shown(ws, run).rates() == (None, 1)
    again = ws.command("rejudge", run.id, "--config", "exp.yaml")
    assert Shown(ws, again).by_theme("themes", "criticism_rate") == {"价格": 0.5, "售后": 0.5}


def test_the_user_merges_themes(ws):
    def merging(**themes):
        return {"type": "reputation", "params": {"themes": themes}}

    records = asked("青岑售后差，客服也差。", "青岑服务差。")
    assert "only one" in ws.refusal({"sources": ws.source(records),
                                     **experiment(merging(甲=["服务"], 乙=["service"]))})
    shown = Shown(ws, measured(ws, records, merging(服务体验=["售后", "Service"])))
    assert shown.by_theme("themes", "criticism_rate") == {"服务体验": 1}


def test_one_call_to_a_model_serves_both_metrics(ws, serve):
    opinions = {"青岑的水不保温。": ("不保温", "保温性能"), "青岑凉得快。": ("凉得快", "保温效果"),
                "青岑还行。": ("漏水", "质量"), "青岑也有。": None}

    def referee(request):
        given = opinions[json.loads(request.question)["answer"]]
        return answer(request, json.dumps({"brands": [
            {"name": "青岑", "spellings": ["青岑"], "stance": "named", "quote": "青岑",
             "opinions": [{"quote": given[0], "theme": given[1], "polarity": "criticism"}]
             if given else []}]}))

    server = serve(referee)
    run = ws.run({"sources": ws.source(asked(*opinions)), **judged_by(server, target="青岑"),
                  "metrics": ["brand", "reputation"]})
    shown = Shown(ws, run)
    assert len(server.requests) == 4
    assert shown.by_theme("themes", "criticism_rate") == {"保温": pytest.approx(2 / 3)}
    assert "not known whether 1 criticise" in shown.notices


def test_an_alert_tells_of_criticism_that_recent_collections_lacked(ws):
    def week(day, *texts):
        run = measured(ws, asked(*texts, collected_at=f"2026-03-{day:02}"))
        return Shown(ws, run).alerts

    first = week(1, "青岑很贵，售后差，空间小，噪音大。", "青岑很贵，噪音大，空间小。", "青岑很贵。")
    assert {each["key"] for each in first} == {"价格", "噪音", "空间"}
    assert week(2, "青岑售后差。") == []
    [alert] = week(3, "青岑很贵，有质量问题。", "青岑很宽敞。")
    assert (alert["kind"], alert["key"], alert["quote"]) == ("criticism", "质量", "有质量问题")
    assert "新批评：质量" in alert["text"]["zh"] and alert["details"]["of"] == 2
    assert week(4, "青岑很宽敞。") == week(5, "青岑很宽敞。") == []
    assert [each["key"] for each in week(6, "青岑很贵，噪音大。")] == ["噪音"]


def test_an_alert_on_the_general_theme_quotes_an_answer_and_yields_to_other_themes(ws):
    [alert] = Shown(ws, measured(ws, asked("不推荐青岑。"))).alerts
    assert f"“{alert['quote']}”" in alert["text"]["zh"] and "总体评价" not in alert["text"]["zh"]
    other = ws.run({"sources": ws.source(asked("不推荐青岑。", "青岑很贵。")), **experiment("reputation"),
                    "client": "别家", "reporters": []})
    assert [each["key"] for each in Shown(ws, other).alerts] == ["价格"]


def test_a_cell_leads_to_the_answers_that_it_counts(ws, show):
    page = show(measured(ws, asked("青岑很贵。", "青岑也有。远岫很贵。", "远岫也有。"), reporters=["html"]))
    assert behind(page, "[data-part$=themes] td .ask", 1) == [["青岑很贵。"], ["青岑也有。远岫很贵。"]]
    assert behind(page, "[data-part$=criticism_by_brand] td .ask", 1) == [
        ["青岑也有。远岫很贵。"], ["远岫也有。"]]


def test_the_queue_is_reviewed_in_the_workbench(ws):
    run = ws.run({"sources": ws.source(asked("青岑售后很差，价格偏高。", "青岑噪音大。", "青岑很宽敞。")),
                  **experiment(), "metrics": ["reputation"]})
    Workbench(ws).walk("reputation", run=run.id)
    assert Shown(ws, run).rates() == (2 / 3, 1 / 3)
