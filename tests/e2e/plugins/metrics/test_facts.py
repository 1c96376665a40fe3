"""The facts metric: its figures, its grouped errors, their pages, and what is new."""

from facts_kit import checking, shown, table
from harness import answers

FIGURES = "right_share", "outdated_share", "wrong_share", "error_rate", "stating_rate", "claims"
RIGHT, OLD, WRONG = "远岚V7售价45.8万。", "远岚V7售价49.8万。", "远岚V7续航650公里。"


def test_right_outdated_and_wrong_are_apart_and_silence_is_not_counted(ws):
    records = answers(RIGHT + RIGHT, OLD, RIGHT + WRONG, "远岚V7不错。") + answers("都好", platform="web")
    run = ws.run(checking(ws, records))
    metric = run["metrics"]["facts"]
    assert {name: metric["total"][name] for name in FIGURES} == {
        "right_share": 0.5, "outdated_share": 0.25, "wrong_share": 0.25, "error_rate": 2 / 3,
        "stating_rate": 0.6, "claims": 4}
    assert [metric["by_platform"]["web"][name] for name in FIGURES] == [None] * 4 + [0, 0]
    assert table(run, "facts", "fact", "answers", "right", "outdated", "wrong", "error_rate") == [
        ("远岚V7 价格", 3, 2, 1, 0, 1 / 3), ("远岚V7 续航", 1, 0, 0, 1, 1)]
    assert "were not checked, since that takes a model: 远岚V7 在售状态" in str(metric["notices"])


def test_equal_errors_are_grouped_whatever_their_units(ws):
    records = (answers("**远岚V7**售价39万[1]。", "远岚V7卖390,000元。", OLD)
               + answers("远岚V7的价格是三十九万元。", platform="web"))
    run = ws.run(checking(ws, records))
    rows = table(run, "errors", "stated", "expected", "answers", "platforms", "quote", "status")
    assert [(*row[:3], row[3]["en"], row[4], row[5]["en"]) for row in rows] == [
        ("39万", "45.8万元", 3, "app (2), web (1)", "远岚V7售价39万", "Wrong"),
        ("49.8万", "45.8万元", 1, "app (1)", "远岚V7售价49.8万", "Outdated")]
    assert shown(ws, run.id)["key_findings"][0]["zh"] == "有 3 条回答把远岚V7的价格说成“39万”，实际是“45.8万元”。"


def test_pages_are_those_at_the_sentence_or_are_said_to_be_anywhere(ws):
    def citing(*sources):
        return {**answers("先说外观。" + WRONG + "再说内饰。")[0], "sources": sources}

    def page(name, *positions):
        return {"url": f"https://cars.example.com/{name}", "title": name, "positions": positions}

    end = len("先说外观。" + WRONG)
    records = [citing(page("before", 5), page("there", end), page("after", end + 5)),
               citing(page("there", end - 1)), citing(page("anywhere"))]
    run = ws.run(checking(ws, records))
    assert table(run, "error_pages", "page", "at_sentence", "in_answer") == [
        ("there", 2, 0), ("anywhere", None, 1)]
    assert table(run, "errors", "source")[0][0]["en"] == "there"


def test_an_alert_is_for_an_error_that_recent_collections_lacked(ws):
    def alerts(day, *prices):
        records = [{**record, "collected_at": f"2026-03-{day:02}"}
                   for record in answers(RIGHT, *(f"远岚V7售价{price}。" for price in prices))]
        found = shown(ws, ws.run(checking(ws, records)).id).get("alerts", [])
        assert all(alert["kind"] == "wrong_fact" for alert in found)
        return {alert["details"]["stated"] for alert in found}

    assert alerts(1, *["31万", "32万", "33万"] * 2, "34万") == {"31万", "32万", "33万"}
    assert alerts(2, "340,000元", "49.8万") == {"49.8万"}
    assert [alerts(day) for day in (3, 4, 5)] == [set()] * 3
    assert alerts(6, "31万", "34万") == {"31万"}


def test_a_statement_that_a_change_of_the_sheet_made_outdated_is_news(ws):
    def alerts(day, sheet):
        records = [{**record, "collected_at": f"2026-03-{day:02}"} for record in answers(RIGHT)]
        run = ws.run(checking(ws, records, "产品,属性,值,旧值\n远岚V7,价格," + sheet))
        return [alert["details"]["stated"] for alert in shown(ws, run.id).get("alerts", [])]

    assert alerts(1, "45.8万元,") == []
    assert alerts(8, "42.8万元,45.8万元") == ["45.8万"]
    assert alerts(15, "42.8万元,45.8万元") == []
