"""Error bars, trends and "did it move?"."""

import pytest
from harness import brand


def rows(hits, repeats=3, platform="a", first=0, **fields):
    """For each question, `hits` of its repeats name the target."""
    return [{"query": f"问题{first + number}", "platform": platform, **fields,
             "final_answer": "理想L9" if repeat < count else "问界M9"}
            for number, count in enumerate(hits) for repeat in range(repeats)]


def measure(ws, records, analysis=None, **keys):
    return ws.run({"id": "weekly", "sources": ws.source(records), "reporters": [],
                   **(analysis or brand()), **keys})


def compare(ws, before, after, *options):
    ids = [",".join(run.id for run in side) for side in (before, after)]
    return ws.json("compare", *ids, *options)["brand"]


def test_every_group_has_intervals_clustered_by_question(ws):
    agreeing = measure(ws, rows([10] * 5 + [0] * 5, 10))["metrics"]["brand"]
    mixed = measure(ws, rows([5] * 10, 10))["metrics"]["brand"]
    assert mixed["total"]["intervals"]["inclusion_rate"] == pytest.approx([0.4038, 0.5962],
                                                                          abs=1e-4)
    low, high = agreeing["by_platform"]["a"]["intervals"]["inclusion_rate"]
    assert low < 0.25 and high > 0.75
    assert agreeing["by_question"]["问题9"]["intervals"]["mean_rank"] is None
    assert not any("speak only" in notice["en"] for notice in mixed["notices"])
    few = measure(ws, rows([1] * 4))["metrics"]["brand"]
    assert any("speak only of those questions" in notice["en"] for notice in few["notices"])


def test_figures_are_grouped_by_tags(ws):
    records = rows([3], city="上海") + rows([0], city="北京")
    records = [{**row, "serial": str(number)} for number, row in enumerate(records * 5)]
    by_tag = measure(ws, records)["metrics"]["brand"]["by_tag"]
    assert {city: group["inclusion_rate"] for city, group in by_tag["city"].items()} == {
        "上海": 1, "北京": 0}
    assert list(by_tag) == ["city"]
    assert len(measure(ws, records, group_by=["serial"])["metrics"]["brand"]["by_tag"]["serial"]
               ) == 30


def test_the_check_value_is_no_clear_change(ws):
    before = measure(ws, rows([3, 3, 3, 2, 0, 0, 0, 0, 3, 3]))
    after = measure(ws, rows([1, 0, 2, 0, 0, 0, 1, 0, 3, 3]))
    change = compare(ws, [before], [after])["total"]["inclusion_rate"]
    assert (change["p_value"], change["verdict"]) == (0.1875, "no_clear_change")
    assert change["difference"] == pytest.approx(-0.2333, abs=1e-4)
    assert change["interval"] == pytest.approx([-0.5318, 0.0651], abs=1e-3)
    text = ws.call("compare", before.folder, after.folder).stdout
    assert "no clear change" in text and "about 547 questions" in text
    assert "56.7%" in (after.folder / "compare.html").read_text()


def test_platforms_are_corrected_for_their_number(ws):
    before = measure(ws, rows([0] * 8) + rows([0] * 8, platform="b") + rows([0] * 8, platform="c"))
    after = measure(ws, rows([2] * 8) + rows([1] * 6 + [0] * 2, platform="b")
                    + rows([0] * 8, platform="c"))
    result = compare(ws, [before], [after])
    changes = [result["by_platform"][name]["inclusion_rate"] for name in "abc"]
    assert [(change["p_value"], change["verdict"]) for change in changes] == [
        (3 * 2 / 256, "up"), (2 * 2 / 64, "no_clear_change"), (1, "no_clear_change")]
    assert "Inclusion Rate on a rose from 0.0% to 66.7%" in " ".join(result["summary"])
    assert compare(ws, [after], [before])["total"]["inclusion_rate"]["verdict"] == "down"


def test_a_different_mix_of_repeats_is_no_change(ws):
    before = measure(ws, rows([9] * 8, 9) + rows([0] * 8, 1, "b"))
    after = measure(ws, rows([1] * 8, 1) + rows([0] * 8, 9, "b"))
    change = compare(ws, [before], [after])["total"]["inclusion_rate"]
    assert (change["difference"], change["verdict"]) == (0, "no_clear_change")


def test_other_brands_are_not_comparable_until_the_given_line_is_run(ws):
    before = measure(ws, rows([1] * 6), brand(competitors=["蔚来ES8"]))
    after = measure(ws, rows([3] * 6))
    result = compare(ws, [before], [after])
    assert {change["verdict"] for change in result["total"].values()} == {"not_comparable"}
    mended = ws.command(*result["rejudge"][0].split()[1:])
    assert compare(ws, [mended], [after])["total"]["share_of_voice"]["verdict"] == "up"

    reordered = measure(ws, rows([3] * 6), brand(competitors=["问界M9", "蔚来ES8"], use_llm=False))
    assert compare(ws, [after], [reordered])["rejudge"] == []


def test_a_changed_model_and_unmatched_questions_are_named(ws):
    before = measure(ws, rows([0, 1, 1], model="v1"))
    after = measure(ws, rows([1, 1, 3], first=1, model="v2"))
    result = compare(ws, [before], [after])
    assert result["total"]["inclusion_rate"]["difference"] == 0
    assert result["unmatched"]["before"]["questions"] == ["问题0"]
    assert all(words in " ".join(result["summary"]) for words in ("from v1 to v2", "问题3"))


def test_sides_pool_runs_and_split_by_tag(ws):
    def week(hits):
        return measure(ws, rows([hits] * 7, city="上海") + rows([1] * 7, first=7, city="北京"))

    first, second, third = week(0), week(1), week(3)
    cities = compare(ws, [first, second], [third], "--by", "city")["by_tag"]["city"]
    assert cities["上海"]["inclusion_rate"]["before"] == pytest.approx(1 / 6)
    assert [cities[city]["inclusion_rate"]["verdict"] for city in ("上海", "北京")] == [
        "up", "no_clear_change"]
    assert "'city'" in ws.call("compare", first.id, third.id, "--by", "cty", code=2).stderr
    assert "count twice" in ws.call("compare", f"{first.id},{first.id}", third.id, code=2).stderr


def test_the_words_lead_with_unbranded_questions(ws):
    def week(branded_hits):
        named = [{**row, "query": "理想L9 " + row["query"]} for row in rows([branded_hits] * 8)]
        return measure(ws, rows([1] * 6) + named)

    result = compare(ws, [week(0)], [week(3)])
    assert result["total"]["inclusion_rate"]["verdict"] == "up"
    assert "no clear change" in result["summary"][0]
    assert "6 unbranded questions" in " ".join(result["summary"])


def test_one_figure_of_many_that_barely_moves_is_only_a_hint(ws):
    def summary(questions):
        sides = [[measure(ws, [{**row, "final_answer": text} for row in rows([0] * questions)])]
                 for text in ("问界M9，理想L9", "理想L9，问界M9")]
        return next(words for words in compare(ws, *sides)["summary"] if "Top-1" in words)

    assert "only a hint" in summary(6)
    assert "rose" in summary(10)


def test_sides_that_overlap_or_are_swapped_are_named(ws):
    may, june = (measure(ws, rows([1] * 6, collected_at=f"2026-0{month}-01")) for month in (5, 6))

    def words(before, after):
        return " ".join(compare(ws, before, after)["summary"])

    assert "swapped" in words([june], [may])
    assert "on both sides" in words([may, june], [june])
    assert not any(part in words([may], [june]) for part in ("swapped", "on both sides"))


@pytest.mark.parametrize("earlier, later", [
    ("2026-06-02T07:00:00+08:00", "2026-06-01T23:30:00Z"),
    ("2026-06-02 07:00", "2026-06-01T23:30:00Z"), ("2026-06-02", "2026-06-01T12:00:00-05:00")])
def test_collections_are_ordered_by_time_whatever_their_zones(ws, earlier, later):
    ws.env["TZ"] = "CST-8"
    first, second = (measure(ws, rows([1] * 6, collected_at=time)) for time in (earlier, later))
    assert "swapped" not in " ".join(compare(ws, [first], [second])["summary"])
    assert "swapped" in " ".join(compare(ws, [second], [first])["summary"])


def test_a_metric_that_only_the_first_side_has_is_named(ws):
    both = brand()
    both["metrics"].append("citations")
    first, second = measure(ws, rows([1] * 6), both), measure(ws, rows([1] * 6))
    assert "citations is not in the second" in " ".join(compare(ws, [first], [second])["summary"])
