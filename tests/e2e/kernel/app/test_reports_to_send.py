"""`sounding report`: a client's copy of a run or of a month."""

import random
from pathlib import Path

import openpyxl
import pytest

from harness import brand
from report_kit import add_reporters, card, collect
from series_kit import deny
from sheet_kit import words_of
from standin import answer, error
from weibo_checks import DAY, files_with
from weibo_site import source


@pytest.fixture(autouse=True)
def reporters(ws):
    add_reporters(ws)


def refusal(ws, *arguments, reporter="card"):
    refused = ws.json("report", *arguments, "--reporter", reporter, code=2)
    return refused["code"], refused["error"]


def sides(comparison):
    return [[run["run_id"] for run in comparison[side]] for side in ("before", "after")]


def test_a_runs_report_has_its_figures_trend_and_evidence_and_the_analysts_words(ws):
    first = collect(ws, "2026-03-02", 2)
    ws.write("old.md", "上次的点评")
    own = {"type": "card", "params": {"colour": "red", "commentary": "old.md", "agency": "远山"}}
    run = collect(ws, "2026-03-09", 6, change={"reporters": [own]})
    deny(ws, run.id)
    ws.write("notes.md", "\ufeff**涨了**\r\n".encode())
    report, given = card(ws, "latest", "--title", " A/B：周报? ", "--commentary", "notes.md",
                         "--language", "en")
    assert [given[name] for name in ("title", "commentary", "language", "audience", "colour")] == [
        "A/B：周报?", "**涨了**\n", "en", "client", "red"]
    assert given["agency"] == "远山"
    assert given["run"]["metrics"][0]["total"]["values"]["inclusion_rate"] == 0.5
    assert given["run"]["metrics"][0]["tables"]
    assert [entry["run_id"] for entry in given["run"]["history"]] == [first.id, run.id]
    assert sum(each["figures"]["inclusion_rate"] for each in given["counted"]) == 5
    assert (report["client"], report["runs"], report["period"]) == ("青叶茶业", [run.id], None)
    assert Path(report["copies"][-1]) == ws.folder / "reports/A_B：周报_.pdf"

    again, given = card(ws, run.id)
    assert (again["title"], given["commentary"]) == ("青叶茶业 报告（2026-03-09）", None)
    assert card(ws, run.id)[0]["copies"][-1].endswith("） (2).pdf")
    ws.call("resume", run.id)
    assert not (run.folder / "evidence").exists()
    assert run["card"]["audience"] == "analyst" and run["card"]["run"]["artifacts"] == []


def test_a_month_pools_its_collections_beside_the_month_before(ws):
    ws.env["TZ"] = "Asia/Shanghai"
    collect(ws, "2026-01-20", 9)
    early = collect(ws, "2026-02-01", 1)
    edge = collect(ws, "2026-02-28T17:00:00Z", 3)
    late = collect(ws, "2026-03-16", 9)
    collect(ws, "2026-03-17", 0, client="别家")
    collect(ws, "2026-04-01", 0)
    deny(ws, late.id)

    report, given = card(ws, early.id, "--month", "２０２６年3月")
    comparison = given["comparison"]
    assert sides(comparison) == [[early.id], [edge.id, late.id]]
    assert comparison["periods"] == [{"en": "February 2026", "zh": "2026年2月"},
                                     {"en": "March 2026", "zh": "2026年3月"}]
    change = comparison["metrics"][0]["total"]["changes"]["inclusion_rate"]
    assert (change["before"], change["after"]) == pytest.approx((0.1, 0.55))
    compared = ws.json("compare", early.id, f"{edge.id},{late.id}")["brand"]["summary"]
    assert [words["en"] for words in comparison["metrics"][0]["summary"]] == compared
    assert (report["period"], report["title"]) == ("2026-03", "青叶茶业 2026年3月月报")

    # A date with no zone stays in the month that it names.
    given = card(ws, early.id, "--month", "2026/3", "--zone", "America/New_York")[1]
    assert sides(given["comparison"]) == [[early.id, edge.id], [late.id]]


def test_every_date_is_in_the_zone_that_the_report_was_ordered_in(ws, show):
    ws.env["TZ"] = "UTC"
    collect(ws, "2026-02-10T18:00:00Z", 1)
    run = collect(ws, "2026-03-09T18:00:00Z", 9, questions=11)
    order = ["report", run.id, "--zone", "Pacific/Auckland", "--reporter"]
    report = ws.json(*order, "html,xlsx")
    page, book = sorted(report["copies"])
    said = show(ws, Path(page).relative_to(ws.folder)).text("body > div")
    for words in ("报告（2026-03-10）", "采集日期2026-03-10", "与 2026-02-11 相比"):
        assert words in said
    cells = "".join(map(words_of, openpyxl.load_workbook(book).worksheets[:2]))
    assert "采集于 2026-03-10" in cells
    assert not any(words in said + cells for words in ("2026-03-09", "2026-02-10", "UTC"))

    comparison = card(ws, *order[1:-1], "--month", "2026-03")[1]["comparison"]
    assert comparison["after"][0]["collected_at"] == "2026-03-10T07:00:00+13:00"
    assert "未参与比较：“问题10？”。" in str(comparison["metrics"][0]["summary"])


def test_a_month_takes_the_judgings_that_are_like_the_runs(ws):
    old = collect(ws, "2026-02-10", 2)
    new = collect(ws, "2026-03-10", 8, change=brand("青叶", ["茗山", "云雾"]))
    rejudged = next(run["run_id"] for run in ws.json("runs") if run["rejudge_of"] == old.id)
    assert sides(card(ws, new.id, "--month", "2026-03")[1]["comparison"]) == [[rejudged], [new.id]]

    ws.call("delete", rejudged, "--yes")
    code, said = refusal(ws, new.id, "--month", "2026-03")
    assert code == "reports.judged_unlike"
    ws.call(*said.partition(": sounding ")[2].split())
    assert card(ws, new.id, "--month", "2026-03")[1]["comparison"]["metrics"][0]["comparable"]


def test_a_further_metric_that_one_month_lacks_is_left_out_and_named(ws):
    collect(ws, "2026-02-10", 2)
    run = collect(ws, "2026-03-10", 8, change={"metrics": ["brand", "citations"]})
    for other in ws.json("runs"):
        if other["rejudge_of"]:
            ws.call("delete", other["run_id"], "--yes")
    comparison = card(ws, run.id, "--month", "2026-03")[1]["comparison"]
    assert [metric["id"] for metric in comparison["metrics"]] == ["brand"]
    assert ["is left out" in notice["en"] for notice in comparison["notices"]] == [True]


def test_what_would_mislead_or_cannot_be_read_is_refused_with_its_cause(ws):
    collect(ws, "2026-02-10", 2, platforms=["web"])
    run = collect(ws, "2026-03-10", 8)
    ws.write("gbk.md", "点评".encode("gbk"))
    for code, *arguments in [("reports.no_month_before", "--month", "2026-02"),
                             ("reports.empty_month", "--month", "2026-04"),
                             ("reports.nothing_in_common", "--month", "2026-03"),
                             ("reports.bad_zone", "--month", "2026-03", "--zone", "Beijing"),
                             ("reports.bad_title", "--title", "长" * 61),
                             ("formats.not_utf8", "--commentary", "gbk.md")]:
        assert refusal(ws, run.id, *arguments)[0] == code
    for month in "2026-13", "2026-0", "26-03", "2026-03-10", "三月":
        assert refusal(ws, run.id, "--month", month)[0] == "reports.bad_month"
    assert refusal(ws, run.id, reporter="csv")[0] == "reports.no_format"
    failed = ws.call("report", run.id, "--reporter", "card,slip", "--title", "出错", code=1)
    assert "纸张用完了" in failed.stderr
    assert not (ws.folder / "reports").exists()
    assert ws.json("delete", run.id, "--yes")["reports"] == []


def test_a_month_is_read_however_it_is_typed(ws):
    run, chance = collect(ws, "1999-01-10", 2), random.Random(22)
    for form in "{}-{:02}", "{}/{}", "{}.{}", " {}年{:02}月 ", "{} 年 {} 月":
        year, month = chance.randrange(2000, 2100), chance.randrange(1, 13)
        said = refusal(ws, run.id, "--month", form.format(year, month))[1]
        assert f"no collection in {year}-{month:02} " in said


def test_a_partial_run_and_a_month_that_goes_on_say_so(ws, serve, clock):
    failing = set()
    api = serve(lambda request: error(400) if request.question in failing
                else answer(request, "推荐青叶。"))
    experiment = {"inputs": ["甲", "乙", "丙"], "platforms": [api.platform()], "reporters": [],
                  **brand("青叶", ["茗山"])}
    ws.run(experiment)
    clock.advance(30 * DAY)
    failing.add("丙")
    run = ws.run(experiment, code=3)
    report, given = card(ws, run.id)
    assert report["partial"] and given["run"]["partial"]
    report, given = card(ws, run.id, "--month", "2026-05")
    assert report["partial"] and report["title"].endswith("2026年5月月报（本月未结束）")
    assert [notice["en"] for notice in given["comparison"]["notices"]] == [
        "May 2026 is partial: answers are missing from 1 of its 1 collection(s).",
        "May 2026 was not over when this report was made."]
    assert refusal(ws, run.id, "--month", "2026-05", reporter="slip")[0] == "reports.no_period"


def test_a_report_goes_with_any_run_that_it_shows(ws):
    first, second, third = (collect(ws, f"2026-{month:02}-10", 5) for month in (1, 2, 3))
    card(ws, first.id, "--title", "一月独有")
    card(ws, third.id, "--title", "三月趋势", "--out", "sent")
    card(ws, third.id, "--title", "三月月报", "--month", "2026-03", "--out", "sent")
    shown = ws.call("delete", second.id, code=2).stdout
    assert "'三月趋势'" in shown and "'三月月报'" in shown and "一月独有" not in shown
    plan = ws.json("delete", second.id, "--yes")
    assert [report["title"] for report in plan["reports"]] == ["三月月报", "三月趋势"]
    assert files_with(ws.folder / ".sounding", "三月") == []
    assert ws.json("delete", third.id, "--yes")["reports"] == []
    assert [each["title"] for each in ws.json("delete", first.id, "--yes")["reports"]] == ["一月独有"]


def test_a_report_goes_when_records_that_it_shows_expire(ws, weibo, clock):
    watch = {"id": "watch", "sources": [source(weibo)], "metrics": ["trend"], "reporters": [],
             "judges": [{"type": "rule", "params": {"contains": ["过期"]}}]}
    weibo.show("过期示例话题")
    old = ws.run(watch)
    clock.advance(3600)
    weibo.show("示例乙")
    new = ws.run(watch)
    report, given = card(ws, old.id)
    assert given["texts"] == ["过期示例话题"] and report["expires_at"].startswith("2026-07-12")
    assert card(ws, new.id)[0]["expires_at"] == report["expires_at"]  # It says what left the board.

    clock.advance(90 * DAY - 1800)
    assert refusal(ws, old.id)[0] == "reports.expired"
    ws.call("prune")
    assert files_with(ws.folder / ".sounding", "过期示例话题") == []
    assert refusal(ws, old.id)[0] == "reports.expired"
    assert card(ws, new.id)[1]["run"]["metrics"][0]["tables"]
    assert ws.json("delete", old.id, "--yes")["reports"][1:] == []
