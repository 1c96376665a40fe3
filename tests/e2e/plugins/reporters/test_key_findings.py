"""What a report opens with, and what the webhook says is new. All answers are synthetic."""

import json

from brand_model import judged_by
from harness import answers, brand
from page_kit import behind
from python_kit import plugin
from series_kit import rows, weekly
from sheet_kit import book_of, words_of
from standin import answer

WORDS = """
from datetime import datetime, timezone

@metric(figures=[Figure("long", unit="rate")])
class Words:
    def __init__(self):
        self.seen = set()

    def measure(self, record, tally):
        tally.add("long", len(record.text) > 5)
        self.seen.add(record.text)

    def conclude(self, call):
        memos = [record.details for _, record in call.earlier("#memo", datetime.now(timezone.utc))]
        known = {text for memo in memos[:-1] for text in memo["value"]}
        gap = call.estimate([(2, 2)] * 6, base=[(0, 2)] * 6)
        return Findings(
            key_findings=["Long: {long}", f"p {gap['p_value']}", *map(str, range(5))],
            alerts=[{"kind": "word", "key": text, "text": "A new answer", "quote": text}
                    for text in sorted(self.seen - known)],
            events=[{"date": "2026-03-05", "label": "<b>An article</b>"}], memo=sorted(self.seen))
"""


def collect(to, records, **more):
    settings = {**weekly(), "reporters": ["html", "xlsx", to.reporter], **more}
    to.run(*records, **settings)
    return to.last


def findings(to):
    return [alert for alert in to.alerts() if alert["type"] == "finding"]


def test_a_clear_move_is_told_once_with_before_and_after(hook, show):
    to = hook()
    collect(to, rows(1, 14, questions=30))
    assert findings(to) == []
    steady = collect(to, rows(8, 15, questions=30))
    assert findings(to) == []
    assert "与 2026-03-01 相比，被引用率没有明确变化" in show(steady).texts(".key-findings li")[1]

    fallen = collect(to, rows(15, 1, questions=30))
    (body,) = to.bodies()
    assert "【明显变差】青叶 · 与 2026-03-08 相比，被引用率由 50.0% 下降到 3.3%" in body["text"]
    move = body["alerts"][0]["details"]
    assert (move["figure"], move["before"], move["verdict"]) == ("inclusion_rate", 0.5, "down")
    assert "下降到 3.3%" in words_of(book_of(fallen).worksheets[0])
    to.ws.call("rejudge", fallen.id, "--config", fallen.id)
    assert findings(to) == []


def test_a_fall_is_told_even_in_the_week_that_the_settings_change(hook):
    to = hook()
    collect(to, rows(1, 10)), to.bodies()
    collect(to, rows(8, 1), **brand("青叶", ["茗山", "白露"]))
    *moves, summary = to.alerts()
    assert (moves[0]["details"]["before"], moves[0]["details"]["after"]) == (1, 0.1)
    assert summary["type"] == "summary"


def test_one_platform_that_falls_is_told_although_the_total_stands(hook):
    to = hook()
    for day, named in [(1, (20, 0)), (8, (0, 20))]:
        collect(to, [row for platform, count in zip("甲乙", named)
                     for row in rows(day, count, questions=20, platforms=[platform])])
    assert [(alert["details"]["platform"], alert["details"]["is_better"])
            for alert in findings(to)] == [("甲", False), ("乙", True)]


def test_a_fall_after_an_outage_is_told_and_an_old_one_is_not(hook, show):
    to = hook()
    collect(to, rows(8, 8, platforms="甲乙"))
    outage = collect(to, rows(15, 8, platforms="甲") + rows(15, 2, questions=2, platforms="乙"))
    assert "只看两期共有的问题和平台" in show(outage).texts(".key-findings li")[1]
    collect(to, rows(22, 8, platforms="甲") + rows(22, 0, platforms="乙"))
    move = findings(to)[0]["details"]
    assert (move["since"], move["before"], move["after"]) == ("2026-03-08", 0.8, 0.4)
    collect(to, rows(1, 10, platforms="甲乙"))
    collect(to, rows(2, 0, platforms="甲乙"))
    assert findings(to) == []


def test_other_questions_or_settings_are_no_move(hook):
    to = hook()
    collect(to, rows(1, 10))
    more = [{**row, "query": "新" + row["query"]} for row in rows(8, 0, questions=40)]
    collect(to, rows(8, 10) + more)
    collect(to, rows(15, 0, questions=10), **brand("茗山", ["青叶"]))
    assert findings(to) == []


def test_any_metric_gives_findings_alerts_and_events(ws, hook, show):
    plugin(ws, WORDS)
    to = hook()
    metrics = ["brand", "words"]
    collect(to, rows(1, 10), metrics=metrics)
    assert [alert["quote"] for alert in findings(to)] == ["推荐青叶。"]
    run = collect(to, rows(8, 9), metrics=metrics)
    assert [alert["quote"] for alert in findings(to)] == ["推荐茗山。"]

    page = show(run)
    opening = page.texts(".key-findings li")
    assert len(opening) == 5
    assert opening[2:] == ["Long: 0.0%（95% 区间 0.0% 至 27.8%）", "p 0.03125", "0"]
    assert page.texts("p.event")[0] == "1 2026-03-05 <b>An article</b>"


def test_the_overview_shows_warnings_in_questions_that_name_the_brand(ws, serve, show):
    def referee(request):
        text = json.loads(request.question)["answer"]
        stance = "warned_against" if "不建议" in text else "recommended"
        return answer(request, json.dumps({"dimensions": [], "brands": [
            {"name": "理想L9", "spellings": ["理想L9"], "stance": stance, "quote": text}]}))

    named = ["不建议买理想L9", "首选理想L9", "就选理想L9", "推荐理想L9"]
    records = answers("首选理想L9") + answers(*named, query="理想L9值得买吗")
    page = show(ws.run({"sources": ws.source(records), **judged_by(serve(referee)),
                        "reporters": ["html"]}))
    assert "4 条回答中有 1 条不建议选择它（25.0%）" in page.texts(".gist")[0]
    assert page.texts("[data-figure=warned_rate] + .value strong") == ["0.0%", "25.0%"]
    assert behind(page, "[data-part='type:branded'] .card")[0] == ["不建议买理想L9"]
