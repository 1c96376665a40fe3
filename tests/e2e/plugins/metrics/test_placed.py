"""Placed articles: their first citation and their course, over weekly synthetic answers."""

import random
from datetime import date

import openpyxl
import pytest
from citation_kit import Measured, citing, experiment

URL = "https://www.toutiao.com/article/7/"
ARTICLE = {"url": URL, "date": "2026-03-05", "title": "六座横评", "tag": "aim=yes"}


def answers(day, cited, **more):
    """Of 20 questions the first 10 are tagged, and the first `cited` cite the article."""
    return [citing("https://m.toutiao.com/group/7/" if n < cited else "https://a.cn/1",
                   query=f"问题{n}？", id=f"q{n}", tags={"aim": "yes" if n < 10 else "no"},
                   collected_at=f"2026-03-{day:02}", **more)
            for n in range(20)]


def week(ws, records, **params):
    settings = experiment(ws, records, **params)
    settings.update(id="weekly", metrics=["brand", *settings["metrics"]])
    return Measured.of(ws.run(settings))


def course(found):
    columns = [column["id"] for column in found.named("placed_course")["columns"]]
    return found.table("placed_course", *columns[2::3])


def alerts(ws, found):
    return [(alert["kind"], alert["details"]["days"])
            for alert in found.shown(ws).get("alerts", [])]


def test_an_article_is_followed_from_week_to_week(ws):
    first = week(ws, answers(2, 0), placed=[ARTICLE])
    assert first.table("placed", "status") == [("Placed after this collection",)]
    assert not first.shown(ws).get("key_findings")
    second = week(ws, answers(9, 0), placed=[ARTICLE])
    assert second.table("placed", "status", "cited") == [("Not seen cited yet", 0)]
    third = week(ws, answers(16, 8), placed=[ARTICLE])
    assert third["total"]["watched_citation_rate"] == 0.4
    assert third.table("placed", "first_cited", "days", "target_rate", "other_rate", "difference",
                       language="en") == [("2026-03-16", 11, 0.8, 0, "More in its targets")]
    shown = third.shown(ws)
    assert [(event["date"], event["label"]["zh"]) for event in shown["events"]] == [
        ("2026-03-05", "投放：六座横评")]
    assert "2026-03-16 (day 11 after placing), by app" in shown["key_findings"][0]["en"]
    blind = week(ws, answers(23, 0, citations_known=False), placed=[ARTICLE])
    assert blind.table("placed", "cited", "target_rate") == [(None, None)]
    last = week(ws, answers(30, 2), placed=[ARTICLE])
    assert last.table("placed", "first_cited", "difference") == [("2026-03-16", "Not clear")]
    assert [rate for rate in course(last)[0] if rate is not None] == [0, 0, 0.4, 0.1]
    assert [alerts(ws, each) for each in (second, third, last)] == [
        [], [("first_citation", 11)], []]


def test_a_collection_that_hides_its_pages_is_unknown(ws):
    hidden = [{**each, "sources": [{"title": "某文", "publisher": "今日头条"}]} for each in answers(9, 0)]
    week(ws, hidden, placed=[ARTICLE])
    found = week(ws, answers(16, 1), placed=[ARTICLE])
    assert course(found) == [(None, 0.05)]
    assert found.table("placed", "status")[0][0].endswith("perhaps earlier")


@pytest.mark.parametrize("in_sheet", [False, True])
def test_an_article_that_is_listed_later_gets_its_course_in_that_run(ws, in_sheet):
    def listing(*urls):
        if not in_sheet:
            return {"placed": [{**ARTICLE, "url": url} for url in urls]}
        ws.write("placed.csv", "链接,日期\n" + "".join(f"{url},2026/3/5\n" for url in urls))
        return {"placed_sheet": "placed.csv"}

    week(ws, answers(2, 0), **listing())
    week(ws, answers(9, 3), **listing())
    found = week(ws, answers(16, 5), **listing(URL))
    assert course(found) == [(0, 0.15, 0.25)]
    assert found.table("placed", "first_cited", "days") == [("2026-03-09", 4)]
    assert alerts(ws, found) == []
    compared = ws.json("compare", "previous", "latest")
    assert compared["brand"]["rejudge"] == compared["citations"]["rejudge"] == []


def test_a_citation_before_its_date_is_said(ws):
    found = week(ws, answers(2, 1), placed=[ARTICLE])
    assert found.table("placed", "days") == [(-3,)] and "Cited before the date" in found.notices


def test_target_questions_are_given_by_text_or_id_and_a_slip_is_noticed(ws):
    found = week(ws, answers(9, 1), placed=[
        {**ARTICLE, "questions": ["问题 0?", "q1", "问提17？"], "tag": "aim=maybe"}])
    assert found.table("placed", "target_rate", "other_rate") == [(0.5, 0)]
    assert 'The nearest is "问题17？"' in found.notices and 'the tag "aim=maybe"' in found.notices


def test_a_sheet_is_read_as_people_save_it(ws):
    ws.write("placed.csv", "三月投放,,,\n,,,\n文章标题,发布链接,发布日期,目标问题\n"
             f'甲,{URL},2026年3月5日,"问题0？\n问题1？"\n乙,a.cn/2,2026/3/6 10:00,q2、q3\n丙,,,\n'
             "甲,https://m.toutiao.com/group/7/,25/03/2026,问题2？；问题3？\n")
    found = week(ws, answers(9, 1), placed_sheet="placed.csv")
    assert found.table("placed", "title", "date", "target_rate") == [
        ("甲", "2026-03-05", 0.25), ("乙", "2026-03-06", 0)]
    assert "matches no" not in found.notices
    again = ws.run(experiment(ws, answers(9, 1), placed_sheet="placed.csv"))
    assert "placed.csv: these lines have no address, and are left out: 7" in again.stderr


def test_runs_outlive_their_sheet(ws):
    sheet = ws.write("placed.csv", f"链接,日期\n{URL},2026/3/5\n")
    week(ws, answers(2, 0), placed_sheet="placed.csv")
    week(ws, answers(9, 10), placed_sheet="placed.csv")
    (ws.folder / sheet).unlink()
    again = Measured.of(ws.command("resume", "latest"))
    assert course(again) == [(0, 0.5)] and len(ws.json("runs")) == 2
    compared = ws.json("compare", "previous", "latest")["citations"]["total"]
    assert compared["watched_citation_rate"]["verdict"] == "up"


def test_a_workbook_may_have_hyperlinks_and_dates(ws):
    book = openpyxl.Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet()
    for row in (["序号", "链接", "日期", "标签"], [1, "点此查看", date(2026, 3, 5), "aim＝yes"]):
        sheet.append(row)
    sheet["B2"].hyperlink = URL
    book.save(ws.folder / "placed.xlsx")
    found = week(ws, answers(9, 1), placed_sheet="placed.xlsx")
    assert found.table("placed", "url", "date", "target_rate") == [(URL, "2026-03-05", 0.1)]


@pytest.mark.parametrize("sheet, said", [
    (f"url,date\n{URL},03/05/2026\n", 'placed.csv, line 2: "03/05/2026" is not a clear date'),
    (f"url,date\n{URL},2026-02-30\n", "is not a clear date"),
    ("url,date\n待发布,2026-03-05\n", "is not a page's address"),
    (f"url,date,tag\n{URL},2026-03-05,aim\n", "is not a tag"),
    (f"url,title\n{URL},甲\n", "needs a header with the columns url"),
])
def test_a_sheet_that_cannot_be_read_says_why(ws, sheet, said):
    ws.write("placed.csv", sheet)
    assert said in ws.refusal(experiment(ws, answers(9, 1), placed_sheet="placed.csv"))


def test_the_most_articles_fit_a_memo_however_their_dates_are_written(ws):
    rng = random.Random(21)
    forms = ["{0}", "{0.year}/{0.month}/{0.day}", "{0:%Y.%m.%d} 09:30", "{0:%Y%m%d}", "{1}",
             "{0.year}年{0.month}月{0.day}日", "{0.day} {0:%b %Y}", "{0:%B %d, %Y}"]
    days = sorted(date(2025, rng.randint(1, 12), rng.randint(1, 28)) for _ in range(500))
    placed = [{"url": f"https://a.cn/{n}",
               "date": rng.choice(forms).format(day, (day - date(1899, 12, 30)).days)}
              for n, day in enumerate(days)]
    assert "at most 500" in ws.refusal(experiment(ws, [citing()], placed=[*placed, ARTICLE]))
    found = week(ws, [citing(*[each["url"] for each in placed], platform=f"助手{n}", query=f"{n}？")
                      for n in range(12)], placed=placed)
    assert found.table("placed", "date", "cited") == [(str(day), 12) for day in days]
