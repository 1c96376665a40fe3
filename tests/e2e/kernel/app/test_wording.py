"""Words and intervals that must not mislead."""

import openpyxl
from series_kit import rows, week, weekly


def ranked(day, *texts):
    return [{**row, "final_answer": text}
            for row, text in zip(rows(day, 0, questions=len(texts)), texts, strict=True)]


def test_a_rank_that_goes_up_is_called_worse(ws):
    before = week(ws, ranked(1, *["青叶，茗山"] * 12))
    after = week(ws, ranked(8, *["茗山，青叶"] * 12))
    said = ws.call("compare", before.id, after.id).stdout
    assert "Mean Rank (Tracked Only) got worse: from 1.0 to 2.0" in said and "up, worse" in said
    page = (after.folder / "compare.html").read_text()
    assert "变差：由 1.0 变为 2.0" in page and "上升到" not in page


def test_no_interval_has_no_width_or_lies_far_outside_its_range(ws):
    alike = week(ws, ranked(1, *["青叶，茗山"] * 8))
    few = week(ws, ranked(8, "青叶，茗山", "茗山，青叶"))
    some = week(ws, ranked(15, *["茗山，青叶"] * 5, "青叶"))
    for run in (alike, few, some):
        intervals = run["metrics"]["brand"]["total"]["intervals"]
        assert all(low < high for low, high in filter(None, intervals.values()))
        assert intervals["mean_rank"] is None or 1 <= min(intervals["mean_rank"])
        assert max(intervals["mean_rank"] or [0]) <= 2
        changes = ws.json("compare", alike.id, run.id)["brand"]["total"]
        assert all(change["interval"] is None or change["interval"][0] < change["interval"][1]
                   for change in changes.values())
        assert all(abs(end) <= 1 for end in changes["mean_rank"]["interval"] or [])


def test_an_interval_without_0_beside_no_clear_change_is_explained(ws):
    before, after = week(ws, rows(1, 0)), week(ws, rows(8, 5))
    change = ws.json("compare", before.id, after.id)["brand"]["total"]["inclusion_rate"]
    assert change["verdict"] == "no_clear_change" and change["interval"][0] > 0
    assert "too few questions moved" in ws.call("compare", before.id, after.id).stdout

    before, after = (week(ws, rows(day, count, platforms="甲乙"))
                     for day, count in ((15, 0), (22, 6)))
    change = ws.json("compare", before.id, after.id)["brand"]["by_platform"]["甲"]["inclusion_rate"]
    assert change["verdict"] == "no_clear_change"
    assert "among 2 groups" in change["why_unclear"]["en"]


def test_a_platforms_row_does_not_call_the_share_over_all_platforms_its_own(ws):
    records = rows(1, 10, platforms="甲") + rows(1, 0, platforms="乙")
    for language, label, shown in (("zh", "全部平台话语份额", "0.0%"),
                                   ("en", "Share of Voice", '0.0%" (all)"')):
        run = ws.run({"sources": ws.source(records), **weekly(), "reporters": ["xlsx"],
                      "language": language})
        cells = {row[0].value: row for row in reversed(list(
            openpyxl.load_workbook(run.folder / "report.xlsx").worksheets[0].iter_rows()))}
        assert cells["平台" if language == "zh" else "Model"][2].value == label
        assert (cells["甲"][2].value, cells["甲"][2].number_format) == (0.5, shown)
